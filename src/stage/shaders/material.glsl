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
    Mapping mappings[5];
} material;

const float BLINN_PHONG = 1.0, UNLIT = 2.0;
const int COLOR_MAP = 0, METALLIC_ROUGHNESS_MAP = 1, NORMAL_MAP = 2, OCCLUSION_MAP = 3, EMISSIVE_MAP = 4;

vec2 mapped(int map, vec4 uvs) {
    Mapping mapping = material.mappings[map];
    vec2 uv = mix(uvs.xy, uvs.zw, mapping.uv_set);
    return mapping.origin + uv.x * mapping.axes.xy + uv.y * mapping.axes.zw;
}
