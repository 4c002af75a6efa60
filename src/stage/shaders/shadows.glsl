// How much of a light reaches a point: 0 to 1. The maps are tiles of one atlas, laid out by shadows.c.
layout(binding = 8) uniform sampler2DShadow shadow_atlas;

// `texel` is the side of one of the map's texels at the point, in metres. The point is lifted off its face
// by as much as the filter reaches, so that a surface never shadows itself.
float unshadowed(int map, vec3 position, vec3 face, vec3 to_light, float texel) {
    float cosine = dot(face, to_light);
    float slant = sqrt(max(1.0 - cosine * cosine, 0.0));
    position += face * texel * (0.3 + 2.0 * slant);
    vec4 projected = view.to_shadow_map[map] * vec4(position, 1.0);
    vec3 at = projected.xyz / projected.w;

    // Four bilinear comparisons make a tent three texels wide.
    vec3 half_texel = vec3(0.5, -0.5, 0.0) * view.shadow_texel.x;
    return 0.25 * (textureLod(shadow_atlas, at + half_texel.xxz, 0.0) + textureLod(shadow_atlas, at + half_texel.xyz, 0.0) +
                   textureLod(shadow_atlas, at + half_texel.yxz, 0.0) + textureLod(shadow_atlas, at + half_texel.yyz, 0.0));
}

// From 0 at the centre of a cascade to 1 at its rim.
float way_out_of(vec4 cascade, vec3 position) { return distance(position, cascade.xyz) / max(cascade.w, 1e-3); }

float sunlit(vec3 position, vec3 face) {
    float strength = view.sun_shadows * (1.0 - smoothstep(0.85, 1.0, way_out_of(view.cascades[2], position)));
    if (strength == 0.0) return 1.0;
    int map = way_out_of(view.cascades[0], position) < 1.0 ? 0 : way_out_of(view.cascades[1], position) < 1.0 ? 1 : 2;
    float radius = map == 0 ? view.cascades[0].w : map == 1 ? view.cascades[1].w : view.cascades[2].w;
    return mix(1.0, unshadowed(map, position, face, view.to_sun, radius * view.shadow_texel.y), strength);
}
