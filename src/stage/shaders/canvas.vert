#version 450
// A rectangle on the screen: sc_canvas_rect in draw/canvas.h.
layout(binding = 0, std140) uniform Canvas { vec4 size; } canvas;

layout(location = 0) in vec4 i_box; // its corner and size, in pixels
layout(location = 1) in vec4 i_uvs;
layout(location = 2) in vec4 i_color;
layout(location = 3) in vec3 i_shape; // its angle, the radius of its corners, and the width of its outline

layout(location = 0) out vec2 v_uv;
layout(location = 1) out vec2 v_offset;
layout(location = 2) out vec4 v_color;
layout(location = 3) out vec4 v_shape;

void main() {
    const vec2 corners[6] = vec2[](vec2(0, 0), vec2(0, 1), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(1, 0));
    vec2 corner = corners[gl_VertexIndex];
    v_uv = mix(i_uvs.xy, i_uvs.zw, corner);
    v_offset = (corner - 0.5) * i_box.zw;
    v_color = i_color;
    v_shape = vec4(0.5 * i_box.zw, i_shape.yz);

    float cosine = cos(i_shape.x), sine = sin(i_shape.x);
    vec2 pixel = i_box.xy + 0.5 * i_box.zw + mat2(cosine, -sine, sine, cosine) * v_offset;
    gl_Position = vec4(pixel / canvas.size.xy * 2.0 - 1.0, 0.0, 1.0);
}
