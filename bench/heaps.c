#include "heaps.h"

#include "base/memory.h"

#include <scoria/level.h>

enum { PILE_BODIES = 4000, LAYER_SIDE = 16, PYRAMID_BASE = 40, PIT_WALLS = 5, SEED = 3 };

#define FRICTION 0.5f
#define SPACING 1.4f // m, in the pile
#define JITTER 0.15f // m

static peer_box *make_pit(float half_width) {
    const peer_box pit[PIT_WALLS] = {
        {{0, 0, -1}, {half_width + 2, half_width + 2, 1}},
        {{-half_width - 1, 0, 20}, {1, half_width + 2, 20}},
        {{half_width + 1, 0, 20}, {1, half_width + 2, 20}},
        {{0, -half_width - 1, 20}, {half_width, 1, 20}},
        {{0, half_width + 1, 20}, {half_width, 1, 20}},
    };
    return memcpy(SC_NEW(peer_box, PIT_WALLS), pit, sizeof pit);
}

peer_heap pile_input(uint32_t scale) {
    float widening = sc_sqrt((float)scale);
    uint32_t side = (uint32_t)sc_round(LAYER_SIDE * widening), count = PILE_BODIES * scale;
    const sc_vec3 first = {-SPACING * (float)(side - 1) / 2, -SPACING * (float)(side - 1) / 2, 1};
    peer_body *bodies = SC_NEW(peer_body, count);
    sc_random random = sc_random_seeded(SEED);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % side, row = i / side % side, layer = i / (side * side);
        sc_vec3 spot = sc_along(first, sc_v3((float)column, (float)row, (float)layer), SPACING);
        spot = sc_random_within(&random, sc_bounds_around(spot, sc_splat(JITTER)));
        bodies[i] = (peer_body){{spot.x, spot.y, spot.z}, sc_random_chance(&random, 0.5f)};
    }
    return (peer_heap){make_pit(PIT_HALF_WIDTH * widening), bodies, PIT_WALLS, count, FRICTION};
}

// The top comes last.
peer_heap pyramid_input(void) {
    peer_box *ground = SC_NEW(peer_box, 1);
    *ground = (peer_box){{0, 0, -1}, {60, 60, 1}};
    peer_body *bodies = SC_NEW(peer_body, PYRAMID_BASE * (PYRAMID_BASE + 1) / 2);
    uint32_t count = 0;
    for (int layer = 0; layer < PYRAMID_BASE; layer++) {
        int width = PYRAMID_BASE - layer;
        for (int i = 0; i < width; i++) {
            bodies[count++] = (peer_body){{(float)i - (float)(width - 1) / 2, 0, (float)layer + 0.5f}, false};
        }
    }
    return (peer_heap){ground, bodies, 1, count, FRICTION};
}

void heap_input_release(peer_heap input) {
    free((void *)input.walls);
    free((void *)input.bodies);
}

uint32_t pile_ticks(bool quick) { return quick ? 240 : 600; }

static sc_entity add_solid(sc_world *world, const float position[3], sc_collider_shape shape,
                           sc_vec3 half_size, float friction) {
    sc_entity entity = sc_spawn_at(world, sc_v3(position[0], position[1], position[2]));
    sc_collider *collider = sc_add(world, entity, sc_collider);
    collider->shape = shape;
    collider->half_size = half_size;
    collider->friction = friction;
    return entity;
}

sc_world *heap_world(peer_heap input, uint32_t threads) {
    sc_world *world = sc_world_create(
        &(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part), .threads = threads});
    for (const peer_box *wall = input.walls; wall < input.walls + input.wall_count; wall++) {
        sc_vec3 half_size = {wall->half_size[0], wall->half_size[1], wall->half_size[2]};
        add_solid(world, wall->center, SC_COLLIDER_BOX, half_size, input.friction);
    }
    for (const peer_body *body = input.bodies; body < input.bodies + input.body_count; body++) {
        sc_collider_shape shape = body->is_sphere ? SC_COLLIDER_SPHERE : SC_COLLIDER_BOX;
        sc_entity entity = add_solid(world, body->position, shape, sc_splat(0.5f), input.friction);
        sc_add(world, entity, sc_body)->can_sleep = false;
    }
    sc_update_colliders(world);
    return world;
}

void heap_run(sc_world *world, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) sc_tick(world);
}

void heap_read(const sc_world *world, peer_body *bodies) {
    SC_EACH(world, entity, &sc_body_type) {
        sc_vec3 position = sc_pose_of(world, entity).position;
        *bodies++ = (peer_body){{position.x, position.y, position.z}, false};
    }
}
