// The lights of a frame. The view is cut into clusters, each with a list of the lamps that reach it, so
// that a pixel pays only for those: see Olsson, Billeter and Assarsson, "Clustered Deferred and Forward
// Shading".
#pragma once

#include "stage/draw/batches.h"

#include <scoria/level.h>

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
    sc_table table, clusters;
} sc_lamps;

void sc_lamps_release(sc_lamps *lamps, sc_gfx *gfx);

// Starts a frame with the world's lights.
void sc_lamps_gather(sc_lamps *lamps, const sc_world *world, const sc_motion *motion,
                     const sc_objects *objects);
void sc_lamps_add(sc_lamps *lamps, const sc_light *light, sc_pose pose);

// For each view: first find those that matter to it, and later bind their tables to its calls.
void sc_lamps_cull(sc_lamps *lamps, const sc_lens *lens);
void sc_lamps_bind(sc_lamps *lamps, const sc_lens *lens, sc_painter *painter);

static inline sc_placed_lamp *sc_lamp_seen(const sc_lamps *lamps, uint32_t i) {
    return &lamps->all.items[(uint32_t)lamps->seen.items[i]];
}
