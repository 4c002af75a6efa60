// Rigid bodies: things that fall, tumble, stack and get pushed. A collider and a body are all it takes.
//
//     sc_entity crate = sc_spawn_at(world, sc_v3(0, 0, 5));
//     sc_add(world, crate, sc_collider);
//     sc_add(world, crate, sc_body)->mass = 20;
//     sc_apply_impulse(world, crate, sc_v3(0, 100, 0), corner);
//
// The colliders of a body's children are parts of it. No speed takes a body through the level.
// Write to its fields or its transform at any time: it wakes, and goes on from there.
#pragma once

#include <scoria/world.h>

// Makes the entity's collider a body.
typedef struct sc_body {
    float mass;    // kg; 0 takes it from the volume and the density
    float density; // kg/m³

    sc_vec3 velocity; // of the centre of mass, in m/s
    sc_vec3 spin;     // about the world's axes, in degrees/s

    // In N and N·m. They act on the centre of mass all through the next tick, and are then cleared.
    sc_vec3 force, torque;

    float gravity;         // a multiple of the level's
    float drag, spin_drag; // per second: after t seconds, exp(-drag × t) of the speed is left

    // It neither moves along, nor turns about, a world axis that is locked. For a top-down game,
    // lock_z, lock_spin_x and lock_spin_y keep it flat.
    bool lock_x, lock_y, lock_z;
    bool lock_spin_x, lock_spin_y, lock_spin_z;

    bool can_sleep;
    bool asleep; // it has come to rest, and costs nothing until disturbed. Clear this to wake it

    uint32_t hit_layers; // meeting a collider on one of these layers sends sc_hit

    sc_vec3 center_shift; // m along its own axes, from the centre of its colliders to its centre of mass
    sc_vec3 inertia;      // kg·m² about its own axes; unless all three are set, it comes from the colliders
} sc_body;
SC_DECLARE_TYPE(sc_body);

// Two things ran into each other. For a body this takes more than 0.5 m/s, and each of the two gets
// an event as `entity`, unless it is a body whose `hit_layers` leave the other out.
typedef struct sc_hit {
    sc_entity entity, other;
    sc_vec3 point;
    sc_vec3 normal; // out of `entity`, toward `other`
    float speed;    // at which they closed along the normal, in m/s
} sc_hit;
SC_DECLARE_TYPE(sc_hit);

// These take the entity of a body, and vectors and points in world space. Without a body they do nothing, or
// give zero. For a push through the centre of mass, pass sc_body_center. They use the mass properties of the
// last tick. A newer body is measured from its components, and a push on it also calls sc_update_colliders.
// The four that only ask change nothing, and work from a presenter and between ticks.
void sc_apply_impulse(sc_world *world, sc_entity body, sc_vec3 impulse, sc_vec3 point); // N·s, at once
void sc_apply_force(sc_world *world, sc_entity body, sc_vec3 force, sc_vec3 point);     // N, for a tick
float sc_body_mass(const sc_world *world, sc_entity body);      // also where it comes from the volume
sc_vec3 sc_body_center(const sc_world *world, sc_entity body);  // of mass
sc_mat3 sc_body_inertia(const sc_world *world, sc_entity body); // kg·m², about that centre, in world axes
sc_vec3 sc_body_velocity_at(const sc_world *world, sc_entity body, sc_vec3 point);
