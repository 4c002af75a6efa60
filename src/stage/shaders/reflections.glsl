// What a smooth surface mirrors, from the octahedral map of light/reflection.c.
layout(binding = 15) uniform sampler2D reflection_map;

vec2 octahedral(vec3 direction) {
    direction /= abs(direction.x) + abs(direction.y) + abs(direction.z) + 1e-9;
    vec2 folded = (1.0 - abs(direction.yx)) * (step(0.0, direction.xy) * 2.0 - 1.0);
    return (direction.z < 0.0 ? folded : direction.xy) * 0.5 + 0.5;
}

// The map was traced from another point, so the ray is followed to about where it meets what the map saw.
// The result is dimmed where `indirect`, the light at the surface, is less than at that point.
vec3 mirrored_light(vec3 position, vec3 normal, vec3 direction, float roughness, float indirect) {
    const float HALF_NEARNESS = 4.0, LEVELS_PER_ROUGHNESS = 8.0;
    vec3 origin = position - view.reflection_center, toward = direction;
    float along = dot(origin, direction), aside = dot(origin, origin) - along * along;
    for (int i = 0; i < 2; i++) {
        float radius = HALF_NEARNESS / max(textureLod(reflection_map, octahedral(toward), 1.0).a, 1e-3) - HALF_NEARNESS;
        float travel = sqrt(max(radius * radius - aside, 0.0)) - along;
        toward = origin + direction * max(travel, 0.25 * length(origin) + 0.5);
    }
    vec3 light = textureLod(reflection_map, octahedral(toward), roughness * LEVELS_PER_ROUGHNESS).rgb;
    vec3 there = mix(view.reflection_light[0].xyz, view.reflection_light[1].xyz, step(normal, vec3(0.0)));
    return light * view.reflection_scale * min(2.0 * (indirect + 0.01) / (dot(there, normal * normal) + 0.01), 1.0);
}
