#version 450
// The colour of a debug line.
layout(location = 0) in vec4 v_color;
layout(location = 0) out vec4 result;

void main() { result = v_color; }
