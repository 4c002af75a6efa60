// A contact as the solver's vector lanes see it: one row for each direction in which it can push.
//
// Rows stay fixed through the tick, and gaps follow from them linearly. That is exact for a rolling ball,
// and good to second order for a turning box.
#pragma once

#include "physics/bodies/lanes.h"
#include "physics/bodies/solver.h"

typedef struct sc_wide_twist {
    sc_wide3 linear, angular;
} sc_wide_twist;

typedef struct sc_row {
    sc_wide3 arm_a, arm_b;   // anchor × direction
    sc_wide3 turn_a, turn_b; // the spin that a unit of impulse gives
    sc_wide mass;            // the impulse that changes the speed along the row by 1 m/s
    sc_wide impulse;         // so far in this sub-step
} sc_row;

typedef struct sc_point_row {
    sc_row row;
    sc_wide gap, first_gap; // now, and when the tick began
    sc_wide lever;          // m from where friction acts
    sc_wide peak_impulse;
    sc_wide impact_speed;              // at which the point would arrive
    sc_wide responses[SC_MOST_POINTS]; // its speed from a unit of impulse at each point up to itself
} sc_point_row;

// Friction acts at the middle of the points: two rows against sliding, and one against twisting.
typedef struct sc_constraint {
    sc_wide3 normal, inverse_mass_a, inverse_mass_b;
    sc_wide3 tangents[2];
    sc_wide friction, bounce;
    sc_row slides[2], twist;
    sc_point_row points[SC_MOST_POINTS];
} sc_constraint;

_Static_assert(sizeof(sc_constraint) * (SC_BATCH / SC_LANES) <= sizeof(sc_constraint_storage),
               "sc_constraint_storage needs more rows");

// The part of a batch that fits in one vector.
typedef struct sc_lanes {
    const sc_solver *solver;
    const sc_contact_batch *batch;
    uint32_t first; // lane of the batch
    sc_constraint *constraint;
} sc_lanes;

SC_INLINE sc_lanes sc_lanes_of(const sc_solver *solver, uint32_t batch, uint32_t first) {
    sc_constraint *constraints = (sc_constraint *)&solver->constraints[batch];
    return (sc_lanes){solver, &solver->batches.items[batch], first, constraints + first / SC_LANES};
}

SC_INLINE void sc_point_at(void *records[SC_LANES], void *array, size_t size, const uint32_t *slots) {
#pragma GCC unroll 8
    for (int lane = 0; lane < SC_LANES; lane++) records[lane] = (char *)array + slots[lane] * size;
}

SC_INLINE void sc_point_at_contacts(void *records[SC_LANES], sc_lanes lanes, sc_contact *idle) {
    for (uint32_t lane = 0, at = lanes.first; lane < SC_LANES; lane++, at++) {
        records[lane] = at < lanes.batch->count ? lanes.batch->contacts[at] : idle;
    }
}

SC_INLINE sc_wide_twist sc_gather_twist(void *const *records, size_t offset) {
    return (sc_wide_twist){sc_gather(records, offset + offsetof(sc_twist, linear)).xyz,
                           sc_gather(records, offset + offsetof(sc_twist, angular)).xyz};
}

SC_INLINE sc_wide3 sc_wide3_times(sc_wide3 a, sc_wide3 b) {
    return (sc_wide3){a.x * b.x, a.y * b.y, a.z * b.z};
}
SC_INLINE sc_wide sc_wide3_length(sc_wide3 a) { return sc_wide_sqrt(sc_wide3_dot(a, a)); }

// The parts of a row's speed that come from moving and from turning.
SC_INLINE sc_wide sc_linear_part(sc_wide3 direction, const sc_wide_twist *a, const sc_wide_twist *b) {
    return sc_wide3_dot(direction, sc_wide3_minus(a->linear, b->linear));
}
SC_INLINE sc_wide sc_angular_part(const sc_row *row, const sc_wide_twist *a, const sc_wide_twist *b) {
    return sc_wide3_dot(row->arm_a, a->angular) - sc_wide3_dot(row->arm_b, b->angular);
}

// From the contacts to the rows, and back. Reporting returns whether any lane is to bounce.
void SC_THIS_KERNEL(sc_prepare_constraint)(sc_lanes lanes);
bool SC_THIS_KERNEL(sc_report_constraint)(sc_lanes lanes);
