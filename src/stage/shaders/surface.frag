#version 450
// The colour of a point on a mesh or quad. MAPS reads all of a material's textures and not only its colour,
// CUTOUT drops what is below its alpha cutoff, and GAME_SHADER lets a game's `shade` change it.
#define VARYING in
#include "material.glsl"
#include "varyings.glsl"
#include "view.glsl"

#include "lighting.glsl"

layout(location = 0) out vec4 result;
layout(binding = 3) uniform sampler2D color_map;

#ifdef MAPS
layout(binding = 4) uniform sampler2D metallic_roughness_map;
layout(binding = 5) uniform sampler2D normal_map;
layout(binding = 6) uniform sampler2D occlusion_map;
layout(binding = 7) uniform sampler2D emissive_map;

// `normal` is that of the front, whichever side is seen.
vec3 bumped(vec3 normal) {
    vec2 uv = mapped(NORMAL_MAP, v_uvs);
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;

    // Without tangents, they follow from how the texture lies across the screen. Its v runs downward.
    vec2 across = dFdx(uv), down = dFdy(uv);
    float turn = across.x * down.y < across.y * down.x ? -1.0 : 1.0;
    vec3 along_u = (dFdx(v_position) * down.y - dFdy(v_position) * across.y) * turn;
    vec3 along_v = (dFdy(v_position) * across.x - dFdx(v_position) * down.x) * turn;
    vec4 given = abs(v_tangent.w) > 0.5 ? v_tangent : vec4(along_u, dot(cross(normal, along_u), along_v) > 0.0 ? -1.0 : 1.0);

    vec3 tangent = given.xyz - normal * dot(normal, given.xyz);
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-36));
    vec3 sideways = (tangent * bump.x + cross(normal, tangent) * given.w * bump.y) * material.normal_scale;
    return normalize(sideways * material.mappings[NORMAL_MAP].present + normal * max(bump.z, 1e-3));
}
#endif

#ifdef GAME_SHADER
#include "game_shader.glsl"
#endif

// Faint squares of 1 m give a sense of size and slope to what has no material. They fade as they get small.
float squares() {
    vec3 facing = abs(cross(dFdx(v_local), dFdy(v_local))) * vec3(1.0, 1.01, 1.02);
    vec2 place = facing.z >= max(facing.x, facing.y) ? v_local.xy : facing.x > facing.y ? v_local.yz : v_local.xz;
    vec2 blur = max(fwidth(place), 1e-4);
    vec2 wave = clamp((abs(fract(place * 0.5 - 0.25) - 0.5) * 4.0 - 1.0) / blur, -1.0, 1.0);
    return 1.0 + 0.05 * material.squared * wave.x * wave.y * max(1.0 - 1.5 * max(blur.x, blur.y), 0.0);
}

void main() {
    vec3 to_eye = -normalize(mix(v_position, view.forward, view.orthographic));
    vec3 face = normalize(cross(dFdx(v_position), dFdy(v_position)));
    face = dot(face, to_eye) < 0.0 ? -face : face;
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 front = dot(v_normal, v_normal) > 1e-4 ? normalize(v_normal) : face * side;

    Surface surface = Surface(view.eye + v_position, front, v_uvs.xy, material.color * v_color, material.emissive,
                              material.metallic, material.roughness, 1.0);
    surface.color *= texture(color_map, mapped(COLOR_MAP, v_uvs));
    surface.color.rgb *= squares();
#ifdef MAPS
    vec4 metal = texture(metallic_roughness_map, mapped(METALLIC_ROUGHNESS_MAP, v_uvs));
    surface.metallic *= metal.b;
    surface.roughness *= metal.g;
    surface.occlusion = mix(1.0, texture(occlusion_map, mapped(OCCLUSION_MAP, v_uvs)).r, material.occlusion_strength);
    surface.emissive *= texture(emissive_map, mapped(EMISSIVE_MAP, v_uvs)).rgb;
    surface.normal = bumped(front);
#endif
    surface.normal *= side;
#ifdef GAME_SHADER
    shade(surface);
#endif
    vec3 fog_color = view.fog_color * (1.0 - material.adds);
#ifdef CUTOUT
    if (surface.color.a < material.alpha_cutoff) discard;

    // Glass is added to what glass.frag has dimmed, so it puts back the fog in front of it.
    float clear = clear_share(surface.metallic, surface.roughness);
    vec3 passed = surface.color.rgb * clear * unmirrored(dot(front, to_eye), surface.roughness);
    fog_color += view.fog_color * (1.0 - passed) * float(material.transmission > 0.0);
    surface.color.rgb *= 1.0 - clear;
#endif

    vec3 light = surface.color.rgb;
    float lit_share = float(material.shading != UNLIT) * (1.0 - v_flash.a);
    if (lit_share > 0.0) light = lit(surface, v_position, face, to_eye) + surface.emissive;
    light = mix(light, v_flash.rgb, v_flash.a);
    light = mix(fog_color, light, exp(-view.fog * length(v_position)));

    float alpha = v_opacity * mix(1.0, clamp(surface.color.a, 0.0, 1.0), material.blends);
    result = vec4(clamp(light, 0.0, BRIGHTEST) * alpha, alpha * (1.0 - material.adds));
}
