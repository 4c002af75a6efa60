// The free-space cache: finds, checks and forgets the disc of empty level floor around a character.
#include "physics/character/controller.h"

#include "base/hash.h"
#include "collide/mesh.h"

#define LARGEST_DISC 3.0f // m of radius: a larger one takes in more to look at, and is left no later
#define LEVEL 1e-4f       // a gradient that changes no height in the disc by more than rounding

#define LASTING_TICKS 3.0f // a disc that took this long to leave is worth replacing at once

enum { RETRY_INTERVAL = 4 }; // ticks between tries, which beside a wall all fail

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

// Shrinks a disc until nothing stands on it. Positions are relative to the feet.
typedef struct disc_search {
    const sc_surroundings *near;
    sc_vec3 feet;
    float reach;  // the disc's radius plus the character's
    sc_pose pose; // of the mesh that is being visited
    bool is_rotated;
} disc_search;

static sc_bounds space_over(const disc_search *search) {
    float reach = search->reach, height = 2 * (search->near->half_axis + search->near->radius);
    return (sc_bounds){{-reach, -reach, -SC_EDGE_SLOP}, {reach, reach, height + SC_EDGE_SLOP}};
}

static inline sc_vec3 placed(const disc_search *search, sc_vec3 corner) {
    return sc_plus(search->pose.position,
                   search->is_rotated ? sc_rotate(search->pose.rotation, corner) : corner);
}

// Seen from above, a triangle is at least as far as its AABB, and as the line of any side that faces the
// feet.
static bool avoid_triangle(void *context, const sc_triangle *local, uint32_t index) {
    (void)index;
    disc_search *search = context;
    sc_vec3 a = placed(search, local->corners[0]), b = placed(search, local->corners[1]),
            c = placed(search, local->corners[2]);
    sc_bounds box = sc_bounds_with(sc_bounds_with((sc_bounds){a, a}, b), c);
    sc_vec2 way = {sc_clamp(0, box.min.x, box.max.x), sc_clamp(0, box.min.y, box.max.y)};
    float top = space_over(search).max.z, squared = sc_vec2_dot(way, way);
    if ((box.max.z <= SC_EDGE_SLOP) | (box.min.z > top) | (squared >= search->reach * search->reach))
        return true;
    float gap = sc_max(sc_vec2_length(way), -room_within((sc_triangle){{a, b, c}}, sc_splat(0)));
    search->reach = sc_min(search->reach, gap);
    return search->reach > search->near->radius;
}

static bool avoid_proxy(void *context, const sc_proxy *proxy) {
    disc_search *search = context;
    const sc_surroundings *near = search->near;
    sc_shape shape = proxy->shape;
    shape.pose.position = sc_minus(sc_minus(shape.pose.position, near->origin), search->feet);
    bool is_below = proxy->bounds.max.z - near->origin.z <= search->feet.z + SC_EDGE_SLOP;
    if (!sc_layers_meet(near->filter, proxy->filter) || (is_below && !proxy->conveys)) return true;

    if (shape.kind == SC_SHAPE_MESH && !proxy->conveys) {
        search->pose = shape.pose;
        search->is_rotated = sc_is_rotated(shape.pose);
        sc_affine to_mesh = sc_affine_from(sc_pose_to_local(shape.pose, SC_NO_POSE), sc_splat(1));
        sc_triangle_mesh_visit(shape.mesh, sc_bounds_placed(space_over(search), to_mesh), avoid_triangle,
                               search);
    } else {
        sc_shape self = sc_capsule_shape(sc_v3(0, 0, near->radius),
                                         sc_v3(0, 0, near->radius + 2 * near->half_axis), near->radius);
        sc_shape_hit hit;
        if (sc_shape_closest(&self, &shape, search->reach - near->radius, &hit))
            search->reach = sc_min(search->reach, near->radius + hit.distance);
    }
    return search->reach > near->radius;
}

// The radius of the free disc around the feet, or 0. The disc lies within one triangle, which proves that the
// floor has no hole there.
static float measure_disc(sc_surroundings *near, sc_vec3 feet) {
    float radius = 0;
    sc_capsule_obstacles obstacles = sc_nearby_obstacles(near, feet, 0);
    SC_ITEMS(obstacle, obstacles) {
        if (is_level_floor(obstacle))
            radius = sc_max(radius, room_within(sc_triangle_set_get(&near->triangles, obstacle->slot), feet));
        else if (obstacle->proxy->role == SC_ROLE_STATIC && obstacle->gap <= near->stride &&
                 obstacle->point.z > feet.z + SC_EDGE_SLOP)
            return 0; // a wall is a stride away
    }
    if (radius < near->radius) return 0;

    disc_search search = {near, feet, .reach = near->radius + sc_min(radius, LARGEST_DISC)};
    sc_bounds space = space_over(&search);
    sc_vec3 center = sc_plus(near->origin, feet);
    space = sc_bounds_grown((sc_bounds){sc_plus(center, space.min), sc_plus(center, space.max)},
                            SC_WORLD_ROUNDING);
    sc_broad_phase_query(near->scene, space, SC_ROLE_STATIC, near->filter.mask, avoid_proxy, &search);
    return sc_max(search.reach - near->radius, 0);
}

void sc_free_space_find(sc_surroundings *near, sc_character *character, sc_vec3 feet,
                        const sc_ground_contact *ground_contact, uint32_t now) {
    sc_character_memory *memory = &character->memory;
    sc_vec3 center = sc_plus(near->origin, feet);
    bool has_outgrown = memory->has_clearing && memory->clearing_radius > LASTING_TICKS * near->travel &&
                        !sc_free_space_contains(character, center, near->travel);
    // A body or a character that is near has no bearing on the disc.
    bool is_still_inside = memory->clearing_radius > 0 && sc_abs(center.z - memory->clearing.z) < LEVEL &&
                           sc_free_space_contains(character, center, near->travel);
    memory->has_clearing = false;
    if (!ground_contact->proxy || ground_contact->proxy->role != SC_ROLE_STATIC ||
        ground_contact->proxy->conveys)
        return;
    memory->has_clearing = is_still_inside;
    if (is_still_inside) return;

    bool stood_still = sc_vec3_equal(center, near->origin) && ground_contact->stance == SC_ON_FACE;
    bool is_due = has_outgrown || (now + near->self.index) % RETRY_INTERVAL == 0;
    float radius = is_due && ground_contact->normal.z > 1 - LEVEL ? measure_disc(near, feet) : 0;
    if (radius == 0 && !stood_still) return;
    memory->has_clearing = true;
    memory->clearing = center;
    memory->clearing_radius = radius;
    memory->clearing_key = key_for(character, now);
}
