// A persistent contact: the manifold between two colliders, and the impulses that warm start the solver.
#pragma once

#include "physics/bodies/manifold.h"

#define SC_NO_GAP 1e9f       // m: the gap of an unused point, which therefore never pushes
#define SC_IMPACT_SPEED 0.5f // m/s: the restitution threshold; a slower impact is no hit either
#define SC_SAME_SIDE 0.9f    // the cosine within which a normal continues one of the last tick

// A contact belongs to a body, A. The solver loads each group of four floats as a whole.
typedef struct sc_contact {
    uint32_t collider, other; // entity indices: the collider of A, and the one it touches
    uint32_t count;           // of points
    uint32_t other_role;      // an sc_role

    sc_vec3 normal; // toward A
    float friction;
    sc_vec3 offset; // anchors start from A's centre of mass; add this to start from the other's
    float restitution;

    // The impulses on A in one sub-step, for warm starting in the next tick.
    sc_vec3 friction_impulse;
    float twist_impulse;
    float impulses[SC_MOST_POINTS];

    sc_contact_point points[SC_MOST_POINTS];

    // The rest lasts only for a tick.
    sc_vec3 hit_anchor;
    float hit_speed;     // 0 without a hit
    float hit_time;      // seconds into the tick
    uint32_t other_slot; // in the solver
    bool is_impact;      // the contact is new, and is closing fast enough to be a hit
} sc_contact;

// Three points are solved as four.
static inline void sc_clear_unused_point(sc_contact *contact) {
    if (contact->count == 3) contact->points[3] = (sc_contact_point){.gap = SC_NO_GAP};
}

static inline bool sc_is_pressing(const sc_contact *contact) {
    return contact->impulses[0] + contact->impulses[1] + contact->impulses[2] + contact->impulses[3] > 0;
}

static inline void sc_forget_impulses(sc_contact *contact) {
    contact->friction_impulse = sc_splat(0);
    contact->twist_impulse = 0;
    for (uint32_t i = 0; i < SC_MOST_POINTS; i++) contact->impulses[i] = 0;
}
