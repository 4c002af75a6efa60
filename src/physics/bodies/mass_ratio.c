// Mass scaling, for high mass ratios. An iterative solver cannot hold ten tonnes on a gram: the gram would be
// driven into the floor. So, for one tick, a body counts as weighing at least a share of whatever lies on it.
#include "physics/bodies/state.h"

#define LEAST_STEEPNESS 0.3f // the upward part of a normal along which weight is borne
#define THROWN_SPEED 1.0f    // m/s: a light body that rises faster is striking the heavy one, not bearing it

enum { MOST_LAYERS = 16 }; // of light bodies, through which a load is passed down

static bool is_thrown_at(const sc_solver *solver, uint32_t lower, uint32_t upper, sc_vec3 up) {
    float rising = sc_dot(solver->bodies.items[lower].velocity.linear, up);
    float retreating = sc_dot(solver->bodies.items[upper].velocity.linear, up);
    return rising - sc_max(retreating, 0) > THROWN_SPEED;
}

// Returns whether any load grew.
static bool pass_loads_down(sc_bodies *bodies) {
    sc_awake_body *awake = bodies->awake.items;
    bool grew = false;
    SC_ITEMS(link, bodies->solver.contacts) {
        float steepness = link->contact->normal.z * (bodies->gravity < 0 ? -1 : 1);
        if (link->other_slot >= bodies->awake.count || sc_abs(steepness) < LEAST_STEEPNESS) continue;
        uint32_t upper = steepness > 0 ? link->slot : link->other_slot;
        uint32_t lower = steepness > 0 ? link->other_slot : link->slot;
        bool is_loaded = awake[upper].scaled_mass > awake[upper].mass;
        float load = is_loaded ? awake[upper].scaled_mass : awake[upper].mass / SC_HIGH_MASS_RATIO;
        if (load <= awake[lower].scaled_mass) continue;

        sc_vec3 up = sc_scaled(link->contact->normal, steepness > 0 ? 1 : -1);
        if (!sc_is_pressing(link->contact) && is_thrown_at(&bodies->solver, lower, upper, up)) continue;
        awake[lower].scaled_mass = load;
        grew = true;
    }
    return grew;
}

static bool has_lost_weight(const sc_bodies *bodies, uint32_t slot) {
    if (slot >= bodies->awake.count) return false;
    const sc_awake_body *awake = &bodies->awake.items[slot];
    return awake->scaled_mass < awake->record->memory.scaled_mass / 2;
}

void sc_scale_loaded_masses(sc_bodies *bodies) {
    for (int layer = 0; layer < MOST_LAYERS; layer++) {
        if (!pass_loads_down(bodies)) break;
    }
    for (uint32_t slot = 0; slot < bodies->awake.count; slot++) {
        float scale = bodies->awake.items[slot].mass / bodies->awake.items[slot].scaled_mass;
        sc_solver_body *body = &bodies->solver.bodies.items[slot];
        body->inverse_mass = sc_scaled(body->inverse_mass, scale);
        body->inverse_inertia_diagonal = sc_scaled(body->inverse_inertia_diagonal, scale);
        body->inverse_inertia_cross = sc_scaled(body->inverse_inertia_cross, scale);
    }

    // The impulses that held up a load would fling what is left without it.
    SC_ITEMS(link, bodies->solver.contacts) {
        if (has_lost_weight(bodies, link->slot) || has_lost_weight(bodies, link->other_slot)) {
            sc_forget_impulses(link->contact);
        }
    }
}
