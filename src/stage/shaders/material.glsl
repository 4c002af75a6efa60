// sc_material_uniforms in draw/uniforms.h.
struct Mapping {
    vec4 axes;
    vec2 origin;
    float uv_set, present;
};

layout(binding = 1, std140) uniform Material {
    vec4 color;
    vec3 emissive; float alpha_cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    float shading, blends, adds, squared;
    vec3 extinction; float transmission; // the first is water's, per metre
    Mapping mappings[5];
} material;

struct Surface {
    vec3 position; // in the world
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec3 emissive;
    float metallic, roughness, occlusion;
};

const float BLINN_PHONG = 1.0, UNLIT = 2.0;
const int COLOR_MAP = 0, METALLIC_ROUGHNESS_MAP = 1, NORMAL_MAP = 2, OCCLUSION_MAP = 3, EMISSIVE_MAP = 4;

vec2 mapped(int map, vec4 uvs) {
    Mapping mapping = material.mappings[map];
    vec2 uv = mix(uvs.xy, uvs.zw, mapping.uv_set);
    return mapping.origin + uv.x * mapping.axes.xy + uv.y * mapping.axes.zw;
}

// The share of a surface that is clear glass. Nothing is blurred, so rough glass is milky instead.
float clear_share(float metallic, float roughness) {
    return material.transmission * (1.0 - metallic) * (1.0 - 0.6 * roughness * roughness);
}

// The share of light that a surface does not mirror: Schlick's Fresnel term, as lighting.glsl has it.
float unmirrored(float cosine, float roughness) {
    float away = 1.0 - min(abs(cosine), 1.0);
    return 1.0 - mix(0.04, max((1.0 - roughness) * (1.0 - roughness), 0.04), away * away * away * away * away);
}
