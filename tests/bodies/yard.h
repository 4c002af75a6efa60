// A world for trying bodies in, and quick ways to furnish it.
#pragma once

#include "support/test.h"

#include <scoria/asset.h>
#include <scoria/physics.h>

#define GRAVITY 9.81f

// The ways to make a cuboid or the round thing that fits in it.
typedef enum form { BOX, BALL, CAPSULE, HULL, MESH } form;

sc_world *yard_create(uint32_t threads);
void yard_destroy(sc_world *world);
void run(sc_world *world, float seconds);

sc_entity add_fixture(sc_world *world, form kind, sc_vec3 position, sc_vec3 size);
sc_entity add_body(sc_world *world, form kind, sc_vec3 position, sc_vec3 size);
sc_entity add_floor(sc_world *world, form kind); // 200 m wide, with its top at 0

// A fixture of any triangles; on a body, their hull.
sc_entity add_mesh(sc_world *world, const sc_vec3 *corners, uint32_t triangle_count);

// Bodies of every kind, dropped into a pit with a turning paddle.
void add_pile_up(sc_world *world, uint32_t count, uint64_t seed);

static inline sc_body *body_of(sc_world *world, sc_entity entity) { return sc_get(world, entity, sc_body); }
static inline sc_collider *collider_of(sc_world *world, sc_entity entity) {
    return sc_get(world, entity, sc_collider);
}
static inline sc_vec3 position_of(const sc_world *world, sc_entity entity) {
    return sc_pose_of(world, entity).position;
}
static inline sc_vec3 velocity_of(const sc_world *world, sc_entity entity) {
    return sc_read(world, entity, sc_body)->velocity;
}
static inline sc_vec3 spin_of(const sc_world *world, sc_entity entity) { // radians/s
    return sc_scaled(sc_read(world, entity, sc_body)->spin, sc_radians(1));
}
static inline bool is_asleep(const sc_world *world, sc_entity entity) {
    return sc_read(world, entity, sc_body)->asleep;
}
static inline void set_rotation(sc_world *world, sc_entity entity, sc_quat rotation) {
    sc_get(world, entity, sc_transform)->rotation = rotation;
}
