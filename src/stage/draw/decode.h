// Decodes the library's images, and stands in for its missing materials. Neither needs a GPU.
#pragma once

#include <scoria/asset.h>

typedef struct sc_decoded_image {
    const uint8_t *pixels; // RGBA, or NULL with the reason in `fault`
    uint32_t width, height;
    const char *fault;
    uint8_t *memory; // for the caller to free
} sc_decoded_image;

sc_decoded_image sc_decode_image(const sc_image *image); // which may be NULL

// Light grey for a mesh that has no material, or magenta for one whose material `is_lost`.
static inline sc_material sc_missing_material(bool is_lost) {
    sc_material plain = sc_plain_material(is_lost ? (sc_color){1, 0, 1, 1} : (sc_color){0.6f, 0.6f, 0.6f, 1});
    plain.double_sided = true; // as Blender shows it
    return plain;
}

static inline bool sc_is_glass(const sc_material *material) {
    return material->transmission > 0 && material->shading != SC_SHADING_UNLIT;
}

static inline bool sc_material_glows(const sc_material *material) {
    sc_color glow = material->emissive;
    return material->shading != SC_SHADING_UNLIT && (glow.r > 0 || glow.g > 0 || glow.b > 0);
}
