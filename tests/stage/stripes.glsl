// Glows red west of x = 0 and green east of it, and blue as time goes by.
void shade(inout Surface surface) {
    surface.color = vec4(0.0, 0.0, 0.0, 1.0);
    surface.emissive = vec3(surface.position.x < 0.0, surface.position.x >= 0.0, view.seconds > 100.0) * 0.5;
}
