// Builds the arena, as a world and as a mesh.
#include "arena.h"

#include "base/memory.h"

#include <scoria/level.h>

enum { PILLARS_A_ROW = 20, BOXES = PILLARS_A_ROW * PILLARS_A_ROW + 1, SEED = 5 };

#define PILLAR_SPACING 10.0f

// The floor, and then the pillars.
static sc_bounds box_of(uint32_t index) {
    if (index == 0) return (sc_bounds){{-100, -100, -1}, {100, 100, 0}};
    uint32_t column = (index - 1) % PILLARS_A_ROW, row = (index - 1) / PILLARS_A_ROW;
    sc_vec3 center = {-95 + PILLAR_SPACING * (float)column, -95 + PILLAR_SPACING * (float)row, 1.5f};
    return sc_bounds_around(center, sc_v3(1, 1, 1.5f));
}

peer_mesh arena_mesh(void) {
    static const uint32_t faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    static const uint32_t fan[6] = {0, 1, 2, 0, 2, 3};
    sc_vec3 *vertices = SC_NEW(sc_vec3, 8 * BOXES);
    uint32_t *indices = SC_NEW(uint32_t, 36 * BOXES);
    for (uint32_t box = 0; box < BOXES; box++) {
        sc_bounds b = box_of(box);
        for (uint32_t i = 0; i < 8; i++) {
            vertices[8 * box + i] =
                sc_v3(i & 1 ? b.max.x : b.min.x, i & 2 ? b.max.y : b.min.y, i & 4 ? b.max.z : b.min.z);
        }
        for (uint32_t i = 0; i < 36; i++) indices[36 * box + i] = 8 * box + faces[i / 6][fan[i % 6]];
    }
    return (peer_mesh){&vertices->x, indices, 8 * BOXES, 12 * BOXES};
}

void arena_mesh_release(peer_mesh mesh) {
    free((void *)mesh.vertices);
    free((void *)mesh.indices);
}

sc_world *arena_world(uint32_t threads) {
    sc_world *world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part), .threads = threads});
    for (uint32_t i = 0; i < BOXES; i++) {
        sc_entity box = sc_spawn_at(world, sc_bounds_center(box_of(i)));
        sc_add(world, box, sc_collider)->half_size = sc_bounds_half_size(box_of(i));
    }
    return world;
}

float arena_clearance(sc_vec3 point) {
    float x = sc_abs(sc_wrap(point.x, PILLAR_SPACING) - PILLAR_SPACING / 2) - 1;
    float y = sc_abs(sc_wrap(point.y, PILLAR_SPACING) - PILLAR_SPACING / 2) - 1;
    return sc_vec2_length(sc_v2(sc_max(x, 0), sc_max(y, 0)));
}

sc_vec3 *arena_points(uint32_t count) {
    sc_random random = sc_random_seeded(SEED);
    sc_vec3 *points = SC_NEW(sc_vec3, count);
    for (uint32_t i = 0; i<count; i += arena_clearance(points[i])> 0.7f) {
        points[i] = sc_random_within(&random, (sc_bounds){{-99, -99, 0}, {99, 99, 0}});
    }
    return points;
}

sc_vec3 arena_target(uint32_t tick) {
    const float radius = 40, speed = 4;
    return sc_scaled(sc_heading((float)tick * SC_TICK * speed / radius, 0), radius);
}

sc_world *arena_crowd(const sc_vec3 *places, uint32_t count, uint32_t threads) {
    sc_world *world = arena_world(threads);
    sc_set_name(world, sc_spawn_at(world, arena_target(0)), "Target");
    for (uint32_t i = 0; i < count; i++) {
        sc_entity agent = sc_spawn_at(world, places[i]);
        sc_add(world, agent, sc_character)->speed = ARENA_SPEED;
        sc_add(world, agent, sc_agent)->chase = sc_intern(world, "Target");
    }
    sc_prepare_walkable(world, NULL, ARENA_BOUNDS);
    return world;
}

void arena_chase(sc_world *world, uint32_t ticks) {
    sc_entity target = sc_find(world, "Target");
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        sc_get(world, target, sc_transform)->position = arena_target(tick);
        sc_tick(world);
    }
}
