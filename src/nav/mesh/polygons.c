// Cuts the eroded heightfield of a tile into the navmesh's polygons, which are rectangles.
//
// Floors are first flood-filled into layers, which have at most one floor in each column and so are bitmaps.
// The largest rectangles are cut from a layer first, which leaves few in the open and small ones along walls.
#include "nav/mesh/tile_builder.h"

enum { SIDE = SC_NAV_TILE_SAMPLES };

#define LEVEL_WITHIN 0.002f // m

typedef struct floor_layer {
    uint64_t rows[SIDE];
    float heights[SIDE][SIDE];
    float cost;
    bool enclosed;
} floor_layer;

typedef struct rectangle {
    int32_t x, y, columns, rows;
} rectangle;

// ---- Layers

static float cost_at(const sc_tile_builder *builder, const sc_nav_floor *floor) {
    sc_vec3 feet = {builder->origin.x + ((float)floor->x + 0.5f) * SC_NAV_SAMPLE,
                    builder->origin.y + ((float)floor->y + 0.5f) * SC_NAV_SAMPLE, floor->height};
    float radius = builder->agent_size.radius + SC_NAV_SAMPLE, cost = 1;
    sc_shape body = sc_capsule_shape(sc_along(feet, SC_UP, builder->agent_size.radius),
                                     sc_along(feet, SC_UP, builder->agent_size.height - radius), radius);
    sc_bounds bounds = sc_shape_bounds(&body);
    SC_ITEMS(area, builder->sources) {
        if (area->cost > cost && sc_bounds_overlap(bounds, area->bounds) &&
            sc_shape_overlaps(&body, &area->shape)) {
            cost = area->cost;
        }
    }
    return cost;
}

static inline bool is_free(const sc_tile_builder *builder, const sc_nav_floor *floor) {
    return !floor->taken && (uint32_t)(floor->x - builder->border) < SIDE &&
           (uint32_t)(floor->y - builder->border) < SIDE;
}

static inline bool is_set(const floor_layer *layer, int32_t x, int32_t y) {
    return (uint32_t)x < SIDE && (uint32_t)y < SIDE && (layer->rows[y] >> x & 1);
}

// Adds the floor to the layer, unless the layer has another in its column.
static inline void take(sc_tile_builder *builder, floor_layer *layer, uint32_t index) {
    sc_nav_floor *floor = &builder->floors.items[index];
    int32_t x = floor->x - builder->border, y = floor->y - builder->border;
    if (is_set(layer, x, y)) return;
    for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
        // Where a spiral comes round to itself, two storeys would lie side by side.
        int32_t next_x = x + sc_nav_side_x(side), next_y = y + sc_nav_side_y(side);
        if (is_set(layer, next_x, next_y) &&
            sc_abs(layer->heights[next_y][next_x] - floor->height) > builder->climb)
            return;
    }
    floor->taken = true;
    layer->rows[y] |= sc_bit_of((uint32_t)x);
    layer->heights[y][x] = floor->height;
    builder->queue.items[builder->queue.count++] = index;
}

static void flood(sc_tile_builder *builder, uint32_t seed, bool has_costs, floor_layer *layer) {
    const sc_nav_floor *floors = builder->floors.items;
    layer->cost = has_costs ? cost_at(builder, &floors[seed]) : 1;
    layer->enclosed = floors[seed].enclosed;
    builder->queue.count = 0;
    take(builder, layer, seed);
    for (uint32_t next = 0; next < builder->queue.count; next++) {
        for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
            uint32_t index = floors[builder->queue.items[next]].beside[side];
            if (index == SC_ABSENT || !is_free(builder, &floors[index])) continue;
            if (floors[index].enclosed != layer->enclosed) continue;
            if (!has_costs || cost_at(builder, &floors[index]) == layer->cost) take(builder, layer, index);
        }
    }
}

// ---- Rectangles

// The first of the largest squares whose side is a power of two; of no size if the layer is empty.
static rectangle largest_square(const floor_layer *layer) {
    uint64_t corners[SIDE]; // where a square of this size fits
    memcpy(corners, layer->rows, sizeof corners);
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

static rectangle grown(const floor_layer *layer, rectangle area) {
    uint64_t common = UINT64_MAX;
    for (int32_t y = area.y; y < area.y + area.rows; y++) common &= layer->rows[y];
    while (area.x + area.columns < SIDE && (common >> (area.x + area.columns) & 1)) area.columns++;
    uint64_t bits = bits_of(area);
    while (area.y + area.rows < SIDE && (layer->rows[area.y + area.rows] & bits) == bits) area.rows++;
    return area;
}

static void add_polygon(sc_nav_tile *tile, const floor_layer *layer, rectangle area) {
    float lowest = SC_HUGE, highest = -SC_HUGE;
    for (int32_t y = area.y; y < area.y + area.rows; y++) {
        for (int32_t x = area.x; x < area.x + area.columns; x++) {
            lowest = sc_min(lowest, layer->heights[y][x]);
            highest = sc_max(highest, layer->heights[y][x]);
        }
    }
    sc_vec2 min = sc_vec2_scaled(sc_v2((float)(tile->x * SIDE + area.x), (float)(tile->y * SIDE + area.y)),
                                 SC_NAV_SAMPLE);
    sc_vec2 size = sc_vec2_scaled(sc_v2((float)area.columns, (float)area.rows), SC_NAV_SAMPLE);
    sc_nav_polygon polygon = {min,          sc_vec2_plus(min, size),    lowest, layer->cost,
                              .tile = tile, .enclosed = layer->enclosed};
    if (highest - lowest > LEVEL_WITHIN) {
        polygon.heights = tile->heights.items + tile->heights.count;
        for (int32_t y = area.y; y < area.y + area.rows; y++) {
            for (int32_t x = area.x; x < area.x + area.columns; x++) {
                int32_t units = sc_round((layer->heights[y][x] - lowest) / SC_NAV_HEIGHT_UNIT);
                tile->heights.items[tile->heights.count++] = (uint16_t)SC_MIN(units, UINT16_MAX);
            }
        }
    }
    SC_PUSH(tile->polygons, polygon);
}

void sc_build_nav_polygons(sc_tile_builder *builder, sc_nav_tile *tile) {
    bool has_costs = false;
    SC_ITEMS(source, builder->sources) has_costs |= source->cost > 0;
    SC_RESERVE(builder->queue, builder->floors.count);
    SC_RESERVE(tile->heights, builder->floors.count); // polygons point into it

    floor_layer layer;
    memset(layer.rows, 0, sizeof layer.rows);
    for (uint32_t seed = 0; seed < builder->floors.count; seed++) {
        if (!is_free(builder, &builder->floors.items[seed])) continue;
        flood(builder, seed, has_costs, &layer);
        for (rectangle area; (area = largest_square(&layer)).rows;) {
            area = grown(&layer, area);
            add_polygon(tile, &layer, area);
            for (int32_t y = area.y; y < area.y + area.rows; y++) layer.rows[y] &= ~bits_of(area);
        }
    }
    // Most tiles are level and built once. One that is rebuilt keeps its memory for the next time.
    if (tile->heights.count == 0 && tile->builds == 0) SC_RELEASE(tile->heights);
}
