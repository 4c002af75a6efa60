#version 450
// One triangle that covers the viewport, as far away as can be.
layout(location = 0) out vec2 v_uv;

void main() {
    v_uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
    gl_Position = vec4(v_uv * 2.0 - 1.0, 0.0, 1.0);
}
