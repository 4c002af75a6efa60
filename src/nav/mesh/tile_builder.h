// The tile builder makes the polygons of one navmesh tile from the shapes around it, in these steps:
//
//   tile_builder.c  the shapes become triangles
//   open_ground.c   columns that hold nothing but a level floor are set aside
//   heightfield.c   the triangles are rasterised into the other columns, where floors with headroom are found
//   erosion.c       floors too near a wall or a ledge are eroded, and those near a low ceiling marked
//   polygons.c      the remaining floors are divided by cost areas, and cut into rectangles
//   jump_links.c    ledges are picked from the rim, for agents that jump or where there is water
//
// Floors in columns are as in Mikko Mononen's Recast. Unlike there, clearance is measured to the triangles
// themselves, so it does not depend on how a wall lies in the grid.
#pragma once

#include "base/hash.h"
#include "nav/mesh/obstacle_snapshot.h"
#include "nav/mesh/tile.h"

#define SC_NAV_LEVEL_WITHIN 0.002f // m between the highest and lowest points of level ground
#define SC_NAV_SLOW_COST 2.0f      // of a metre of crouching or swimming

// A triangle of a shape. Its x and y count samples from the corner of the tile's border; z is in metres.
typedef struct sc_nav_triangle {
    sc_vec3 corners[3];
    sc_bounds bounds; // of its part in the heightfield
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
    bool low;      // an agent must crouch here
    bool taken;    // eroded, or given to a polygon
    float cost;    // of a metre
    sc_vec2 wall;  // the nearest point of a wall or ledge found so far
    float squared; // the squared distance to `wall`
} sc_nav_floor;

// Starts as {0}, and keeps its memory from tile to tile.
typedef struct sc_tile_builder {
    sc_agent_size agent_size;
    float climb, headroom;
    bool has_water;
    int32_t border, side; // in samples; the side includes both borders
    sc_vec2 origin;
    uint32_t overlap_tests; // of floors against cost areas and water, for the tile's price

    // Masks have a bit for each column, in rows of `row_words`. Only busy columns have spans and floors. The
    // rest are open ground, and all like `open_column`, which is busy too; it is -1 if there is no open
    // ground.
    int32_t row_words, open_column;
    sc_words busy, may_be_rim, scratch_mask;

    sc_nav_shapes sources;
    SC_ARRAY(sc_nav_triangle) triangles;
    SC_ARRAY(sc_nav_span) spans;
    SC_ARRAY(uint32_t) lowest_span; // by column
    SC_ARRAY(sc_nav_floor) floors;  // by column, then upward
    SC_ARRAY(uint32_t) first_floor; // of a busy column, and of the column after one
    SC_ARRAY(uint32_t) queue;
    sc_map ledge_keys;
} sc_tile_builder;

static inline bool sc_column_mask_has(const sc_tile_builder *builder, const sc_words *mask, int32_t x,
                                      int32_t y) {
    return mask->items[y * builder->row_words + (x >> 6)] >> (x & 63) & 1;
}

// A box of the world, with x and y in the builder's samples.
static inline sc_bounds sc_tile_builder_samples(const sc_tile_builder *builder, sc_bounds box) {
    sc_vec3 origin = {builder->origin.x, builder->origin.y, 0},
            scale = {1 / SC_NAV_SAMPLE, 1 / SC_NAV_SAMPLE, 1};
    return (sc_bounds){sc_times(sc_minus(box.min, origin), scale),
                       sc_times(sc_minus(box.max, origin), scale)};
}

static inline sc_vec3 sc_tile_builder_point(const sc_tile_builder *builder, int32_t x, int32_t y,
                                            float height) {
    return sc_v3(builder->origin.x + ((float)x + 0.5f) * SC_NAV_SAMPLE,
                 builder->origin.y + ((float)y + 0.5f) * SC_NAV_SAMPLE, height);
}

// How many samples around a tile can affect it.
static inline int32_t sc_nav_tile_border(const sc_agent_size *agent_size) {
    return sc_ceil(agent_size->radius / SC_NAV_SAMPLE) + 3;
}

// Sets the builder up for a tile, and returns the box in which shapes can affect that tile.
sc_bounds sc_tile_builder_begin(sc_tile_builder *builder, const sc_agent_size *agent_size,
                                const sc_nav_tile *tile);

// Builds the tile from `sources`, which the caller fills after sc_tile_builder_begin.
void sc_build_nav_tile(sc_tile_builder *builder, sc_nav_tile *tile);
void sc_tile_builder_release(sc_tile_builder *builder);

// ---- The steps that sc_build_nav_tile runs

void sc_find_open_ground(sc_tile_builder *builder);
void sc_build_heightfield(sc_tile_builder *builder);
void sc_erode_heightfield(sc_tile_builder *builder);
void sc_pick_nav_ledges(sc_tile_builder *builder, sc_nav_tile *tile); // they have no polygons yet
void sc_mark_low_floors(sc_tile_builder *builder);
void sc_build_nav_polygons(sc_tile_builder *builder, sc_nav_tile *tile);
void sc_recut_nav_polygons(sc_tile_builder *builder, sc_nav_tile *tile); // from the layers that it has kept
void sc_locate_nav_ledges(sc_nav_tile *tile);

// The bounds of the part of a triangle that lies in a row of columns; empty if there is none.
sc_bounds sc_nav_triangle_row(const sc_nav_triangle *triangle, int32_t y);

// A triangle after clipping. Each clip may add a corner.
typedef struct sc_clip_polygon {
    sc_vec3 corners[12];
    uint32_t count;
} sc_clip_polygon;

static inline sc_bounds sc_clip_polygon_bounds(const sc_clip_polygon *polygon) {
    sc_bounds bounds = SC_NO_BOUNDS;
    for (uint32_t i = 0; i < polygon->count; i++) bounds = sc_bounds_with(bounds, polygon->corners[i]);
    return bounds;
}

// Clips the polygon to the slab from `low` to `high` on an axis.
void sc_clip_polygon_slice(const sc_clip_polygon *polygon, int axis, float low, float high,
                           sc_clip_polygon *slice);
