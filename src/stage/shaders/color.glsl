// Colour helpers: linear light to sRGB, and the brightest channel.
vec3 to_srgb(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

float peak_of(vec3 light) { return max(light.r, max(light.g, light.b)); }
