// Builds the arena, as a world and as a mesh.
#include "arena.h"

#include "base/memory.h"
#include "boxes.h"
#include "world/store.h"

#include <scoria/level.h>

enum { SEED = 5, STROLL_SEED = 6, TICKS_A_HEADING = 120 };

#define PILLAR_SPACING 10.0f
#define STROLL_SPEED 1.5f // m/s

sc_bounds arena_bounds(uint32_t rows) {
    float half = PILLAR_SPACING * (float)rows / 2;
    return (sc_bounds){{-half, -half, -1}, {half, half, 0.5f}};
}

// The floor, and then the pillars.
static sc_bounds box_of(uint32_t rows, uint32_t index) {
    sc_bounds floor = arena_bounds(rows);
    floor.max.z = 0;
    if (index == 0) return floor;
    uint32_t column = (index - 1) % rows, row = (index - 1) / rows;
    sc_vec3 center = {floor.min.x + PILLAR_SPACING * ((float)column + 0.5f),
                      floor.min.y + PILLAR_SPACING * ((float)row + 0.5f), 1.5f};
    return sc_bounds_around(center, sc_v3(1, 1, 1.5f));
}

peer_mesh arena_mesh(void) {
    const uint32_t boxes = ARENA_ROWS * ARENA_ROWS + 1;
    sc_vec3 *vertices = SC_NEW(sc_vec3, BOX_VERTICES * boxes);
    uint32_t *indices = SC_NEW(uint32_t, 3 * BOX_TRIANGLES * boxes);
    for (uint32_t i = 0; i < boxes; i++)
        write_box(box_of(ARENA_ROWS, i), vertices + BOX_VERTICES * i, indices + 3 * BOX_TRIANGLES * i,
                  BOX_VERTICES * i);
    return (peer_mesh){&vertices->x, indices, BOX_VERTICES * boxes, BOX_TRIANGLES * boxes};
}

void arena_mesh_release(peer_mesh mesh) {
    free((void *)mesh.vertices);
    free((void *)mesh.indices);
}

sc_world *arena_world(uint32_t rows, uint32_t threads) {
    sc_world *world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part), .threads = threads});
    for (uint32_t i = 0; i <= rows * rows; i++) {
        sc_entity box = sc_spawn_at(world, sc_bounds_center(box_of(rows, i)));
        sc_add(world, box, sc_collider)->half_size = sc_bounds_half_size(box_of(rows, i));
    }
    return world;
}

float arena_clearance(sc_vec3 point) {
    float x = sc_abs(sc_wrap(point.x, PILLAR_SPACING) - PILLAR_SPACING / 2) - 1;
    float y = sc_abs(sc_wrap(point.y, PILLAR_SPACING) - PILLAR_SPACING / 2) - 1;
    return sc_vec2_length(sc_v2(sc_max(x, 0), sc_max(y, 0)));
}

static bool is_clear(uint32_t rows, sc_vec3 point) {
    return arena_clearance(point) > 0.7f &&
           sc_max(sc_abs(point.x), sc_abs(point.y)) <= arena_bounds(rows).max.x - 1;
}

static sc_vec3 clear_point(uint32_t rows, sc_random *random) {
    float most = arena_bounds(rows).max.x - 1;
    for (;;) {
        sc_vec3 point = sc_random_within(random, (sc_bounds){{-most, -most, 0}, {most, most, 0}});
        if (is_clear(rows, point)) return point;
    }
}

sc_vec3 *arena_points(uint32_t rows, uint32_t count) {
    sc_random random = sc_random_seeded(SEED);
    sc_vec3 *points = SC_NEW(sc_vec3, count);
    for (uint32_t i = 0; i < count; i++) points[i] = clear_point(rows, &random);
    return points;
}

// Each takes a new heading every two seconds, and when it comes to a pillar or the edge.
sc_vec3 *arena_strolls(uint32_t count, uint32_t ticks) {
    sc_random random = sc_random_seeded(STROLL_SEED);
    sc_vec3 *places = SC_NEW(sc_vec3, (size_t)count * (ticks + 1));
    for (uint32_t i = 0; i < count; i++) {
        sc_vec3 place = clear_point(ARENA_ROWS, &random), stride = {0};
        for (uint32_t tick = 0; tick <= ticks; tick++) {
            places[tick * count + i] = place;
            bool turns = tick == 0 || (tick + i) % TICKS_A_HEADING == 0;
            for (; turns || !is_clear(ARENA_ROWS, sc_plus(place, stride)); turns = false)
                stride =
                    sc_scaled(sc_heading(sc_random_range(&random, 0, 2 * SC_PI), 0), STROLL_SPEED * SC_TICK);
            place = sc_plus(place, stride);
        }
    }
    return places;
}

sc_vec3 arena_target(uint32_t tick) {
    const float radius = 40, speed = 4;
    return sc_scaled(sc_heading((float)tick * SC_TICK * speed / radius, 0), radius);
}

void arena_finish_loading(sc_world *world, uint32_t rows) {
    SC_ARRAY(sc_entity) agents = {0};
    SC_EACH(world, agent, &sc_agent_type) SC_PUSH(agents, agent);
    sc_error error;
    bool prepared = sc_prepare_entities(world, agents.items, agents.count, &error);
    SC_ASSERT(prepared, "%s", error.message);
    SC_RELEASE(agents);
    sc_prepare_walkable(world, NULL, arena_bounds(rows));
}

sc_world *arena_crowd(uint32_t rows, const sc_vec3 *places, uint32_t count, uint32_t threads) {
    sc_world *world = arena_world(rows, threads);
    sc_set_name(world, sc_spawn_at(world, arena_target(0)), "Target");
    for (uint32_t i = 0; i < count; i++) {
        sc_entity agent = sc_spawn_at(world, places[i]);
        sc_add(world, agent, sc_character)->speed = ARENA_SPEED;
        sc_add(world, agent, sc_agent)->chase = sc_intern(world, "Target");
    }
    arena_finish_loading(world, rows);
    return world;
}

void arena_chase(sc_world *world, uint32_t ticks) {
    sc_entity target = sc_find(world, "Target");
    for (uint32_t tick = 0; tick < ticks; tick++) {
        sc_get(world, target, sc_transform)->position = arena_target(sc_now(world) + 1);
        sc_tick(world);
    }
}
