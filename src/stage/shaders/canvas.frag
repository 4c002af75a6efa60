#version 450
// Shades a canvas rectangle: its image, rounded corners and outline.
#include "color.glsl"

layout(binding = 3) uniform sampler2D image;

layout(location = 0) in vec2 v_uv;
layout(location = 1) in vec2 v_offset;
layout(location = 2) in vec4 v_color;
layout(location = 3) in vec4 v_shape;
layout(location = 0) out vec4 result;

void main() {
    vec4 color = v_color * texture(image, v_uv);

    // How many pixels this one lies inside the rounded rectangle.
    float radius = v_shape.z, outline = v_shape.w;
    vec2 beyond = abs(v_offset) - v_shape.xy + radius;
    float inside = radius - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    if (radius > 0.0) color.a *= clamp(inside + 0.5, 0.0, 1.0);
    if (outline > 0.0) color.a *= clamp(outline - inside + 0.5, 0.0, 1.0);

    result = vec4(to_srgb(color.rgb), 1.0) * color.a;
}
