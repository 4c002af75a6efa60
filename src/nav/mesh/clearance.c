// Strikes out the floors where a character would touch a wall or hang over a ledge.
//
// Each floor at the rim of the ground finds the nearest point of what stops it. These points then spread
// from floor to linked floor, as in Danielsson's vector distance transform. So distances are true ones,
// and a wall on another storey, or the next step of a stair, is no obstacle.
#include "nav/mesh/tile_builder.h"

#define SPARE_ROOM 0.01f   // m, beyond the radius: the character keeps a skin between itself and walls
#define FARTHEST_WALL 2.5f // samples: a wall that is farther is not what ends the ground here

static sc_vec2 middle_of(int32_t x, int32_t y) { return sc_v2((float)x + 0.5f, (float)y + 0.5f); }

static bool offer_wall(sc_floor_sample *floor, sc_vec2 wall) {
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

// Offers the floor what the column holds between its step and its head. Returns whether that is near.
static bool offer_column(const sc_bakery *bakery, sc_floor_sample *floor, int32_t x, int32_t y) {
    float low = floor->height + bakery->climb, high = floor->height + bakery->walker.height;
    sc_vec2 here = middle_of(floor->x, floor->y);
    bool found = false;
    const sc_fragment *fragments = bakery->fragments.items;
    for (uint32_t i = bakery->lowest_fragment.items[y * bakery->side + x]; i != SC_ABSENT;
         i = fragments[i].above) {
        if (fragments[i].low >= high) break;
        if (fragments[i].high <= low) continue;
        const sc_vec3 *corners = bakery->facets.items[fragments[i].facet].corners;
        sc_polygon part;
        sc_polygon_slice(&(sc_polygon){{corners[0], corners[1], corners[2]}, 3}, 2, low, high, &part);
        for (uint32_t from = part.count - 1, to = 0; to < part.count; from = to++) {
            sc_vec2 wall = nearest_on_segment(sc_xy(part.corners[from]), sc_xy(part.corners[to]), here);
            offer_wall(floor, wall);
            found |= sc_gap(wall, here) < FARTHEST_WALL;
        }
    }
    return found;
}

// Looks at the eight columns around the floor. A ledge counts as a wall in the first column past it.
static void find_rim(const sc_bakery *bakery, sc_floor_sample *floor) {
    for (sc_side side = SC_EAST; side <= SC_SOUTH; side++) {
        int32_t x = floor->x + sc_side_x(side), y = floor->y + sc_side_y(side);
        if (floor->beside[side] != SC_ABSENT) {
            sc_side turned = (side + 1) % 4;
            if (bakery->floors.items[floor->beside[side]].beside[turned] != SC_ABSENT) continue;
            x += sc_side_x(turned);
            y += sc_side_y(turned);
        }
        if (!offer_column(bakery, floor, x, y)) offer_wall(floor, middle_of(x, y));
    }
}

void sc_keep_clear(sc_bakery *bakery) {
    float least = sc_square((bakery->walker.radius + SPARE_ROOM) / SC_SAMPLE);
    bakery->queue.count = 0;
    SC_ITEMS(floor, bakery->floors) {
        if (floor->x == 0 || floor->y == 0 || floor->x == bakery->side - 1 || floor->y == bakery->side - 1)
            continue;
        find_rim(bakery, floor);
        if (floor->squared < SC_HUGE) SC_PUSH(bakery->queue, (uint32_t)(floor - bakery->floors.items));
    }
    for (uint32_t next = 0; next < bakery->queue.count; next++) {
        sc_floor_sample *floor = &bakery->floors.items[bakery->queue.items[next]];
        floor->taken = true;
        for (sc_side side = SC_EAST; side <= SC_SOUTH; side++) {
            if (floor->beside[side] == SC_ABSENT) continue;
            sc_floor_sample *neighbour = &bakery->floors.items[floor->beside[side]];
            if (offer_wall(neighbour, floor->wall) && neighbour->squared < least) {
                SC_PUSH(bakery->queue, floor->beside[side]);
            }
        }
    }
}
