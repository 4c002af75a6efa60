// Cuts the eroded heightfield of a tile into the navmesh's polygons, which are rectangles.
//
// Floors are first flood-filled into layers, which have at most one floor in each column and so are bitmaps.
// Cost areas divide a layer, and each connected part becomes a region of the tile.
// The largest rectangles are cut from a layer first, which leaves few in the open and small ones along walls.
#include "nav/mesh/tile_builder.h"

enum { SIDE = SC_NAV_TILE_SAMPLES };

typedef struct floor_layer {
    sc_nav_layer plan;
    float heights[SIDE][SIDE]; // of open ground, only the first is set
} floor_layer;

typedef struct rectangle {
    int32_t x, y, columns, rows;
} rectangle;

// ---- Layers

static inline bool is_free(const sc_tile_builder *builder, const sc_nav_floor *floor) {
    return !floor->taken && (uint32_t)(floor->x - builder->border) < SIDE &&
           (uint32_t)(floor->y - builder->border) < SIDE;
}

static inline bool is_set(const floor_layer *layer, int32_t x, int32_t y) {
    return (uint32_t)x < SIDE && (uint32_t)y < SIDE && (layer->plan.rows[y] >> x & 1);
}

static inline bool is_alike(const sc_nav_floor *a, const sc_nav_floor *b) {
    return a->enclosed == b->enclosed && a->low == b->low && a->cost == b->cost;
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
    layer->plan.rows[y] |= sc_bit_of((uint32_t)x);
    layer->heights[y][x] = floor->height;
    builder->queue.items[builder->queue.count++] = index;
}

static void flood(sc_tile_builder *builder, uint32_t seed, floor_layer *layer) {
    const sc_nav_floor *floors = builder->floors.items;
    layer->plan.cost = floors[seed].cost;
    layer->plan.is_open_ground = false;
    layer->plan.enclosed = floors[seed].enclosed;
    layer->plan.low = floors[seed].low;
    builder->queue.count = 0;
    take(builder, layer, seed);
    for (uint32_t next = 0; next < builder->queue.count; next++) {
        for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
            uint32_t index = floors[builder->queue.items[next]].beside[side];
            if (index == SC_ABSENT || !is_free(builder, &floors[index])) continue;
            if (is_alike(&floors[index], &floors[seed])) take(builder, layer, index);
        }
    }
}

// ---- Rectangles

// The first of the largest squares whose side is a power of two; of no size if the layer is empty.
static rectangle largest_square(const floor_layer *layer) {
    uint64_t corners[SIDE]; // where a square of this size fits
    memcpy(corners, layer->plan.rows, sizeof corners);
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
    for (int32_t y = area.y; y < area.y + area.rows; y++) common &= layer->plan.rows[y];
    while (area.x + area.columns < SIDE && (common >> (area.x + area.columns) & 1)) area.columns++;
    uint64_t bits = bits_of(area);
    while (area.y + area.rows < SIDE && (layer->plan.rows[area.y + area.rows] & bits) == bits) area.rows++;
    return area;
}

static void add_polygon(sc_nav_tile *tile, const floor_layer *layer, rectangle area) {
    float lowest = SC_HUGE, highest = -SC_HUGE;
    if (layer->plan.is_open_ground) lowest = highest = layer->heights[0][0];
    for (int32_t y = area.y; y < area.y + area.rows && !layer->plan.is_open_ground; y++) {
        for (int32_t x = area.x; x < area.x + area.columns; x++) {
            lowest = sc_min(lowest, layer->heights[y][x]);
            highest = sc_max(highest, layer->heights[y][x]);
        }
    }
    sc_vec2 min = sc_vec2_scaled(sc_v2((float)(tile->x * SIDE + area.x), (float)(tile->y * SIDE + area.y)),
                                 SC_NAV_SAMPLE);
    sc_vec2 size = sc_vec2_scaled(sc_v2((float)area.columns, (float)area.rows), SC_NAV_SAMPLE);
    sc_nav_polygon polygon = {min,
                              sc_vec2_plus(min, size),
                              lowest,
                              layer->plan.cost,
                              .tile = tile,
                              .region = tile->region_count,
                              .enclosed = layer->plan.enclosed,
                              .low = layer->plan.low};
    if (highest - lowest > SC_NAV_LEVEL_WITHIN) {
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

// Cuts a layer into the polygons of a new region, and leaves the layer empty.
static void add_region(sc_nav_tile *tile, floor_layer *layer) {
    for (rectangle area; (area = largest_square(layer)).rows;) {
        area = grown(layer, area);
        add_polygon(tile, layer, area);
        for (int32_t y = area.y; y < area.y + area.rows; y++) layer->plan.rows[y] &= ~bits_of(area);
    }
    tile->region_count++;
}

// ---- Connected parts

// The runs of `row` that hold a bit of `seeds`, by Kogge and Stone's doubling.
static uint64_t runs_holding(uint64_t row, uint64_t seeds) {
    uint64_t up = seeds & row, down = up, open_up = row, open_down = row;
    if (row == UINT64_MAX) return up ? row : 0;
    for (int shift = 1; shift < SIDE; shift *= 2) {
        up |= open_up & up << shift;
        down |= open_down & down >> shift;
        open_up &= open_up << shift;
        open_down &= open_down >> shift;
    }
    return up | down;
}

// Moves the part of a bitmap that is connected to the lowest bit of row `first` into an empty layer.
static void take_connected(uint64_t *rows, int32_t first, floor_layer *layer) {
    uint64_t *taken = layer->plan.rows;
    taken[first] = runs_holding(rows[first], rows[first] & -rows[first]);
    rows[first] &= ~taken[first];
    for (int32_t pass = 0, idle = 0; idle == 0 || pass < 2; pass++) { // upward and downward by turns
        idle = 1;
        for (int32_t i = first; i < SIDE; i++) {
            int32_t y = pass % 2 ? SIDE - 1 + first - i : i;
            uint64_t seeds = rows[y] & ((y > 0 ? taken[y - 1] : 0) | (y < SIDE - 1 ? taken[y + 1] : 0));
            if (!seeds) continue;
            taken[y] |= runs_holding(rows[y], seeds);
            rows[y] &= ~taken[y];
            idle = 0;
        }
    }
}

// Makes a region of each connected part of a bitmap, by way of an empty layer, and leaves both empty.
static void add_regions(sc_nav_tile *tile, uint64_t *rows, floor_layer *layer) {
    for (int32_t y = 0; y < SIDE; y++) {
        while (rows[y]) {
            take_connected(rows, y, layer);
            add_region(tile, layer);
        }
    }
}

// ---- Cost areas

static bool touches(sc_tile_builder *builder, const floor_layer *layer, int32_t x, int32_t y,
                    const sc_nav_shape *area) {
    float height = layer->plan.is_open_ground ? layer->heights[0][0] : layer->heights[y][x];
    sc_vec3 feet = sc_tile_builder_point(builder, x + builder->border, y + builder->border, height);
    float radius = builder->agent_size.radius + SC_NAV_SAMPLE;
    sc_shape body = sc_capsule_shape(sc_along(feet, SC_UP, builder->agent_size.radius),
                                     sc_along(feet, SC_UP, builder->agent_size.height - radius), radius);
    if (!sc_bounds_overlap(sc_shape_bounds(&body), area->extent.bounds)) return false;
    builder->overlap_tests++;
    return sc_shape_overlaps(&body, &area->shape);
}

// Those of a row's floors on which an agent touches the area. A convex area covers one stretch of a level
// row, so only the ends of that are looked for.
static uint64_t floors_in_area(sc_tile_builder *builder, const floor_layer *layer, int32_t y, uint64_t floors,
                               const sc_nav_shape *area) {
    bool is_one_stretch = area->shape.kind != SC_SHAPE_MESH && area->shape.kind != SC_SHAPE_COMPOUND;
    SC_BITS(x, layer->plan.is_open_ground ? 0 : floors)
        is_one_stretch &= layer->heights[y][x] == layer->heights[y][__builtin_ctzll(floors)];
    SC_BITS(x, floors) {
        if (!touches(builder, layer, (int32_t)x, y, area))
            floors ^= sc_bit_of((uint32_t)x);
        else if (is_one_stretch)
            break;
    }
    while (is_one_stretch && floors & (floors - 1)) {
        int32_t last = 63 - __builtin_clzll(floors);
        if (touches(builder, layer, last, y, area)) break;
        floors ^= sc_bit_of((uint32_t)last);
    }
    return floors;
}

// Moves the floors that lie in a cost area from one bitmap to another.
static void claim(sc_tile_builder *builder, const floor_layer *layer, const sc_nav_shape *area,
                  uint64_t *from, uint64_t *to) {
    float border = (float)builder->border;
    sc_bounds box = sc_bounds_grown(sc_tile_builder_samples(builder, area->extent.bounds), border - 1);
    int32_t first = sc_floor(sc_clamp(box.min.x - border, 0, SIDE - 1)),
            last = sc_floor(sc_clamp(box.max.x - border, 0, SIDE - 1));
    uint64_t columns = bits_of((rectangle){first, .columns = last - first + 1});
    for (int32_t y = sc_floor(sc_max(box.min.y - border, 0));
         y <= sc_floor(sc_min(box.max.y - border, SIDE - 1)); y++) {
        uint64_t claimed = floors_in_area(builder, layer, y, from[y] & columns, area);
        from[y] ^= claimed;
        to[y] |= claimed;
    }
}

// Divides a layer among the cost areas, makes regions of its parts, and leaves it empty.
static void cut_layer(sc_tile_builder *builder, sc_nav_tile *tile, floor_layer *layer) {
    const sc_nav_shape *area = builder->sources.items, *end = area + builder->sources.count;
    if (area->cost <= layer->plan.cost) {
        add_region(tile, layer);
        return;
    }
    sc_nav_layer rest = layer->plan;
    uint64_t claimed[SIDE] = {0};
    memset(layer->plan.rows, 0, sizeof layer->plan.rows);
    for (; area < end && area->cost > rest.cost; area++) {
        claim(builder, layer, area, rest.rows, claimed);
        if (area + 1 < end && area[1].cost == area->cost &&
            (area[1].loose_mass > 0) == (area->loose_mass > 0))
            continue; // areas that are alike share regions
        layer->plan.cost = area->cost;
        layer->plan.enclosed = rest.enclosed || area->loose_mass > 0;
        add_regions(tile, claimed, layer);
    }
    layer->plan.cost = rest.cost;
    layer->plan.enclosed = rest.enclosed;
    add_regions(tile, rest.rows, layer);
}

// ---- Kept layers

static void keep_and_cut(sc_tile_builder *builder, sc_nav_tile *tile, floor_layer *layer) {
    sc_nav_ground *ground = &tile->ground;
    if (ground->stamp) {
        SC_PUSH(ground->layers, layer->plan);
        if (layer->plan.is_open_ground) SC_PUSH(ground->heights, layer->heights[0][0]);
        for (int32_t y = 0; y < SIDE && !layer->plan.is_open_ground; y++) {
            SC_BITS(x, layer->plan.rows[y]) SC_PUSH(ground->heights, layer->heights[y][x]);
        }
    }
    cut_layer(builder, tile, layer);
}

void sc_recut_nav_polygons(sc_tile_builder *builder, sc_nav_tile *tile) {
    SC_RESERVE(tile->heights, tile->ground.heights.count); // all at once, since polygons point into it
    const float *height = tile->ground.heights.items;
    floor_layer layer;
    SC_ITEMS(kept, tile->ground.layers) {
        layer.plan = *kept;
        if (kept->is_open_ground) layer.heights[0][0] = *height++;
        for (int32_t y = 0; y < SIDE && !kept->is_open_ground; y++) {
            SC_BITS(x, kept->rows[y]) layer.heights[y][x] = *height++;
        }
        cut_layer(builder, tile, &layer);
    }
}

// ---- From the heightfield

// Makes regions of one storey of the open ground, with the floors of busy columns that are level with it.
static void add_open_ground(sc_tile_builder *builder, sc_nav_tile *tile, sc_nav_floor storey,
                            floor_layer *layer) {
    uint64_t rows[SIDE];
    int32_t shift = builder->border % 64;
    for (int32_t y = 0; y < SIDE; y++) {
        const uint64_t *busy =
            &builder->busy.items[(y + builder->border) * builder->row_words + builder->border / 64];
        rows[y] = ~(shift ? busy[0] >> shift | busy[1] << (64 - shift) : busy[0]);
    }
    SC_ITEMS(floor, builder->floors) {
        if (!is_free(builder, floor) || sc_abs(floor->height - storey.height) > SC_NAV_LEVEL_WITHIN ||
            !is_alike(floor, &storey))
            continue;
        floor->taken = true;
        rows[floor->y - builder->border] |= sc_bit_of((uint32_t)(floor->x - builder->border));
    }
    layer->heights[0][0] = storey.height;
    layer->plan.cost = storey.cost;
    layer->plan.low = storey.low;
    layer->plan.enclosed = storey.enclosed;
    layer->plan.is_open_ground = true;
    for (int32_t y = 0; y < SIDE; y++) {
        while (rows[y]) {
            take_connected(rows, y, layer);
            keep_and_cut(builder, tile, layer);
        }
    }
}

void sc_build_nav_polygons(sc_tile_builder *builder, sc_nav_tile *tile) {
    tile->ground.layers.count = tile->ground.heights.count = 0;
    floor_layer layer;
    memset(layer.plan.rows, 0, sizeof layer.plan.rows);
    if (builder->open_column >= 0) {
        const uint32_t *first = &builder->first_floor.items[builder->open_column];
        for (uint32_t i = first[0]; i < first[1]; i++)
            add_open_ground(builder, tile, builder->floors.items[i], &layer);
    }

    SC_RESERVE(builder->queue, builder->floors.count);
    for (uint32_t seed = 0; seed < builder->floors.count; seed++) {
        if (!is_free(builder, &builder->floors.items[seed])) continue;
        SC_RESERVE(tile->heights, builder->floors.count); // all at once, since polygons point into it
        flood(builder, seed, &layer);
        keep_and_cut(builder, tile, &layer);
    }
    // Most tiles are level and built once. One that is rebuilt keeps its memory for the next time.
    if (tile->heights.count == 0 && tile->builds == 0) SC_RELEASE(tile->heights);
}
