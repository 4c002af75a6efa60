#version 450
// The surface of water, in two draws. With FILTER it multiplies the picture by what gets through the water, by
// the Beer-Lambert law. Without, it adds what the water scatters and mirrors.
#define VARYING in
#include "material.glsl"
#include "varyings.glsl"
#include "view.glsl"

#include "scene_depth.glsl"
#ifndef FILTER
#include "lighting.glsl"
#endif

layout(location = 0) out vec4 result;

// A sum of sine waves, each shorter and turned from the one before, and bent by it. Each travels at its speed in
// deep water, and fades as it gets smaller than a few pixels. Returns the slope, and how far the surface is convex.
vec3 ripples(vec2 place, float pixel) {
    const float STEEPNESS = 0.03, PACE = 0.4, TURNS_AN_HOUR = 3600.0 / 6.2831853; // the clock wraps hourly
    const mat2 NEXT = mat2(-1.0, 0.92, -0.92, -1.0);
    vec2 wave = vec2(2.1, 0.9); // radians per metre
    vec3 total = vec3(0.0);
    float bend = 0.0;
    int left = 8;
    do {
        float number = length(wave), rate = floor(PACE * sqrt(9.81 * number) * TURNS_AN_HOUR) / TURNS_AN_HOUR;
        float phase = dot(wave, place) - rate * view.seconds + 1.3 * bend;
        bend = sin(phase);
        total += vec3(wave * (STEEPNESS * cos(phase) / number), 0.35 * bend) * clamp(1.5 - number * pixel, 0.0, 1.0);
        wave = NEXT * wave;
    } while (--left > 0);
    return total;
}

// Metres of water behind this pixel. Texels that show something in front of the water do not count.
float thickness_behind(vec3 to_eye) {
    vec4 shares, gaps = scene_distances(shares) - dot(v_position, view.forward);
    shares = shares * step(0.0, gaps) + 1e-5;
    return dot(clamp(gaps, 0.0, 1000.0), shares) / dot(shares, vec4(1.0)) / max(-dot(to_eye, view.forward), 0.1);
}

void main() {
    const float SMOOTHEST = 0.09, LENSING = 0.3;
    vec3 to_eye = -normalize(mix(v_position, view.forward, view.orthographic));
    vec3 face = normalize(cross(dFdx(v_position), dFdy(v_position)));
    face = dot(face, to_eye) < 0.0 ? -face : face;
    float pixel = length(fwidth(v_position.xy));
    // Of the inside of a volume, only the underside of its surface shows.
    bool is_underside = !gl_FrontFacing;
    if (is_underside && face.z > -0.5) discard;

    vec3 ripple = ripples(view.eye.xy + v_position.xy, pixel);
    vec3 normal = normalize(face - vec3(ripple.xy, 0.0) * face.z);
    float roughness = min(SMOOTHEST + 0.1 * pixel, 0.2), cosine = max(dot(normal, to_eye), 0.0);
    float thickness = is_underside ? 0.0 : thickness_behind(to_eye);

    // From below, the world above shows only in Snell's window.
    vec3 clear = is_underside ? vec3(mix(0.1, 1.0, smoothstep(0.5, 0.72, cosine))) : exp(-material.extinction * thickness);
    vec3 passed = clear * (is_underside ? 1.0 : unmirrored(cosine, roughness));

#ifdef FILTER
    // Each crest is a lens, which brightens the ground under it.
    float focus = 1.0 + LENSING * min(2.0 * thickness, 1.0) * (ripple.z + 0.6 * (ripple.z * ripple.z - 0.3)) * abs(face.z);
    result = vec4(mix(vec3(1.0), passed * focus, v_opacity), 1.0);
#else
    vec4 color = vec4(material.color.rgb * v_color.rgb * (1.0 - clear), 1.0);
    color.rgb *= 1.0 + 0.6 * ripple.z * float(is_underside);
    Surface surface = Surface(view.eye + v_position, is_underside ? -normal : normal, vec2(0.0), color, vec3(0.0), 0.0,
                              is_underside ? 1.0 : roughness, 1.0);
    vec3 light = lit(surface, v_position, is_underside ? -face : face, is_underside ? -normal : to_eye);
    light = mix(view.fog_color * (1.0 - passed), light, exp(-view.fog * length(v_position)));
    result = vec4(clamp(light, 0.0, BRIGHTEST) * v_opacity, 0.0);
#endif
}
