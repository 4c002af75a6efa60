#include "physics/character/slide.h"

#include "physics/character/fence.h"

#define ROUNDING 1e-5f    // m: a move may break a plane by this much
#define NEAR_ENOUGH 1e-4f // m: to a goal or a surface, for another look to be pointless
#define GRAZE 3e-4f       // m: how far a vertical move may cut into a steep thing before it counts as met

enum { MOST_SIDEWAYS_LOOKS = 6, MOST_UPRIGHT_LOOKS = 12, MOST_PLANES = 64 };

// Allows the moves for which gap + normal · move ≥ 0.
typedef struct plane {
    sc_vec3 normal;
    float gap;
    const sc_obstacle *obstacle;
} plane;

// The planes that lift the character, and those that turn it aside.
typedef struct planes {
    plane floors[MOST_PLANES], walls[MOST_PLANES];
    uint32_t floor_count, wall_count;
    float reach; // no move up to this long can meet an obstacle that is not listed
} planes;

static float room_after(const plane *side, sc_vec3 move) { return side->gap + sc_dot(side->normal, move); }

// The height at which a move over the ground plane just touches a floor.
static float height_on(const plane *floor, sc_vec2 move) {
    return -(floor->gap + sc_vec2_dot(sc_xy(floor->normal), move)) / floor->normal.z;
}

// ---- From obstacles to planes

// True of the floor itself and of the sides of the tiles in it, whose edges would otherwise be bumps.
static bool lies_under(const sc_surroundings *near, const sc_obstacle *obstacle, sc_vec3 feet, sc_vec3 base) {
    if (obstacle->slot == SC_NOT_A_TRIANGLE || sc_gap_to_plane(near, feet, obstacle->point, base) < -SC_SEAM)
        return false;
    sc_triangle triangle = sc_triangle_set_get(&near->triangles, obstacle->slot);
    for (int i = 0; i < 3; i++) {
        if (sc_gap_to_plane(near, feet, triangle.corners[i], base) < -SC_SEAM) return false;
    }
    return true;
}

// A triangle also lies behind its own plane. Where the capsule is clear of that, it is the better one to
// use for ground, and for a wall that the move runs along: it hides the edge where two pieces meet.
static plane plane_for(const sc_surroundings *near, const sc_obstacle *obstacle, sc_vec3 feet, sc_vec3 wish,
                       bool *is_face) {
    plane nearest = {obstacle->normal, sc_max(obstacle->gap, 0), obstacle};
    float face_gap = sc_gap_to_plane(near, feet, obstacle->point, obstacle->face_normal);
    plane face = {obstacle->face_normal, sc_max(face_gap, 0), obstacle};
    *is_face = face_gap >= sc_min(obstacle->gap, 0) - SC_SEAM && sc_length_squared(face.normal) > 0 &&
               (sc_can_stand_on(near, face.normal) || room_after(&face, wish) > room_after(&nearest, wish));
    return *is_face ? face : nearest;
}

// With more planes than there is room for, the farthest is dropped and the move is kept short of it.
static void add_plane(planes *all, plane *list, uint32_t *count, plane side) {
    if (*count < MOST_PLANES) {
        list[(*count)++] = side;
        return;
    }
    for (uint32_t i = 0; i < MOST_PLANES; i++) {
        if (list[i].obstacle && list[i].obstacle->gap > side.obstacle->gap) SC_SWAP(list[i], side);
    }
    all->reach = sc_min(all->reach, sc_max(side.obstacle->gap, SC_SEAM));
}

// The first floor is the base.
static void find_planes(sc_surroundings *near, sc_vec3 feet, sc_vec2 wish, sc_vec3 base, sc_step_limit limit,
                        planes *all) {
    all->floors[0] = (plane){.normal = base};
    all->floor_count = 1;
    all->wall_count = 0;
    sc_vec3 along_base = {wish.x, wish.y, height_on(&all->floors[0], wish)};
    all->reach = sc_max(near->stride, 1.1f * sc_length(along_base));

    sc_obstacles obstacles = sc_look_around(near, feet, all->reach);
    SC_ITEMS(obstacle, obstacles) {
        if (lies_under(near, obstacle, feet, base)) continue;
        bool is_face;
        plane side = plane_for(near, obstacle, feet, along_base, &is_face);
        if (sc_can_stand_on(near, side.normal) && (is_face || sc_is_below(limit, obstacle->point)))
            add_plane(all, all->floors, &all->floor_count, side);
        else
            add_plane(all, all->walls, &all->wall_count, side);
    }
}

// ---- Sideways

static const plane *highest_floor(const planes *all, sc_vec2 move) {
    const plane *highest = all->floors;
    for (const plane *floor = all->floors + 1; floor < all->floors + all->floor_count; floor++) {
        if (height_on(floor, move) > height_on(highest, move)) highest = floor;
    }
    return highest;
}

static const plane *most_broken(const plane *walls, uint32_t count, sc_vec3 move) {
    const plane *worst = NULL;
    float least_room = -ROUNDING;
    for (const plane *wall = walls; wall < walls + count; wall++) {
        float room = room_after(wall, move);
        if (room >= least_room) continue;
        least_room = room;
        worst = wall;
    }
    return worst;
}

// Fences off the moves along `floor` that would break `wall`.
static bool fence_off(sc_fence *fence, const plane *wall, const plane *floor) {
    float share = wall->normal.z / floor->normal.z;
    return sc_fence_add(fence, sc_xy(sc_along(wall->normal, floor->normal, -share)),
                        share * floor->gap - wall->gap);
}

// As much of the move as breaks none of the planes.
static sc_vec3 cut_short(const plane *sides, uint32_t count, sc_vec3 move) {
    for (const plane *side = sides; side < sides + count; side++) {
        float room = room_after(side, move);
        if (room < -ROUNDING) move = sc_scaled(move, side->gap / (side->gap - room));
    }
    return move;
}

// The allowed move nearest the wish. The floors decide its height, so what is left is a problem in the plane.
static sc_vec3 best_move(const planes *all, sc_vec2 wish, sc_slide *slide) {
    sc_fence fence;
    fence.goal = fence.nearest = wish;
    fence.count = slide->wall_count = 0;
    for (;;) {
        const plane *floor = highest_floor(all, fence.nearest);
        sc_vec3 move = {fence.nearest.x, fence.nearest.y, height_on(floor, fence.nearest)};
        const plane *wall = most_broken(all->walls, all->wall_count, move);
        if (!wall) return move;

        if (slide->wall_count < SC_MOST_WALLS) slide->walls[slide->wall_count++] = *wall->obstacle;
        // A floor can press the capsule into what overhangs it, but must not help it over what is steep.
        if (!fence_off(&fence, wall, wall->normal.z < 0 ? floor : all->floors))
            return cut_short(all->walls, all->wall_count, move);
    }
}

void sc_slide_sideways(sc_surroundings *near, sc_vec3 feet, sc_vec2 offset, sc_vec3 base, sc_step_limit limit,
                       sc_slide *slide) {
    sc_vec2 goal = sc_vec2_plus(sc_xy(feet), offset);
    slide->feet = feet;
    slide->wall_count = 0;
    if (offset.x == 0 && offset.y == 0) return;

    for (int look = 0; look < MOST_SIDEWAYS_LOOKS; look++) {
        sc_vec2 wish = sc_vec2_minus(goal, sc_xy(slide->feet));
        planes all;
        find_planes(near, slide->feet, wish, base, limit, &all);
        sc_vec3 move = best_move(&all, wish, slide);
        float length = sc_length(move);
        if (slide->wall_count && length < sc_min(NEAR_ENOUGH, sc_vec2_length(wish) / 16)) return;

        slide->feet = sc_plus(slide->feet, sc_limited(move, all.reach));
        if (!slide->wall_count && length <= all.reach) return;
    }
}

// ---- Up and down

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
    bool sunk = direction < 0 && obstacle->gap > -2 * SC_SEAM;
    return (sunk ? obstacle->gap : sc_max(obstacle->gap, 0)) / facing;
}

bool sc_slide_upright(sc_surroundings *near, sc_vec3 *feet, float rise, sc_obstacle *met) {
    float direction = rise > 0 ? 1 : -1, left = sc_abs(rise);
    for (int look = 0; look < MOST_UPRIGHT_LOOKS; look++) {
        float room = look == 0 ? sc_min(left, near->stride) : left; // what it seeks is nearly always close
        sc_obstacles obstacles = sc_look_around(near, *feet, room);
        const sc_obstacle *first = NULL;
        float first_room = room + NEAR_ENOUGH;
        SC_ITEMS(obstacle, obstacles) {
            float own_room = room_before(near, obstacle, direction);
            if (!is_blunt(near, obstacle->normal, direction)) own_room += NEAR_ENOUGH; // ground wins a tie
            if (own_room >= first_room) continue;
            first_room = own_room;
            first = obstacle;
        }
        if (first) room = room_before(near, first, direction);
        if (sc_abs(room) > ROUNDING || !first) feet->z += direction * room;
        left -= room;
        if (!first && left <= 0) return false;
        if (!first) continue;

        // Passing an edge by this much sideways opens a gap of its square over twice the radius.
        float sideways = room * sc_vec2_length(sc_xy(first->normal));
        if (sc_square(sideways) <= 2 * near->radius * NEAR_ENOUGH) {
            *met = *first;
            return true;
        }
        left = sc_max(left, 0);
    }
    return false;
}

bool sc_slip_past(sc_surroundings *near, sc_vec3 *feet, float rise) {
    float direction = rise > 0 ? 1 : -1;
    rise = direction * sc_clamp(sc_abs(rise), NEAR_ENOUGH * 10, near->radius / 2);
    float most_sideways = 1.05f * sc_abs(rise) * near->level / sc_sqrt(1 - sc_square(near->level));

    planes all;
    all.floor_count = all.wall_count = 0;
    all.reach = 1.5f * sc_abs(rise);
    sc_obstacles obstacles = sc_look_around(near, *feet, all.reach);
    SC_ITEMS(obstacle, obstacles) {
        plane side = {obstacle->normal, sc_max(obstacle->gap, 0), obstacle};
        if (is_blunt(near, side.normal, direction))
            add_plane(&all, all.floors, &all.floor_count, side);
        else
            add_plane(&all, all.walls, &all.wall_count, side);
    }

    // What it touches decides the way. What it has yet to reach can only cut the move short.
    sc_fence fence = {0};
    uint32_t touching = 0;
    for (uint32_t i = 0; i < all.wall_count; i++) {
        if (all.walls[i].gap > SC_SEAM) continue;
        SC_SWAP(all.walls[touching], all.walls[i]);
        touching++;
    }
    sc_vec3 move = {0, 0, rise};
    for (const plane *wall; (wall = most_broken(all.walls, touching, move));) {
        plane level = {SC_UP, -rise, NULL};
        if (!fence_off(&fence, wall, &level) || sc_vec2_length(fence.nearest) > most_sideways) return false;
        move = sc_v3(fence.nearest.x, fence.nearest.y, rise);
    }
    move = cut_short(all.walls, all.wall_count, cut_short(all.floors, all.floor_count, move));
    *feet = sc_plus(*feet, sc_limited(move, all.reach));
    return true;
}
