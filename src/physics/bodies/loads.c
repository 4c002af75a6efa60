// A solver that works contact by contact cannot hold ten tonnes on a gram: the gram would be driven into the
// floor. So, for the tick, a body counts as weighing at least a share of whatever lies on it.
#include "physics/bodies/state.h"

#define LEAST_STEEPNESS 0.3f // the upward part of a normal along which weight is borne
#define THROWN_SPEED 1.0f    // m/s: a light body that rises faster is striking the heavy one, not bearing it

enum { MOST_LAYERS = 16 }; // of light bodies, through which a load is passed down

// Returns whether any load grew.
static bool pass_loads_down(sc_bodies *bodies) {
    float *loads = bodies->loads.items;
    bool grew = false;
    SC_ITEMS(link, bodies->solver.contacts) {
        float steepness = link->contact->normal.z * (bodies->gravity < 0 ? -1 : 1);
        if (link->other_slot >= bodies->solver.free_count || sc_abs(steepness) < LEAST_STEEPNESS) continue;
        uint32_t upper = steepness > 0 ? link->slot : link->other_slot;
        uint32_t lower = steepness > 0 ? link->other_slot : link->slot;
        float load = sc_max(loads[upper], bodies->awake.items[upper].mass / SC_LOPSIDED);
        if (load <= sc_max(loads[lower], bodies->awake.items[lower].mass)) continue;

        sc_vec3 up = sc_scaled(link->contact->normal, steepness > 0 ? 1 : -1);
        float rising = sc_dot(bodies->solver.bodies.items[lower].velocity.linear, up);
        float retreating = sc_dot(bodies->solver.bodies.items[upper].velocity.linear, up);
        if (rising - sc_max(retreating, 0) > THROWN_SPEED) continue;
        loads[lower] = load;
        grew = true;
    }
    return grew;
}

void sc_share_loads(sc_bodies *bodies) {
    bodies->loads.count = 0;
    SC_EXTEND(bodies->loads, bodies->awake.count);
    for (int layer = 0; layer < MOST_LAYERS; layer++) {
        if (!pass_loads_down(bodies)) break;
    }
    for (uint32_t slot = 0; slot < bodies->awake.count; slot++) {
        if (bodies->loads.items[slot] == 0) continue;
        float scale = bodies->awake.items[slot].mass / bodies->loads.items[slot];
        sc_solver_body *body = &bodies->solver.bodies.items[slot];
        body->inverse_mass = sc_scaled(body->inverse_mass, scale);
        body->inverse_inertia_diagonal = sc_scaled(body->inverse_inertia_diagonal, scale);
        body->inverse_inertia_cross = sc_scaled(body->inverse_inertia_cross, scale);
    }
}
