// How a body's mass is spread, worked out from its colliders at an even density.
#pragma once

#include "physics/scene/scene.h"

// In the body's own axes.
typedef struct sc_bulk {
    float volume;
    sc_vec3 center;  // of mass
    sc_mat3 inertia; // about the centre, for a mass of 1 kg
    float reach;     // from the centre to the farthest corner of a core; so 0 for a ball
    float extent;    // from the centre to the farthest surface
} sc_bulk;

// `colliders` are entity indices.
sc_bulk sc_measure_bulk(const sc_physics_scene *scene, const uint32_t *colliders, uint32_t count,
                        sc_pose pose);

float sc_mass_of(const sc_body *body, const sc_bulk *bulk);

// In world axes, for a mass of 1 kg. It gives no turn about a locked axis.
sc_mat3 sc_inverse_inertia(const sc_body *body, const sc_bulk *bulk, sc_quat rotation);

// 1 along the axes that are not locked, and otherwise 0.
static inline sc_vec3 sc_free_axes(const sc_body *body) {
    return sc_v3(!body->lock_x, !body->lock_y, !body->lock_z);
}
static inline sc_vec3 sc_free_spin_axes(const sc_body *body) {
    return sc_v3(!body->lock_spin_x, !body->lock_spin_y, !body->lock_spin_z);
}

// The spin after a tick of tumbling freely, in radians/s and the body's own axes.
sc_vec3 sc_tumble(const sc_bulk *bulk, sc_vec3 spin);

// A ball that fits inside a convex shape, in world space.
sc_shape sc_inner_ball(const sc_shape *shape);
