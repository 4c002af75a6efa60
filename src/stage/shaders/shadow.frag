#version 450
// Writes only depth. With CUTOUT, light passes where the material is below its alpha cutoff.
#ifdef CUTOUT
#define VARYING in
#include "material.glsl"
#include "varyings.glsl"

layout(binding = 3) uniform sampler2D color_map;
#endif

void main() {
#ifdef CUTOUT
    if (material.color.a * v_color.a * texture(color_map, mapped(COLOR_MAP, v_uvs)).a < material.alpha_cutoff) discard;
#endif
}
