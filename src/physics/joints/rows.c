// The Jacobian rows of each kind of joint: locks, limits, motors, friction and springs. They are built again
// after each sub-step, from where the bodies have got to.
#include "physics/joints/solver.h"

#define MOST_CURVATURE 0.5f     // radians in a sub-step: beyond this, a second-order term is no guide
#define USUAL_STRENGTH 50.0f    // m/s² of the machine's mass, for a motor that is given no strength
#define USUAL_SPRING_OMEGA 9.0f // radians/s, for a spring that is given no stiffness: it sags by 12 cm
#define USUAL_SPRING_DAMPING_RATIO 0.1f
#define DRIVE_SOFTNESS 0.01f // of a lock's: a motor has no give, but its row must not be singular
#define TORN_GAP 0.15f       // m: no load opens a joint this far
#define TORN_SOFTNESS 20.0f  // times the usual, at twice that gap

enum { X = 1, Y = 2, Z = 4, XYZ = 7 }; // rows of a three, as masks

uint32_t sc_joint_row_mask(const sc_joint *joint) {
    uint32_t limit = joint->min > -SC_NO_LIMIT || joint->max < SC_NO_LIMIT ? Z : 0;
    uint32_t free_axes = joint->kind == SC_JOINT_BALL ? XYZ : Z;
    uint32_t drives = (joint->friction > 0 ? free_axes : 0) | (sc_has_motor(joint) ? Z : 0);
    uint32_t springs = joint->stiffness > 0 || joint->damping > 0 ? free_axes : 0;
    uint32_t extras = drives << SC_DRIVE_ROWS | springs << SC_SPRING_ROWS;
    switch (joint->kind) {
    case SC_JOINT_HINGE: return XYZ | (X | Y | limit) << SC_ANGULAR_ROWS | extras;
    case SC_JOINT_SLIDER: return X | Y | limit | XYZ << SC_ANGULAR_ROWS | extras;
    case SC_JOINT_BALL: return XYZ | ((joint->cone < 180 ? X : 0) | limit) << SC_ANGULAR_ROWS | extras;
    case SC_JOINT_FIXED: return XYZ | XYZ << SC_ANGULAR_ROWS;
    case SC_JOINT_ROPE: return XYZ;
    default: return X | Y | limit | extras | Z << SC_SPRING_ROWS;
    }
}

float sc_motor_strength(const sc_solver_joint *joint) {
    if (joint->settings->strength > 0) return joint->settings->strength;
    return USUAL_STRENGTH * joint->machine->mass *
           (sc_is_pinned(joint->settings->kind) ? joint->machine->reach : 1);
}

// ---- Where a joint is

typedef struct joint_state {
    const sc_solver *solver;
    const sc_solver_joint *joint;
    sc_vec3 arm_a, arm_b, gap;
    sc_vec3 pin_error; // the part of the gap that a pin tries to close
    sc_vec3 axes[3];   // of b's frame; but a tether's Z runs along it
    sc_vec3 z_of_a;
    sc_vec3 turn;      // of a's frame from b's, in b's axes: for small ones, in radians
    sc_vec3 curvature; // the speed at which turning alone will open the gap in the next sub-step
    float position;
    float rate; // the share of an error that is closed in a second
} joint_state;

static sc_vec3 centripetal_drift(sc_vec3 spin, sc_vec3 arm) {
    spin = sc_limited(spin, MOST_CURVATURE / SC_SUBSTEP);
    return sc_scaled(sc_cross(spin, sc_cross(spin, arm)), SC_SUBSTEP / 2);
}

static void measure_tether(joint_state *state, const sc_twist *a, const sc_twist *b) {
    float span = sc_length(state->gap);
    sc_vec3 along = span > 1e-6f ? sc_scaled(state->gap, 1 / span) : SC_DOWN;
    sc_vec3 aside = sc_on_plane(sc_minus(sc_plus(a->linear, sc_cross(a->angular, state->arm_a)),
                                         sc_plus(b->linear, sc_cross(b->angular, state->arm_b))),
                                along);
    float turn = sc_min(sc_length(aside) * SC_SUBSTEP / sc_max(span, SC_SHORTEST_TETHER), MOST_CURVATURE);
    if (state->joint->machine->joint_count == 1) // between several, a light body quivers too fast for this
        state->curvature = sc_along(state->curvature, along, sc_length(aside) * turn / 2);
    state->axes[0] = sc_perpendicular(along);
    state->axes[1] = sc_cross(along, state->axes[0]);
    state->axes[2] = along;
    state->position = span - state->joint->settings->memory.span;
}

static void measure_frames(joint_state *state, sc_quat frame_a, sc_quat frame_b) {
    const sc_solver_joint *joint = state->joint;
    sc_mat3 axes = sc_mat3_from_quat(frame_b);
    state->axes[0] = axes.x, state->axes[1] = axes.y, state->axes[2] = axes.z;
    state->z_of_a = sc_rotate(frame_a, SC_UP);
    sc_quat turn = sc_quat_times(sc_quat_inverse(frame_b), frame_a);
    state->turn = sc_scaled(sc_v3(turn.x, turn.y, turn.z), turn.w < 0 ? -2 : 2);

    if (joint->settings->kind == SC_JOINT_SLIDER) state->position = sc_dot(state->gap, axes.z);
    if (joint->settings->kind == SC_JOINT_HINGE || joint->settings->kind == SC_JOINT_BALL)
        state->position = 2 * sc_atan2(state->turn.z / 2, sc_abs(turn.w));
    if (joint->settings->kind == SC_JOINT_HINGE)
        state->position += 2 * SC_PI * (float)sc_round((joint->position - state->position) / (2 * SC_PI));
}

static void measure(const sc_solver *solver, sc_solver_joint *joint, bool is_start, joint_state *state) {
    const sc_solver_motion *a = &solver->motions[joint->slot], *b = &solver->motions[joint->other_slot];
    const sc_twist *velocity_a = is_start ? &solver->bodies.items[joint->slot].velocity : &a->velocity;
    const sc_twist *velocity_b = is_start ? &solver->bodies.items[joint->other_slot].velocity : &b->velocity;
    sc_quat turn_a = sc_rotation_from_vector(a->moved.angular),
            turn_b = sc_rotation_from_vector(b->moved.angular);
    *state = (joint_state){solver, joint, sc_rotate(turn_a, joint->arm_a), sc_rotate(turn_b, joint->arm_b),
                           .rate = SC_JOINT_RATE(SC_ITERATED_OMEGA)};
    sc_vec3 moved_a = sc_plus(a->moved.linear, sc_minus(state->arm_a, joint->arm_a));
    sc_vec3 moved_b = sc_plus(b->moved.linear, sc_minus(state->arm_b, joint->arm_b));
    state->gap = sc_plus(joint->gap, sc_minus(moved_a, moved_b));
    if (joint->machine->is_direct) {
        state->rate = SC_JOINT_RATE(SC_DIRECT_OMEGA);
        state->curvature = sc_minus(centripetal_drift(velocity_a->angular, state->arm_a),
                                    centripetal_drift(velocity_b->angular, state->arm_b));
    }
    float opened = sc_max(sc_length(state->gap) - sc_length(joint->gap), 0);
    state->pin_error = sc_limited(state->gap, SC_FASTEST_CLOSING / state->rate + opened);
    if (sc_is_tether(joint->settings->kind)) {
        measure_tether(state, velocity_a, velocity_b);
        joint->span = sc_max(sc_length(state->gap), SC_SHORTEST_TETHER);
    } else {
        measure_frames(
            state, sc_quat_times(sc_quat_times(turn_a, joint->rotation_a), joint->settings->frame_a.rotation),
            sc_quat_times(sc_quat_times(turn_b, joint->rotation_b), joint->settings->frame_b.rotation));
    }
    joint->position = state->position;
}

// ---- Which way a row acts

void sc_weigh_joint_row(const sc_solver *solver, sc_joint_row *row) {
    const sc_solver_body *a = &solver->bodies.items[row->slot], *b = &solver->bodies.items[row->other_slot];
    row->turn_a = sc_mat3_apply(sc_solver_inverse_inertia(a), row->arm_a);
    row->turn_b = sc_mat3_apply(sc_solver_inverse_inertia(b), row->arm_b);
    row->response =
        sc_dot(sc_times(row->direction, row->direction), sc_plus(a->inverse_mass, b->inverse_mass)) +
        sc_dot(row->arm_a, row->turn_a) + sc_dot(row->arm_b, row->turn_b);
}

// `load` is the mass or the inertia of the whole machine.
static void finish_row(const joint_state *state, sc_joint_row *row, float load) {
    sc_weigh_joint_row(state->solver, row);
    row->softness = state->joint->machine->is_direct ? SC_JOINT_SOFTNESS(SC_DIRECT_OMEGA) / load
                                                     : SC_JOINT_SOFTNESS(SC_ITERATED_OMEGA) * row->response;
    row->push_bias = row->relax_bias = row->push_give = row->relax_give = 0;
    row->low = -SC_HUGE, row->high = SC_HUGE;
}

// A slider's rail acts on `b` where `a` has got to.
static void aim_along(const joint_state *state, sc_joint_row *row, sc_vec3 direction) {
    bool is_rail = state->joint->settings->kind == SC_JOINT_SLIDER;
    row->direction = direction;
    row->arm_a = sc_cross(state->arm_a, direction);
    row->arm_b = sc_cross(is_rail ? sc_plus(state->arm_b, state->gap) : state->arm_b, direction);
    finish_row(state, row, state->joint->machine->mass);
}

static void aim_about(const joint_state *state, sc_joint_row *row, sc_vec3 axis) {
    row->direction = sc_splat(0);
    row->arm_a = row->arm_b = axis;
    finish_row(state, row, state->joint->machine->mass * sc_square(state->joint->machine->reach));
}

// Along or about one of the axes that the joint leaves free.
static void aim_free(const joint_state *state, sc_joint_row *row, uint32_t axis) {
    if (sc_is_pinned(state->joint->settings->kind))
        aim_about(state, row, state->axes[axis]);
    else
        aim_along(state, row, state->axes[axis]);
}

// ---- What a row does

static void lock(const joint_state *state, sc_joint_row *row, float error, float fastest) {
    row->push_bias = sc_clamp(error * state->rate, -fastest, fastest);
    row->push_give = row->softness;
}

// The row takes the nearer limit. While that is still some way off, the joint may close just the distance in
// this sub-step, as a speculative contact does.
static void limit(const joint_state *state, sc_joint_row *row, float value, float low, float high,
                  float fastest) {
    bool is_low = value - low < high - value;
    float error = value - (is_low ? low : high);
    if (low < high) *(is_low ? &row->low : &row->high) = 0;
    if (low < value && value < high)
        row->push_bias = row->relax_bias = error / SC_SUBSTEP;
    else
        lock(state, row, error, fastest);
}

static void limit_position(const joint_state *state, sc_joint_row *row, float fastest) {
    const sc_joint *settings = state->joint->settings;
    float unit = sc_joint_unit(settings->kind);
    limit(state, row, state->position, settings->min * unit, settings->max * unit, fastest);
}

// A taut tether pulls a body that moves aside back again, and a light body would overshoot. Two rows across
// it take that pull implicitly. A lone tether gets them only where it must, since they also damp a swing.
static void brace(const sc_solver_joint *joint, sc_joint_row *row) {
    const float least = 1e-4f; // of the row's own mass: less is not worth solving for
    float share = SC_SUBSTEP * joint->tension / joint->span * row->response;
    if (joint->machine->joint_count == 1) share -= 0.5f;
    row->high = share > least ? SC_HUGE : 0;
    row->low = -row->high;
    row->push_give = row->relax_give = row->softness = row->response / sc_max(share, least);
}

static float tension_of(const sc_solver_joint *joint) {
    float tension = 0;
    for (uint32_t i = 2; i < joint->row_count; i++) tension -= joint->rows[i].impulse;
    return sc_max(tension, 0);
}

bool sc_brace_tether(sc_solver_joint *joint) {
    if (joint->span == 0) return false;
    float tension = tension_of(joint), response = sc_max(joint->rows[0].response, joint->rows[1].response);
    if (SC_SUBSTEP * (tension - 2 * joint->tension) * response <= joint->span / 4) return false;
    joint->tension = tension;
    for (sc_joint_row *row = joint->rows; row < joint->rows + 2; row++) {
        brace(joint, row);
        row->is_clamped = row->high == 0;
    }
    return true;
}

// A joint that cannot close, as when a wall is in the way, pulls no harder than contacts can resist.
static void slacken_if_torn(const joint_state *state, sc_joint_row *row) {
    const sc_joint *settings = state->joint->settings;
    if (!state->joint->machine->is_direct || settings->kind == SC_JOINT_SLIDER ||
        settings->kind == SC_JOINT_SPRING)
        return;
    float gap = sc_min(sc_length_squared(state->gap), sc_length_squared(state->joint->gap));
    float allowed = TORN_GAP + (settings->kind == SC_JOINT_ROPE ? sc_tether_length(settings) : 0);
    if (gap <= sc_square(allowed)) return;
    row->softness *= sc_lerp(1, TORN_SOFTNESS, sc_min((sc_sqrt(gap) - allowed) / TORN_GAP, 1));
    row->push_give = row->softness;
}

static void linear_row(const joint_state *state, sc_joint_row *row, uint32_t axis) {
    const sc_joint *settings = state->joint->settings;
    bool is_pin = sc_is_pinned(settings->kind);
    aim_along(state, row, is_pin ? sc_v3(axis == 0, axis == 1, axis == 2) : state->axes[axis]);
    if (is_pin) {
        lock(state, row, sc_axis(state->pin_error, (int)axis), SC_HUGE);
    } else if (axis < 2 && sc_is_tether(settings->kind)) {
        brace(state->joint, row);
        return;
    } else if (axis < 2) {
        lock(state, row, sc_dot(state->gap, row->direction), SC_FASTEST_CLOSING);
    } else if (settings->kind == SC_JOINT_ROPE) {
        limit(state, row, sc_length(state->gap), -SC_HUGE, sc_tether_length(settings),
              SC_FASTEST_CLOSING +
                  state->rate * sc_max(sc_length(state->gap) - sc_length(state->joint->gap), 0));
    } else {
        limit_position(state, row, SC_FASTEST_CLOSING);
    }
    slacken_if_torn(state, row);
    if (settings->kind != SC_JOINT_SLIDER) row->push_bias += sc_dot(state->curvature, row->direction);
}

static void cone_row(const joint_state *state, sc_joint_row *row) {
    sc_vec3 lean = sc_cross(state->axes[2], state->z_of_a);
    float sine = sc_length(lean);
    aim_about(state, row, sine > 1e-6f ? sc_scaled(lean, 1 / sine) : state->axes[0]);
    limit(state, row, sc_atan2(sine, sc_dot(state->axes[2], state->z_of_a)), -SC_HUGE,
          sc_radians(state->joint->settings->cone), SC_FASTEST_TURNING);
}

// A ball twists about the axis midway between its two Zs, and the faster the farther they lean apart.
static void twist_row(const joint_state *state, sc_joint_row *row) {
    const float least = 0.1f; // where they point opposite ways, there is no twist to speak of
    float scale = 1 / sc_max(1 + sc_dot(state->axes[2], state->z_of_a), least);
    aim_about(state, row, sc_scaled(sc_plus(state->axes[2], state->z_of_a), scale));
    limit_position(state, row, SC_FASTEST_TURNING);
}

static void angular_row(const joint_state *state, sc_joint_row *row, uint32_t axis) {
    sc_joint_kind kind = state->joint->settings->kind;
    if (kind == SC_JOINT_BALL) {
        (axis == 0 ? cone_row : twist_row)(state, row);
        return;
    }
    aim_about(state, row, state->axes[axis]);
    if (kind != SC_JOINT_HINGE)
        lock(state, row, sc_axis(state->turn, (int)axis), SC_FASTEST_TURNING);
    else if (axis < 2)
        lock(state, row, sc_dot(sc_cross(state->axes[2], state->z_of_a), state->axes[axis]),
             SC_FASTEST_TURNING);
    else
        limit_position(state, row, SC_FASTEST_TURNING);
}

// A motor stops at the limits by itself, so that a strong one does not press into them.
static void drive_row(const joint_state *state, sc_joint_row *row, uint32_t axis) {
    const sc_joint *settings = state->joint->settings;
    bool is_motor = axis == 2 && sc_has_motor(settings);
    aim_free(state, row, axis);
    row->softness *= DRIVE_SOFTNESS;
    row->high = (is_motor ? sc_motor_strength(state->joint) : settings->friction) * SC_SUBSTEP;
    row->low = -row->high;
    if (!is_motor) return;
    float unit = sc_joint_unit(settings->kind), speed = settings->running ? settings->motor * unit : 0;
    if (settings->max < SC_NO_LIMIT)
        speed = sc_min(speed, (settings->max * unit - state->position) * state->rate);
    if (settings->min > -SC_NO_LIMIT)
        speed = sc_max(speed, (settings->min * unit - state->position) * state->rate);
    float fastest = sc_max(sc_abs(settings->motor * unit), SC_FASTEST_CLOSING);
    row->push_bias = row->relax_bias = -sc_clamp(speed, -fastest, fastest);
}

// A spring is no error to be taken back, so relaxing keeps the bias that it has just pushed with.
static void spring_row(const joint_state *state, sc_joint_row *row, uint32_t axis) {
    const sc_joint *settings = state->joint->settings;
    float last_bias = row->push_bias, stiffness = settings->stiffness, damping = settings->damping;
    float stretch = settings->kind == SC_JOINT_BALL ? sc_axis(state->turn, (int)axis) : state->position;
    aim_free(state, row, axis);
    if (settings->kind == SC_JOINT_SPRING) stretch = sc_length(state->gap) - sc_tether_length(settings);
    if (settings->kind == SC_JOINT_SPRING && stiffness == 0) {
        stiffness = state->joint->machine->mass * sc_square(USUAL_SPRING_OMEGA);
        damping += 2 * USUAL_SPRING_DAMPING_RATIO * stiffness / USUAL_SPRING_OMEGA;
    }
    float resistance = sc_max(damping + SC_SUBSTEP * stiffness, 1e-12f);
    row->push_bias = stretch * stiffness / resistance;
    row->relax_bias = last_bias;
    row->softness = sc_max(1 / (SC_SUBSTEP * resistance), row->softness * DRIVE_SOFTNESS);
    row->push_give = row->relax_give = row->softness;
}

static void build_row(const joint_state *state, sc_joint_row *row, uint32_t number) {
    static void (*const builders[])(const joint_state *, sc_joint_row *, uint32_t) = {linear_row, angular_row,
                                                                                      drive_row, spring_row};
    builders[number / 3](state, row, number % 3);
    row->impulse = sc_clamp(row->impulse, row->low, row->high);
}

// ---- Applying rows

static inline void nudge(sc_twist *velocity, const sc_solver_body *body, const sc_joint_row *row,
                         sc_vec3 turn, float impulse) {
    velocity->linear = sc_along(velocity->linear, sc_times(body->inverse_mass, row->direction), impulse);
    velocity->angular = sc_along(velocity->angular, turn, impulse);
}

// Many threads read static and kinematic bodies, so their velocities are never written.
void sc_apply_joint_row(const sc_solver *solver, const sc_joint_row *row, float impulse) {
    const sc_solver_body *bodies = solver->bodies.items;
    if (row->slot < solver->dynamic_count)
        nudge(&solver->motions[row->slot].velocity, &bodies[row->slot], row, row->turn_a, impulse);
    if (row->other_slot < solver->dynamic_count)
        nudge(&solver->motions[row->other_slot].velocity, &bodies[row->other_slot], row, row->turn_b,
              -impulse);
}

// The next sub-step is warm started with a body's velocity less its `unconstrained` one. So this adds an
// impulse to the warm start, and a share of it to the present velocity.
static void apply_to_warm_start(const sc_solver *solver, const sc_joint_row *row, float impulse,
                                float share) {
    if (impulse == 0) return;
    sc_apply_joint_row(solver, row, impulse * share);
    if (share == 1) return;
    sc_solver_body *a = &solver->bodies.items[row->slot], *b = &solver->bodies.items[row->other_slot];
    float rest = impulse * (1 - share);
    if (row->slot < solver->dynamic_count) nudge(&a->unconstrained, a, row, row->turn_a, -rest);
    if (row->other_slot < solver->dynamic_count) nudge(&b->unconstrained, b, row, row->turn_b, rest);
}

void sc_prepare_joint_rows(const sc_solver *solver, sc_solver_joint *joint) {
    joint_state state;
    measure(solver, joint, true, &state);
    sc_joint_row *row = joint->rows;
    SC_BITS(number, joint->row_mask) {
        *row = (sc_joint_row){.impulse = joint->settings->memory.impulses[number],
                              .slot = joint->slot,
                              .other_slot = joint->other_slot};
        build_row(&state, row, (uint32_t)number);
        sc_apply_joint_row(solver, row, row->impulse);
        row++;
    }
}

void sc_turn_joint_rows(const sc_solver *solver, sc_solver_joint *joint, float damping) {
    joint_state state;
    measure(solver, joint, false, &state);
    if (joint->span > 0) joint->tension = tension_of(joint);
    sc_joint_row *row = joint->rows;
    SC_BITS(number, joint->row_mask) {
        apply_to_warm_start(solver, row, -row->impulse, damping);
        build_row(&state, row, (uint32_t)number);
        apply_to_warm_start(solver, row, row->impulse, damping);
        row++;
    }
}

void sc_sum_joint_rows(sc_solver_joint *joint) {
    for (const sc_joint_row *row = joint->rows; row < joint->rows + joint->row_count; row++) {
        if (sc_length_squared(row->direction) > 0)
            joint->impulse_sum = sc_along(joint->impulse_sum, row->direction, row->impulse);
        else
            joint->torque_sum = sc_along(joint->torque_sum, row->arm_a, row->impulse);
    }
}
