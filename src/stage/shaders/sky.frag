#version 450
// A gradient from the ground through the horizon to the zenith, and the sun; or with PANORAMA, the level's
// picture, as light/panorama.c reads it.
#include "view.glsl"

layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 result;

#ifdef PANORAMA
layout(binding = 3) uniform sampler2D panorama;

vec3 sky_in(vec3 direction) {
    const float PI = 3.14159265;
    vec2 uv = vec2(0.5 - atan(direction.y, direction.x + 1e-9) / (2.0 * PI), acos(clamp(direction.z, -1.0, 1.0)) / PI);
    vec3 stored = textureLod(panorama, uv, 0.0).rgb;
    return view.sky_tint * stored * pow(vec3(view.sky_peak), stored);
}
#else
vec3 sky_in(vec3 direction) {
    float low = (1.0 - abs(direction.z)) * (1.0 - abs(direction.z));
    vec3 light = mix(direction.z > 0.0 ? view.zenith.rgb : view.ground.rgb, view.horizon.rgb, low * low);
    float from_sun = 1.0 - dot(direction, view.to_sun);
    float glare = 0.0006 / (0.005 + from_sun) + 2.0 * (1.0 - smoothstep(0.0001, 0.0002, from_sun));
    return light + view.sun_light * glare * view.zenith.a;
}
#endif

void main() {
    const float FOG_DEPTH = 25.0; // metres, looking straight up or down
    vec3 direction = normalize(sight_through(v_uv));
    float clearness = exp(-view.fog * FOG_DEPTH / max(abs(direction.z), 1e-3));
    result = vec4(mix(view.fog_color, min(sky_in(direction), BRIGHTEST), clearness), 1.0);
}
