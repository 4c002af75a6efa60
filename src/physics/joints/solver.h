// The joint solver, which runs inside the contact solver's sub-steps, just before the contacts of each pass.
//
// Bodies that joints connect form a machine. An iterative solver passes a load along one joint in each
// iteration, so long chains and heavy loads stretch. Most machines are therefore solved directly, all their
// rows at once (direct.c). The others are graph coloured and iterated in SIMD lanes (iterative_wide.c): those
// that are too large for that, such as nets, and those that are too easy to need it, such as ragdolls.
#pragma once

#include "physics/bodies/solver.h"

#include <scoria/physics/joint.h>

#define SC_FASTEST_CLOSING 3.0f  // m/s: a gap from before this tick closes no faster, so nothing is flung
#define SC_FASTEST_TURNING 8.0f  // radians/s: likewise
#define SC_SHORTEST_TETHER 0.01f // m: a rope or spring counts as at least this long where that is divided by

// A joint is a stiff, overdamped spring: Catto, "Soft Constraints" (GDC 2011). An iterated one has this
// frequency for the two bodies that it joins, and one that is solved directly for its whole machine.
#define SC_ITERATED_OMEGA (2 * SC_PI * 60)
#define SC_DIRECT_OMEGA (2 * SC_PI * 120)
#define SC_JOINT_DAMPING_RATIO 2.0f
#define SC_JOINT_RATE(omega) ((omega) / (2 * SC_JOINT_DAMPING_RATIO + SC_SUBSTEP * (omega)))
#define SC_JOINT_SOFTNESS(omega) (SC_JOINT_RATE(omega) / (SC_SUBSTEP * (omega) * (omega)))

// The rows that a joint may have, in threes for X, Y and Z. The numbers index sc_joint_memory's impulses.
enum {
    SC_LINEAR_ROWS = 0,  // locks; on Z, the limit of a slider, rope or spring
    SC_ANGULAR_ROWS = 3, // locks; on X a ball's cone, and on Z the limit of a hinge or ball
    SC_DRIVE_ROWS = 6,   // friction; on Z, the motor if there is one
    SC_SPRING_ROWS = 9,
    SC_PIN_ROWS = 7 << SC_LINEAR_ROWS, // as a mask: the three that keep two points together
};

// One Jacobian row. A pass looks for the impulse within the bounds at which
// speed + bias + give × impulse = 0. The SIMD passes load each group of four floats as a whole.
typedef struct sc_joint_row {
    sc_vec3 direction;
    float push_bias;
    sc_vec3 arm_a;
    float relax_bias;
    sc_vec3 arm_b;
    float push_give;
    sc_vec3 turn_a; // the spin that a unit of impulse gives
    float relax_give;
    sc_vec3 turn_b;
    float response; // the speed that it gives along the row
    float low, high, impulse;
    float softness; // what the direct solver adds to the response, so that redundant rows share their load

    uint32_t slot, other_slot;
    bool is_clamped; // the direct solver holds its impulse at a bound
} sc_joint_row;

// A joint in this tick. Vectors are in world axes, as the tick began.
typedef struct sc_solver_joint {
    sc_vec3 arm_a; // from the centre of mass to the pivot
    float lever_a; // the length of that
    sc_vec3 arm_b;
    float lever_b;
    sc_vec3 gap;  // from b's pivot to a's
    float is_pin; // 1 if the SIMD passes keep the two together, and otherwise 0
    sc_vec3 pin_impulse;
    float position;      // in radians or metres, after the last sub-step
    sc_vec3 impulse_sum; // on `a`, over the tick
    float span;          // the distance between the ends of a rope or spring, and otherwise 0
    sc_vec3 torque_sum;
    float tension; // its impulse in a sub-step, as last known

    uint32_t slot, other_slot;
    uint32_t row_mask, row_count; // without the rows of a pin
    sc_joint_row *rows;
    struct sc_machine *machine;
    const sc_joint *settings;
    const struct sc_joint_link *link;
    sc_quat rotation_a, rotation_b; // of its ends
} sc_solver_joint;

// All that the plan depends on, for one joint.
typedef struct sc_joint_edge {
    uint32_t slots[2]; // SC_ABSENT for an end that is no body
    uint16_t row_mask;
    uint8_t has_pin, is_easy;
} sc_joint_edge;

typedef struct sc_machine {
    uint32_t first_joint, joint_count; // in the plan's `order`
    uint32_t first_row, row_count;
    bool is_direct;

    // For one tick.
    bool is_factored;
    bool is_struck;    // one of its bodies has an impact
    float mass, reach; // of all its bodies, and the radius of a ball round them
    float load;        // the mass of its heaviest body, or of what lies on one
    sc_bounds bounds;
    float step_share; // of its motion, that CCD allows
} sc_machine;

// A row of a skyline matrix: its entries run from `first_column` to the diagonal.
typedef struct sc_skyline_row {
    uint32_t first_column, first_entry;
} sc_skyline_row;

// Joints that are iterated side by side. Lanes from `count` on are idle.
typedef struct sc_joint_batch {
    uint32_t slots[SC_BATCH], other_slots[SC_BATCH];
    uint32_t joints[SC_BATCH];
    uint32_t count, row_count; // the most rows of any
} sc_joint_batch;

// Room for what iterative_wide.c works out for a batch.
typedef struct sc_pin_storage {
    float rows[50][SC_BATCH];
} sc_pin_storage;

typedef SC_ARRAY(uint32_t) sc_joint_numbers;
typedef SC_ARRAY(sc_joint_edge) sc_joint_edges;

// How the joints are solved. It is a function of `edges` alone, and is kept while they stay the same.
typedef struct sc_joint_plan {
    sc_joint_edges edges;
    SC_ARRAY(sc_machine) machines;
    sc_joint_numbers order;           // the joints, machine by machine
    sc_joint_numbers first_rows;      // by joint
    sc_joint_numbers machine_of;      // by slot; SC_ABSENT, or beyond the end, for a body with no joint
    SC_ARRAY(sc_skyline_row) skyline; // by row
    uint32_t entry_count;
    SC_ARRAY(sc_joint_batch) batches;
    uint32_t color_starts[SC_COLORS + 2]; // in `batches`; the last group is the overflow

    sc_joint_numbers starts, incident, marks; // scratch: the joints at each slot, and a mark for each joint
    sc_words colors_taken;
} sc_joint_plan;

// Starts as {0}.
typedef struct sc_joint_solver {
    SC_ARRAY(sc_solver_joint) joints;
    sc_joint_edges edges; // by joint
    sc_joint_plan plan;
    bool has_struck_batches; // a machine that is iterated has an impact

    SC_ARRAY(sc_joint_row) rows;
    SC_ARRAY(double) entries, changes; // the factored matrices; and by row, a solve's vector
    SC_ARRAY(float) strains;           // by slot
    sc_pin_storage *pins;              // by batch
    uint32_t pin_capacity;
} sc_joint_solver;

// ---- plan.c

// Plans for the joints and their edges, and gives each joint its machine and room for its rows.
void sc_plan_joints(sc_joint_solver *joints, uint32_t idle_slot);
void sc_joint_solver_release(sc_joint_solver *joints);

// ---- rows.c

static inline bool sc_is_pinned(sc_joint_kind kind) {
    return kind == SC_JOINT_HINGE || kind == SC_JOINT_BALL || kind == SC_JOINT_FIXED;
}
static inline bool sc_is_tether(sc_joint_kind kind) {
    return kind == SC_JOINT_ROPE || kind == SC_JOINT_SPRING;
}
static inline bool sc_has_motor(const sc_joint *joint) { return joint->motor != 0 || joint->strength > 0; }

// The radians or metres in one unit of a joint's `position`.
static inline float sc_joint_unit(sc_joint_kind kind) { return sc_is_pinned(kind) ? sc_radians(1) : 1; }

static inline float sc_tether_length(const sc_joint *joint) {
    return (joint->length > 0 ? joint->length : joint->memory.span) + joint->memory.paid_out;
}

uint32_t sc_joint_row_mask(const sc_joint *joint);
float sc_motor_strength(const sc_solver_joint *joint);

// Builds the rows for the start of the tick, and warm starts them.
void sc_prepare_joint_rows(const sc_solver *solver, sc_solver_joint *joint);

// Builds the rows again after the bodies have moved. `damping`, from 0 to 1, is the share of the sub-step's
// impulses that is moved onto the new rows at once, which damps swinging as an implicit integrator does.
void sc_turn_joint_rows(const sc_solver *solver, sc_solver_joint *joint, float damping);

// Stiffens the rows across a rope or spring if its tension has leapt, and returns whether it did.
bool sc_brace_tether(sc_solver_joint *joint);

void sc_weigh_joint_row(const sc_solver *solver, sc_joint_row *row); // sets its turns and its response
void sc_apply_joint_row(const sc_solver *solver, const sc_joint_row *row, float impulse);
void sc_sum_joint_rows(sc_solver_joint *joint); // at the end of a sub-step

// ---- inertia.c. These change a body for the rest of the tick, and keep the forces on it.

void sc_add_solver_mass(sc_solver_body *body, sc_vec3 mass); // along each of the world's axes

// Returns the matrix that takes a spin to the one with the same momentum.
sc_mat3 sc_add_solver_inertia(sc_solver_body *body, sc_mat3 inertia);

// A body's strain is the geometric stiffness of its joints: how hard their loads turn it back when it turns.
// It is given as the inertia with which the body would swing a radian in a sub-step. This adds a joint's
// share, from its impulse in one sub-step.
void sc_add_joint_strain(const sc_solver *solver, const sc_solver_joint *joint, float impulse);
bool sc_is_overstrained(const sc_solver_body *body, float strain);

// Gives a body the inertia that keeps it stable, and returns what is left of `spin` with that.
sc_vec3 sc_steady_body(sc_solver_body *body, float strain, sc_vec3 spin);

// ---- The passes

void sc_solve_machine(const sc_solver *solver, sc_machine *machine, sc_solver_pass pass);
SC_DECLARE_KERNEL(void, sc_solve_joint_batches, const sc_solver *solver, sc_solver_pass pass, uint32_t begin,
                  uint32_t end);
