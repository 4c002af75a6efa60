// A wheel as the solver sees it: Jacobian rows between the vehicle and its ground, fixed for a tick.
#pragma once

#include "physics/bodies/solver.h"
#include "physics/vehicles/vehicles.h"

// One direction in which a wheel can push. A row that is all zero does nothing.
typedef struct sc_wheel_row {
    uint32_t slot, other_slot; // the vehicle's, and that of what it pushes against
    sc_vec3 direction;
    sc_vec3 arm, other_arm; // anchor × direction
    float impulse;          // accumulated in this sub-step

    // The solver's own.
    sc_vec3 turn, other_turn; // the spin that a unit of impulse gives
    float response;           // the speed that it gives along the row
} sc_wheel_row;

typedef struct sc_wheel_constraint {
    sc_entity entity;
    sc_wheel_row spring, stop; // both along the ground's normal; `stop` is the bump stop
    sc_wheel_row side, drive;  // the tyre's
    sc_wheel_row wall;         // against something too steep to roll onto
    sc_wheel_row balance;      // holds up a vehicle whose wheels are all in one line

    float gap;       // m along the normal, from the ground to the wheel as it stands at rest
    float travel;    // m along the normal, from rest to the bump stop
    float upright;   // the cosine between the normal and the suspension's axis
    float wall_gap;  // m
    float lean_rate; // radians/s that `balance` aims for

    float rest_load, stiffness, damping; // N, N/m and N·s/m
    float friction;
    float side_softness;        // m/s of sideways slip for each N·s
    float target_speed;         // m/s
    float most_push, most_pull; // N, forward and backward
    float compression;          // the solver's own: m, as the sub-step began
} sc_wheel_constraint;

// Scratch memory, with nothing that outlasts a tick.
typedef struct sc_wheel_solver {
    SC_ARRAY(sc_wheel_constraint) constraints;
    SC_ARRAY(struct sc_wheel_contact) contacts; // of one vehicle
} sc_wheel_solver;

// The solver's `solve_extra`, with an sc_wheel_solver as its context.
void sc_solve_wheels(void *context, const sc_solver *solver, sc_solver_pass pass);

// The speed along a row, and how far it has moved in this tick.
float sc_wheel_row_speed(const sc_solver *solver, const sc_wheel_row *row);
float sc_wheel_row_shift(const sc_solver *solver, const sc_wheel_row *row);
