#version 450
// A gradient from the ground through the horizon to the zenith, and the sun.
#include "view.glsl"

layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 result;

void main() {
    vec2 offset = (v_uv * 2.0 - 1.0) * vec2(view.spread_x, -view.spread_y) * (1.0 - view.orthographic);
    vec3 direction = normalize(view.forward + view.right * offset.x + view.up * offset.y);

    float height = abs(direction.z);
    float low = (1.0 - height) * (1.0 - height);
    vec3 light = mix(direction.z > 0.0 ? view.zenith.rgb : view.ground.rgb, view.horizon.rgb, low * low);

    float from_sun = 1.0 - dot(direction, view.to_sun);
    light += view.sun_light * (0.0006 / (0.005 + from_sun) + 2.0 * (1.0 - smoothstep(0.0001, 0.0002, from_sun)));

    const float FOG_DEPTH = 25.0; // metres, looking straight up or down
    result = vec4(mix(view.fog_color, light, exp(-view.fog * FOG_DEPTH / max(height, 1e-3))), 1.0);
}
