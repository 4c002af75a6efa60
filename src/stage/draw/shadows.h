// Shadow maps: three cascades for the sun, and one each for the nearest spots that ask for it. All are
// tiles of one atlas, which is drawn anew for each view.
#pragma once

#include "stage/draw/lamps.h"

// Starts as {0}.
typedef struct sc_shadows {
    sc_gfx_texture atlas;
    uint32_t side; // of a cascade, in texels

    // In the view being drawn.
    sc_lens lenses[SC_SHADOW_MAPS];
    uint32_t maps_used; // a bit for each
} sc_shadows;

// Makes an atlas that is fine enough for a picture of this height.
void sc_shadows_fit(sc_shadows *shadows, sc_gfx *gfx, uint32_t picture_height);

// Chooses the maps for a view whose sun is described and whose lamps are culled, and tells both of them.
// The sun's reach `distance` metres ahead, and are sharpest `focus` metres ahead.
void sc_shadows_plan(sc_shadows *shadows, sc_view_uniforms *view, sc_lamps *lamps, float focus,
                     float distance);

void sc_shadows_draw(sc_shadows *shadows, sc_painter painter, sc_batches *batches, const sc_objects *objects);
