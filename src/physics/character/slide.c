// Collide and slide for the character's capsule: first over the ground plane, then up and down.
#include "physics/character/slide.h"

enum { MOST_SIDEWAYS_ITERATIONS = 6 };

// The height at which a move over the ground plane just touches a floor.
static float height_on(const sc_collision_plane *floor, sc_vec2 move) {
    return -(floor->gap + sc_vec2_dot(sc_xy(floor->normal), move)) / floor->normal.z;
}

// ---- Sorting obstacles into floors, which lift the character, and walls, which turn it aside

// Where the capsule is clear of a triangle's own plane, that is the one to walk on. The plane through its
// nearest point may be that of an edge, and so be steeper.
static bool is_floor(const sc_surroundings *near, const sc_capsule_obstacle *obstacle, sc_vec3 feet,
                     sc_step_limit limit, sc_collision_plane *floor) {
    float face_gap = sc_gap_to_plane(near, feet, obstacle->point, obstacle->face_normal);
    if (sc_can_stand_on(near, obstacle->face_normal) && face_gap >= sc_min(obstacle->gap, 0) - SC_EDGE_SLOP) {
        *floor = (sc_collision_plane){obstacle->face_normal, sc_max(face_gap, 0), obstacle};
        return true;
    }
    *floor = sc_collision_plane_of(obstacle);
    return sc_can_stand_on(near, obstacle->normal) && sc_is_below(limit, obstacle->point);
}

// Sorts the nearby obstacles into floors and walls. The first floor is the base plane. What lies under it is
// left out, such as the sides of floor tiles, whose internal edges would otherwise be bumps.
static void sort_obstacles(sc_surroundings *near, sc_vec3 feet, float reach, sc_vec3 base,
                           sc_step_limit limit) {
    sc_capsule_obstacles obstacles = sc_nearby_obstacles(near, feet, reach);

    near->floors.count = near->walls.count = 0;
    SC_PUSH(near->floors, (sc_collision_plane){.normal = base});
    SC_ITEMS(obstacle, obstacles) {
        if (sc_lies_behind(near, obstacle, feet, base, 0)) continue;
        sc_collision_plane floor;
        if (is_floor(near, obstacle, feet, limit, &floor))
            SC_PUSH(near->floors, floor);
        else
            SC_PUSH(near->walls, sc_collision_plane_of(obstacle));
    }
    sc_drop_hidden_walls(near, feet);
}

// ---- Solving

static const sc_collision_plane *highest_floor(const sc_surroundings *near, sc_vec2 move) {
    const sc_collision_plane *highest = near->floors.items;
    for (uint32_t i = 1; i < near->floors.count; i++) {
        if (height_on(&near->floors.items[i], move) > height_on(highest, move))
            highest = &near->floors.items[i];
    }
    return highest;
}

// The allowed move nearest the wish. The floors decide its height, so what is left is a problem in the plane.
static sc_vec3 best_move(sc_surroundings *near, sc_vec2 wish, sc_slide *slide) {
    sc_half_plane_solver solver;
    solver.goal = solver.nearest = wish;
    solver.count = slide->wall_count = 0;
    for (;;) {
        const sc_collision_plane *floor = highest_floor(near, solver.nearest);
        sc_vec3 move = {solver.nearest.x, solver.nearest.y, height_on(floor, solver.nearest)};
        const sc_collision_plane *wall = sc_nearest_broken_wall(near, move);
        if (!wall) return move;
        if (slide->wall_count < SC_MOST_WALLS) slide->walls[slide->wall_count++] = *wall->obstacle;

        // A floor can press the capsule into what overhangs it, but must not help it over what is steep.
        if (!sc_half_planes_add_wall(&solver, wall, wall->normal.z < 0 ? floor : near->floors.items))
            return sc_cut_short(near, move);
        sc_drop_walls_behind(near, slide->feet, wall->obstacle);
    }
}

void sc_slide_sideways(sc_surroundings *near, sc_vec3 feet, sc_vec2 offset, sc_vec3 base, sc_step_limit limit,
                       sc_slide *slide) {
    sc_vec2 goal = sc_vec2_plus(sc_xy(feet), offset);
    slide->feet = feet;
    slide->wall_count = 0;
    if (offset.x == 0 && offset.y == 0) return;

    for (int iteration = 0; iteration < MOST_SIDEWAYS_ITERATIONS; iteration++) {
        sc_vec2 wish = sc_vec2_minus(goal, sc_xy(slide->feet));
        sc_vec3 along_base = {wish.x, wish.y, height_on(&(sc_collision_plane){.normal = base}, wish)};
        float reach = sc_max(near->stride, 1.1f * sc_length(along_base));
        sort_obstacles(near, slide->feet, reach, base, limit);
        sc_vec3 move = best_move(near, wish, slide);
        float length = sc_length(move);
        if (slide->wall_count && length < sc_min(SC_NEAR_ENOUGH, sc_vec2_length(wish) / 16)) return;

        slide->feet = sc_plus(slide->feet, sc_limited(move, reach));
        if (!slide->wall_count && length <= reach) return;
    }
}

// ---- Vertical moves

#define GRAZE 3e-4f // m: how far a move may cut into a steep thing before it counts as met

enum { MOST_VERTICAL_ITERATIONS = 12 };

// Whether a surface is level enough to stop a move in this vertical direction, rather than turn it aside.
static bool is_blunt(const sc_surroundings *near, sc_vec3 normal, float direction) {
    return -normal.z * direction >= near->level;
}

// How far the capsule can go before the obstacle's plane. It is negative for ground that it has sunk into
// by rounding.
static float room_before(const sc_surroundings *near, const sc_capsule_obstacle *obstacle, float direction) {
    float facing = -obstacle->normal.z * direction;
    if (facing < 1e-6f) return SC_HUGE;
    if (!is_blunt(near, obstacle->normal, direction)) {
        bool only_alongside = facing < 0.02f && obstacle->gap < 0; // a wall that it already overlaps a little
        return only_alongside ? GRAZE / facing : sc_max(obstacle->gap + GRAZE, 0) / facing;
    }
    bool sunk = direction < 0 && obstacle->gap > -SC_HARMLESS_DEPTH;
    return (sunk ? obstacle->gap : sc_max(obstacle->gap, 0)) / facing;
}

// Returns the face that the capsule really touches, if `met` is only the internal edge of its neighbour.
static sc_capsule_obstacle nearest_alike(sc_surroundings *near, sc_vec3 feet, sc_capsule_obstacle met) {
    const float alike = 0.98f; // a cosine: about 11°
    if (sc_is_face(&met)) return met;
    sc_vec3 normal = met.normal;
    met.gap = SC_EDGE_SLOP;
    sc_capsule_obstacles obstacles = sc_nearby_obstacles(near, feet, 0);
    SC_ITEMS(obstacle, obstacles) {
        if (obstacle->gap < met.gap && sc_dot(obstacle->normal, normal) > alike) met = *obstacle;
    }
    return met;
}

bool sc_slide_vertically(sc_surroundings *near, sc_vec3 *feet, float rise, sc_capsule_obstacle *met) {
    float direction = rise > 0 ? 1 : -1, left = sc_abs(rise);
    for (int iteration = 0; iteration < MOST_VERTICAL_ITERATIONS; iteration++) {
        float room = iteration == 0 ? sc_min(left, near->stride) : left; // the ground is nearly always close
        sc_capsule_obstacles obstacles = sc_nearby_obstacles(near, *feet, room);
        const sc_capsule_obstacle *first = NULL;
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

// The steep obstacles that the capsule touches decide the direction. The rest can only cut the move short.
bool sc_slip_past(sc_surroundings *near, sc_vec3 *feet, float rise) {
    float direction = rise > 0 ? 1 : -1, height = sc_clamp(sc_abs(rise), SC_EDGE_SLOP, near->radius / 2);
    float reach = 1.5f * height, most_sideways = 1.05f * height / sc_steepest_gradient(near);
    sc_capsule_obstacles obstacles = sc_nearby_obstacles(near, *feet, reach);
    near->walls.count = 0;
    SC_ITEMS(obstacle, obstacles) SC_PUSH(near->walls, sc_collision_plane_of(obstacle));
    sc_drop_hidden_walls(near, *feet);

    sc_vec3 move = {0, 0, direction * height};
    sc_collision_plane level = {SC_UP, -move.z, NULL};
    sc_half_plane_solver solver = {0};
    for (const sc_collision_plane *wall; (wall = sc_nearest_broken_wall(near, move));) {
        if (wall->gap > SC_EDGE_SLOP || is_blunt(near, wall->normal, direction)) break;
        if (!sc_half_planes_add_wall(&solver, wall, &level) || sc_vec2_length(solver.nearest) > most_sideways)
            return false;
        move = sc_v3(solver.nearest.x, solver.nearest.y, move.z);
        sc_drop_walls_behind(near, *feet, wall->obstacle);
    }
    *feet = sc_plus(*feet, sc_limited(sc_cut_short(near, move), reach));
    return true;
}
