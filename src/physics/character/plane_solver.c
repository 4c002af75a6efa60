// The character's plane solver: finds the move nearest to a goal that breaks none of the collision planes, as
// a problem of half-planes seen from above.
#include "physics/character/slide.h"

#define PARALLEL 1e-4f // the sine of an angle between lines that is only rounding
#define ROUNDING 1e-5f // m

// The new solution lies on the new half-plane's edge, in the stretch that the earlier ones allow.
bool sc_half_planes_add(sc_half_plane_solver *solver, sc_vec2 normal, float least) {
    float length = sc_vec2_length(normal);
    if (solver->count == SC_MOST_HALF_PLANES || length < PARALLEL) return false;
    sc_half_plane line = {sc_vec2_scaled(normal, 1 / length), least / length};
    sc_vec2 base = sc_vec2_scaled(line.normal, line.least), along = sc_v2(-line.normal.y, line.normal.x);

    float low = -SC_HUGE, high = SC_HUGE;
    for (const sc_half_plane *earlier = solver->lines; earlier < solver->lines + solver->count; earlier++) {
        float shortfall = earlier->least - sc_vec2_dot(earlier->normal, base);
        float gain = sc_vec2_dot(earlier->normal, along);
        if (gain > PARALLEL)
            low = sc_max(low, shortfall / gain);
        else if (gain < -PARALLEL)
            high = sc_min(high, shortfall / gain);
        else if (shortfall > ROUNDING)
            return false;
    }
    if (low > high + ROUNDING) return false;

    solver->nearest =
        sc_vec2_plus(base, sc_vec2_scaled(along, sc_clamp(sc_vec2_dot(solver->goal, along), low, high)));
    solver->lines[solver->count++] = line;
    return true;
}

// ---- Collision planes

static bool breaks(sc_vec3 move, const sc_collision_plane *wall) {
    return wall->gap + sc_dot(wall->normal, move) < -SC_PLANE_ROUNDING;
}

bool sc_lies_behind(const sc_surroundings *near, const sc_capsule_obstacle *obstacle, sc_vec3 feet,
                    sc_vec3 normal, float gap) {
    float least = gap - SC_EDGE_SLOP;
    if (obstacle->slot == SC_NOT_A_TRIANGLE || sc_gap_to_plane(near, feet, obstacle->point, normal) < least)
        return false;
    sc_triangle triangle = sc_triangle_set_get(&near->triangles, obstacle->slot);
    for (int i = 0; i < 3; i++) {
        if (sc_gap_to_plane(near, feet, triangle.corners[i], normal) < least) return false;
    }
    return true;
}

uint32_t sc_drop_walls_behind(sc_surroundings *near, sc_vec3 feet, const sc_capsule_obstacle *front) {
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
        const sc_capsule_obstacle *wall = near->walls.items[i].obstacle;
        if (wall->gap < SC_EDGE_SLOP && sc_is_face(wall)) i = sc_drop_walls_behind(near, feet, wall);
    }
}

const sc_collision_plane *sc_nearest_broken_wall(const sc_surroundings *near, sc_vec3 move) {
    const sc_collision_plane *nearest = NULL;
    SC_ITEMS(wall, near->walls) {
        if (breaks(move, wall) && (!nearest || wall->obstacle->gap < nearest->obstacle->gap)) nearest = wall;
    }
    return nearest;
}

// The floor fixes the height of a move, which reduces the wall's plane to a half-plane seen from above.
bool sc_half_planes_add_wall(sc_half_plane_solver *solver, const sc_collision_plane *wall,
                             const sc_collision_plane *floor) {
    float share = wall->normal.z / floor->normal.z;
    return sc_half_planes_add(solver, sc_xy(sc_along(wall->normal, floor->normal, -share)),
                              share * floor->gap - wall->gap);
}

sc_vec3 sc_cut_short(const sc_surroundings *near, sc_vec3 move) {
    SC_ITEMS(wall, near->walls) {
        if (breaks(move, wall)) move = sc_scaled(move, wall->gap / -sc_dot(wall->normal, move));
    }
    return move;
}
