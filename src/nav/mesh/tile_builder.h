// Builds the patches of one tile from the shapes around it, in four steps:
//
//   facets.c     the shapes become triangles
//   floors.c     the triangles are sorted into columns, where floors with headroom are found
//   clearance.c  floors too near a wall or a ledge are struck out
//   patches.c    what is left is cut into rectangles
//
// Floors in columns are as in Mikko Mononen's Recast. Unlike there, clearance is measured to the triangles
// themselves, so it does not depend on how a wall lies in the grid.
#pragma once

#include "base/hash.h"
#include "nav/mesh/obstacle_snapshot.h"
#include "nav/mesh/tile.h"

// In x and y, these count samples from the corner of the border around the tile. Heights are in metres.
typedef struct sc_facet {
    sc_vec3 corners[3];
    uint32_t feature;
    int32_t facing; // 1 up, -1 down, 0 if it is too steep to stand on
} sc_facet;

// The part of a facet in one column.
typedef struct sc_fragment {
    float low, high;
    uint32_t facet;
    uint32_t above; // the next by `low`, or SC_ABSENT
} sc_fragment;

typedef struct sc_floor_sample {
    float height, ceiling;
    uint32_t beside[4]; // the floor that one steps to on each side, or SC_ABSENT
    int16_t x, y;
    bool enclosed;
    bool taken;    // struck out, or given to a patch
    sc_vec2 wall;  // the nearest point of a wall or ledge found so far,
    float squared; // and the square of its distance
} sc_floor_sample;

// Starts as {0}, and keeps its memory from tile to tile.
typedef struct sc_bakery {
    sc_walker walker;
    float climb;
    int32_t border, side; // in samples; the side includes both borders
    sc_vec2 origin;

    sc_features features;
    SC_ARRAY(sc_facet) facets;
    SC_ARRAY(sc_fragment) fragments;
    SC_ARRAY(uint32_t) lowest_fragment; // by column
    SC_ARRAY(sc_floor_sample) floors;   // by column, then upward
    SC_ARRAY(uint32_t) first_floor;     // by column, and one more
    SC_ARRAY(uint32_t) queue;
} sc_bakery;

// Sets the bakery up for a tile, and returns the box in which shapes can affect it.
sc_bounds sc_bakery_aim(sc_bakery *bakery, const sc_walker *walker, const sc_nav_tile *tile);

// Builds the tile from `features`, which the caller has filled since.
void sc_bake_tile(sc_bakery *bakery, sc_nav_tile *tile);
void sc_bakery_release(sc_bakery *bakery);

void sc_collect_facets(sc_bakery *bakery, sc_bounds box);
void sc_find_floors(sc_bakery *bakery);
void sc_keep_clear(sc_bakery *bakery);
void sc_cut_patches(sc_bakery *bakery, sc_nav_tile *tile);

// A triangle after some cuts, each of which may add a corner.
typedef struct sc_polygon {
    sc_vec3 corners[12];
    uint32_t count;
} sc_polygon;

// Keeps the part whose coordinate on an axis is from `low` to `high`.
void sc_polygon_slice(const sc_polygon *polygon, int axis, float low, float high, sc_polygon *slice);
