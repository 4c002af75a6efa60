#version 450
// The water between a submerged eye and what it sees, in two draws like water.frag's.
#include "view.glsl"

#include "scene_depth.glsl"

layout(binding = 1, std140) uniform Underwater {
    vec3 extinction; float depth; // of the eye
    vec4 scattered;
} water;

layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 result;

void main() {
    const float LEAST_PATH = 0.8; // metres: light has come through water to reach even what is near
    vec3 sight = sight_through(v_uv);
    vec4 shares, paths = min(scene_distances(shares), water.depth / max(sight.z, 1e-4)) * length(sight) + LEAST_PATH;
    vec3 clear = vec3(dot(exp(-water.extinction.r * paths), shares), dot(exp(-water.extinction.g * paths), shares),
                      dot(exp(-water.extinction.b * paths), shares));
#ifdef FILTER
    result = vec4(clear, 1.0);
#else
    result = vec4(water.scattered.rgb * (1.0 - clear), 0.0);
#endif
}
