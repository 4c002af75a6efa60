// How much of the sun's light reaches a point: 0 to 1. The cascades are tiles of one atlas, laid out by shadows.c.
layout(binding = 8) uniform sampler2DShadow shadow_atlas;

// With multisampling, a pixel on the edge of a wall is also shaded for the floor, at a point behind that wall.
// This draws a point toward the eye by as much as the surface recedes within the pixel.
vec3 clear_of_walls(vec3 position, vec3 face) {
    float height = dot(position, face), slope = sqrt(max(dot(position, position) / (height * height + 1e-6) - 1.0, 0.0));
    return position * (1.0 - min(view.occlusion_texel.z * slope, 0.1));
}

// `at` is in texels of this size. Four bilinear comparisons make a tent three texels wide; the lowest
// qualities take one.
float filtered_shadow(sampler2DShadow atlas, vec3 at, vec2 texel, float taps) {
    vec2 tap = vec2(taps > 1.0 ? 0.5 : 0.0);
    float light = 0.0, taken = 0.0;
    do {
        light += textureLod(atlas, vec3((at.xy + tap) * texel, at.z), 0.0);
        tap = vec2(-tap.y, tap.x);
    } while (++taken < taps);
    return light / taken;
}

// `texel` is the side of one of the map's texels at the point, in metres. The point is lifted off its face
// by as much as the filter reaches, so that a surface never shadows itself.
float unshadowed(int map, vec3 position, vec3 face, vec3 to_light, float texel, float taps) {
    float cosine = dot(face, to_light);
    float slant = sqrt(max(1.0 - cosine * cosine, 0.0));
    position += face * texel * (0.3 + 2.0 * slant);
    vec4 point = vec4(position, 1.0);
    vec4 projected = map == 0 ? view.to_shadow_map[0] * point : map == 1 ? view.to_shadow_map[1] * point : view.to_shadow_map[2] * point;
    vec3 at = vec3(projected.xy / view.shadow_texel.x, projected.z);
    return filtered_shadow(shadow_atlas, at, view.shadow_texel.xx, taps);
}

// From 0 at the centre of a cascade to 1 at its rim.
float way_out_of(vec4 cascade, vec3 position) { return distance(position, cascade.xyz) / max(cascade.w, 1e-3); }

float sunlit(vec3 position, vec3 face, float taps) {
    float strength = view.sun_shadows * (1.0 - smoothstep(0.85, 1.0, way_out_of(view.cascades[2], position)));
    if (strength == 0.0) return 1.0;
    int map = way_out_of(view.cascades[0], position) < 1.0 ? 0 : way_out_of(view.cascades[1], position) < 1.0 ? 1 : 2;
    float radius = map == 0 ? view.cascades[0].w : map == 1 ? view.cascades[1].w : view.cascades[2].w;
    return mix(1.0, unshadowed(map, position, face, view.to_sun, radius * view.shadow_texel.y, taps), strength);
}
