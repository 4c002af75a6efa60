// The contact solver: sub-steps, soft constraints and warm starting, after Erin Catto's "Solver2D" (2024).
//
// Fill a slot for each body, list the contacts, call sc_solve, and read the motions. Contacts are coloured
// so that no two of a colour share a body. They can then be solved in vector lanes and on any thread, in
// any order, with the same result.
#pragma once

#include "base/memory.h"
#include "base/thread_pool.h"
#include "base/wide.h"
#include "physics/bodies/contact.h"

#include <scoria/world.h>

enum {
    SC_SUBSTEPS = 4,
    SC_COLORS = 64,

    // Contacts are solved in groups: one for each colour, then an overflow group for those that found no
    // colour free. New impacts have such groups of their own, which come first and get more iterations.
    SC_IMPACT_GROUPS = SC_COLORS + 1,
    SC_GROUPS = 2 * SC_IMPACT_GROUPS,
};
#define SC_SUBSTEP (SC_TICK / SC_SUBSTEPS)

// The rotation by a vector of radians.
static inline sc_quat sc_rotation_from_vector(sc_vec3 turn) {
    float angle = sc_length(turn);
    if (angle > 0.05f) return sc_quat_about(sc_scaled(turn, 1 / angle), angle);
    sc_vec3 axis = sc_scaled(turn, 0.5f - angle * angle / 48); // Taylor's series is exact to a float here
    return (sc_quat){axis.x, axis.y, axis.z, 1 - angle * angle / 8};
}

// A linear and an angular quantity, each in a group of four floats.
typedef struct sc_twist {
    sc_vec3 linear;
    float unused_a;
    sc_vec3 angular;
    float unused_b;
} sc_twist;

// The part of a body that the solver changes: one cache line.
typedef struct sc_solver_motion {
    sc_twist velocity;
    sc_twist moved; // since the tick began; the turn is a vector of radians
} sc_solver_motion;

// The solver's input for a body. For a kinematic body, all but the velocity is zero.
typedef struct sc_solver_body {
    sc_vec3 inverse_mass; // along each of the world's axes
    float unused;
    sc_vec3 inverse_inertia_diagonal;
    float linear_decay;            // the share of its speed that drag takes in a sub-step
    sc_vec3 inverse_inertia_cross; // yz, zx, xy
    float angular_decay;
    sc_twist velocity, acceleration;
    sc_twist unconstrained; // the solver's own: the velocity in this sub-step if there were no contacts
    bool has_hits;          // the solver sets it, if one of the body's own contacts has a hit
} sc_solver_body;

static inline sc_mat3 sc_solver_inverse_inertia(const sc_solver_body *body) {
    sc_vec3 diagonal = body->inverse_inertia_diagonal, cross = body->inverse_inertia_cross;
    return (sc_mat3){
        {diagonal.x, cross.z, cross.y}, {cross.z, diagonal.y, cross.x}, {cross.y, cross.x, diagonal.z}};
}

typedef struct sc_solver_contact {
    sc_contact *contact;
    uint32_t slot, other_slot;
    uint8_t point_count, group;
    bool is_impact;
} sc_solver_contact;

// Contacts that are solved side by side. Lanes from `count` on are idle.
typedef struct sc_contact_batch {
    uint32_t slots[SC_BATCH], other_slots[SC_BATCH];
    sc_contact *contacts[SC_BATCH];
    uint32_t count, point_count;
} sc_contact_batch;

// Room for what solver_wide.c works out for a batch.
typedef struct sc_constraint_storage {
    float rows[152][SC_BATCH];
} sc_constraint_storage;

typedef enum sc_solver_pass {
    SC_PREPARE_PASS, // sets up the constraints, and warm starts them
    SC_PUSH_PASS,    // stops approach, and softly pushes out of overlap
    SC_RELAX_PASS,   // takes back the speed that pushing out added, and applies friction
    SC_FINAL_PASS,   // relaxes, and hands the results to the contacts
    SC_RESTITUTION_PASS,
} sc_solver_pass;

// Starts as {0}.
typedef struct sc_solver {
    // The first `dynamic_count` slots are dynamic bodies, the next is the static world, and the rest are
    // kinematic.
    SC_ARRAY(sc_solver_body) bodies;
    uint32_t dynamic_count;
    SC_ARRAY(sc_solver_contact) contacts;
    struct sc_joint_solver *joints; // NULL if there are none

    // If set, one thread calls this before the contacts' prepare, push and relax passes. Wheels use it.
    void (*solve_extra)(void *extra, const struct sc_solver *solver, sc_solver_pass pass);
    void *extra;

    sc_solver_motion *motions; // the result, by slot

    sc_words colors_taken; // two for each slot: by impacts, and by the other contacts
    SC_ARRAY(sc_contact_batch) batches;
    uint32_t group_starts[SC_GROUPS + 1]; // in `batches`
    sc_constraint_storage *constraints;   // by batch
    uint32_t motion_capacity, constraint_capacity;
} sc_solver;

void sc_solve(sc_solver *solver, sc_pool *pool);
void sc_solver_release(sc_solver *solver);

// ---- Between the solver's files

void sc_color_contacts(sc_solver *solver);

// An overflow group's batches hold one contact each, and must be solved in turn.
static inline bool sc_is_overflow_group(uint32_t group) { return group % SC_IMPACT_GROUPS == SC_COLORS; }

static inline uint32_t sc_batch_capacity(uint32_t group) {
    return sc_is_overflow_group(group) ? 1 : SC_BATCH;
}

// Greedy colouring: returns a colour that neither slot has taken, or SC_COLORS. Constraints with the level
// take the highest colours, so that they are solved last and win.
static inline uint32_t sc_take_color(uint64_t *taken, uint32_t dynamic_count, uint32_t slot,
                                     uint32_t other_slot) {
    bool both_dynamic = other_slot < dynamic_count;
    uint64_t available = ~(taken[slot] | (both_dynamic ? taken[other_slot] : 0));
    if (!available) return SC_COLORS;

    int color = both_dynamic ? __builtin_ctzll(available) : SC_COLORS - 1 - __builtin_clzll(available);
    taken[slot] |= sc_bit_of((uint32_t)color);
    if (both_dynamic) taken[other_slot] |= sc_bit_of((uint32_t)color);
    return (uint32_t)color;
}

// Returns whether any of these batches needs the restitution pass, which only the final pass finds out.
SC_DECLARE_KERNEL(bool, sc_solve_batches, const sc_solver *solver, sc_solver_pass pass, uint32_t begin,
                  uint32_t end);
