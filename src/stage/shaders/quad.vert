#version 450
// A rectangle in the world, such as a sprite, a particle or a decal: sc_quad in draw/quads.h.
#define VARYING out
#include "varyings.glsl"
#include "view.glsl"

layout(location = 0) in vec4 i_center; // w: how it faces
layout(location = 1) in vec3 i_right;
layout(location = 2) in vec3 i_up;
layout(location = 3) in vec4 i_uvs;
layout(location = 4) in vec4 i_color;
layout(location = 5) in vec4 i_flash;

const float FACES_CAMERA = 1.0, UPRIGHT = 2.0, DECAL = 3.0, BEAM = 4.0, RIBBON = 5.0, DECAL_TRIANGLE = 6.0;

void main() {
    const vec2 corners[6] = vec2[](vec2(0, 0), vec2(0, 1), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(1, 0));
    vec2 corner = corners[gl_VertexIndex];

    mat3 axes = mat3(1.0);
    if (i_center.w == FACES_CAMERA) axes = mat3(view.right, view.up, -view.forward);
    if (i_center.w == UPRIGHT) {
        vec3 across = normalize(vec3(view.right.xy, 0.0) + vec3(1e-6, 0.0, 0.0));
        axes = mat3(across, vec3(0, 0, 1), cross(across, vec3(0, 0, 1)));
    }
    vec3 right = axes * i_right, up = axes * i_up;
    if (i_center.w == BEAM) {
        vec3 sight = mix(i_center.xyz - view.eye, view.forward, view.orthographic);
        up = i_up.y * normalize(cross(right, sight) + vec3(1e-9, 0.0, 0.0));
    }
    if (i_center.w == RIBBON) up += i_flash.xyz * (2.0 * corner.x - 1.0);
    v_position = i_center.xyz - view.eye + right * (2.0 * corner.x - 1.0) + up * (1.0 - 2.0 * corner.y);
    v_normal = vec3(0.0);
    v_tangent = vec4(0.0);
    v_local = vec3(0.0);
    v_uvs = mix(i_uvs.xy, i_uvs.zw, corner).xyxy;
    v_color = i_color;
    v_flash = i_flash;
    if (i_center.w == RIBBON) {
        v_color.a = mix(i_color.a, i_flash.a, corner.x);
        v_flash = vec4(0.0);
    }
    if (i_center.w == DECAL_TRIANGLE) { // the second triangle shrinks to a point
        vec2 shares = vec2(gl_VertexIndex == 1, gl_VertexIndex == 2);
        v_position = i_center.xyz - view.eye + i_right * shares.x + i_up * shares.y;
        v_uvs = (i_uvs.xy + (i_uvs.zw - i_uvs.xy) * shares.x + (i_flash.xy - i_uvs.xy) * shares.y).xyxy;
        v_flash = vec4(0.0);
    }
    v_opacity = 1.0;
    gl_Position = view.to_clip * vec4(v_position, 1.0);
    // A decal counts as a little nearer than it is.
    if (i_center.w == DECAL || i_center.w == DECAL_TRIANGLE) gl_Position.z *= mix(1.002, 1.000005, view.orthographic);
}
