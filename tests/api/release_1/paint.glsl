// Reads all that a game's shader may, and makes the surface glow blue.
void shade(inout Surface surface) {
    vec3 maps = texture(color_map, surface.uv).rgb + texture(emissive_map, surface.uv).rgb + texture(normal_map, surface.uv).rgb;
    float rest = view.seconds + distance(view.eye, surface.position) + surface.normal.z + surface.metallic + surface.roughness;
    surface.color.rgb = clamp(maps + rest, 0.0, 0.001);
    surface.occlusion = 0.0;
    surface.emissive = vec3(0.0, 0.0, 1.0);
}
