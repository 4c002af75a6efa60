#include "yard.h"

#include <scoria/level.h>

#include <stdio.h>
#include <stdlib.h>

static sc_library *library_of(const sc_world *world) { return (sc_library *)sc_world_library(world); }

sc_world *yard_create(uint32_t threads) {
    sc_library *library = sc_library_create();
    sc_library_add_box(library, "cube", (sc_asset){0});
    return sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part), .library = library, .threads = threads});
}

void yard_destroy(sc_world *world) {
    sc_library *library = library_of(world);
    sc_world_destroy(world);
    sc_library_destroy(library);
}

void run(sc_world *world, float seconds) {
    for (int32_t left = sc_round(seconds * SC_TICKS_PER_SECOND); left > 0; left--) sc_tick(world);
}

sc_entity add_fixture(sc_world *world, form kind, sc_vec3 position, sc_vec3 size) {
    static const sc_collider_shape shapes[] = {SC_COLLIDER_BOX, SC_COLLIDER_SPHERE, SC_COLLIDER_CAPSULE,
                                               SC_COLLIDER_HULL, SC_COLLIDER_MESH};
    sc_entity entity = sc_spawn_at(world, position);
    sc_collider *collider = sc_add(world, entity, sc_collider);
    collider->shape = shapes[kind];
    collider->mesh = (sc_asset){sc_intern(world, "cube")};
    float side = 2 * sc_library_mesh(library_of(world), collider->mesh)->bounds.max.x;
    sc_get(world, entity, sc_transform)->scale = sc_scaled(size, 1 / side);
    return entity;
}

sc_entity add_body(sc_world *world, form kind, sc_vec3 position, sc_vec3 size) {
    sc_entity entity = add_fixture(world, kind, position, size);
    sc_add(world, entity, sc_body);
    return entity;
}

sc_entity add_floor(sc_world *world, form kind) {
    return add_fixture(world, kind, sc_v3(0, 0, -0.5f), sc_v3(200, 200, 1));
}

sc_entity add_mesh(sc_world *world, const sc_vec3 *corners, uint32_t triangle_count) {
    sc_entity entity = sc_spawn_at(world, sc_splat(0));
    uint32_t *indices = calloc(triangle_count, 3 * sizeof *indices);
    for (uint32_t i = 0; i < 3 * triangle_count; i++) indices[i] = i;
    const sc_mesh mesh = {.positions = corners,
                          .vertex_count = 3 * triangle_count,
                          .indices = indices,
                          .triangle_count = triangle_count};
    char name[32];
    snprintf(name, sizeof name, "mesh %u", entity.index);
    sc_add(world, entity, sc_collider)->mesh = sc_library_add_mesh(library_of(world), name, &mesh);
    free(indices);
    return entity;
}

void add_pile_up(sc_world *world, uint32_t count, uint64_t seed) {
    add_fixture(world, MESH, sc_v3(0, 0, 50), sc_v3(6, 6, 100));
    sc_entity paddle = add_fixture(world, BOX, sc_v3(0, 0, 0.3f), sc_v3(2, 0.2f, 0.6f));
    sc_add(world, paddle, sc_mover)->spin = 90;

    sc_random random = sc_random_seeded(seed);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % 5, row = i / 5 % 5, layer = i / 25;
        sc_vec3 spot = {(float)column - 2, (float)row - 2, (float)layer + 1.5f};
        sc_vec3 size = sc_random_within(&random, (sc_bounds){sc_splat(0.3f), sc_splat(0.6f)});
        sc_entity body = add_body(world, (form)(i % 4), spot, size);
        set_rotation(world, body, sc_random_rotation(&random));
        body_of(world, body)->velocity = sc_random_direction(&random);
        if (i % 7 == 0) collider_of(world, body)->bounce = 0.5f;
        if (i % 11 == 0)
            sc_attach(world, add_fixture(world, BALL, sc_along(spot, SC_UP, 0.3f), sc_splat(0.3f)), body);
    }
}
