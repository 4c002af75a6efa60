#include "heaps.h"

#include "base/memory.h"
#include "terrain.h"

#include <scoria/asset.h>
#include <scoria/level.h>

enum { PILE_BODIES = 4000, LAYER_SIDE = 16, PYRAMID_BASE = 40, PIT_WALLS = 5, SEED = 3 };
enum { RUBBLE_BODIES = 1000, RUBBLE_SIDE = 32, RUBBLE_CELLS = 200, BARREL_SIDES = 12 };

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
        bodies[i] =
            (peer_body){{spot.x, spot.y, spot.z}, sc_random_chance(&random, 0.5f) ? PEER_SPHERE : PEER_CUBE};
    }
    return (peer_heap){make_pit(PIT_HALF_WIDTH * widening), bodies, PIT_WALLS, count, .friction = FRICTION};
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
            bodies[count++] =
                (peer_body){{(float)i - (float)(width - 1) / 2, 0, (float)layer + 0.5f}, PEER_CUBE};
        }
    }
    return (peer_heap){ground, bodies, 1, count, .friction = FRICTION};
}

peer_heap scenery_input(uint32_t fixed_count) {
    enum { SIDE = 10, FIXED_SIDE = 100 };
    peer_box *boxes = SC_NEW(peer_box, 1 + fixed_count);
    boxes[0] = (peer_box){{0, 0, -1}, {250, 250, 1}};
    for (uint32_t i = 0; i < fixed_count; i++) {
        uint32_t column = i % FIXED_SIDE, row = i / FIXED_SIDE;
        boxes[1 + i] = (peer_box){{4 * (float)column - 198, 4 * (float)row - 198, 1}, {0.5f, 0.5f, 1}};
    }
    peer_body *bodies = SC_NEW(peer_body, SIDE * SIDE);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) { // between the boxes
        uint32_t column = i % SIDE, row = i / SIDE;
        bodies[i] =
            (peer_body){{4 * (float)column - 20, 4 * (float)row - 20, 1}, i % 2 ? PEER_SPHERE : PEER_CUBE};
    }
    return (peer_heap){boxes, bodies, 1 + fixed_count, SIDE * SIDE, .friction = FRICTION};
}

static peer_mesh make_ground(void) {
    uint32_t vertex_count = (RUBBLE_CELLS + 1) * (RUBBLE_CELLS + 1),
             triangle_count = 2 * RUBBLE_CELLS * RUBBLE_CELLS;
    sc_vec3 *vertices = SC_NEW(sc_vec3, vertex_count);
    uint32_t *indices = SC_NEW(uint32_t, 3 * triangle_count);
    terrain_write_ground(RUBBLE_CELLS, 2 * RUBBLE_HALF_WIDTH / RUBBLE_CELLS, vertices, indices);
    return (peer_mesh){&vertices->x, indices, vertex_count, triangle_count};
}

// Only its hull counts, so it needs no lids.
static peer_mesh make_barrel(void) {
    uint32_t *indices = SC_NEW(uint32_t, 6 * BARREL_SIDES);
    sc_vec3 *vertices = SC_NEW(sc_vec3, 2 * BARREL_SIDES);
    for (uint32_t i = 0; i < 2 * BARREL_SIDES; i++) {
        float angle = 2 * SC_PI * (float)(i % BARREL_SIDES) / BARREL_SIDES;
        vertices[i] = sc_v3(0.4f * sc_cos(angle), 0.4f * sc_sin(angle), i < BARREL_SIDES ? -0.45f : 0.45f);
    }
    for (uint32_t i = 0; i < BARREL_SIDES; i++) {
        uint32_t next = (i + 1) % BARREL_SIDES;
        const uint32_t side[6] = {i, next, next + BARREL_SIDES, i, next + BARREL_SIDES, i + BARREL_SIDES};
        memcpy(indices + (size_t)6 * i, side, sizeof side);
    }
    return (peer_mesh){&vertices->x, indices, 2 * BARREL_SIDES, 2 * BARREL_SIDES};
}

peer_heap rubble_input(void) {
    const sc_bounds drop = {{-0.5f, -0.5f, 1.5f}, {0.5f, 0.5f, 4.5f}}; // from the grid, and above the ground
    peer_body *bodies = SC_NEW(peer_body, RUBBLE_BODIES);
    sc_random random = sc_random_seeded(SEED);
    for (uint32_t i = 0; i < RUBBLE_BODIES; i++) {
        uint32_t column = i % RUBBLE_SIDE, row = i / RUBBLE_SIDE;
        sc_vec3 spot = sc_random_within(&random, drop);
        spot.x += 2 * (float)column - (RUBBLE_SIDE - 1);
        spot.y += 2 * (float)row - (RUBBLE_SIDE - 1);
        bodies[i] =
            (peer_body){{spot.x, spot.y, spot.z + terrain_height(spot.x, spot.y)}, (peer_shape)(i % 3)};
    }
    return (peer_heap){.bodies = bodies,
                       .body_count = RUBBLE_BODIES,
                       .friction = FRICTION,
                       .ground = make_ground(),
                       .barrel = make_barrel()};
}

void heap_input_release(peer_heap input) {
    free((void *)input.ground.vertices);
    free((void *)input.ground.indices);
    free((void *)input.barrel.vertices);
    free((void *)input.barrel.indices);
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

static sc_asset add_mesh(sc_library *library, const char *name, peer_mesh mesh) {
    if (mesh.vertex_count == 0) return (sc_asset){0};
    return sc_library_add_mesh(library, name,
                               &(sc_mesh){.positions = (const sc_vec3 *)mesh.vertices,
                                          .vertex_count = mesh.vertex_count,
                                          .indices = mesh.indices,
                                          .triangle_count = mesh.triangle_count});
}

sc_world *heap_world(peer_heap input, uint32_t threads) {
    sc_library *library = sc_library_create();
    sc_asset ground = add_mesh(library, "ground", input.ground),
             barrel = add_mesh(library, "barrel", input.barrel);
    sc_world *world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part), .library = library, .threads = threads});
    if (input.ground.triangle_count > 0) {
        sc_entity entity = add_solid(world, (float[3]){0}, SC_COLLIDER_MESH, sc_splat(0), input.friction);
        sc_get(world, entity, sc_collider)->mesh = ground;
    }
    for (uint32_t i = 0; i < input.wall_count; i++) {
        const peer_box *wall = &input.walls[i];
        sc_vec3 half_size = {wall->half_size[0], wall->half_size[1], wall->half_size[2]};
        add_solid(world, wall->center, SC_COLLIDER_BOX, half_size, input.friction);
    }
    for (const peer_body *body = input.bodies; body < input.bodies + input.body_count; body++) {
        static const sc_collider_shape shapes[] = {SC_COLLIDER_BOX, SC_COLLIDER_SPHERE, SC_COLLIDER_HULL};
        sc_entity entity =
            add_solid(world, body->position, shapes[body->shape], sc_splat(0.5f), input.friction);
        if (body->shape == PEER_BARREL) sc_get(world, entity, sc_collider)->mesh = barrel;
        sc_add(world, entity, sc_body)->can_sleep = false;
    }
    sc_update_colliders(world);
    return world;
}

void heap_world_destroy(sc_world *world) {
    if (!world) return;
    sc_library *library = (sc_library *)sc_world_library(world);
    sc_world_destroy(world);
    sc_library_destroy(library);
}

void heap_run(sc_world *world, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) sc_tick(world);
}

void heap_read(const sc_world *world, peer_body *bodies) {
    SC_EACH(world, entity, &sc_body_type) {
        sc_vec3 position = sc_pose_of(world, entity).position;
        *bodies++ = (peer_body){.position = {position.x, position.y, position.z}};
    }
}
