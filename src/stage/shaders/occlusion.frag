#version 450
// How open a point is, from how far the points round it on the screen rise above its plane: after McGuire and
// others, "The Alchemy Screen-Space Ambient Obscurance Algorithm". Each pixel of a 3 × 3 block takes
// different samples, and BLUR averages those blocks. Green and blue carry the distance to it.
layout(binding = 0, std140) uniform Occlusion {
    vec4 rect; // of the view, in pixels
    vec2 spread;
    float near, orthographic_depth; // the second is 0 in perspective
} view;
layout(binding = 3) uniform sampler2D source;

layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 result;

vec2 inside(vec2 pixel) { return clamp(pixel, view.rect.xy + 0.5, view.rect.xy + view.rect.zw - 0.5); }

#ifdef BLUR
void main() {
    const vec2 TO_STOPS = vec2(16.0, 16.0 / 255.0);
    const float EDGE = 0.15; // stops of distance
    float middle = dot(texelFetch(source, ivec2(gl_FragCoord.xy), 0).gb, TO_STOPS);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        vec4 tap = texelFetch(source, ivec2(inside(gl_FragCoord.xy + vec2(i % 3 - 1, i / 3 - 1))), 0);
        sum += vec2(tap.r, 1.0) * max(1.0 - abs(dot(tap.gb, TO_STOPS) - middle) / EDGE, 0.0);
    }
    result = vec4(sum.x / sum.y);
}
#else
const float RADIUS = 0.6; // metres
const float WIDEST = 0.12; // of the view's height
const int TAPS = 6;

float orthographic() { return float(view.orthographic_depth > 0.0); }

vec3 point_at(vec2 pixel) {
    pixel = floor(inside(pixel)) + 0.5;
    float depth = texelFetch(source, ivec2(pixel), 0).r;
    float ahead = mix(view.near / max(depth, 1e-6), (1.0 - depth) * view.orthographic_depth, orthographic());
    vec2 across = ((pixel - view.rect.xy) / view.rect.zw * 2.0 - 1.0) * view.spread;
    return vec3(across * mix(ahead, 1.0, orthographic()), ahead);
}

// The step to the next pixel along the same surface, which is the side where the distance changes less.
vec3 step_along(vec3 here, vec2 axis) {
    vec3 ahead = point_at(gl_FragCoord.xy + axis) - here, behind = here - point_at(gl_FragCoord.xy - axis);
    bool takes_ahead = dot(behind, behind) == 0.0 || (dot(ahead, ahead) > 0.0 && abs(ahead.z) < abs(behind.z));
    return takes_ahead ? ahead : behind;
}

void main() {
    vec3 here = point_at(gl_FragCoord.xy);
    vec3 normal = cross(step_along(here, vec2(0, 1)), step_along(here, vec2(1, 0)));
    normal *= inversesqrt(max(dot(normal, normal), 1e-30));
    float pixels = min(RADIUS / (2.0 * view.spread.y * mix(here.z, 1.0, orthographic())), WIDEST) * view.rect.w;

    uvec2 cell = uvec2(gl_FragCoord.xy) % 3u; // Wine's Direct3D cannot compile the translation of mod()
    float serial = float((4u * cell.x + 3u * cell.y) % 9u), angle = 2.39996 * serial, shade = 0.0;
    vec2 direction = vec2(cos(angle), sin(angle));
    for (int i = 0; i < TAPS; i++) {
        float reach = (float(i) + (serial + 0.5) / 9.0) / float(TAPS);
        vec3 to = point_at(gl_FragCoord.xy + direction * (1.0 + pixels * reach)) - here;
        float squared = dot(to, to), rise = dot(to, normal) * inversesqrt(squared + 1e-6);
        shade += max(rise - 0.1, 0.0) * max(1.0 - squared / (2.0 * RADIUS * RADIUS), 0.0);
        direction = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689) * direction; // by the golden angle
    }
    shade *= clamp(0.5 * pixels - 1.0, 0.0, 1.0); // too far away to be sampled
    float stops = clamp((log2(max(here.z, 1e-3)) + 5.0) / 16.0, 0.0, 1.0) * 255.0;
    result = vec4(max(1.0 - 2.0 * shade / float(TAPS), 0.0), floor(stops) / 255.0, fract(stops), 1.0);
}
#endif
