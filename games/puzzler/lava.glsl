// Plates of crust adrift on molten rock. Where the surface is upright, it pours down.

vec2 scatter(vec2 cell) {
    vec3 mixed = fract(cell.xyx * vec3(0.1371, 0.2113, 0.1709));
    mixed += dot(mixed, mixed.yzx + 19.7);
    return fract((mixed.xx + mixed.yz) * mixed.zy);
}

// How far the point is from the nearest border between scattered cells (Worley's F2 - F1).
float from_crack(vec2 point) {
    float nearest = 9.0, second = 9.0;
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(point) + vec2(i % 3 - 1, i / 3 - 1);
        float away = distance(point, cell + scatter(cell));
        second = min(second, max(nearest, away));
        nearest = min(nearest, away);
    }
    return second - nearest;
}

void shade(inout Surface surface) {
    vec3 at = surface.position;
    float upright = step(abs(surface.normal.z), 0.9);
    vec2 adrift = at.xy * 0.55 + view.seconds * vec2(0.04, 0.07);
    vec2 pouring = vec2((at.x + at.y) * 1.6, at.z * 0.25 + view.seconds * 0.7);
    vec2 point = mix(adrift, pouring, upright);
    point += 0.16 * sin(point.yx * 2.3 + view.seconds * 0.5) + 0.04 * sin(point.yx * 7.1);

    vec2 swell = sin(at.xy * 0.23 + 1.7 * sin(at.yx * 0.17 + view.seconds * 0.2));
    float molten = mix(0.5 + 0.42 * swell.x * swell.y, 0.88, upright);
    float heat = molten * exp(-from_crack(point) * (7.5 - 6.0 * molten)) + 0.3 * molten;
    surface.color = vec4(0.02, 0.008, 0.008, 1.0);
    surface.emissive = vec3(2.6, 0.62, 0.05) * pow(vec3(heat), vec3(1.7, 2.9, 3.6));
}
