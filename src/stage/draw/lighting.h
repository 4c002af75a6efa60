// The lighting of a frame: lamps and their clusters, shadow maps, and the sky.
#pragma once

#include "stage/draw/batches.h"

#include <scoria/scene.h>

typedef struct sc_placed_lamp {
    sc_sphere reach;
    sc_vec3 direction; // in which it shines
    sc_vec3 light;     // what a sun gives, or any other lamp at 1 m, in the units of a Blender sun's strength
    float falloff;
    float inner_angle, outer_angle; // radians; both 0 unless it is a spot
    bool wants_shadow;

    // In the view being drawn.
    uint32_t shadow_map;
    float shadow_texel; // its side at 1 m from the lamp; 0 without a map
} sc_placed_lamp;

// Starts as {.table.format = SC_GFX_RGBA32F, .clusters.format = SC_GFX_R32F}.
typedef struct sc_lamps {
    sc_placed_lamp sun; // the brightest; its light is zero if there is none
    SC_ARRAY(sc_placed_lamp) all;
    sc_words seen, scratch; // in the view being drawn, nearest first: a key above an index

    SC_ARRAY(struct sc_cluster_span) spans;
    sc_data_texture table, clusters;
} sc_lamps;

void sc_lamps_release(sc_lamps *lamps, sc_gfx *gfx);

// Starts a frame with the world's lights.
void sc_lamps_gather(sc_lamps *lamps, const sc_world *world, const sc_interpolator *interpolator,
                     const sc_objects *objects);
void sc_lamps_add(sc_lamps *lamps, const sc_light *light, sc_pose pose);

// For each view: cull the lamps, plan the shadows, and then bind the lamps' tables to the draw calls.
void sc_lamps_cull(sc_lamps *lamps, const sc_projection *projection);
void sc_lamps_bind(sc_lamps *lamps, const sc_projection *projection, sc_draw_context *context);

static inline sc_placed_lamp *sc_lamp_seen(const sc_lamps *lamps, uint32_t i) {
    return &lamps->all.items[(uint32_t)lamps->seen.items[i]];
}

// ---- Shadow maps: three cascades for the sun, and one each for the nearest spots, in one atlas

// Starts as {0}.
typedef struct sc_shadows {
    sc_gfx_texture atlas;
    uint32_t side; // of a cascade, in texels

    // In the view being drawn.
    sc_projection projections[SC_SHADOW_MAPS];
    uint32_t maps_used; // a bit for each
} sc_shadows;

// Makes an atlas that is fine enough for a picture of this height.
void sc_shadows_fit(sc_shadows *shadows, sc_gfx *gfx, uint32_t picture_height);

// Assigns shadow maps for a view whose sun is described and whose lamps are culled, and writes them into its
// uniforms and lamps. The sun's shadows reach `distance` metres ahead, and are sharpest `focus` metres ahead.
void sc_shadows_plan(sc_shadows *shadows, sc_view_uniforms *view, sc_lamps *lamps, float focus,
                     float distance);

void sc_shadows_draw(sc_shadows *shadows, sc_draw_context context, sc_batches *batches,
                     const sc_objects *objects);

// ---- Sky, ambient light, fog and default daylight

// Whether the level has neither lamps nor an ambient light. Ask once, as it starts, so that the sun does not
// come and go with a muzzle flash.
bool sc_needs_daylight(const sc_world *world);

// Fills in the sun, sky, ambient light and fog.
void sc_describe_sky(sc_view_uniforms *view, const sc_world *world, const sc_placed_lamp *sun, bool daylight);
