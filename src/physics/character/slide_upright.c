// Moves up and down.
#include "physics/character/planes.h"
#include "physics/character/slide.h"

#define GRAZE 3e-4f // m: how far a move may cut into a steep thing before it counts as met

enum { MOST_LOOKS = 12 };

// Level enough to stop a move in this vertical direction, rather than turn it aside.
static bool is_blunt(const sc_surroundings *near, sc_vec3 normal, float direction) {
    return -normal.z * direction >= near->level;
}

// How far the capsule can go before the obstacle's plane. It is negative for ground that it has sunk into
// by rounding.
static float room_before(const sc_surroundings *near, const sc_obstacle *obstacle, float direction) {
    float facing = -obstacle->normal.z * direction;
    if (facing < 1e-6f) return SC_HUGE;
    if (!is_blunt(near, obstacle->normal, direction)) {
        bool only_alongside = facing < 0.02f && obstacle->gap < 0; // a wall that it already overlaps a little
        return only_alongside ? GRAZE / facing : sc_max(obstacle->gap + GRAZE, 0) / facing;
    }
    bool sunk = direction < 0 && obstacle->gap > -SC_HARMLESS_DEPTH;
    return (sunk ? obstacle->gap : sc_max(obstacle->gap, 0)) / facing;
}

// An edge that the capsule has come to may only be that of a neighbour of the face that it really touches.
static sc_obstacle nearest_alike(sc_surroundings *near, sc_vec3 feet, sc_obstacle met) {
    const float alike = 0.98f; // a cosine: about 11°
    if (sc_is_face(&met)) return met;
    sc_vec3 normal = met.normal;
    met.gap = SC_SEAM;
    sc_obstacles obstacles = sc_look_around(near, feet, 0);
    SC_ITEMS(obstacle, obstacles) {
        if (obstacle->gap < met.gap && sc_dot(obstacle->normal, normal) > alike) met = *obstacle;
    }
    return met;
}

bool sc_slide_upright(sc_surroundings *near, sc_vec3 *feet, float rise, sc_obstacle *met) {
    float direction = rise > 0 ? 1 : -1, left = sc_abs(rise);
    for (int look = 0; look < MOST_LOOKS; look++) {
        float room = look == 0 ? sc_min(left, near->stride) : left; // what it seeks is nearly always close
        sc_obstacles obstacles = sc_look_around(near, *feet, room);
        const sc_obstacle *first = NULL;
        float first_room = room + SC_NEAR_ENOUGH;
        SC_ITEMS(obstacle, obstacles) {
            float own_room = room_before(near, obstacle, direction);
            if (!is_blunt(near, obstacle->normal, direction)) own_room += SC_NEAR_ENOUGH; // ground wins a tie
            if (own_room >= first_room) continue;
            first_room = own_room;
            first = obstacle;
        }
        if (first) room = room_before(near, first, direction);
        if (sc_abs(room) > SC_PLANE_ROUNDING || !first) feet->z += direction * room;
        left -= room;
        if (!first && left <= 0) return false;
        if (!first) continue;

        // Passing an edge by this much sideways opens a gap of its square over twice the radius.
        float sideways = room * sc_vec2_length(sc_xy(first->normal));
        if (sc_square(sideways) <= 2 * near->radius * SC_NEAR_ENOUGH) {
            *met = nearest_alike(near, *feet, *first);
            return true;
        }
        left = sc_max(left, 0);
    }
    return false;
}

// The steep things that it touches decide the way. The rest can only cut the move short.
bool sc_slip_past(sc_surroundings *near, sc_vec3 *feet, float rise) {
    float direction = rise > 0 ? 1 : -1, height = sc_clamp(sc_abs(rise), SC_SEAM, near->radius / 2);
    float reach = 1.5f * height, most_sideways = 1.05f * height / sc_steepest_gradient(near);
    sc_obstacles obstacles = sc_look_around(near, *feet, reach);
    near->walls.count = 0;
    SC_ITEMS(obstacle, obstacles) SC_PUSH(near->walls, sc_bound_of(obstacle));
    sc_drop_hidden_walls(near, *feet);

    sc_vec3 move = {0, 0, direction * height};
    sc_bound level = {SC_UP, -move.z, NULL};
    sc_fence fence = {0};
    for (const sc_bound *wall; (wall = sc_nearest_broken_wall(near, move));) {
        if (wall->gap > SC_SEAM || is_blunt(near, wall->normal, direction)) break;
        if (!sc_fence_off(&fence, wall, &level) || sc_vec2_length(fence.nearest) > most_sideways)
            return false;
        move = sc_v3(fence.nearest.x, fence.nearest.y, move.z);
        sc_drop_walls_behind(near, *feet, wall->obstacle);
    }
    *feet = sc_plus(*feet, sc_limited(sc_cut_short(near, move), reach));
    return true;
}
