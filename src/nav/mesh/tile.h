// Walkable space is kept in square tiles. Each holds patches: rectangles, seen from above, of ground where
// the middle of a character can be. Patches that touch are joined by portals.
#pragma once

#include "base/memory.h"

#include <scoria/collide.h>

// The ground is sampled this often, in metres. A 0.4 m character has 0.2 m of play in a 1 m doorway, and
// a band that is √2 spacings wide holds an unbroken chain of samples at any angle.
#define SC_SAMPLE 0.125f

enum { SC_TILE_SAMPLES = 64 }; // so that a row is one word of bits
#define SC_TILE_SIZE (SC_TILE_SAMPLES * SC_SAMPLE)

#define SC_HEIGHT_UNIT (1.0f / 256) // m

// The measures of a character that decide where it can go.
typedef struct sc_walker {
    float radius, height, step;
    float slope; // degrees
    sc_layer_filter filter;
} sc_walker;

typedef enum sc_side { SC_EAST, SC_NORTH, SC_WEST, SC_SOUTH } sc_side;

static inline int32_t sc_side_x(sc_side side) { return (side == SC_EAST) - (side == SC_WEST); }
static inline int32_t sc_side_y(sc_side side) { return (side == SC_NORTH) - (side == SC_SOUTH); }
static inline bool sc_faces_along_y(sc_side side) { return side % 2; }

typedef struct sc_nav_tile sc_nav_tile;
typedef struct sc_patch sc_patch;

// A stretch of a patch's side through which one walks into another.
typedef struct sc_portal {
    const sc_patch *to;
    sc_side side;
    float across;    // where the side is: x for east and west, otherwise y
    float low, high; // the other coordinate
} sc_portal;

struct sc_patch {
    sc_vec2 min, max;
    float height;            // of its lowest sample
    float cost;              // of a metre
    const uint16_t *heights; // above that, in rows; NULL if it is level
    sc_nav_tile *tile;
    uint32_t first_portal, portal_count; // good once the tile is ready
    bool enclosed;                       // it lies inside a closed mesh
    bool alone;                          // it is known that no other lies above or below it
};

struct sc_nav_tile {
    int32_t x, y;
    SC_ARRAY(sc_patch) patches;
    SC_ARRAY(uint16_t) heights;
    SC_ARRAY(sc_portal) portals;

    uint32_t number;      // in the order in which tiles were first needed: nothing may depend on it
    uint64_t stamp;       // of the features that it was built from
    uint32_t builds;      // how often it has been
    uint32_t joined_with; // the sum of that for it and its neighbours, when its portals were made

    // The last epochs in which its patches were known to be right, its portals too, and a shortcut met it.
    uint32_t built_in, ready_in, shortcut_in;
};

// A place in walkable space, or without a patch none.
typedef struct sc_spot {
    const sc_patch *patch;
    sc_vec3 position;
} sc_spot;

static inline bool sc_patch_holds(const sc_patch *patch, sc_vec2 point) {
    return point.x >= patch->min.x && point.x <= patch->max.x && point.y >= patch->min.y &&
           point.y <= patch->max.y;
}

// The place in the patch that is nearest to the point, seen from above.
static inline sc_spot sc_spot_in(const sc_patch *patch, sc_vec2 point) {
    sc_vec3 at = {sc_clamp(point.x, patch->min.x, patch->max.x),
                  sc_clamp(point.y, patch->min.y, patch->max.y), patch->height};
    if (patch->heights) {
        int32_t columns = sc_to_int((patch->max.x - patch->min.x) / SC_SAMPLE);
        int32_t rows = sc_to_int((patch->max.y - patch->min.y) / SC_SAMPLE);
        int32_t column = sc_to_int((at.x - patch->min.x) / SC_SAMPLE);
        int32_t row = sc_to_int((at.y - patch->min.y) / SC_SAMPLE);
        at.z +=
            SC_HEIGHT_UNIT * patch->heights[SC_MIN(row, rows - 1) * columns + SC_MIN(column, columns - 1)];
    }
    return (sc_spot){patch, at};
}

static inline sc_vec2 sc_portal_point(const sc_portal *portal, float along) {
    return sc_faces_along_y(portal->side) ? sc_v2(along, portal->across) : sc_v2(portal->across, along);
}

static inline float sc_gap(sc_vec2 a, sc_vec2 b) { return sc_vec2_length(sc_vec2_minus(a, b)); }
static inline float sc_flat_gap(sc_vec3 a, sc_vec3 b) { return sc_gap(sc_xy(a), sc_xy(b)); }

// How much the ground may rise from one sample to the next.
static inline float sc_walker_climb(const sc_walker *walker) {
    return sc_max(walker->step, SC_SAMPLE * sc_tan(sc_radians(walker->slope))) + 0.005f;
}
