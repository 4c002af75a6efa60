#version 450
// What glass lets through, to multiply the picture by. surface.frag then adds what the glass reflects.
#define VARYING in
#include "material.glsl"
#include "varyings.glsl"
#include "view.glsl"

layout(location = 0) out vec4 result;
layout(binding = 3) uniform sampler2D color_map;
layout(binding = 4) uniform sampler2D metallic_roughness_map;

void main() {
    vec3 to_eye = -normalize(mix(v_position, view.forward, view.orthographic));
    vec3 face = cross(dFdx(v_position), dFdy(v_position));
    vec3 normal = normalize(dot(v_normal, v_normal) > 1e-4 ? v_normal : face);
    vec4 color = material.color * v_color * texture(color_map, mapped(COLOR_MAP, v_uvs));
    vec4 metal = texture(metallic_roughness_map, mapped(METALLIC_ROUGHNESS_MAP, v_uvs));
    float roughness = material.roughness * metal.g;

    vec3 passed = color.rgb * clear_share(material.metallic * metal.b, roughness) * unmirrored(dot(normal, to_eye), roughness);
    float cover = v_opacity * clamp(color.a, 0.0, 1.0) * step(material.alpha_cutoff, color.a);
    result = vec4(mix(vec3(1.0), clamp(passed, 0.0, 1.0) * (1.0 - v_flash.a), cover), 1.0);
}
