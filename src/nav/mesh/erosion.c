// Erosion removes the floors of a heightfield where a character would touch a wall or hang over a ledge.
//
// Each floor at the rim of the ground finds the nearest point of what stops it. These points then spread
// from floor to linked floor, as in Danielsson's vector distance transform. So distances are true ones,
// and a wall on another storey, or the next step of a stair, is no obstacle.
#include "nav/mesh/tile_builder.h"

#define SPARE_ROOM 0.01f   // m, beyond the radius: the character keeps a skin between itself and walls
#define DUCKING_ROOM 0.25f // m, beyond the radius, from a low ceiling at which an agent crouches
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

// The floors along a wall all ask for the same slices of its triangles, so the latest are kept.
enum { KEPT_SLICES = 64 };
typedef struct wall_slice {
    uint32_t key; // one more than the triangle's index
    float height;
    sc_clip_polygon part;
} wall_slice;

// The part of a triangle between step height and head height over a floor.
static const sc_clip_polygon *slice_of(const sc_tile_builder *builder, wall_slice *slices, uint32_t triangle,
                                       float height) {
    wall_slice *slice = &slices[triangle % KEPT_SLICES];
    if (slice->key == triangle + 1 && slice->height == height) return &slice->part;
    slice->key = triangle + 1;
    slice->height = height;
    const sc_vec3 *corners = builder->triangles.items[triangle].corners;
    sc_clip_polygon_slice(&(sc_clip_polygon){{corners[0], corners[1], corners[2]}, 3}, 2,
                          height + builder->climb, height + builder->headroom, &slice->part);
    return &slice->part;
}

// Updates the floor's nearest wall from the spans of a column that lie between step height and head height.
// Returns whether any of them is within FARTHEST_WALL.
static bool offer_column(const sc_tile_builder *builder, wall_slice *slices, sc_nav_floor *floor, int32_t x,
                         int32_t y) {
    float low = floor->height + builder->climb, high = floor->height + builder->headroom;
    sc_vec2 here = middle_of(floor->x, floor->y);
    bool found = false;
    const sc_nav_span *spans = builder->spans.items;
    for (uint32_t i = builder->lowest_span.items[y * builder->side + x]; i != SC_ABSENT; i = spans[i].above) {
        if (spans[i].low >= high) break;
        if (spans[i].high <= low) continue;
        const sc_clip_polygon *part = slice_of(builder, slices, spans[i].triangle, floor->height);
        for (uint32_t from = part->count - 1, to = 0; to < part->count; from = to++) {
            sc_vec2 wall = nearest_on_segment(sc_xy(part->corners[from]), sc_xy(part->corners[to]), here);
            offer_wall(floor, wall);
            found = found || sc_nav_distance(wall, here) < FARTHEST_WALL;
        }
    }
    return found;
}

// Finds the floor's nearest wall in the eight columns around it. A ledge counts as a wall in the first column
// past it.
static void find_rim(const sc_tile_builder *builder, wall_slice *slices, sc_nav_floor *floor) {
    for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
        int32_t x = floor->x + sc_nav_side_x(side), y = floor->y + sc_nav_side_y(side);
        if (floor->beside[side] != SC_ABSENT) {
            sc_nav_side turned = (side + 1) % 4;
            if (builder->floors.items[floor->beside[side]].beside[turned] != SC_ABSENT) continue;
            x += sc_nav_side_x(turned);
            y += sc_nav_side_y(turned);
        }
        if (!offer_column(builder, slices, floor, x, y)) offer_wall(floor, middle_of(x, y));
    }
}

// In a passage that is barely wide enough, no sample may happen to lie a radius from both walls. So two
// linked floors are restored if their nearest walls are farther apart than the agent is wide. The passage's
// centre line runs between such floors, so they make an unbroken chain at any angle.
static void restore_passages(sc_tile_builder *builder) {
    float narrowest = sc_square((2 * builder->agent_size.radius + SC_NAV_NARROWEST_PLAY) / SC_NAV_SAMPLE);
    SC_ITEMS(eroded, builder->queue) {
        sc_nav_floor *floor = &builder->floors.items[*eroded];
        for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
            if (floor->beside[side] == SC_ABSENT) continue;
            sc_nav_floor *neighbour = &builder->floors.items[floor->beside[side]];
            sc_vec2 span = sc_vec2_minus(neighbour->wall, floor->wall);
            if (sc_vec2_dot(span, span) >= narrowest) floor->taken = neighbour->taken = false;
        }
    }
}

// Spreads the `wall` of each queued floor to the floors within a distance of it, and queues those too.
static void spread_walls(sc_tile_builder *builder, float metres) {
    float least = sc_square(metres / SC_NAV_SAMPLE);
    for (uint32_t next = 0; next < builder->queue.count; next++) {
        const sc_nav_floor *floor = &builder->floors.items[builder->queue.items[next]];
        for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
            if (floor->beside[side] == SC_ABSENT) continue;
            sc_nav_floor *neighbour = &builder->floors.items[floor->beside[side]];
            if (offer_wall(neighbour, floor->wall) && neighbour->squared < least) {
                SC_PUSH(builder->queue, floor->beside[side]);
            }
        }
    }
}

void sc_erode_heightfield(sc_tile_builder *builder) {
    wall_slice slices[KEPT_SLICES];
    for (int i = 0; i < KEPT_SLICES; i++) slices[i].key = 0;
    builder->queue.count = 0;
    SC_ITEMS(floor, builder->floors) {
        if (floor->x == 0 || floor->y == 0 || floor->x == builder->side - 1 || floor->y == builder->side - 1)
            continue;
        if (!sc_column_mask_has(builder, &builder->may_be_rim, floor->x, floor->y)) continue;
        find_rim(builder, slices, floor);
        if (floor->squared < SC_HUGE) SC_PUSH(builder->queue, (uint32_t)(floor - builder->floors.items));
    }
    spread_walls(builder, builder->agent_size.radius + SPARE_ROOM);
    SC_ITEMS(eroded, builder->queue) builder->floors.items[*eroded].taken = true;
    restore_passages(builder);
}

// Here a floor that is too low to stand on takes the part of a wall.
void sc_mark_low_floors(sc_tile_builder *builder) {
    builder->queue.count = 0;
    SC_ITEMS(floor, builder->floors) {
        floor->squared = SC_HUGE;
        if (floor->ceiling - floor->height >= builder->agent_size.height) continue;
        offer_wall(floor, middle_of(floor->x, floor->y));
        SC_PUSH(builder->queue, (uint32_t)(floor - builder->floors.items));
    }
    spread_walls(builder, builder->agent_size.radius + DUCKING_ROOM);
    SC_ITEMS(index, builder->queue) {
        builder->floors.items[*index].low = true;
        builder->floors.items[*index].cost = SC_NAV_SLOW_COST;
    }
}
