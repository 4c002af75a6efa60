// Crust that drifts on glowing rock.
void shade(inout Surface surface) {
    vec2 place = surface.position.xy * 1.5 + vec2(0.0, 0.4 * view.seconds);
    place += 0.8 * sin(place.yx * 1.3 + view.seconds * 0.5);
    float heat = pow(1.0 - abs(sin(place.x) * sin(place.y)), 5.0);
    surface.color.rgb = vec3(0.03);
    surface.emissive = vec3(3.0, 0.5, 0.03) * (heat + 0.03);
}
