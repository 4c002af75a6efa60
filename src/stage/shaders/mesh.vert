#version 450
// Places an instance of a mesh. With DEFORMED, it is first morphed and skinned.
#define VARYING out
#include "varyings.glsl"
#include "view.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec4 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec4 a_uvs;
layout(location = 4) in vec4 a_color;

layout(location = 5) in vec3 i_position;
layout(location = 6) in vec4 i_rotation; // of any length
layout(location = 7) in vec4 i_scale;    // w: where its deformation starts in the table
layout(location = 8) in vec4 i_tint;
layout(location = 9) in vec4 i_flash;

const float BRIGHTEST_TINT = 5.0; // as in draw/uniforms.h

#ifdef DEFORMED
layout(location = 10) in vec4 a_joints;
layout(location = 11) in vec4 a_weights;

// For each instance: its counts of joints and morphs, three rows for each joint, then each morph's
// start and weight. `morphs` has an offset and a change of normal for each morph and vertex.
layout(binding = 11) uniform sampler2D deformations;
layout(binding = 12) uniform sampler2D morphs;

void deform(inout vec3 position, inout vec3 normal, inout vec3 tangent) {
    int start = int(i_scale.w);
    ivec2 counts = ivec2(table_at(deformations, start).xy);
    for (int i = 0; i < counts.y; i++) {
        vec2 morph = table_at(deformations, start + 1 + 3 * counts.x + i).xy;
        int at = int(morph.x) + 2 * gl_VertexIndex;
        position += morph.y * table_at(morphs, at).xyz;
        normal += morph.y * table_at(morphs, at + 1).xyz;
    }
    if (counts.x == 0) return;

    mat3x4 skin = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        int at = start + 1 + 3 * min(int(a_joints[i] * 65535.0 + 0.5), counts.x - 1);
        skin += a_weights[i] *
                mat3x4(table_at(deformations, at), table_at(deformations, at + 1), table_at(deformations, at + 2));
    }
    position = vec4(position, 1.0) * skin;
    normal = vec4(normal, 0.0) * skin;
    tangent = vec4(tangent, 0.0) * skin;
}
#endif

vec3 rotated(vec3 v) {
    vec4 q = i_rotation;
    return v + 2.0 / max(dot(q, q), 1e-12) * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec3 unit_or_zero(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

void main() {
    vec3 position = a_position, normal = a_normal.xyz, tangent = a_tangent.xyz;
#ifdef DEFORMED
    deform(position, normal, tangent);
#endif
    // Normals are divided by the scale. This is that times the volume, which also suits a scale of 0.
    float mirror = i_scale.x * i_scale.y * i_scale.z < 0.0 ? -1.0 : 1.0;
    v_normal = rotated(unit_or_zero(normal * i_scale.yzx * i_scale.zxy * mirror));
    v_tangent = vec4(rotated(unit_or_zero(tangent * i_scale.xyz)), a_tangent.w * mirror);
    v_position = rotated(position * i_scale.xyz) + (i_position - view.eye);
    v_local = a_position * i_scale.xyz;
    v_uvs = a_uvs;
    v_color = a_color * vec4(i_tint.rgb * BRIGHTEST_TINT, 1.0);
    v_flash = i_flash;
    v_opacity = i_tint.a;
    gl_Position = view.to_clip * vec4(v_position, 1.0);
}
