// The heightfield of a navmesh tile: rasterises triangles into columns of spans, finds the floors in each
// column, and links floors that are a step apart.
//
// A triangle is in every column that it touches, so no wall is too thin and no crack between planks
// makes a hole.
#include "nav/mesh/tile_builder.h"
#include "physics/character/character.h"

#define COINCIDENT 0.02f // m: faces this near count as lying on each other

enum {
    BAND_ROWS = 4
}; // rows that are built together: few enough that their spans stay in the processor's cache

// ---- Columns

static inline void add_span(sc_tile_builder *builder, int32_t column, float low, float high,
                            uint32_t triangle) {
    sc_nav_span *spans = builder->spans.items;
    uint32_t *link = &builder->lowest_span.items[column];
    while (*link != SC_ABSENT && spans[*link].low <= low) link = &spans[*link].above;
    spans[builder->spans.count] = (sc_nav_span){low, high, triangle, *link};
    *link = builder->spans.count++;
}

sc_bounds sc_nav_triangle_row(const sc_nav_triangle *triangle, int32_t y) {
    sc_bounds bounds = SC_NO_BOUNDS;
    float low = (float)y, high = low + 1;
    for (int edge = 0; edge < 3; edge++) {
        sc_vec3 from = triangle->corners[edge], to = triangle->corners[edge == 2 ? 0 : edge + 1];
        if (from.y > to.y) SC_SWAP(from, to);
        if (to.y < low || from.y > high) continue;
        bounds = sc_bounds_with(
            bounds, from.y < low ? sc_vec3_lerp(from, to, (low - from.y) / (to.y - from.y)) : from);
        bounds = sc_bounds_with(bounds,
                                to.y > high ? sc_vec3_lerp(from, to, (high - from.y) / (to.y - from.y)) : to);
    }
    return bounds;
}

// The busy columns of one word of a row, from `first` to `last`.
static uint64_t busy_columns(const sc_tile_builder *builder, int32_t y, int32_t word, int32_t first,
                             int32_t last) {
    uint64_t wanted =
        UINT64_MAX << SC_MAX(first - 64 * word, 0) & UINT64_MAX >> SC_MAX(64 * word + 63 - last, 0);
    return builder->busy.items[y * builder->row_words + word] & wanted;
}

static bool is_row_busy(const sc_tile_builder *builder, int32_t y) {
    uint64_t any = 0;
    for (int32_t word = 0; word < builder->row_words; word++)
        any |= builder->busy.items[y * builder->row_words + word];
    return any;
}

// Ground counts as level within a column, at the height that it has in the middle.
static void add_ground_row(sc_tile_builder *builder, uint32_t index, int32_t y, sc_vec2 slope) {
    const sc_nav_triangle *triangle = &builder->triangles.items[index];
    sc_bounds row = sc_nav_triangle_row(triangle, y);
    if (sc_bounds_are_empty(row)) return;
    int32_t first = SC_MAX(sc_floor(row.min.x), 0), last = SC_MIN(sc_floor(row.max.x), builder->side - 1);
    sc_vec3 corner = triangle->corners[0];
    float start = corner.z + slope.y * ((float)y + 0.5f - corner.y) + slope.x * (0.5f - corner.x);
    for (int32_t word = first / 64; first <= last && word <= last / 64; word++) {
        SC_BITS(bit, busy_columns(builder, y, word, first, last)) {
            int32_t x = 64 * word + (int32_t)bit;
            float height = sc_clamp(start + slope.x * (float)x, row.min.z, row.max.z);
            add_span(builder, y * builder->side + x, height, height, index);
        }
    }
}

static void add_wall_row(sc_tile_builder *builder, uint32_t index, int32_t y) {
    const sc_vec3 *corners = builder->triangles.items[index].corners;
    sc_clip_polygon row, piece;
    sc_clip_polygon_slice(&(sc_clip_polygon){{corners[0], corners[1], corners[2]}, 3}, 1, (float)y,
                          (float)y + 1, &row);
    if (row.count == 0) return;
    sc_bounds bounds = sc_clip_polygon_bounds(&row);
    int32_t first = SC_MAX(sc_floor(bounds.min.x), 0),
            last = SC_MIN(sc_floor(bounds.max.x), builder->side - 1);
    for (int32_t x = first; x <= last; x++) {
        if (!sc_column_mask_has(builder, &builder->busy, x, y)) continue;
        sc_clip_polygon_slice(&row, 0, (float)x, (float)x + 1, &piece);
        sc_bounds extent = sc_clip_polygon_bounds(&piece);
        if (piece.count) add_span(builder, y * builder->side + x, extent.min.z, extent.max.z, index);
    }
}

static void rasterise_triangle(sc_tile_builder *builder, uint32_t index, int32_t first, int32_t last) {
    const sc_nav_triangle *triangle = &builder->triangles.items[index];
    if (triangle->bounds.max.y < (float)first || triangle->bounds.min.y >= (float)last + 1) return;
    const sc_vec3 *corners = triangle->corners;
    sc_vec3 normal = sc_cross(sc_minus(corners[1], corners[0]), sc_minus(corners[2], corners[0]));
    sc_vec2 slope = triangle->facing ? sc_v2(-normal.x / normal.z, -normal.y / normal.z) : sc_v2(0, 0);
    last = SC_MIN(sc_floor(triangle->bounds.max.y), last);
    for (int32_t y = SC_MAX(sc_floor(triangle->bounds.min.y), first); y <= last; y++) {
        if (!is_row_busy(builder, y)) continue;
        SC_RESERVE(builder->spans, builder->spans.count + (size_t)builder->side);
        if (triangle->facing) {
            add_ground_row(builder, index, y, slope);
        } else {
            add_wall_row(builder, index, y);
        }
    }
}

// ---- Floors

// A mesh has no inside, but a floor is within a closed one if it sees the backs of that mesh's faces both
// above and below.
static bool is_enclosed(const sc_tile_builder *builder, uint32_t lowest, uint32_t ceiling, float height) {
    const sc_nav_span *spans = builder->spans.items;
    const sc_nav_triangle *lid = &builder->triangles.items[spans[ceiling].triangle];
    if (lid->facing != 1) return false;
    int32_t depth = 0;
    for (uint32_t i = lowest; i != ceiling && spans[i].low < height + COINCIDENT; i = spans[i].above) {
        const sc_nav_triangle *triangle = &builder->triangles.items[spans[i].triangle];
        if (triangle->source == lid->source && triangle->facing) depth = triangle->facing;
    }
    return depth < 0;
}

// Going up the column, a floor is wherever headroom opens at most a step above some ground.
static void find_in_column(sc_tile_builder *builder, int32_t x, int32_t y) {
    const sc_nav_span *spans = builder->spans.items;
    uint32_t lowest = builder->lowest_span.items[y * builder->side + x];
    float top = -SC_HUGE, ground = -SC_HUGE;
    for (uint32_t i = lowest; i != SC_ABSENT; i = spans[i].above) {
        const sc_nav_span *span = &spans[i];
        top = sc_max(top, span->high);
        if (builder->triangles.items[span->triangle].facing) ground = span->high;
        bool is_last = span->above == SC_ABSENT;
        float ceiling = is_last ? SC_HUGE : spans[span->above].low;
        if (ceiling - top < builder->headroom || top - ground > builder->climb) continue;
        builder->floors.items[builder->floors.count++] = (sc_nav_floor){
            .height = top,
            .ceiling = ceiling,
            .beside = {SC_ABSENT, SC_ABSENT, SC_ABSENT, SC_ABSENT},
            .x = (int16_t)x,
            .y = (int16_t)y,
            .enclosed = !is_last && is_enclosed(builder, lowest, span->above, top),
            .cost = 1,
            .squared = SC_HUGE,
        };
    }
}

// In deep water, the floors from `first` on rise to where a swimmer's feet hang. One is dropped if that
// leaves no headroom, or the agent cannot swim.
static void float_floors(sc_tile_builder *builder, uint32_t first) {
    float height = builder->agent_size.height;
    uint32_t kept = first;
    for (uint32_t i = first; i < builder->floors.count; i++) {
        sc_nav_floor floor = builder->floors.items[i];
        sc_vec3 feet = sc_tile_builder_point(builder, floor.x, floor.y, floor.height);
        float afloat = sc_nav_water_surface(&builder->sources, feet, height) - SC_DRAUGHT * height;
        builder->overlap_tests += afloat > -SC_HUGE / 2;
        if (afloat > floor.height) {
            if (builder->agent_size.barred & SC_NO_SWIMMING || floor.ceiling - afloat < height) continue;
            floor.height = afloat;
            floor.cost = SC_NAV_SLOW_COST;
        }
        builder->floors.items[kept++] = floor;
    }
    builder->floors.count = kept;
}

// Links the floors from `first` on to those of a neighbouring, earlier column.
static inline void link_back(sc_tile_builder *builder, uint32_t first, int32_t column, sc_nav_side side) {
    sc_nav_floor *floors = builder->floors.items;
    for (uint32_t i = first; i < builder->floors.count; i++) {
        for (uint32_t j = builder->first_floor.items[column]; j < builder->first_floor.items[column + 1];
             j++) {
            float headroom =
                sc_min(floors[i].ceiling, floors[j].ceiling) - sc_max(floors[i].height, floors[j].height);
            if (sc_abs(floors[i].height - floors[j].height) > builder->climb || headroom < builder->headroom)
                continue;
            floors[i].beside[side] = j;
            floors[j].beside[side ^ 2] = i;
        }
    }
}

static void add_column(sc_tile_builder *builder, int32_t x, int32_t y) {
    int32_t column = y * builder->side + x;
    uint32_t first = builder->first_floor.items[column] = builder->floors.count;
    find_in_column(builder, x, y);
    if (builder->has_water) float_floors(builder, first);
    builder->first_floor.items[column + 1] = builder->floors.count;
    if (x > 0 && sc_column_mask_has(builder, &builder->busy, x - 1, y))
        link_back(builder, first, column - 1, SC_WEST);
    if (y > 0 && sc_column_mask_has(builder, &builder->busy, x, y - 1))
        link_back(builder, first, column - builder->side, SC_SOUTH);
}

static void build_band(sc_tile_builder *builder, int32_t first, int32_t last) {
    uint32_t earlier_spans = builder->spans.count;
    for (uint32_t i = 0; i < builder->triangles.count; i++) rasterise_triangle(builder, i, first, last);
    SC_RESERVE(builder->floors, (size_t)builder->floors.count + builder->spans.count - earlier_spans);
    for (int32_t y = first; y <= last; y++) {
        for (int32_t word = 0; word < builder->row_words; word++) {
            SC_BITS(bit, builder->busy.items[y * builder->row_words + word])
                add_column(builder, 64 * word + (int32_t)bit, y);
        }
    }
}

void sc_build_heightfield(sc_tile_builder *builder) {
    int32_t side = builder->side;
    size_t columns = (size_t)side * (size_t)side;
    SC_RESIZE(builder->lowest_span, columns);
    memset(builder->lowest_span.items, 0xFF, columns * sizeof(uint32_t));
    SC_RESIZE(builder->first_floor, columns + 1);
    builder->spans.count = builder->floors.count = 0;
    for (int32_t y = 0; y < side; y += BAND_ROWS) build_band(builder, y, SC_MIN(y + BAND_ROWS, side) - 1);
}
