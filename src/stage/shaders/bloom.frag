#version 450
// A step of bloom, to a picture of half or twice the size: Marius Bjorge's dual filter, with four taps.
#include "color.glsl"

layout(binding = 0, std140) uniform Blur {
    vec2 reach;
    float threshold; // only light beyond it is kept
    float share;     // of the result, when it is blended over the target
} blur;
layout(binding = 3) uniform sampler2D source;

layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 result;

vec3 tap(float x, float y) { return textureLod(source, v_uv + vec2(x, y) * blur.reach, 0.0).rgb; }

void main() {
    const float BRIGHTEST = 12.0; // so that a single sparkle does not make the whole picture flicker
    vec3 light = 0.25 * (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0));
    float peak = max(peak_of(light), 1e-4);
    result = vec4(light * clamp(peak - blur.threshold, 0.0, BRIGHTEST) / peak, 1.0) * blur.share;
}
