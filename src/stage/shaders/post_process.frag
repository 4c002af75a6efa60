#version 450
// From light to what a screen can show: exposure, bloom, tone mapping and sRGB.
#include "color.glsl"

layout(binding = 0, std140) uniform PostProcess {
    float gain, bloom, tone_mapping;
    float pixel_size; // of the picture's pixels, in the screen's
} post;
layout(binding = 3) uniform sampler2D picture;
layout(binding = 4) uniform sampler2D bloom_map;

layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 result;

// Colours up to the knee stay as the artist chose them. Beyond it each channel levels off, as film's do,
// so that fire turns yellow, and what is blinding slowly turns white.
vec3 tone_mapped(vec3 light) {
    const float KNEE = 0.6, ROOM = 1.0 - KNEE;
    vec3 excess = max(light - KNEE, 0.0);
    vec3 shown = min(light, KNEE) + ROOM * excess / (excess + ROOM);
    return mix(vec3(peak_of(shown)), shown, 1.0 / (1.0 + 0.03 * max(peak_of(light) - 1.0, 0.0)));
}

void main() {
    vec2 pixel = floor(gl_FragCoord.xy / post.pixel_size);
    vec2 size = vec2(textureSize(picture, 0));
    vec3 light = textureLod(picture, gl_FragCoord.xy / post.pixel_size / size, 0.0).rgb;
    light += post.bloom * textureLod(bloom_map, (pixel + 0.5) / size, 0.0).rgb;
    light *= post.gain;
    light = mix(light, tone_mapped(light), post.tone_mapping);

    // Less than a step of noise hides the bands in a smooth gradient. The pattern is Roberts' R2 sequence.
    float noise = fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
    result = vec4(to_srgb(light) + noise * (0.9 / 255.0), 1.0);
}
