// Open ground: finds the columns of a tile that hold nothing but level planes which cover most of the tile.
// These columns are all alike, so the heightfield needs only one of them. A tile of an empty floor then costs
// a few microseconds, and a tile with a pillar costs what the pillar's surroundings do.
#include "nav/mesh/tile_builder.h"

enum { MOST_PLANES = 8 };

typedef struct planes {
    float heights[MOST_PLANES];
    uint32_t count;
    float lowest;
} planes;

// ---- Column masks

static void clear_mask(const sc_tile_builder *builder, sc_words *mask) {
    mask->count = 0;
    SC_EXTEND(*mask, (size_t)builder->side * (size_t)builder->row_words);
}

// Sets the columns from `first` to `last` of a row, as far as they lie in the heightfield.
static inline void paint_row(const sc_tile_builder *builder, sc_words *mask, int32_t y, int32_t first,
                             int32_t last) {
    first = SC_MAX(first, 0);
    last = SC_MIN(last, builder->side - 1);
    for (int32_t word = first / 64; first <= last; first = 64 * ++word) {
        uint64_t below_end = UINT64_MAX >> (63 - SC_MIN(last - 64 * word, 63));
        mask->items[y * builder->row_words + word] |= below_end & UINT64_MAX << first % 64;
    }
}

// Sets the columns under a box, in samples, and `margin` more on each side.
static void paint_box(const sc_tile_builder *builder, sc_words *mask, sc_bounds box, int32_t margin) {
    box = sc_bounds_grown(box, (float)margin);
    float side = (float)builder->side;
    int32_t first = sc_floor(sc_max(box.min.x, 0)), last = sc_floor(sc_min(box.max.x, side));
    int32_t bottom = sc_floor(sc_max(box.min.y, 0)), top = sc_floor(sc_min(box.max.y, side - 1));
    for (int32_t y = bottom; y <= top; y++) paint_row(builder, mask, y, first, last);
}

// The first column that is not set, or -1.
static int32_t first_clear(const sc_tile_builder *builder, const sc_words *mask) {
    for (int32_t y = 0; y < builder->side; y++) {
        for (int32_t word = 0; word < builder->row_words; word++) {
            uint64_t clear = ~mask->items[y * builder->row_words + word];
            int32_t x = clear ? 64 * word + __builtin_ctzll(clear) : builder->side;
            if (x < builder->side) return y * builder->side + x;
        }
    }
    return -1;
}

static void mark_busy(sc_tile_builder *builder, sc_bounds box) {
    paint_box(builder, &builder->busy, box, builder->border);
    paint_box(builder, &builder->may_be_rim, box, 1);
}

// ---- Planes

static bool lies_at(const sc_nav_triangle *triangle, float height) {
    return triangle->bounds.min.z >= height - SC_NAV_LEVEL_WITHIN / 2 &&
           triangle->bounds.max.z <= height + SC_NAV_LEVEL_WITHIN / 2;
}

static bool spans_heightfield(const sc_tile_builder *builder, const sc_nav_triangle *triangle) {
    float side = (float)builder->side;
    for (int edge = 0; edge < 3; edge++) {
        sc_vec2 from = sc_xy(triangle->corners[edge]);
        sc_vec2 along = sc_vec2_scaled(sc_vec2_minus(sc_xy(triangle->corners[(edge + 1) % 3]), from),
                                       (float)triangle->facing);
        sc_vec2 outermost = {along.y > 0 ? side : 0, along.x > 0 ? 0 : side};
        if (!(sc_vec2_cross(along, sc_vec2_minus(outermost, from)) > 0)) return false;
    }
    return true;
}

static void mark_uncovered(sc_tile_builder *builder, const sc_words *covered) {
    for (int32_t y = 0; y < builder->side; y++) {
        for (int32_t x = 0; x < builder->side; x++) {
            int32_t first = x;
            while (x < builder->side && !sc_column_mask_has(builder, covered, x, y)) x++;
            if (x > first)
                mark_busy(builder, (sc_bounds){{(float)first, (float)y, 0}, {(float)(x - 1), (float)y, 0}});
        }
    }
}

// Whether most columns touch a level triangle at this height. If so, the others become busy.
static bool take_as_plane(sc_tile_builder *builder, float height) {
    sc_words *covered = &builder->scratch_mask;
    clear_mask(builder, covered);
    SC_ITEMS(triangle, builder->triangles) {
        if (!triangle->facing || !lies_at(triangle, height)) continue;
        if (spans_heightfield(builder, triangle)) return true;
        int32_t last = SC_MIN(sc_floor(triangle->bounds.max.y), builder->side - 1);
        for (int32_t y = SC_MAX(sc_floor(triangle->bounds.min.y), 0); y <= last; y++) {
            sc_bounds row = sc_nav_triangle_row(triangle, y);
            if (!sc_bounds_are_empty(row))
                paint_row(builder, covered, y, sc_floor(row.min.x), sc_floor(row.max.x));
        }
    }
    int32_t count = 0, all = builder->side * builder->side;
    SC_ITEMS(word, *covered) count += __builtin_popcountll(*word);
    if (2 * count <= all) return false;
    if (count < all) mark_uncovered(builder, covered);
    return true;
}

// Only the heights of the triangles in the middle of the heightfield are tried.
static planes find_planes(sc_tile_builder *builder) {
    planes found = {.lowest = SC_HUGE};
    float tried[2 * MOST_PLANES], middle = (float)builder->side / 2;
    uint32_t tries = 0;
    const sc_bounds axis = {{middle, middle, -SC_HUGE}, {middle, middle, SC_HUGE}};
    SC_ITEMS(triangle, builder->triangles) {
        float height = sc_bounds_center(triangle->bounds).z;
        bool is_new =
            triangle->facing && lies_at(triangle, height) && sc_bounds_overlap(triangle->bounds, axis);
        for (uint32_t i = 0; is_new && i < tries; i++) is_new = !lies_at(triangle, tried[i]);
        if (!is_new) continue;
        tried[tries++] = height;
        if (take_as_plane(builder, height)) {
            found.heights[found.count++] = height;
            found.lowest = sc_min(found.lowest, height);
        }
        if (tries == SC_COUNT(tried) || found.count == MOST_PLANES) break;
    }
    return found;
}

// Whether a triangle is part of a plane, or lies under one where there is no headroom, as between floor
// tiles.
static bool is_hidden(const sc_tile_builder *builder, const planes *level, const sc_nav_triangle *triangle) {
    for (const float *height = level->heights; height < level->heights + level->count; height++) {
        if (lies_at(triangle, *height)) return true;
        if (triangle->bounds.max.z <= *height + SC_NAV_LEVEL_WITHIN / 2 &&
            *height - sc_min(triangle->bounds.min.z, level->lowest) < builder->headroom)
            return true;
    }
    return false;
}

// ---- Busy columns

void sc_find_open_ground(sc_tile_builder *builder) {
    clear_mask(builder, &builder->busy);
    clear_mask(builder, &builder->may_be_rim);
    const planes level = find_planes(builder);
    builder->open_column = -1;
    if (level.count == 0) {
        mark_busy(builder, sc_bounds_around(sc_splat(0), sc_splat((float)builder->side)));
        return;
    }
    SC_ITEMS(triangle, builder->triangles) {
        if (!is_hidden(builder, &level, triangle)) mark_busy(builder, triangle->bounds);
    }
    SC_ITEMS(area, builder->sources) {
        if (area->is_water) mark_busy(builder, sc_tile_builder_samples(builder, area->extent.bounds));
    }
    builder->open_column = first_clear(builder, &builder->busy);
    if (builder->open_column < 0) return;
    int32_t x = builder->open_column % builder->side;
    paint_row(builder, &builder->busy, builder->open_column / builder->side, x, x);
}
