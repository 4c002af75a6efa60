// A contact constraint in SIMD lanes, for *_wide.c files: one Jacobian row for each direction in which the
// contact can push.
//
// Rows stay fixed through the tick, and gaps follow from them linearly. That is exact for a rolling ball,
// and good to second order for a turning box.
#pragma once

#include "base/wide.h"
#include "physics/bodies/solver.h"

// ---- Gather and scatter: groups of four floats, between records and SIMD lanes

// Lane i holds the x, y, z and w of record i.
typedef struct sc_wide4 {
    sc_wide3 xyz;
    sc_wide w;
} sc_wide4;

typedef float sc_four __attribute__((vector_size(16), aligned(4), may_alias));

// Under AVX2 each half of a vector is its own block of four by four.
#if SC_LANES == 8
#define SC_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l, i + 4, j + 4, k + 4, l + 4)

SC_INLINE sc_wide sc_load_row(void *const *records, int row, size_t offset) {
    return _mm256_loadu2_m128((float *)((char *)records[row + 4] + offset),
                              (float *)((char *)records[row] + offset));
}
SC_INLINE void sc_store_row(void *const *records, int row, size_t offset, sc_wide values) {
    _mm256_storeu2_m128((float *)((char *)records[row + 4] + offset),
                        (float *)((char *)records[row] + offset), values);
}
#else
#define SC_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)

SC_INLINE sc_wide sc_load_row(void *const *records, int row, size_t offset) {
    return *(sc_four *)((char *)records[row] + offset);
}
SC_INLINE void sc_store_row(void *const *records, int row, size_t offset, sc_wide values) {
    *(sc_four *)((char *)records[row] + offset) = values;
}
#endif

SC_INLINE sc_wide4 sc_transpose(sc_wide a, sc_wide b, sc_wide c, sc_wide d) {
    sc_wide low_ab = SC_SHUFFLE(a, b, 0, SC_LANES, 1, SC_LANES + 1);
    sc_wide low_cd = SC_SHUFFLE(c, d, 0, SC_LANES, 1, SC_LANES + 1);
    sc_wide high_ab = SC_SHUFFLE(a, b, 2, SC_LANES + 2, 3, SC_LANES + 3);
    sc_wide high_cd = SC_SHUFFLE(c, d, 2, SC_LANES + 2, 3, SC_LANES + 3);
    return (sc_wide4){{SC_SHUFFLE(low_ab, low_cd, 0, 1, SC_LANES, SC_LANES + 1),
                       SC_SHUFFLE(low_ab, low_cd, 2, 3, SC_LANES + 2, SC_LANES + 3),
                       SC_SHUFFLE(high_ab, high_cd, 0, 1, SC_LANES, SC_LANES + 1)},
                      SC_SHUFFLE(high_ab, high_cd, 2, 3, SC_LANES + 2, SC_LANES + 3)};
}

// `records` has a pointer for each lane; the floats lie `offset` bytes into each.
SC_INLINE sc_wide4 sc_gather(void *const *records, size_t offset) {
    return sc_transpose(sc_load_row(records, 0, offset), sc_load_row(records, 1, offset),
                        sc_load_row(records, 2, offset), sc_load_row(records, 3, offset));
}

SC_INLINE void sc_scatter(void *const *records, size_t offset, sc_wide3 xyz, sc_wide w) {
    sc_wide4 rows = sc_transpose(xyz.x, xyz.y, xyz.z, w);
    sc_store_row(records, 0, offset, rows.xyz.x);
    sc_store_row(records, 1, offset, rows.xyz.y);
    sc_store_row(records, 2, offset, rows.xyz.z);
    sc_store_row(records, 3, offset, rows.w);
}

// ---- Constraints

typedef struct sc_wide_twist {
    sc_wide3 linear, angular;
} sc_wide_twist;

typedef struct sc_constraint_row {
    sc_wide3 arm_a, arm_b;   // anchor × direction
    sc_wide3 turn_a, turn_b; // the spin that a unit of impulse gives
    sc_wide mass;            // effective mass: the impulse that changes the speed along the row by 1 m/s
    sc_wide impulse;         // accumulated in this sub-step
} sc_constraint_row;

typedef struct sc_contact_point_row {
    sc_constraint_row row;
    sc_wide gap, first_gap; // now, and when the tick began
    sc_wide lever;          // m from where friction acts
    sc_wide peak_impulse;
    sc_wide impact_speed;              // at which the point would arrive
    sc_wide responses[SC_MOST_POINTS]; // its speed from a unit of impulse at each point up to itself
} sc_contact_point_row;

// Friction acts at the middle of the points: two rows against sliding, and one against twisting.
typedef struct sc_constraint {
    sc_wide3 normal, inverse_mass_a, inverse_mass_b;
    sc_wide3 tangents[2];
    sc_wide friction, restitution;
    sc_constraint_row slides[2], twist;
    sc_contact_point_row points[SC_MOST_POINTS];
} sc_constraint;

_Static_assert(sizeof(sc_constraint) * (SC_BATCH / SC_LANES) <= sizeof(sc_constraint_storage),
               "sc_constraint_storage needs more rows");

// The part of a batch that fits in one vector.
typedef struct sc_constraint_lanes {
    const sc_solver *solver;
    const sc_contact_batch *batch;
    uint32_t first; // lane of the batch
    sc_constraint *constraint;
} sc_constraint_lanes;

SC_INLINE sc_constraint_lanes sc_constraint_lanes_of(const sc_solver *solver, uint32_t batch,
                                                     uint32_t first) {
    sc_constraint *constraints = (sc_constraint *)&solver->constraints[batch];
    return (sc_constraint_lanes){solver, &solver->batches.items[batch], first,
                                 constraints + first / SC_LANES};
}

SC_INLINE void sc_point_at(void *records[SC_LANES], void *array, size_t size, const uint32_t *slots) {
#pragma GCC unroll 8
    for (int lane = 0; lane < SC_LANES; lane++) records[lane] = (char *)array + slots[lane] * size;
}

SC_INLINE void sc_point_at_contacts(void *records[SC_LANES], sc_constraint_lanes lanes, sc_contact *idle) {
    for (uint32_t lane = 0, at = lanes.first; lane < SC_LANES; lane++, at++) {
        records[lane] = at < lanes.batch->count ? lanes.batch->contacts[at] : idle;
    }
}

SC_INLINE sc_wide_twist sc_gather_twist(void *const *records, size_t offset) {
    return (sc_wide_twist){sc_gather(records, offset + offsetof(sc_twist, linear)).xyz,
                           sc_gather(records, offset + offsetof(sc_twist, angular)).xyz};
}

SC_INLINE sc_wide_twist sc_gather_motion(const sc_solver *solver, const uint32_t *slots, size_t offset) {
    void *motions[SC_LANES];
    sc_point_at(motions, solver->motions, sizeof(sc_solver_motion), slots);
    return sc_gather_twist(motions, offset);
}

// Many threads read static and kinematic bodies, so their velocities are never written.
SC_INLINE void sc_scatter_velocity(const sc_solver *solver, const uint32_t *slots,
                                   const sc_wide_twist *velocity) {
    sc_solver_motion discarded, *all = solver->motions;
    uint32_t dynamic_count = solver->dynamic_count;
    void *motions[SC_LANES];
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < SC_LANES; lane++) {
        uint32_t slot = slots[lane];
        motions[lane] = slot < dynamic_count ? all + slot : &discarded;
    }
    sc_scatter(motions, offsetof(sc_solver_motion, velocity.linear), velocity->linear, sc_wide_splat(0));
    sc_scatter(motions, offsetof(sc_solver_motion, velocity.angular), velocity->angular, sc_wide_splat(0));
}

SC_INLINE sc_wide3 sc_wide3_times(sc_wide3 a, sc_wide3 b) {
    return (sc_wide3){a.x * b.x, a.y * b.y, a.z * b.z};
}
SC_INLINE sc_wide sc_wide3_length(sc_wide3 a) { return sc_wide_sqrt(sc_wide3_dot(a, a)); }

// The parts of a row's speed that come from moving and from turning.
SC_INLINE sc_wide sc_linear_part(sc_wide3 direction, const sc_wide_twist *a, const sc_wide_twist *b) {
    return sc_wide3_dot(direction, sc_wide3_minus(a->linear, b->linear));
}
SC_INLINE sc_wide sc_angular_part(const sc_constraint_row *row, const sc_wide_twist *a,
                                  const sc_wide_twist *b) {
    return sc_wide3_dot(row->arm_a, a->angular) - sc_wide3_dot(row->arm_b, b->angular);
}

// Preparing turns contacts into rows. Storing writes the impulses back, and returns whether any lane needs
// the restitution pass.
void SC_THIS_KERNEL(sc_prepare_constraint)(sc_constraint_lanes lanes);
bool SC_THIS_KERNEL(sc_store_impulses)(sc_constraint_lanes lanes);
