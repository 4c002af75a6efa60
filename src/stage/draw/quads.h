// Rectangles in the world, for one frame: sprites, particles and decals. They cast no shadows.
#pragma once

#include "stage/draw/assets.h"

typedef enum sc_quad_alignment {
    SC_QUAD_FIXED,        // `right` and `up` are in the world's axes
    SC_QUAD_FACES_CAMERA, // they are in the camera's: x rightward, y upward, z toward the viewer
    SC_QUAD_UPRIGHT,      // in the camera's axes, but y stays the world's up
    SC_QUAD_DECAL, // fixed, on a surface that it must not flicker with. Blended before all else, in order
    SC_QUAD_BEAM,  // `right` is in the world's axes; it turns about that to face the eye, and `up.y` is its
                   // reach
    // Fixed, but no parallelogram. In place of a flash, `flash` holds what `up` gains at the right edge and
    // loses at the left, and the alpha at the right edge.
    SC_QUAD_RIBBON,
    // A piece of a decal. `center` is its first corner, and `right` and `up` lead to the other two. `uvs` has
    // the first two corners' places in the image, and `flash` the third's.
    SC_QUAD_DECAL_TRIANGLE,
} sc_quad_alignment;

typedef enum sc_quad_blending { SC_QUAD_CUT_OUT, SC_QUAD_BLEND, SC_QUAD_ADD } sc_quad_blending;

// Quads that agree in all of this are drawn together.
typedef struct sc_quad_style {
    sc_asset image; // none is white
    sc_quad_blending blending;
    bool lit, unfiltered;
} sc_quad_style;

typedef struct sc_quad {
    sc_quad_style style;
    sc_quad_alignment alignment;
    sc_vec3 center;
    sc_vec3 right, up; // from the centre to the middle of each edge
    sc_vec4 uvs;       // left, top, right and bottom; {0} is the whole image
    sc_color color;    // multiplies the image; may be above 1, to glow
    sc_color flash;    // covers the image, by its alpha
    sc_entity owner;   // optional: it is left out of the view that hides this entity
    uint32_t view;     // optional: the only view that shows it, counting from 1
} sc_quad;

typedef struct sc_listed_quad {
    sc_quad_instance instance;
    sc_gpu_material *material;
    uint32_t owner; // an entity's index, or 0
    uint32_t view;
} sc_listed_quad;

typedef SC_ARRAY(sc_listed_quad) sc_quads;

void sc_quads_add(sc_quads *quads, sc_gpu_assets *assets, const sc_quad *quad);

static inline sc_vec4 sc_uvs_or_whole(sc_vec4 uvs) {
    return uvs.x == 0 && uvs.y == 0 && uvs.z == 0 && uvs.w == 0 ? (sc_vec4){0, 0, 1, 1} : uvs;
}
