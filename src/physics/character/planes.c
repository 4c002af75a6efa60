#include "physics/character/planes.h"

static bool breaks(sc_vec3 move, const sc_bound *wall) {
    return wall->gap + sc_dot(wall->normal, move) < -SC_PLANE_ROUNDING;
}

bool sc_lies_behind(const sc_surroundings *near, const sc_obstacle *obstacle, sc_vec3 feet, sc_vec3 normal,
                    float gap) {
    float least = gap - SC_SEAM;
    if (obstacle->slot == SC_NOT_A_TRIANGLE || sc_gap_to_plane(near, feet, obstacle->point, normal) < least)
        return false;
    sc_triangle triangle = sc_triangle_set_get(&near->triangles, obstacle->slot);
    for (int i = 0; i < 3; i++) {
        if (sc_gap_to_plane(near, feet, triangle.corners[i], normal) < least) return false;
    }
    return true;
}

uint32_t sc_drop_walls_behind(sc_surroundings *near, sc_vec3 feet, const sc_obstacle *front) {
    uint32_t kept = 0, place = 0;
    SC_ITEMS(wall, near->walls) {
        if (wall->obstacle == front)
            place = kept;
        else if (sc_lies_behind(near, wall->obstacle, feet, front->normal, front->gap))
            continue;
        near->walls.items[kept++] = *wall;
    }
    near->walls.count = kept;
    return place;
}

void sc_drop_hidden_walls(sc_surroundings *near, sc_vec3 feet) {
    for (uint32_t i = 0; i < near->walls.count; i++) {
        const sc_obstacle *wall = near->walls.items[i].obstacle;
        if (wall->gap < SC_SEAM && sc_is_face(wall)) i = sc_drop_walls_behind(near, feet, wall);
    }
}

const sc_bound *sc_nearest_broken_wall(const sc_surroundings *near, sc_vec3 move) {
    const sc_bound *nearest = NULL;
    SC_ITEMS(wall, near->walls) {
        if (breaks(move, wall) && (!nearest || wall->obstacle->gap < nearest->obstacle->gap)) nearest = wall;
    }
    return nearest;
}

// The floor gives the height of a move, which leaves of the wall a line.
bool sc_fence_off(sc_fence *fence, const sc_bound *wall, const sc_bound *floor) {
    float share = wall->normal.z / floor->normal.z;
    return sc_fence_add(fence, sc_xy(sc_along(wall->normal, floor->normal, -share)),
                        share * floor->gap - wall->gap);
}

sc_vec3 sc_cut_short(const sc_surroundings *near, sc_vec3 move) {
    SC_ITEMS(wall, near->walls) {
        if (breaks(move, wall)) move = sc_scaled(move, wall->gap / -sc_dot(wall->normal, move));
    }
    return move;
}
