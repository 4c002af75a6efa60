// Depenetration: gets a character out of the level, movers, bodies and other characters.
#include "physics/character/slide.h"

#define LEVEL_ROLES (SC_ROLE_STATIC | SC_ROLE_MOVER)
#define CREEP 5e-4f           // m: more than one rounding of a position, 5 km out
#define BODY_DEPTH 0.03f      // m: as deep as a body may rest against it
#define CHARACTER_DEPTH 0.01f // m
#define EASING_SPEED 3.0f     // m/s

enum { MOST_PUSHES = 16 };

const sc_capsule_obstacle *sc_deepest_overlap(sc_surroundings *near, sc_vec3 feet, uint32_t roles) {
    const sc_capsule_obstacle *deepest = NULL;
    sc_capsule_obstacles obstacles = sc_nearby_obstacles(near, feet, 0);
    SC_ITEMS(obstacle, obstacles) {
        if (obstacle->proxy->role & roles && obstacle->gap < (deepest ? deepest->gap : -SC_HARMLESS_DEPTH))
            deepest = obstacle;
    }
    return deepest;
}

// Pushes the capsule back out of a wall that it slides along, where each tick's rounding would add to the
// last.
static sc_vec3 undo_creep(sc_surroundings *near, sc_vec3 feet) {
    sc_vec3 away = {0};
    float deepest = CREEP;
    sc_capsule_obstacles obstacles = sc_nearby_obstacles(near, feet, 0);
    SC_ITEMS(obstacle, obstacles) {
        if (!(obstacle->proxy->role & LEVEL_ROLES) || -obstacle->gap <= deepest) continue;
        deepest = -obstacle->gap;
        bool is_ground = sc_can_stand_on(near, obstacle->normal) && sc_is_face(obstacle);
        away = sc_scaled(sc_flat(obstacle->normal), is_ground ? 0 : deepest - CREEP / 2);
    }
    return sc_displace(near, feet, away);
}

// Resolves the deepest overlap first: that is a face, and not the edge of its neighbour. Out of ground the
// capsule goes straight up, so that a character placed on a slope is not moved down it.
sc_vec3 sc_depenetrate(sc_surroundings *near, sc_vec3 feet) {
    const float worthwhile = 0.8f; // of the depth: a place that is hardly better would only make it jitter
    sc_vec3 best = feet;
    float best_depth = 0;
    for (int push = 0; push < MOST_PUSHES; push++) {
        const sc_capsule_obstacle *deepest = sc_deepest_overlap(near, feet, LEVEL_ROLES);
        if (!deepest) return undo_creep(near, feet);
        float depth = -deepest->gap;
        if (push == 0 || depth < worthwhile * best_depth) {
            best = feet;
            best_depth = depth;
        }
        if (push == 0 && sc_can_stand_on(near, deepest->normal))
            feet.z += depth / deepest->normal.z;
        else
            feet = sc_along(feet, deepest->normal, depth);
    }
    return best;
}

sc_vec3 sc_ease_apart(sc_surroundings *near, sc_vec3 feet,
                      bool (*yields_to)(const void *context, sc_entity other), const void *context) {
    sc_vec3 away = {0};
    sc_capsule_obstacles obstacles = sc_nearby_obstacles(near, feet, 0);
    SC_ITEMS(obstacle, obstacles) {
        sc_role role = obstacle->proxy->role;
        float depth = -obstacle->gap - (role == SC_ROLE_BODY ? BODY_DEPTH : CHARACTER_DEPTH);
        if (role & LEVEL_ROLES || depth <= 0) continue;
        if (role == SC_ROLE_BODY || yields_to(context, obstacle->proxy->entity))
            away = sc_along(away, sc_flat(obstacle->normal), (depth + CHARACTER_DEPTH / 2) / 2);
    }
    if (sc_length_squared(away) == 0) return feet;

    // In a tight crowd every direction is blocked by someone, so characters do not block this move.
    sc_obstacle_filter usual = near->obstacle_filter;
    sc_set_obstacle_filter(near, (sc_obstacle_filter){.roles = usual.roles & ~SC_ROLE_CHARACTER});
    feet = sc_displace(near, feet, sc_limited(away, EASING_SPEED * SC_TICK));
    sc_set_obstacle_filter(near, usual);
    return feet;
}

sc_vec3 sc_displace(sc_surroundings *near, sc_vec3 feet, sc_vec3 offset) {
    sc_capsule_obstacle met;
    if (offset.z > 0) sc_slide_vertically(near, &feet, offset.z, &met);
    sc_slide slide;
    sc_slide_sideways(near, feet, sc_xy(offset), SC_UP, SC_NO_STEP_LIMIT, &slide);
    if (offset.z < 0) sc_slide_vertically(near, &slide.feet, offset.z, &met);
    return slide.feet;
}
