// The heightfield of a navmesh tile: rasterises triangles into columns of spans, finds the floors in each
// column, links floors that are a step apart, and erodes them by the agent's radius.
//
// A triangle is in every column that it touches, so no wall is too thin and no crack between planks
// makes a hole.
#include "nav/mesh/tile_builder.h"

#define COINCIDENT 0.02f // m: faces this near count as lying on each other

// ---- Columns

static inline void add_span(sc_tile_builder *builder, int32_t column, float low, float high,
                            uint32_t triangle) {
    sc_nav_span *spans = builder->spans.items;
    uint32_t *link = &builder->lowest_span.items[column];
    while (*link != SC_ABSENT && spans[*link].low <= low) link = &spans[*link].above;
    spans[builder->spans.count] = (sc_nav_span){low, high, triangle, *link};
    *link = builder->spans.count++;
}

static sc_bounds bounds_of(const sc_clip_polygon *polygon) {
    sc_bounds bounds = SC_NO_BOUNDS;
    for (uint32_t i = 0; i < polygon->count; i++) bounds = sc_bounds_with(bounds, polygon->corners[i]);
    return bounds;
}

// Ground counts as level within a column, at the height that it has in the middle.
static void add_row(sc_tile_builder *builder, uint32_t index, int32_t y, const sc_clip_polygon *row) {
    const sc_nav_triangle *triangle = &builder->triangles.items[index];
    sc_bounds bounds = bounds_of(row);
    int32_t first = SC_MAX(sc_floor(bounds.min.x), 0),
            last = SC_MIN(sc_floor(bounds.max.x), builder->side - 1);
    SC_RESERVE(builder->spans, builder->spans.count + (size_t)builder->side);
    if (triangle->facing) {
        sc_vec3 corner = triangle->corners[0];
        sc_vec3 normal =
            sc_cross(sc_minus(triangle->corners[1], corner), sc_minus(triangle->corners[2], corner));
        float rise = -normal.x / normal.z;
        float start =
            corner.z - normal.y / normal.z * ((float)y + 0.5f - corner.y) + rise * (0.5f - corner.x);
        for (int32_t x = first; x <= last; x++) {
            float height = sc_clamp(start + rise * (float)x, bounds.min.z, bounds.max.z);
            add_span(builder, y * builder->side + x, height, height, index);
        }
        return;
    }
    for (int32_t x = first; x <= last; x++) {
        sc_clip_polygon piece;
        sc_clip_polygon_slice(row, 0, (float)x, (float)x + 1, &piece);
        sc_bounds extent = bounds_of(&piece);
        if (piece.count) add_span(builder, y * builder->side + x, extent.min.z, extent.max.z, index);
    }
}

static void rasterise_triangle(sc_tile_builder *builder, uint32_t index) {
    const sc_vec3 *corners = builder->triangles.items[index].corners;
    const sc_clip_polygon triangle = {{corners[0], corners[1], corners[2]}, 3};
    sc_bounds bounds = bounds_of(&triangle);
    int32_t first = SC_MAX(sc_floor(bounds.min.y), 0),
            last = SC_MIN(sc_floor(bounds.max.y), builder->side - 1);
    for (int32_t y = first; y <= last; y++) {
        sc_clip_polygon row;
        sc_clip_polygon_slice(&triangle, 1, (float)y, (float)y + 1, &row);
        if (row.count) add_row(builder, index, y, &row);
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
        if (ceiling - top < builder->agent_size.height || top - ground > builder->climb) continue;
        builder->floors.items[builder->floors.count++] = (sc_nav_floor){
            .height = top,
            .ceiling = ceiling,
            .beside = {SC_ABSENT, SC_ABSENT, SC_ABSENT, SC_ABSENT},
            .x = (int16_t)x,
            .y = (int16_t)y,
            .enclosed = !is_last && is_enclosed(builder, lowest, span->above, top),
            .squared = SC_HUGE,
        };
    }
}

// Links the floors from `first` on to those of a neighbouring, earlier column.
static inline void link_back(sc_tile_builder *builder, uint32_t first, int32_t column, sc_nav_side side) {
    sc_nav_floor *floors = builder->floors.items;
    for (uint32_t i = first; i < builder->floors.count; i++) {
        for (uint32_t j = builder->first_floor.items[column]; j < builder->first_floor.items[column + 1];
             j++) {
            float headroom =
                sc_min(floors[i].ceiling, floors[j].ceiling) - sc_max(floors[i].height, floors[j].height);
            if (sc_abs(floors[i].height - floors[j].height) > builder->climb ||
                headroom < builder->agent_size.height)
                continue;
            floors[i].beside[side] = j;
            floors[j].beside[side ^ 2] = i;
        }
    }
}

void sc_build_heightfield(sc_tile_builder *builder) {
    int32_t side = builder->side;
    size_t columns = (size_t)side * (size_t)side;
    SC_RESIZE(builder->lowest_span, columns);
    memset(builder->lowest_span.items, 0xFF, columns * sizeof(uint32_t));
    builder->spans.count = builder->floors.count = 0;
    for (uint32_t i = 0; i < builder->triangles.count; i++) rasterise_triangle(builder, i);

    SC_RESERVE(builder->floors, builder->spans.count);
    SC_RESIZE(builder->first_floor, columns + 1);
    for (int32_t y = 0, column = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++, column++) {
            uint32_t first = builder->first_floor.items[column] = builder->floors.count;
            find_in_column(builder, x, y);
            if (x > 0) link_back(builder, first, column - 1, SC_WEST);
            if (y > 0) link_back(builder, first, column - side, SC_SOUTH);
        }
    }
    SC_LAST(builder->first_floor) = builder->floors.count;
}

// ---- Erosion
//
// Erosion removes the floors where a character would touch a wall or hang over a ledge.
//
// Each floor at the rim of the ground finds the nearest point of what stops it. These points then spread
// from floor to linked floor, as in Danielsson's vector distance transform. So distances are true ones,
// and a wall on another storey, or the next step of a stair, is no obstacle.

#define SPARE_ROOM 0.01f   // m, beyond the radius: the character keeps a skin between itself and walls
#define FARTHEST_WALL 2.5f // samples: a wall farther than this is not what ends the ground here

static sc_vec2 middle_of(int32_t x, int32_t y) { return sc_v2((float)x + 0.5f, (float)y + 0.5f); }

static bool offer_wall(sc_nav_floor *floor, sc_vec2 wall) {
    sc_vec2 way = sc_vec2_minus(wall, middle_of(floor->x, floor->y));
    float squared = sc_vec2_dot(way, way);
    if (squared >= floor->squared) return false;
    floor->wall = wall;
    floor->squared = squared;
    return true;
}

static sc_vec2 nearest_on_segment(sc_vec2 from, sc_vec2 to, sc_vec2 point) {
    sc_vec2 along = sc_vec2_minus(to, from);
    float squared = sc_vec2_dot(along, along);
    float share = squared > 0 ? sc_clamp(sc_vec2_dot(sc_vec2_minus(point, from), along) / squared, 0, 1) : 0;
    return sc_vec2_plus(from, sc_vec2_scaled(along, share));
}

// Updates the floor's nearest wall from the spans of a column that lie between step height and head height.
// Returns whether any of them is within FARTHEST_WALL.
static bool offer_column(const sc_tile_builder *builder, sc_nav_floor *floor, int32_t x, int32_t y) {
    float low = floor->height + builder->climb, high = floor->height + builder->agent_size.height;
    sc_vec2 here = middle_of(floor->x, floor->y);
    bool found = false;
    const sc_nav_span *spans = builder->spans.items;
    for (uint32_t i = builder->lowest_span.items[y * builder->side + x]; i != SC_ABSENT; i = spans[i].above) {
        if (spans[i].low >= high) break;
        if (spans[i].high <= low) continue;
        const sc_vec3 *corners = builder->triangles.items[spans[i].triangle].corners;
        sc_clip_polygon part;
        sc_clip_polygon_slice(&(sc_clip_polygon){{corners[0], corners[1], corners[2]}, 3}, 2, low, high,
                              &part);
        for (uint32_t from = part.count - 1, to = 0; to < part.count; from = to++) {
            sc_vec2 wall = nearest_on_segment(sc_xy(part.corners[from]), sc_xy(part.corners[to]), here);
            offer_wall(floor, wall);
            found |= sc_nav_distance(wall, here) < FARTHEST_WALL;
        }
    }
    return found;
}

// Finds the floor's nearest wall in the eight columns around it. A ledge counts as a wall in the first column
// past it.
static void find_rim(const sc_tile_builder *builder, sc_nav_floor *floor) {
    for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
        int32_t x = floor->x + sc_nav_side_x(side), y = floor->y + sc_nav_side_y(side);
        if (floor->beside[side] != SC_ABSENT) {
            sc_nav_side turned = (side + 1) % 4;
            if (builder->floors.items[floor->beside[side]].beside[turned] != SC_ABSENT) continue;
            x += sc_nav_side_x(turned);
            y += sc_nav_side_y(turned);
        }
        if (!offer_column(builder, floor, x, y)) offer_wall(floor, middle_of(x, y));
    }
}

void sc_erode_heightfield(sc_tile_builder *builder) {
    float least = sc_square((builder->agent_size.radius + SPARE_ROOM) / SC_NAV_SAMPLE);
    builder->queue.count = 0;
    SC_ITEMS(floor, builder->floors) {
        if (floor->x == 0 || floor->y == 0 || floor->x == builder->side - 1 || floor->y == builder->side - 1)
            continue;
        find_rim(builder, floor);
        if (floor->squared < SC_HUGE) SC_PUSH(builder->queue, (uint32_t)(floor - builder->floors.items));
    }
    for (uint32_t next = 0; next < builder->queue.count; next++) {
        sc_nav_floor *floor = &builder->floors.items[builder->queue.items[next]];
        floor->taken = true;
        for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
            if (floor->beside[side] == SC_ABSENT) continue;
            sc_nav_floor *neighbour = &builder->floors.items[floor->beside[side]];
            if (offer_wall(neighbour, floor->wall) && neighbour->squared < least) {
                SC_PUSH(builder->queue, floor->beside[side]);
            }
        }
    }
}
