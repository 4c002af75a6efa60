// How a surface answers light: the metallic-roughness model of the glTF 2.0 specification's appendix B,
// or normalised Blinn-Phong. Light is in Blender's units, in which a sun of strength pi makes white 1.
#include "shadows.glsl"

#include "lamps.glsl"
#include "probes.glsl"
#include "reflections.glsl"

layout(binding = 14) uniform sampler2D screen_occlusion;

const float PI = 3.14159265;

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
vec3 hemispheres(vec4 below, vec4 above, vec3 direction) {
    vec3 light = mix(below.rgb, above.rgb, 0.5 + 0.5 * direction.z);
    return light * (1.0 + direction.x * vec3(0.38, 0.32, 0.22) - direction.y * vec3(0.12, 0.14, 0.17));
}

// The light that does not come straight from a lamp. A rough surface's gloss takes it from all round, and a
// smooth one's from the reflection map.
vec3 indirect_reflected(Response response, float roughness, vec3 position, vec3 face) {
    const float ROUGHEST_MIRROR = 0.6;
    float away = 1.0 - clamp(dot(response.normal, response.to_eye), 0.0, 1.0);
    float smoothness = 1.0 - roughness;
    vec3 gloss = mix(response.specular, max(vec3(smoothness * smoothness), response.specular), away * away * away * away * away);
    vec3 mirrored = mix(reflect(-response.to_eye, response.normal), response.normal, response.alpha);

    vec3 open = hemispheres(view.sky_below, view.sky_above, response.normal);
    vec3 bounced = bounced_light(position, face, response.normal, response.to_eye, open);
    vec3 diffuse = bounced + hemispheres(view.ambient_below, view.ambient_above, response.normal);
    // The smoother it is, the sharper the horizon that it mirrors.
    vec3 horizon = vec3(mirrored.xy, clamp(mirrored.z / max(response.alpha, 0.05), -1.0, 1.0));
    vec3 specular = bounced + hemispheres(view.ambient_below, view.ambient_above, horizon);
    float sharpness = clamp((ROUGHEST_MIRROR - roughness) * 5.0, 0.0, 1.0) * float(view.reflection_scale > 0.0);
    if (sharpness * (gloss.r + gloss.g + gloss.b) > 0.0) { // the gloss keeps this from being a branch on uniforms
        float indirect = max(diffuse.r, max(diffuse.g, diffuse.b));
        specular = mix(specular, mirrored_light(position, response.normal, normalize(mirrored), roughness, indirect), sharpness);
    }
    return response.diffuse * 0.96 * diffuse + gloss * specular;
}

// What a corner hides is lit too, so a light surface darkens less than a dark one.
vec3 ambient_occlusion(vec3 color) {
    float open = textureLod(screen_occlusion, gl_FragCoord.xy * view.occlusion_texel.xy, 0.0).r;
    open = max(open, material.blends);
    return open / (1.0 - min(color, 0.9) * (1.0 - open));
}

vec3 lamps_reflected(Response response, Cluster cluster, vec3 position, vec3 face) {
    if (cluster.lamps == cluster.feet) return vec3(0.0);
    mat2x3 hidden = moving_shadows(cluster, face);
    vec3 total = vec3(0.0);
    int i = cluster.lamps;
    do {
        float breadth;
        vec3 to_light, light = lamp_light(listed(i), cluster, hidden, position, face, to_light, breadth);
        Response widened = response; // a broad lamp has a broad highlight
        widened.alpha = max(response.alpha, 0.4 * breadth);
        total += light * reflected(widened, to_light);
    } while (++i < cluster.feet);
    return total;
}

// `face` is the normal of the triangle itself, on the side that is seen.
vec3 lit(Surface surface, vec3 position, vec3 face, vec3 to_eye) {
    const float SMOOTHEST = 0.06; // below this a lamp's highlight is smaller than a pixel
    float roughness = clamp(surface.roughness, SMOOTHEST, 1.0);
    Response response = Response(surface.normal, to_eye, surface.color.rgb * (1.0 - surface.metallic),
                                 mix(vec3(0.04), surface.color.rgb, surface.metallic), roughness * roughness);

    float headlight = view.headlight * max(dot(surface.normal, to_eye), 0.0) / (1.0 + 0.008 * dot(position, position));
    vec3 total = indirect_reflected(response, roughness, position, face) + surface.color.rgb * headlight;
    total *= ambient_occlusion(surface.color.rgb) * surface.occlusion;
    Cluster cluster = cluster_at(position, face);
    total = (total + lamps_reflected(response, cluster, position, face)) * contact_shadows(cluster, position, face);
    return total + view.sun_light * reflected(response, view.to_sun) * sunlit(position, face, cluster.taps);
}
