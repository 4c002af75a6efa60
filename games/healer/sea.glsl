// Water and lava alike: the material's own colour, with a slowly drifting net of bright veins.
void shade(inout Surface surface) {
    vec2 place = surface.position.xy * 0.55;
    for (float fold = 1.0; fold < 4.0; fold++) {
        place += 0.9 / fold * sin(place.yx * (0.4 + 0.7 * fold) + view.seconds * 0.35 + 1.7 * fold);
    }
    float vein = pow(1.0 - 0.5 * abs(sin(place.x) + sin(place.y)), 7.0);
    surface.emissive *= mix(vec3(0.3), vec3(2.0, 3.4, 2.4), vein);
}
