// The tile builder makes the polygons of one navmesh tile from the shapes around it, in four steps:
//
//   tile_builder.c  the shapes become triangles
//   heightfield.c   the triangles are rasterised into columns, where floors with headroom are found
//                   floors too near a wall or a ledge are eroded
//   polygons.c      the remaining floors are cut into rectangles
//
// Floors in columns are as in Mikko Mononen's Recast. Unlike there, clearance is measured to the triangles
// themselves, so it does not depend on how a wall lies in the grid.
#pragma once

#include "base/hash.h"
#include "nav/mesh/obstacle_snapshot.h"
#include "nav/mesh/tile.h"

// A triangle of a shape. Its x and y count samples from the corner of the tile's border; z is in metres.
typedef struct sc_nav_triangle {
    sc_vec3 corners[3];
    uint32_t source;
    int32_t facing; // 1 up, -1 down, 0 if it is too steep to stand on
} sc_nav_triangle;

// The heights that a triangle covers in one column.
typedef struct sc_nav_span {
    float low, high;
    uint32_t triangle;
    uint32_t above; // the next by `low`, or SC_ABSENT
} sc_nav_span;

typedef struct sc_nav_floor {
    float height, ceiling;
    uint32_t beside[4]; // the floor that one steps to on each side, or SC_ABSENT
    int16_t x, y;
    bool enclosed;
    bool taken;    // eroded, or given to a polygon
    sc_vec2 wall;  // the nearest point of a wall or ledge found so far
    float squared; // the squared distance to `wall`
} sc_nav_floor;

// Starts as {0}, and keeps its memory from tile to tile.
typedef struct sc_tile_builder {
    sc_agent_size agent_size;
    float climb;
    int32_t border, side; // in samples; the side includes both borders
    sc_vec2 origin;

    sc_nav_shapes sources;
    SC_ARRAY(sc_nav_triangle) triangles;
    SC_ARRAY(sc_nav_span) spans;
    SC_ARRAY(uint32_t) lowest_span; // by column
    SC_ARRAY(sc_nav_floor) floors;  // by column, then upward
    SC_ARRAY(uint32_t) first_floor; // by column, and one more
    SC_ARRAY(uint32_t) queue;
} sc_tile_builder;

// Sets the builder up for a tile, and returns the box in which shapes can affect that tile.
sc_bounds sc_tile_builder_begin(sc_tile_builder *builder, const sc_agent_size *agent_size,
                                const sc_nav_tile *tile);

// Builds the tile from `sources`, which the caller fills after sc_tile_builder_begin.
void sc_build_nav_tile(sc_tile_builder *builder, sc_nav_tile *tile);
void sc_tile_builder_release(sc_tile_builder *builder);

// ---- The steps that sc_build_nav_tile runs

void sc_build_heightfield(sc_tile_builder *builder);
void sc_erode_heightfield(sc_tile_builder *builder);
void sc_build_nav_polygons(sc_tile_builder *builder, sc_nav_tile *tile);

// A triangle after clipping. Each clip may add a corner.
typedef struct sc_clip_polygon {
    sc_vec3 corners[12];
    uint32_t count;
} sc_clip_polygon;

// Clips the polygon to the slab from `low` to `high` on an axis.
void sc_clip_polygon_slice(const sc_clip_polygon *polygon, int axis, float low, float high,
                           sc_clip_polygon *slice);
