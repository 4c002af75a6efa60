// How a surface answers light: the metallic-roughness model of the glTF 2.0 specification's appendix B,
// or normalised Blinn-Phong. Light is in Blender's units, in which a sun of strength pi makes white 1.
#include "shadows.glsl"

layout(binding = 9) uniform sampler2D lamps;     // four texels each: see light_clusters.c
layout(binding = 10) uniform sampler2D clusters; // where each cluster's list of lamps starts, then the lists

const float PI = 3.14159265;
const ivec3 CLUSTERS = ivec3(16, 8, 16);
const float SLICES_PER_DOUBLING = 2.0;

struct Response {
    vec3 normal, to_eye;
    vec3 diffuse, specular; // colours, seen head on
    float alpha;            // roughness squared
};

// The light sent toward the eye, for each unit that falls square on the surface from one direction.
vec3 reflected(Response response, vec3 to_light) {
    vec3 halfway = normalize(to_light + response.to_eye + 1e-6);
    float nl = max(dot(response.normal, to_light), 0.0);
    float nv = max(dot(response.normal, response.to_eye), 1e-3);
    float nh = clamp(dot(response.normal, halfway), 1e-4, 1.0);
    float a2 = response.alpha * response.alpha;

    float peak = nh * nh * (a2 - 1.0) + 1.0;
    float masking = (nl + sqrt(a2 + (1.0 - a2) * nl * nl)) * (nv + sqrt(a2 + (1.0 - a2) * nv * nv));
    float shininess = 2.0 / a2 - 2.0;
    float ggx = a2 / (PI * peak * peak * masking), blinn_phong = (shininess + 8.0) / (8.0 * PI) * pow(nh, shininess);
    float lobe = mix(ggx, blinn_phong, material.shading == BLINN_PHONG);

    float away = 1.0 - clamp(dot(halfway, response.to_eye), 0.0, 1.0);
    float grazing = away * away * away * away * away; // Schlick's Fresnel term
    return (response.diffuse * (0.96 * (1.0 - grazing) / PI) + mix(response.specular, vec3(1.0), grazing) * lobe) * nl;
}

// Brightest from above. Walls differ a little by which way they face, so that corners show in the shade.
vec3 ambient_from(vec3 direction) {
    vec3 light = mix(view.ambient_below.rgb, view.ambient_above.rgb, 0.5 + 0.5 * direction.z);
    return light * (1.0 + direction.x * vec3(0.38, 0.32, 0.22) - direction.y * vec3(0.12, 0.14, 0.17));
}

vec3 ambient_reflected(Response response, float roughness) {
    float away = 1.0 - clamp(dot(response.normal, response.to_eye), 0.0, 1.0);
    float smoothness = 1.0 - roughness;
    vec3 gloss = mix(response.specular, max(vec3(smoothness * smoothness), response.specular), away * away * away * away * away);
    vec3 mirrored = mix(reflect(-response.to_eye, response.normal), response.normal, response.alpha);
    // The smoother it is, the sharper the horizon that it mirrors.
    mirrored.z = clamp(mirrored.z / max(response.alpha, 0.05), -1.0, 1.0);
    return response.diffuse * 0.96 * ambient_from(response.normal) + gloss * ambient_from(mirrored);
}

int cluster_of(vec3 position) {
    vec4 clip = view.to_clip * vec4(position, 1.0);
    float slice = log2(max(dot(position, view.forward), 1.0)) * SLICES_PER_DOUBLING;
    ivec3 cell = clamp(ivec3((clip.xy / clip.w * 0.5 + 0.5) * vec2(CLUSTERS.xy), slice), ivec3(0), CLUSTERS - 1);
    return (cell.z * CLUSTERS.y + cell.y) * CLUSTERS.x + cell.x;
}

// What arrives at a point from a lamp, as KHR_lights_punctual has it, and from where.
vec3 lamp_light(int lamp, vec3 position, out vec3 to_light) {
    vec4 place = table_at(lamps, 4 * lamp), color = table_at(lamps, 4 * lamp + 1);
    vec4 aim = table_at(lamps, 4 * lamp + 2), cone = table_at(lamps, 4 * lamp + 3);
    float squared = max(dot(place.xyz - position, place.xyz - position), 1e-4);
    to_light = (place.xyz - position) * inversesqrt(squared);
    float used = squared * place.w;
    float within = clamp(dot(aim.xyz, -to_light) * cone.x + cone.y, 0.0, 1.0);
    return color.rgb * (max(1.0 - used * used, 0.0) * within * within * pow(squared, -0.5 * color.w));
}

vec3 lamps_reflected(Response response, vec3 position, vec3 face) {
    int cluster = cluster_of(position);
    int end = int(table_at(clusters, cluster + 1).x);
    vec3 total = vec3(0.0);
    for (int i = int(table_at(clusters, cluster).x); i < end; i++) {
        int lamp = int(table_at(clusters, i).x);
        vec3 to_light, light = lamp_light(lamp, position, to_light);
        vec2 shadow = table_at(lamps, 4 * lamp + 3).zw; // its map, and a texel's side at 1 m
        if (shadow.y > 0.0) {
            float reach = distance(table_at(lamps, 4 * lamp).xyz, position);
            light *= unshadowed(int(shadow.x), position, face, to_light, shadow.y * reach);
        }
        total += light * reflected(response, to_light);
    }
    return total;
}

// `face` is the normal of the triangle itself, on the side that is seen.
vec3 lit(Surface surface, vec3 position, vec3 face, vec3 to_eye) {
    const float SMOOTHEST = 0.06; // below this a lamp's highlight is smaller than a pixel
    float roughness = clamp(surface.roughness, SMOOTHEST, 1.0);
    Response response = Response(surface.normal, to_eye, surface.color.rgb * (1.0 - surface.metallic),
                                 mix(vec3(0.04), surface.color.rgb, surface.metallic), roughness * roughness);

    float headlight = view.headlight * max(dot(surface.normal, to_eye), 0.0) / (1.0 + 0.008 * dot(position, position));
    vec3 total = (ambient_reflected(response, roughness) + surface.color.rgb * headlight) * surface.occlusion;
    total += view.sun_light * reflected(response, view.to_sun) * sunlit(position, face);
    return total + lamps_reflected(response, position, face);
}
