// The direct light of a frame: lamps and their clusters, and shadow maps.
#pragma once

#include "stage/draw/batches.h"
#include "stage/draw/fixtures.h"
#include "stage/light/sources.h"

// ---- Lamps

enum { SC_MOST_LAMPS_IN_VIEW = 1000 }; // so that their lists fit the smallest table that WebGL2 allows

typedef struct sc_frame_lamp {
    sc_placed_lamp placed;
    uint32_t id;      // the same from frame to frame: its entity's index, or SC_LOOSE_LAMP plus a number
    sc_entity holder; // the moving thing that carries it, which casts no shadow from it; or none

    // In the view being drawn. A map's width is 0 if the lamp has none.
    sc_gfx_rect fixed_map, moving_map;
    float moving_share; // how far the shadows of what moves have faded in
} sc_frame_lamp;

#define SC_LOOSE_LAMP (1u << 31)

// Starts as {.table.format = SC_GFX_RGBA32F}.
typedef struct sc_lamps {
    sc_placed_lamp sun; // the brightest; its light is zero if there is none
    SC_ARRAY(sc_frame_lamp) all;
    SC_ARRAY(sc_sphere) feet; // of the characters, which darken the ground under them
    sc_words seen, scratch;   // in the view being drawn, nearest first: a key above an index

    SC_ARRAY(struct sc_cluster_span) spans;
    sc_data_texture table;
} sc_lamps;

void sc_lamps_release(sc_lamps *lamps, sc_gfx *gfx);

// Starts a frame with the world's lights, and with its characters' feet if they are to have shadows.
void sc_lamps_gather(sc_lamps *lamps, const sc_world *world, const sc_interpolator *interpolator,
                     const sc_objects *objects, bool with_feet);
void sc_lamps_add(sc_lamps *lamps, const sc_light *light, sc_pose pose, uint32_t id, sc_entity holder);

// For each view: cull the lamps, draw the shadows, and then bind the lamps' table to the draw calls.
void sc_lamps_cull(sc_lamps *lamps, const sc_projection *projection);
void sc_lamps_bind(sc_lamps *lamps, const sc_projection *projection, uint32_t shadow_taps,
                   sc_draw_context *context);

static inline sc_frame_lamp *sc_lamp_seen(const sc_lamps *lamps, uint32_t i) {
    return &lamps->all.items[(uint32_t)lamps->seen.items[i]];
}

// What the passes that draw shadows share.
typedef struct sc_shadow_casters {
    sc_draw_context context;
    sc_batches *batches;
    const sc_objects *objects;
    const sc_fixtures *fixtures;
    const sc_world *world;
} sc_shadow_casters;

// ---- Lamps' shadow maps (lamp_shadows.c). A map is the six faces of a cube, in two rows of three

enum { SC_MOVING_MAPS = 6 };

// Starts as {0}.
typedef struct sc_lamp_shadows {
    // The maps of the fixtures, which are kept.
    sc_gfx_texture atlas;
    uint32_t width, height, fine_count, coarse_side;
    SC_ARRAY(struct sc_shadow_slot) slots; // the fine ones first
    sc_map places;                         // in `slots`, by lamp

    // The lamps that also shadow what moves.
    struct sc_moving_map {
        uint32_t lamp;
        float share;        // 0 if the map is free
        uint64_t wanted_in; // which frame
    } moving[SC_MOVING_MAPS];

    SC_ARRAY(uint32_t) movers, near; // scratch: objects
} sc_lamp_shadows;

void sc_lamp_shadows_release(sc_lamp_shadows *shadows, sc_gfx *gfx);

// Call once a frame. Fits the atlas to the lamps, and notes which maps the fixtures' changes have spoiled.
void sc_lamp_shadows_begin_frame(sc_lamp_shadows *shadows, const sc_shadow_casters *casters,
                                 const sc_lamps *lamps);

// Gives each lamp in view its map of the fixtures, and draws those that are new or spoiled. Unless it
// `is_hasty`, it leaves some spoiled ones for later frames.
void sc_draw_fixed_maps(sc_lamp_shadows *shadows, sc_shadow_casters *casters, sc_lamps *lamps, bool is_hasty);

// Picks up to `count` lamps for a view to shadow what moves. Once a frame, their shadows then fade in, and
// the others' out.
void sc_choose_moving_maps(sc_lamp_shadows *shadows, const sc_shadow_casters *casters, sc_lamps *lamps,
                           const sc_projection *projection, float focus, uint32_t count);
void sc_fade_moving_maps(sc_lamp_shadows *shadows, uint64_t frame, float seconds);

// Draws them in an open pass, into a square of this side at its corner.
void sc_draw_moving_maps(sc_lamp_shadows *shadows, sc_shadow_casters *casters, sc_lamps *lamps,
                         uint32_t side);
bool sc_has_moving_maps(const sc_lamp_shadows *shadows);

// The tangent of the half angle that a narrow spot's map covers with one large face; 0 for other lamps.
float sc_spot_map_spread(const sc_placed_lamp *lamp);

// ---- The atlas that is redrawn for each view (shadows.c): the sun's cascades, and the maps of what moves

// Starts as {0}.
typedef struct sc_shadows {
    sc_gfx_texture atlas;
    uint32_t side; // of a cascade, in texels
    bool has_cascades;
} sc_shadows;

// Makes an atlas that is fine enough for a picture of this height.
void sc_shadows_fit(sc_shadows *shadows, sc_gfx *gfx, uint32_t picture_height, bool has_cascades);

// Draws the cascades in an open pass, and writes them into the view's uniforms. The sun's shadows reach
// `distance` metres ahead, and are sharpest `focus` metres ahead.
void sc_draw_cascades(const sc_shadows *shadows, sc_shadow_casters *casters, sc_view_uniforms *view,
                      float focus, float distance);
