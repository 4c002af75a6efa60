// The joints' SIMD passes, with one joint in each lane. The three rows of a pin are solved as one block, and
// any other rows in turn.
#include "base/cpu.h"
#include "physics/bodies/constraint.h"
#include "physics/joints/solver.h"

#define RATE SC_JOINT_RATE(SC_ITERATED_OMEGA)
#define SOFTNESS SC_JOINT_SOFTNESS(SC_ITERATED_OMEGA)
#define LEAST_RESPONSE 1e-4f // of the three together: one that axis locks block must not be 0

typedef struct symmetric {
    sc_wide3 diagonal, cross; // yz, zx, xy
} symmetric;

typedef struct pin_end {
    sc_wide3 inverse_mass;
    symmetric inverse_inertia;
    sc_wide3 arm;
} pin_end;

typedef struct pin_block {
    pin_end a, b;
    symmetric mass;
    sc_wide3 bias, impulse;
    sc_wide3 first_arm_a, first_arm_b, first_gap, impulse_sum;
    sc_wide first_width, is_pin;
} pin_block;

_Static_assert(sizeof(pin_block) * (SC_BATCH / SC_LANES) <= sizeof(sc_pin_storage),
               "sc_pin_storage needs more rows");

// The part of a batch that fits in one vector.
typedef struct joint_lanes {
    const sc_solver *solver;
    const uint32_t *slots, *other_slots, *joints;
    uint32_t count, row_count;
    pin_block *pin;
} joint_lanes;

SC_INLINE sc_wide3 apply(const symmetric *m, sc_wide3 v) {
    return (sc_wide3){m->diagonal.x * v.x + m->cross.z * v.y + m->cross.y * v.z,
                      m->cross.z * v.x + m->diagonal.y * v.y + m->cross.x * v.z,
                      m->cross.y * v.x + m->cross.x * v.y + m->diagonal.z * v.z};
}

SC_INLINE sc_solver_joint *joint_in(const joint_lanes *lanes, uint32_t lane) {
    return &lanes->solver->joints->joints.items[lanes->joints[lane]];
}

SC_INLINE void point_at_joints(void *records[SC_LANES], const joint_lanes *lanes, sc_solver_joint *idle) {
    for (uint32_t lane = 0; lane < SC_LANES; lane++)
        records[lane] = lane < lanes->count ? joint_in(lanes, lane) : idle;
}

// ---- The pin

// Adds the speeds at the pivot from a unit of impulse along each axis.
SC_INLINE void add_response(symmetric *sum, const pin_end *end) {
    const sc_wide3 r = end->arm, d = end->inverse_inertia.diagonal, c = end->inverse_inertia.cross;
    sc_wide3 x = {c.z * r.z - c.y * r.y, d.y * r.z - c.x * r.y, c.x * r.z - d.z * r.y}; // the spin from X
    sc_wide3 y = {c.y * r.x - d.x * r.z, c.x * r.x - c.z * r.z, d.z * r.x - c.y * r.z};
    sc_wide z_x = d.x * r.y - c.z * r.x, z_y = c.z * r.y - d.y * r.x;
    sum->diagonal.x += end->inverse_mass.x + (x.y * r.z - x.z * r.y);
    sum->diagonal.y += end->inverse_mass.y + (y.z * r.x - y.x * r.z);
    sum->diagonal.z += end->inverse_mass.z + (z_x * r.y - z_y * r.x);
    sum->cross.x += y.x * r.y - y.y * r.x;
    sum->cross.y += x.x * r.y - x.y * r.x;
    sum->cross.z += x.z * r.x - x.x * r.z;
}

// The matrix is scaled to a trace of 1 first, so that its determinant fits a float at any mass.
SC_INLINE void aim_pin(pin_block *pin, sc_wide3 gap) {
    symmetric response = {0};
    add_response(&response, &pin->a);
    add_response(&response, &pin->b);
    sc_wide scale = 1 / (response.diagonal.x + response.diagonal.y + response.diagonal.z + 1e-20f);
    sc_wide3 c = sc_wide3_scaled(response.cross, scale);
    sc_wide3 d = sc_wide3_along(sc_wide3_splat(sc_splat(LEAST_RESPONSE)), response.diagonal, scale);
    sc_wide3 diagonal = {d.y * d.z - c.x * c.x, d.z * d.x - c.y * c.y, d.x * d.y - c.z * c.z};
    sc_wide3 cross = {c.y * c.z - d.x * c.x, c.z * c.x - d.y * c.y, c.x * c.y - d.z * c.z};
    scale *= pin->is_pin / (d.x * diagonal.x + c.z * cross.z + c.y * cross.y);
    pin->mass = (symmetric){sc_wide3_scaled(diagonal, scale), sc_wide3_scaled(cross, scale)};

    sc_wide width = sc_wide3_length(gap), opened = sc_wide_max(width - pin->first_width, sc_wide_splat(0));
    pin->bias = sc_wide3_scaled(
        gap, sc_wide_min((SC_FASTEST_CLOSING + RATE * opened) / (width + 1e-20f), sc_wide_splat(RATE)));
}

SC_INLINE void apply_pin(const pin_block *pin, sc_wide_twist *a, sc_wide_twist *b, sc_wide3 impulse) {
    a->linear = sc_wide3_plus(a->linear, sc_wide3_times(pin->a.inverse_mass, impulse));
    b->linear = sc_wide3_minus(b->linear, sc_wide3_times(pin->b.inverse_mass, impulse));
    a->angular =
        sc_wide3_plus(a->angular, apply(&pin->a.inverse_inertia, sc_wide3_cross(pin->a.arm, impulse)));
    b->angular =
        sc_wide3_minus(b->angular, apply(&pin->b.inverse_inertia, sc_wide3_cross(pin->b.arm, impulse)));
}

static void load_end(pin_end *end, const sc_solver *solver, const uint32_t *slots) {
    void *bodies[SC_LANES];
    sc_point_at(bodies, solver->bodies.items, sizeof(sc_solver_body), slots);
    end->inverse_mass = sc_gather(bodies, offsetof(sc_solver_body, inverse_mass)).xyz;
    end->inverse_inertia.diagonal = sc_gather(bodies, offsetof(sc_solver_body, inverse_inertia_diagonal)).xyz;
    end->inverse_inertia.cross = sc_gather(bodies, offsetof(sc_solver_body, inverse_inertia_cross)).xyz;
}

static void load_pin(const joint_lanes *lanes) {
    static const sc_solver_joint idle = {0};
    pin_block *pin = lanes->pin;
    void *joints[SC_LANES];
    point_at_joints(joints, lanes, (sc_solver_joint *)&idle);
    load_end(&pin->a, lanes->solver, lanes->slots);
    load_end(&pin->b, lanes->solver, lanes->other_slots);
    pin->first_arm_a = pin->a.arm = sc_gather(joints, offsetof(sc_solver_joint, arm_a)).xyz;
    pin->first_arm_b = pin->b.arm = sc_gather(joints, offsetof(sc_solver_joint, arm_b)).xyz;
    sc_wide4 gap = sc_gather(joints, offsetof(sc_solver_joint, gap));
    pin->first_gap = gap.xyz;
    pin->first_width = sc_wide3_length(gap.xyz);
    pin->is_pin = gap.w;
    pin->impulse = sc_wide3_scaled(sc_gather(joints, offsetof(sc_solver_joint, pin_impulse)).xyz, gap.w);
    pin->impulse_sum = sc_wide3_splat(sc_splat(0));
}

// Turns an arm with its body, and moves the pin's impulse on that body to the new arm. Returns how far the
// pivot has moved in this tick. The rotation is Cayley's, with a series for the tangent of half the angle.
SC_INLINE sc_wide3 turn_end(pin_end *end, sc_wide3 first_arm, sc_wide_twist moved, sc_wide3 impulse,
                            sc_wide3 *spin) {
    sc_wide squared = sc_wide3_dot(moved.angular, moved.angular);
    sc_wide3 tangent = sc_wide3_scaled(moved.angular, 0.5f + squared * (1.0f / 24 + squared * (1.0f / 240)));
    sc_wide3 aside = sc_wide3_cross(tangent, first_arm);
    sc_wide3 swung = sc_wide3_scaled(sc_wide3_plus(aside, sc_wide3_cross(tangent, aside)),
                                     2 / (1 + sc_wide3_dot(tangent, tangent)));
    sc_wide3 arm = sc_wide3_plus(first_arm, swung);
    *spin = sc_wide3_plus(
        *spin, apply(&end->inverse_inertia, sc_wide3_cross(sc_wide3_minus(arm, end->arm), impulse)));
    end->arm = arm;
    return sc_wide3_plus(moved.linear, swung);
}

// Returns the gap.
SC_INLINE sc_wide3 turn_pin(const joint_lanes *lanes, sc_wide_twist *a, sc_wide_twist *b) {
    pin_block *pin = lanes->pin;
    const size_t moved = offsetof(sc_solver_motion, moved);
    sc_wide3 moved_a =
        turn_end(&pin->a, pin->first_arm_a, sc_gather_motion(lanes->solver, lanes->slots, moved),
                 pin->impulse, &a->angular);
    sc_wide3 moved_b =
        turn_end(&pin->b, pin->first_arm_b, sc_gather_motion(lanes->solver, lanes->other_slots, moved),
                 sc_wide3_scaled(pin->impulse, sc_wide_splat(-1)), &b->angular);
    return sc_wide3_plus(pin->first_gap, sc_wide3_minus(moved_a, moved_b));
}

// Returns the change in its impulse.
SC_INLINE sc_wide3 solve_pin(pin_block *pin, const sc_wide_twist *a, const sc_wide_twist *b, bool pushes) {
    sc_wide3 closing = sc_wide3_minus(sc_wide3_plus(b->linear, sc_wide3_cross(b->angular, pin->b.arm)),
                                      sc_wide3_plus(a->linear, sc_wide3_cross(a->angular, pin->a.arm)));
    sc_wide3 change = apply(&pin->mass, pushes ? sc_wide3_minus(closing, pin->bias) : closing);
    if (pushes)
        change = sc_wide3_scaled(sc_wide3_along(change, pin->impulse, sc_wide_splat(-SOFTNESS)),
                                 sc_wide_splat(1 / (1 + SOFTNESS)));
    pin->impulse = sc_wide3_plus(pin->impulse, change);
    return change;
}

static void store_pin(const joint_lanes *lanes) {
    const sc_wide3 impulse = lanes->pin->impulse, sum = lanes->pin->impulse_sum;
    for (uint32_t lane = 0; lane < lanes->count; lane++) {
        sc_solver_joint *joint = joint_in(lanes, lane);
        joint->pin_impulse = sc_v3(impulse.x[lane], impulse.y[lane], impulse.z[lane]);
        joint->impulse_sum = sc_plus(joint->impulse_sum, sc_v3(sum.x[lane], sum.y[lane], sum.z[lane]));
    }
}

// ---- The other rows

SC_INLINE void solve_row(const joint_lanes *lanes, uint32_t number, sc_wide_twist *a, sc_wide_twist *b,
                         bool pushes) {
    sc_joint_row idle = {0};
    void *rows[SC_LANES];
    for (uint32_t lane = 0; lane < SC_LANES; lane++) {
        const sc_solver_joint *joint = lane < lanes->count ? joint_in(lanes, lane) : NULL;
        rows[lane] = joint && number < joint->row_count ? &joint->rows[joint->row_count - 1 - number] : &idle;
    }
    sc_wide4 direction = sc_gather(rows, offsetof(sc_joint_row, direction));
    sc_wide4 arm_a = sc_gather(rows, offsetof(sc_joint_row, arm_a)),
             arm_b = sc_gather(rows, offsetof(sc_joint_row, arm_b));
    sc_wide4 turn_a = sc_gather(rows, offsetof(sc_joint_row, turn_a)),
             turn_b = sc_gather(rows, offsetof(sc_joint_row, turn_b));
    sc_wide3 bounded = sc_gather(rows, offsetof(sc_joint_row, low)).xyz; // low, high and the impulse
    sc_wide bias = pushes ? direction.w : arm_a.w, give = pushes ? arm_b.w : turn_a.w,
            response = turn_b.w + give;

    sc_wide excess = sc_linear_part(direction.xyz, a, b) + sc_wide3_dot(arm_a.xyz, a->angular) -
                     sc_wide3_dot(arm_b.xyz, b->angular) + bias + give * bounded.z;
    sc_wide wanted =
        sc_wide_select(turn_b.w > 1e-20f, bounded.z - excess / (response + 1e-30f), sc_wide_splat(0));
    sc_wide impulse = sc_wide_clamp(wanted, bounded.x, bounded.y), change = impulse - bounded.z;
    a->linear = sc_wide3_along(a->linear, sc_wide3_times(lanes->pin->a.inverse_mass, direction.xyz), change);
    b->linear = sc_wide3_along(b->linear, sc_wide3_times(lanes->pin->b.inverse_mass, direction.xyz), -change);
    a->angular = sc_wide3_along(a->angular, turn_a.xyz, change);
    b->angular = sc_wide3_along(b->angular, turn_b.xyz, -change);
    for (uint32_t lane = 0; lane < lanes->count; lane++)
        ((sc_joint_row *)rows[lane])->impulse = impulse[lane];
}

static void build_rows(const joint_lanes *lanes, sc_solver_pass pass) {
    for (uint32_t lane = 0; lane < lanes->count; lane++) {
        sc_solver_joint *joint = joint_in(lanes, lane);
        if (joint->row_count == 0) continue;
        if (pass == SC_PREPARE_PASS)
            sc_prepare_joint_rows(lanes->solver, joint);
        else
            sc_turn_joint_rows(lanes->solver, joint, 1);
    }
}

// ---- The passes

// Springs and motors go first, then limits, and the pin has the last word.
static void solve_lanes(const joint_lanes *lanes, sc_solver_pass pass) {
    const bool prepares = pass == SC_PREPARE_PASS, pushes = pass == SC_PUSH_PASS;
    pin_block *pin = lanes->pin;
    if (prepares) load_pin(lanes);
    if (!pushes && lanes->row_count > 0) build_rows(lanes, pass);

    sc_wide_twist a = sc_gather_motion(lanes->solver, lanes->slots, offsetof(sc_solver_motion, velocity));
    sc_wide_twist b =
        sc_gather_motion(lanes->solver, lanes->other_slots, offsetof(sc_solver_motion, velocity));
    if (!pushes) aim_pin(pin, prepares ? pin->first_gap : turn_pin(lanes, &a, &b));
    for (uint32_t row = 0; !prepares && row < lanes->row_count; row++) solve_row(lanes, row, &a, &b, pushes);
    apply_pin(pin, &a, &b, prepares ? pin->impulse : solve_pin(pin, &a, &b, pushes));
    sc_scatter_velocity(lanes->solver, lanes->slots, &a);
    sc_scatter_velocity(lanes->solver, lanes->other_slots, &b);
    if (prepares || pushes) return;

    pin->impulse_sum = sc_wide3_plus(pin->impulse_sum, pin->impulse);
    for (uint32_t lane = 0; lanes->row_count > 0 && lane < lanes->count; lane++)
        sc_sum_joint_rows(joint_in(lanes, lane));
    if (pass == SC_FINAL_PASS) store_pin(lanes);
}

// A large net does not fit the processor's nearer caches.
SC_INLINE void prefetch_batch(const sc_joint_solver *joints, sc_solver_pass pass, uint32_t number) {
    const sc_joint_batch *batch = &joints->plan.batches.items[number];
    bool reads_part = pass == SC_PUSH_PASS && SC_LANES == SC_BATCH;
    sc_prefetch(&joints->pins[number],
                reads_part ? offsetof(pin_block, first_arm_a) : sizeof(sc_pin_storage));
    for (uint32_t lane = 0; (pass == SC_PREPARE_PASS || pass == SC_FINAL_PASS) && lane < batch->count; lane++)
        sc_prefetch(&joints->joints.items[batch->joints[lane]], offsetof(sc_solver_joint, torque_sum));
}

void SC_THIS_KERNEL(sc_solve_joint_batches)(const sc_solver *solver, sc_solver_pass pass, uint32_t begin,
                                            uint32_t end) {
    for (uint32_t number = begin; number < end; number++) {
        const sc_joint_batch *batch = &solver->joints->plan.batches.items[number];
        if (number + 1 < solver->joints->plan.batches.count) prefetch_batch(solver->joints, pass, number + 1);
        for (uint32_t first = 0; first < batch->count; first += SC_LANES) {
            const joint_lanes lanes = {solver,
                                       batch->slots + first,
                                       batch->other_slots + first,
                                       batch->joints + first,
                                       SC_MIN(batch->count - first, SC_LANES),
                                       batch->row_count,
                                       (pin_block *)&solver->joints->pins[number] + first / SC_LANES};
            solve_lanes(&lanes, pass);
        }
    }
}
