// Solves the wheels by sequential impulses, between the contacts' passes. The suspension is an implicit
// spring and damper with a rigid bump stop. The tyre is a linear slip-angle model inside a friction circle;
// as the speed falls to zero it becomes static friction, so a parked vehicle does not creep.
#include "physics/vehicles/wheel_solver.h"

#define MOST_SPRING_LOAD 5.0f // times the load at rest: the damper's relief valve, so that kerbs do not kick
#define PUSH_OUT_RATE 30.0f   // per second, of an overlap
#define FASTEST_PUSH_OUT 1.0f // m/s
#define LEAST_TRACTION 0.3f   // of the grip, which is left for driving and braking even in a skid

enum { ITERATIONS = 2 }; // in each pass: wheels that bear one body pull against each other

static float along_row(const sc_wheel_row *row, const sc_twist *own, const sc_twist *other) {
    return sc_dot(row->direction, sc_minus(own->linear, other->linear)) + sc_dot(row->arm, own->angular) -
           sc_dot(row->other_arm, other->angular);
}

float sc_wheel_row_speed(const sc_solver *solver, const sc_wheel_row *row) {
    return along_row(row, &solver->motions[row->slot].velocity, &solver->motions[row->other_slot].velocity);
}

float sc_wheel_row_shift(const sc_solver *solver, const sc_wheel_row *row) {
    return along_row(row, &solver->motions[row->slot].moved, &solver->motions[row->other_slot].moved);
}

static void push_body(const sc_solver *solver, uint32_t slot, sc_vec3 direction, sc_vec3 turn,
                      float impulse) {
    sc_twist *velocity = &solver->motions[slot].velocity;
    sc_vec3 shove = sc_times(direction, solver->bodies.items[slot].inverse_mass);
    velocity->linear = sc_along(velocity->linear, shove, impulse);
    velocity->angular = sc_along(velocity->angular, turn, impulse);
}

static void push_along(const sc_solver *solver, const sc_wheel_row *row, float impulse) {
    push_body(solver, row->slot, row->direction, row->turn, impulse);
    push_body(solver, row->other_slot, row->direction, row->other_turn, -impulse);
}

// Computes the row's response, and warm starts it.
static void prepare_row(const sc_solver *solver, sc_wheel_row *row) {
    const sc_solver_body *own = &solver->bodies.items[row->slot],
                         *other = &solver->bodies.items[row->other_slot];
    row->turn = sc_mat3_apply(sc_solver_inverse_inertia(own), row->arm);
    row->other_turn = sc_mat3_apply(sc_solver_inverse_inertia(other), row->other_arm);
    row->response =
        sc_dot(sc_times(row->direction, row->direction), sc_plus(own->inverse_mass, other->inverse_mass)) +
        sc_dot(row->arm, row->turn) + sc_dot(row->other_arm, row->other_turn);
    if (row->response > 0) push_along(solver, row, row->impulse);
}

// Aims for speed + softness × impulse = target, with the impulse between two bounds.
static void solve_row(const sc_solver *solver, sc_wheel_row *row, float target, float softness, float least,
                      float most) {
    if (!(row->response > 0)) return;
    float error = target - sc_wheel_row_speed(solver, row) - softness * row->impulse;
    float impulse = sc_clamp(row->impulse + error / (row->response + softness), least, most);
    push_along(solver, row, impulse - row->impulse);
    row->impulse = impulse;
}

// A speculative contact, as the solver's own are.
static void solve_rigid_row(const sc_solver *solver, sc_wheel_row *row, float first_gap, bool pushes_out) {
    float gap = first_gap + sc_wheel_row_shift(solver, row);
    float push_out = pushes_out ? sc_min(-gap * PUSH_OUT_RATE, FASTEST_PUSH_OUT) : 0;
    solve_row(solver, row, gap > 0 ? -gap / SC_SUBSTEP : push_out, 0, 0, SC_HUGE);
}

// Backward Euler on force = rest load + stiffness × compression - damping × speed.
static void solve_spring(const sc_solver *solver, sc_wheel_constraint *wheel) {
    float force = wheel->rest_load + wheel->stiffness * wheel->compression;
    float softness = 1 / (SC_SUBSTEP * (wheel->damping + SC_SUBSTEP * wheel->stiffness));
    float most = force > 0 ? sc_max(force, MOST_SPRING_LOAD * wheel->rest_load) : 0;
    solve_row(solver, &wheel->spring, softness * force * SC_SUBSTEP, softness, 0, most * SC_SUBSTEP);
}

// Cornering has the first call on the grip, as with traction control and anti-lock brakes.
static void solve_tyre(const sc_solver *solver, sc_wheel_constraint *wheel) {
    float grip = wheel->friction * (wheel->spring.impulse + wheel->stop.impulse);
    float least_traction = sc_min(sc_abs(wheel->drive.impulse), LEAST_TRACTION * grip);
    float cornering = sc_sqrt(sc_square(grip) - sc_square(least_traction));
    solve_row(solver, &wheel->side, 0, wheel->side_softness, -cornering, cornering);

    float traction = sc_sqrt(sc_max(sc_square(grip) - sc_square(wheel->side.impulse), 0));
    traction = sc_max(traction, LEAST_TRACTION * grip);
    solve_row(solver, &wheel->drive, wheel->target_speed, 0, -sc_min(wheel->most_pull * SC_SUBSTEP, traction),
              sc_min(wheel->most_push * SC_SUBSTEP, traction));
}

static void prepare(const sc_solver *solver, sc_wheel_constraint *wheel) {
    sc_wheel_row *rows[] = {&wheel->spring, &wheel->stop, &wheel->side,
                            &wheel->drive,  &wheel->wall, &wheel->balance};
    for (size_t i = 0; i < SC_COUNT(rows); i++) prepare_row(solver, rows[i]);
}

void sc_solve_wheels(void *context, const sc_solver *solver, sc_solver_pass pass) {
    const sc_wheel_solver *wheels = context;
    if (pass == SC_PREPARE_PASS) {
        SC_ITEMS(wheel, wheels->constraints) prepare(solver, wheel);
        return;
    }
    bool pushes_out = pass == SC_PUSH_PASS;
    for (int i = 0; i < ITERATIONS; i++) {
        SC_ITEMS(wheel, wheels->constraints) {
            solve_rigid_row(solver, &wheel->wall, wheel->wall_gap, pushes_out);
            if (wheel->stiffness == 0) continue; // it has no ground
            if (pushes_out) wheel->compression = -wheel->gap - sc_wheel_row_shift(solver, &wheel->spring);
            solve_spring(solver, wheel);
            solve_rigid_row(solver, &wheel->stop, wheel->gap + wheel->travel, pushes_out);
            solve_row(solver, &wheel->balance, wheel->lean_rate, 0, -SC_HUGE, SC_HUGE);
        }
        SC_ITEMS(wheel, wheels->constraints) solve_tyre(solver, wheel);
    }
}
