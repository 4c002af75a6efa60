// Worn slabs on floors and courses of blocks on walls, with moss in patches of the joints.

const float JOINT = 0.045; // metres

float chance(vec2 cell) {
    return fract(sin(dot(cell, vec2(2.17, 5.39))) * 73.1);
}

void shade(inout Surface surface) {
    vec3 at = surface.position;
    bool is_level = abs(surface.normal.z) > 0.7;
    vec2 size = is_level ? vec2(1.3, 0.95) : vec2(1.0, 0.5);
    vec2 point = (is_level ? at.xy : vec2(at.x + at.y, at.z)) / size;
    point += 0.02 * sin(point.yx * 6.3) + 0.008 * sin(point.yx * 19.0);
    point.x += chance(vec2(floor(point.y), 3.0));

    vec2 inward = (0.5 - abs(fract(point) - 0.5)) * size;
    float depth = min(inward.x, inward.y);
    float slab = smoothstep(0.0, JOINT, depth);
    float tone = (0.7 + 0.45 * chance(floor(point))) * (0.82 + 0.18 * smoothstep(0.0, 0.2, depth));
    vec2 swell = sin(at.xy * 0.5 + 2.0 * sin(at.yx * 0.37));
    float moss = smoothstep(0.0, 0.3, 0.3 * swell.x * swell.y - depth + 0.05);

    surface.color.rgb *= mix(0.35, tone, slab) * mix(vec3(1.0), vec3(0.5, 1.25, 0.55), moss);
    surface.roughness = mix(1.0, 0.55 + 0.3 * chance(floor(point) + 7.0), slab);
}
