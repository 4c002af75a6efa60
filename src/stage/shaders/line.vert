#version 450
// Lines in the world, drawn a little nearer than they are so that they show on a surface.
#include "view.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec4 a_color;
layout(location = 0) out vec4 v_color;

void main() {
    v_color = vec4(a_color.rgb, 1.0) * a_color.a;
    gl_Position = view.to_clip * vec4(a_position - view.eye, 1.0);
    gl_Position.z *= mix(1.005, 1.00002, view.orthographic);
}
