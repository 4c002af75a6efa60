// Moves over the ground plane.
#include "physics/character/planes.h"
#include "physics/character/slide.h"

enum { MOST_LOOKS = 6 };

// The height at which a move over the ground plane just touches a floor.
static float height_on(const sc_bound *floor, sc_vec2 move) {
    return -(floor->gap + sc_vec2_dot(sc_xy(floor->normal), move)) / floor->normal.z;
}

// ---- Sorting obstacles into floors, which lift the character, and walls, which turn it aside

// Where the capsule is clear of a triangle's own plane, that is the one to walk on. The plane through its
// nearest point may be that of an edge, and so be steeper.
static bool is_floor(const sc_surroundings *near, const sc_obstacle *obstacle, sc_vec3 feet,
                     sc_step_limit limit, sc_bound *floor) {
    float face_gap = sc_gap_to_plane(near, feet, obstacle->point, obstacle->face_normal);
    if (sc_can_stand_on(near, obstacle->face_normal) && face_gap >= sc_min(obstacle->gap, 0) - SC_SEAM) {
        *floor = (sc_bound){obstacle->face_normal, sc_max(face_gap, 0), obstacle};
        return true;
    }
    *floor = sc_bound_of(obstacle);
    return sc_can_stand_on(near, obstacle->normal) && sc_is_below(limit, obstacle->point);
}

// The first floor is the base. What lies under it is left out, such as the sides of floor tiles, whose edges
// would otherwise be bumps.
static void sort_obstacles(sc_surroundings *near, sc_vec3 feet, float reach, sc_vec3 base,
                           sc_step_limit limit) {
    sc_obstacles obstacles = sc_look_around(near, feet, reach);

    near->floors.count = near->walls.count = 0;
    SC_PUSH(near->floors, (sc_bound){.normal = base});
    SC_ITEMS(obstacle, obstacles) {
        if (sc_lies_behind(near, obstacle, feet, base, 0)) continue;
        sc_bound floor;
        if (is_floor(near, obstacle, feet, limit, &floor))
            SC_PUSH(near->floors, floor);
        else
            SC_PUSH(near->walls, sc_bound_of(obstacle));
    }
    sc_drop_hidden_walls(near, feet);
}

// ---- Solving

static const sc_bound *highest_floor(const sc_surroundings *near, sc_vec2 move) {
    const sc_bound *highest = near->floors.items;
    for (uint32_t i = 1; i < near->floors.count; i++) {
        if (height_on(&near->floors.items[i], move) > height_on(highest, move))
            highest = &near->floors.items[i];
    }
    return highest;
}

// The allowed move nearest the wish. The floors decide its height, so what is left is a problem in the plane.
static sc_vec3 best_move(sc_surroundings *near, sc_vec2 wish, sc_slide *slide) {
    sc_fence fence;
    fence.goal = fence.nearest = wish;
    fence.count = slide->wall_count = 0;
    for (;;) {
        const sc_bound *floor = highest_floor(near, fence.nearest);
        sc_vec3 move = {fence.nearest.x, fence.nearest.y, height_on(floor, fence.nearest)};
        const sc_bound *wall = sc_nearest_broken_wall(near, move);
        if (!wall) return move;
        if (slide->wall_count < SC_MOST_WALLS) slide->walls[slide->wall_count++] = *wall->obstacle;

        // A floor can press the capsule into what overhangs it, but must not help it over what is steep.
        if (!sc_fence_off(&fence, wall, wall->normal.z < 0 ? floor : near->floors.items))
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

    for (int look = 0; look < MOST_LOOKS; look++) {
        sc_vec2 wish = sc_vec2_minus(goal, sc_xy(slide->feet));
        sc_vec3 along_base = {wish.x, wish.y, height_on(&(sc_bound){.normal = base}, wish)};
        float reach = sc_max(near->stride, 1.1f * sc_length(along_base));
        sort_obstacles(near, slide->feet, reach, base, limit);
        sc_vec3 move = best_move(near, wish, slide);
        float length = sc_length(move);
        if (slide->wall_count && length < sc_min(SC_NEAR_ENOUGH, sc_vec2_length(wish) / 16)) return;

        slide->feet = sc_plus(slide->feet, sc_limited(move, reach));
        if (!slide->wall_count && length <= reach) return;
    }
}
