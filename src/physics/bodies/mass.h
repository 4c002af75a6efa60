// A body's mass properties (volume, centre of mass and inertia tensor), from its colliders at an even
// density.
#pragma once

#include "physics/scene/scene.h"

// Mass properties, in the body's own axes.
typedef struct sc_mass_properties {
    float volume;
    sc_vec3 center;  // of mass
    sc_mat3 inertia; // about the centre, for a mass of 1 kg
    float reach;     // from the centre to the farthest corner of a core; so 0 for a ball
    float extent;    // from the centre to the farthest surface
} sc_mass_properties;

// The shapes are in world space, and the body is at `pose`.
sc_mass_properties sc_compute_mass_properties(const sc_shape *shapes, uint32_t count, sc_pose pose);

// Applies a body's `center_shift` and `inertia` to what its colliders gave.
void sc_override_mass_properties(sc_mass_properties *mass_properties, const sc_body *body);

sc_mat3 sc_world_inertia(const sc_body *body, const sc_mass_properties *mass_properties,
                         sc_quat rotation); // kg·m²
float sc_mass_of(const sc_body *body, const sc_mass_properties *mass_properties);

// The inverse inertia tensor in world axes, for a mass of 1 kg. It gives no turn about a locked axis.
sc_mat3 sc_inverse_inertia(const sc_body *body, const sc_mass_properties *mass_properties, sc_quat rotation);

// 1 along the axes that are not locked, and otherwise 0.
static inline sc_vec3 sc_free_axes(const sc_body *body) {
    return sc_v3(!body->lock_x, !body->lock_y, !body->lock_z);
}
static inline sc_vec3 sc_free_spin_axes(const sc_body *body) {
    return sc_v3(!body->lock_spin_x, !body->lock_spin_y, !body->lock_spin_z);
}

// The angular velocity after a tick of gyroscopic torque, in radians/s and the body's own axes.
sc_vec3 sc_apply_gyroscopic_torque(const sc_mass_properties *mass_properties, sc_vec3 spin);

// A ball that fits inside a convex shape or a compound's thickest piece, in world space.
sc_shape sc_inner_sphere(const sc_shape *shape);
