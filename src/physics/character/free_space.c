// The free-space cache: finds, checks and forgets the disc of empty level floor around a character.
#include "physics/character/controller.h"

#include "base/hash.h"

#define LARGEST_DISC 3.0f // m of radius: a larger one takes in more to look at, and is left no later
#define LEVEL 1e-4f       // a gradient that changes no height in the disc by more than rounding

#define LASTING_TICKS 5.0f // a disc that took this long to leave is worth replacing at once

enum { RETRY_INTERVAL = 8 }; // ticks between tries, which beside a wall all fail

sc_bounds sc_static_changes(const sc_physics_scene *scene) {
    sc_bounds all = SC_NO_BOUNDS;
    sc_proxy_changes changes = sc_proxy_changes_of(scene);
    SC_ITEMS(change, changes) {
        if (change->roles & SC_ROLE_STATIC)
            all = sc_bounds_union(all, sc_bounds_union(change->before, change->after));
    }
    return all;
}

// A cache key: a hash of the character's size, step, slope and layers, plus the tick.
static uint32_t key_for(const sc_character *character, uint32_t tick) {
    uint64_t size, stance;
    memcpy(&size, &(sc_vec2){character->radius, sc_character_height(character)}, sizeof size);
    memcpy(&stance, &(sc_vec2){character->step, character->slope}, sizeof stance);
    uint64_t filter = (uint64_t)character->layers << 32 | character->mask;
    return (uint32_t)(sc_hash_word(sc_hash_word(sc_hash_word(1, size), stance), filter) >> 32) + tick;
}

void sc_free_space_check(sc_character *character, sc_bounds changes, uint32_t now) {
    sc_character_memory *memory = &character->memory;
    if (!memory->has_clearing) return;
    float reach = memory->clearing_radius + character->height + 2 * character->radius + character->step;
    memory->has_clearing = character->grounded && memory->clearing_key + 1 == key_for(character, now) &&
                           !sc_bounds_overlap(changes, sc_bounds_around(memory->clearing, sc_splat(reach)));
    memory->clearing_key++;
}

bool sc_free_space_contains(const sc_character *character, sc_vec3 feet, float length) {
    const sc_character_memory *memory = &character->memory;
    return memory->has_clearing && sc_distance(feet, memory->clearing) + length <= memory->clearing_radius;
}

// How far the feet are from the nearest side of the triangle that they are over; negative if they are not.
static float room_within(sc_triangle triangle, sc_vec3 feet) {
    sc_vec2 corners[3];
    for (int i = 0; i < 3; i++) corners[i] = sc_xy(sc_minus(triangle.corners[i], feet));
    float turn = sc_vec2_cross(sc_vec2_minus(corners[1], corners[0]), sc_vec2_minus(corners[2], corners[0]));
    float room = SC_HUGE;
    for (int i = 0; i < 3; i++) {
        sc_vec2 side = sc_vec2_minus(corners[(i + 1) % 3], corners[i]);
        float inside = sc_vec2_cross(corners[i], side) / sc_max(sc_vec2_length(side), SC_EDGE_SLOP);
        room = sc_min(room, turn > 0 ? inside : -inside);
    }
    return room;
}

static bool is_level_floor(const sc_capsule_obstacle *obstacle) {
    return obstacle->proxy->role == SC_ROLE_STATIC && obstacle->slot != SC_NOT_A_TRIANGLE &&
           sc_abs(obstacle->gap) < SC_EDGE_SLOP && obstacle->face_normal.z > 0 &&
           sc_vec2_length(sc_xy(obstacle->face_normal)) < LEVEL;
}

static bool rises_above(const sc_surroundings *near, const sc_capsule_obstacle *obstacle, float height) {
    if (obstacle->slot == SC_NOT_A_TRIANGLE || obstacle->proxy->conveys) return true;
    const sc_triangle triangle = sc_triangle_set_get(&near->triangles, obstacle->slot);
    return sc_max(triangle.corners[0].z, sc_max(triangle.corners[1].z, triangle.corners[2].z)) > height;
}

// The radius of the free disc around the feet, or 0. The disc lies within one triangle, which proves that the
// floor has no hole there.
static float measure_disc(sc_surroundings *near, sc_vec3 feet) {
    float radius = 0;
    sc_capsule_obstacles obstacles = sc_nearby_obstacles(near, feet, 0);
    SC_ITEMS(obstacle, obstacles) {
        if (is_level_floor(obstacle))
            radius = sc_max(radius, room_within(sc_triangle_set_get(&near->triangles, obstacle->slot), feet));
    }
    if (radius < near->radius) return 0;

    radius = sc_min(radius, LARGEST_DISC);
    sc_set_obstacle_filter(near, (sc_obstacle_filter){.roles = SC_ROLE_STATIC});
    obstacles = sc_nearby_obstacles(near, feet, radius);
    SC_ITEMS(obstacle, obstacles) {
        if (rises_above(near, obstacle, feet.z + SC_EDGE_SLOP)) radius = sc_min(radius, obstacle->gap);
    }
    return sc_max(radius, 0);
}

void sc_free_space_find(sc_surroundings *near, sc_character *character, sc_vec3 feet,
                        const sc_ground_contact *ground_contact, uint32_t now) {
    sc_character_memory *memory = &character->memory;
    sc_vec3 center = sc_plus(near->origin, feet);
    bool has_outgrown = memory->has_clearing && memory->clearing_radius > LASTING_TICKS * near->travel &&
                        !sc_free_space_contains(character, center, near->travel);
    memory->has_clearing = false;
    if (!ground_contact->proxy || ground_contact->proxy->role != SC_ROLE_STATIC ||
        ground_contact->proxy->conveys)
        return;

    bool stood_still = sc_vec3_equal(center, near->origin) && ground_contact->stance == SC_ON_FACE;
    bool is_due = has_outgrown || (now + near->self.index) % RETRY_INTERVAL == 0;
    float radius = is_due && ground_contact->normal.z > 1 - LEVEL ? measure_disc(near, feet) : 0;
    if (radius == 0 && !stood_still) return;
    memory->has_clearing = true;
    memory->clearing = center;
    memory->clearing_radius = radius;
    memory->clearing_key = key_for(character, now);
}
