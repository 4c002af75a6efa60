// Keeps light bodies in taut machines stable. A link of a loaded chain that turns a little is turned back
// very hard, and would overshoot within a sub-step. So it is given just enough inertia not to, after Andrews,
// Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics" (2017).
#include "physics/joints/solver.h"

#define MARGIN 1.5f     // a body is given this multiple of its strain,
#define OVERSTRAIN 1.5f // and more within a tick if its strain gets to this multiple of what it has

void sc_add_solver_mass(sc_solver_body *body, sc_vec3 mass) {
    sc_vec3 ratio = sc_times(body->inverse_mass, mass);
    sc_vec3 share = sc_v3(1 / (1 + ratio.x), 1 / (1 + ratio.y), 1 / (1 + ratio.z));
    body->inverse_mass = sc_times(body->inverse_mass, share);
    body->acceleration.linear = sc_times(body->acceleration.linear, share);
}

// The inverse tensor may be singular, where an axis is locked, so it is never inverted itself.
sc_mat3 sc_add_solver_inertia(sc_solver_body *body, sc_mat3 inertia) {
    sc_mat3 inverse = sc_solver_inverse_inertia(body), ratio = sc_mat3_times(inverse, inertia);
    ratio.x.x += 1, ratio.y.y += 1, ratio.z.z += 1;
    sc_mat3 share = sc_mat3_inverse(ratio);
    inverse = sc_mat3_times(share, inverse);
    body->inverse_inertia_diagonal = sc_v3(inverse.x.x, inverse.y.y, inverse.z.z);
    body->inverse_inertia_cross = sc_v3(inverse.y.z, inverse.z.x, inverse.x.y);
    body->acceleration.angular = sc_mat3_apply(share, body->acceleration.angular);
    return share;
}

void sc_add_joint_strain(const sc_solver *solver, const sc_solver_joint *joint, float impulse) {
    const uint32_t slots[2] = {joint->slot, joint->other_slot};
    const float levers[2] = {joint->lever_a, joint->lever_b};
    for (int end = 0; end < 2; end++) {
        if (slots[end] < solver->dynamic_count)
            solver->joints->strains.items[slots[end]] += SC_SUBSTEP * impulse * levers[end];
    }
}

static float largest_of(sc_vec3 a) { return sc_max(sc_max(a.x, a.y), a.z); }

// No less than the inverse of the body's least moment of inertia, by Gershgorin's bound.
static float easiest_turn(const sc_solver_body *body) {
    sc_vec3 cross = sc_vec3_abs(body->inverse_inertia_cross);
    return largest_of(sc_plus(body->inverse_inertia_diagonal,
                              sc_v3(cross.y + cross.z, cross.x + cross.z, cross.x + cross.y)));
}

bool sc_is_overstrained(const sc_solver_body *body, float strain) {
    return strain * easiest_turn(body) > OVERSTRAIN;
}

sc_vec3 sc_steady_body(sc_solver_body *body, float strain, sc_vec3 spin) {
    const float most = 1e4f; // times the inertia at one go: a float cannot invert a larger sum
    float turning = easiest_turn(body);
    if (MARGIN * strain * turning <= 1) return spin;
    float more = sc_min(MARGIN * strain * turning - 1, most) / turning;
    return sc_mat3_apply(sc_add_solver_inertia(body, (sc_mat3){{more, 0, 0}, {0, more, 0}, {0, 0, more}}),
                         spin);
}
