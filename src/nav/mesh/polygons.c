// Cuts the clear floors of a tile into rectangles.
//
// Floors are first gathered into sheets, which have at most one in each column and so are plain pictures.
// A sheet gives up its largest rectangles first, which leaves few in the open and small ones along walls.
#include "nav/mesh/tile_builder.h"

enum { SIDE = SC_TILE_SAMPLES };

#define LEVEL_WITHIN 0.002f // m

typedef struct sheet {
    uint64_t rows[SIDE];
    float heights[SIDE][SIDE];
    float cost;
    bool enclosed;
} sheet;

typedef struct rectangle {
    int32_t x, y, columns, rows;
} rectangle;

// ---- Sheets

static float cost_at(const sc_bakery *bakery, const sc_floor_sample *floor) {
    sc_vec3 feet = {bakery->origin.x + ((float)floor->x + 0.5f) * SC_SAMPLE,
                    bakery->origin.y + ((float)floor->y + 0.5f) * SC_SAMPLE, floor->height};
    float radius = bakery->walker.radius + SC_SAMPLE, cost = 1;
    sc_shape body = sc_capsule_shape(sc_along(feet, SC_UP, bakery->walker.radius),
                                     sc_along(feet, SC_UP, bakery->walker.height - radius), radius);
    sc_bounds bounds = sc_shape_bounds(&body);
    SC_ITEMS(area, bakery->features) {
        if (area->cost > cost && sc_bounds_overlap(bounds, area->bounds) &&
            sc_shape_overlaps(&body, &area->shape)) {
            cost = area->cost;
        }
    }
    return cost;
}

static inline bool is_free(const sc_bakery *bakery, const sc_floor_sample *floor) {
    return !floor->taken && (uint32_t)(floor->x - bakery->border) < SIDE &&
           (uint32_t)(floor->y - bakery->border) < SIDE;
}

static inline bool is_set(const sheet *picture, int32_t x, int32_t y) {
    return (uint32_t)x < SIDE && (uint32_t)y < SIDE && (picture->rows[y] >> x & 1);
}

// Takes the floor, unless the sheet has another in its column.
static inline void take(sc_bakery *bakery, sheet *picture, uint32_t index) {
    sc_floor_sample *floor = &bakery->floors.items[index];
    int32_t x = floor->x - bakery->border, y = floor->y - bakery->border;
    if (is_set(picture, x, y)) return;
    for (sc_side side = SC_EAST; side <= SC_SOUTH; side++) {
        // Where a spiral comes round to itself, two storeys would lie side by side.
        int32_t next_x = x + sc_side_x(side), next_y = y + sc_side_y(side);
        if (is_set(picture, next_x, next_y) &&
            sc_abs(picture->heights[next_y][next_x] - floor->height) > bakery->climb)
            return;
    }
    floor->taken = true;
    picture->rows[y] |= (uint64_t)1 << x;
    picture->heights[y][x] = floor->height;
    bakery->queue.items[bakery->queue.count++] = index;
}

static void flood(sc_bakery *bakery, uint32_t seed, bool has_costs, sheet *picture) {
    const sc_floor_sample *floors = bakery->floors.items;
    picture->cost = has_costs ? cost_at(bakery, &floors[seed]) : 1;
    picture->enclosed = floors[seed].enclosed;
    bakery->queue.count = 0;
    take(bakery, picture, seed);
    for (uint32_t next = 0; next < bakery->queue.count; next++) {
        for (sc_side side = SC_EAST; side <= SC_SOUTH; side++) {
            uint32_t index = floors[bakery->queue.items[next]].beside[side];
            if (index == SC_ABSENT || !is_free(bakery, &floors[index])) continue;
            if (floors[index].enclosed != picture->enclosed) continue;
            if (!has_costs || cost_at(bakery, &floors[index]) == picture->cost) take(bakery, picture, index);
        }
    }
}

// ---- Rectangles

// The first of the largest squares whose side is a power of two; of no size if the sheet is empty.
static rectangle largest_square(const sheet *picture) {
    uint64_t corners[SIDE]; // where a square of this size fits
    memcpy(corners, picture->rows, sizeof corners);
    rectangle square = {0};
    for (int32_t size = 1;; size *= 2) {
        int32_t first = 0;
        while (first + size <= SIDE && !corners[first]) first++;
        if (first + size > SIDE) return square;
        square = (rectangle){__builtin_ctzll(corners[first]), first, size, size};
        for (int32_t y = first; y + 2 * size <= SIDE; y++) {
            uint64_t both = corners[y] & corners[y + size];
            corners[y] = both & both >> size;
        }
    }
}

static uint64_t bits_of(rectangle area) { return UINT64_MAX >> (SIDE - area.columns) << area.x; }

static rectangle grown(const sheet *picture, rectangle area) {
    uint64_t common = UINT64_MAX;
    for (int32_t y = area.y; y < area.y + area.rows; y++) common &= picture->rows[y];
    while (area.x + area.columns < SIDE && (common >> (area.x + area.columns) & 1)) area.columns++;
    uint64_t bits = bits_of(area);
    while (area.y + area.rows < SIDE && (picture->rows[area.y + area.rows] & bits) == bits) area.rows++;
    return area;
}

static void add_patch(sc_nav_tile *tile, const sheet *picture, rectangle area) {
    float lowest = SC_HUGE, highest = -SC_HUGE;
    for (int32_t y = area.y; y < area.y + area.rows; y++) {
        for (int32_t x = area.x; x < area.x + area.columns; x++) {
            lowest = sc_min(lowest, picture->heights[y][x]);
            highest = sc_max(highest, picture->heights[y][x]);
        }
    }
    sc_vec2 min =
        sc_vec2_scaled(sc_v2((float)(tile->x * SIDE + area.x), (float)(tile->y * SIDE + area.y)), SC_SAMPLE);
    sc_vec2 size = sc_vec2_scaled(sc_v2((float)area.columns, (float)area.rows), SC_SAMPLE);
    sc_patch patch = {min,          sc_vec2_plus(min, size),      lowest, picture->cost,
                      .tile = tile, .enclosed = picture->enclosed};
    if (highest - lowest > LEVEL_WITHIN) {
        patch.heights = tile->heights.items + tile->heights.count;
        for (int32_t y = area.y; y < area.y + area.rows; y++) {
            for (int32_t x = area.x; x < area.x + area.columns; x++) {
                int32_t units = sc_round((picture->heights[y][x] - lowest) / SC_HEIGHT_UNIT);
                tile->heights.items[tile->heights.count++] = (uint16_t)SC_MIN(units, UINT16_MAX);
            }
        }
    }
    SC_PUSH(tile->patches, patch);
}

void sc_cut_patches(sc_bakery *bakery, sc_nav_tile *tile) {
    bool has_costs = false;
    SC_ITEMS(feature, bakery->features) has_costs |= feature->cost > 0;
    SC_RESERVE(bakery->queue, bakery->floors.count);
    SC_RESERVE(tile->heights, bakery->floors.count); // patches point into it

    sheet picture;
    memset(picture.rows, 0, sizeof picture.rows);
    for (uint32_t seed = 0; seed < bakery->floors.count; seed++) {
        if (!is_free(bakery, &bakery->floors.items[seed])) continue;
        flood(bakery, seed, has_costs, &picture);
        for (rectangle area; (area = largest_square(&picture)).rows;) {
            area = grown(&picture, area);
            add_patch(tile, &picture, area);
            for (int32_t y = area.y; y < area.y + area.rows; y++) picture.rows[y] &= ~bits_of(area);
        }
    }
    // Most tiles are level and built once. One that is rebuilt keeps its memory for the next time.
    if (tile->heights.count == 0 && tile->builds == 0) SC_RELEASE(tile->heights);
}
