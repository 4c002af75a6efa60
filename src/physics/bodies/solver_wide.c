// The contact solver's SIMD passes, with one contact in each lane: warm starting, soft push-out, relaxation
// with friction, and restitution.
#include "base/cpu.h"
#include "physics/bodies/constraint.h"

// Overlap is pushed out as by a stiff, overdamped spring. Any stiffer, and tall stacks
// would sway for ever.
#define FREQUENCY 40.0f // Hz
#define DAMPING_RATIO 6.0f
#define FASTEST_PUSH_OUT 2.0f // m/s
#define RESTING_GAP 0.005f    // m: relaxing leaves alone what is farther apart, so nothing brakes in mid-air

// The spring as a soft constraint: Catto, "Soft Constraints" (GDC 2011).
#define OMEGA (2 * SC_PI * FREQUENCY)
#define PUSH_RATE (OMEGA / (2 * DAMPING_RATIO + SC_SUBSTEP * OMEGA))
#define SOFTNESS (1 / (SC_SUBSTEP * OMEGA * (2 * DAMPING_RATIO + SC_SUBSTEP * OMEGA)))

enum { POINT_ITERATIONS = 3, RESTITUTION_ITERATIONS = 16 }; // among the points of one contact

typedef struct velocities {
    sc_wide_twist a, b;
} velocities;

SC_INLINE velocities gather_both(sc_constraint_lanes lanes, size_t offset) {
    return (velocities){sc_gather_motion(lanes.solver, lanes.batch->slots + lanes.first, offset),
                        sc_gather_motion(lanes.solver, lanes.batch->other_slots + lanes.first, offset)};
}

SC_INLINE void scatter_both(sc_constraint_lanes lanes, const velocities *both) {
    sc_scatter_velocity(lanes.solver, lanes.batch->slots + lanes.first, &both->a);
    sc_scatter_velocity(lanes.solver, lanes.batch->other_slots + lanes.first, &both->b);
}

SC_INLINE void turn(velocities *both, const sc_constraint_row *row, sc_wide impulse) {
    both->a.angular = sc_wide3_along(both->a.angular, row->turn_a, impulse);
    both->b.angular = sc_wide3_minus(both->b.angular, sc_wide3_scaled(row->turn_b, impulse));
}

SC_INLINE void shove(velocities *both, const sc_constraint *constraint, sc_wide3 impulse) {
    both->a.linear = sc_wide3_plus(both->a.linear, sc_wide3_times(constraint->inverse_mass_a, impulse));
    both->b.linear = sc_wide3_minus(both->b.linear, sc_wide3_times(constraint->inverse_mass_b, impulse));
}

SC_INLINE void apply_friction(velocities *both, const sc_constraint *constraint, sc_wide first,
                              sc_wide second) {
    turn(both, &constraint->slides[0], first);
    turn(both, &constraint->slides[1], second);
    shove(both, constraint,
          sc_wide3_along(sc_wide3_scaled(constraint->tangents[0], first), constraint->tangents[1], second));
}

#ifdef __OPTIMIZE_SIZE__ // as on the web, where one copy of the solver serves for any number of points
#define EACH_POINT(i, count) for (uint32_t i = 0; i < (count); i++)
#define COPIED_FOR_EACH_COUNT static __attribute__((noinline))
#else
#define EACH_POINT(i, count) _Pragma("GCC unroll 4") for (uint32_t i = 0; i < (count); i++)
#define COPIED_FOR_EACH_COUNT SC_INLINE
#endif

// The points of a contact share their normal, so their linear impulses are summed and applied once.
SC_INLINE void apply_pushes(velocities *both, const sc_constraint *constraint, const sc_wide *impulses,
                            uint32_t count) {
    sc_wide total = impulses[0];
    EACH_POINT(i, count) {
        turn(both, &constraint->points[i].row, impulses[i]);
        if (i > 0) total += impulses[i];
    }
    shove(both, constraint, sc_wide3_scaled(constraint->normal, total));
}

// A pass's target for one point: it closes no faster than `allowed`, less `compliance` for each unit of its
// impulse. `impulse` comes in as the accumulated impulse, and goes out as the new total.
typedef struct target {
    sc_wide allowed, compliance, impulse;
} target;

// Projected Jacobi iterations on the impulses alone. Taking the points in turn would favour the first,
// and tilt what lands flat or stands in a tall stack.
SC_INLINE void solve_points(velocities *both, const sc_constraint *constraint, target *targets,
                            uint32_t count, int iterations) {
    sc_wide parting = sc_linear_part(constraint->normal, &both->a, &both->b);
    sc_wide excess[SC_MOST_POINTS], changes[SC_MOST_POINTS], steps[SC_MOST_POINTS];
    EACH_POINT(i, count) {
        const sc_constraint_row *row = &constraint->points[i].row;
        excess[i] = parting + sc_angular_part(row, &both->a, &both->b) + targets[i].allowed +
                    targets[i].compliance * targets[i].impulse;
        steps[i] = row->mass / (1 + targets[i].compliance * row->mass);
        changes[i] = sc_wide_max(-steps[i] * excess[i], -targets[i].impulse);
    }
    for (int iteration = 1; count > 1 && iteration < iterations; iteration++) {
        sc_wide left[SC_MOST_POINTS];
        EACH_POINT(i, count) {
            left[i] = excess[i] + targets[i].compliance * changes[i];
            EACH_POINT(j, count)
            left[i] += constraint->points[SC_MAX(i, j)].responses[SC_MIN(i, j)] * changes[j];
        }
        EACH_POINT(i, count) changes[i] = sc_wide_max(changes[i] - steps[i] * left[i], -targets[i].impulse);
    }
    EACH_POINT(i, count) targets[i].impulse += changes[i];
    apply_pushes(both, constraint, changes, count);
}

SC_INLINE void keep_impulses(sc_constraint *constraint, const target *targets, uint32_t count) {
    EACH_POINT(i, count) {
        sc_contact_point_row *point = &constraint->points[i];
        point->row.impulse = targets[i].impulse;
        point->peak_impulse = sc_wide_max(point->peak_impulse, targets[i].impulse);
    }
}

SC_INLINE void warm_start(velocities *both, const sc_constraint *constraint, uint32_t count) {
    sc_wide impulses[SC_MOST_POINTS];
    EACH_POINT(i, count) impulses[i] = constraint->points[i].row.impulse;
    apply_pushes(both, constraint, impulses, count);
    apply_friction(both, constraint, constraint->slides[0].impulse, constraint->slides[1].impulse);
    if (count > 1) turn(both, &constraint->twist, constraint->twist.impulse);
}

// A point that is still apart may close just its gap in this sub-step: a speculative contact.
SC_INLINE void push(velocities *both, sc_constraint *constraint, uint32_t count) {
    target targets[SC_MOST_POINTS];
    EACH_POINT(i, count) {
        const sc_contact_point_row *point = &constraint->points[i];
        sc_mask apart = point->gap > 0;
        sc_wide push_out = sc_wide_max(point->gap * PUSH_RATE, sc_wide_splat(-FASTEST_PUSH_OUT));
        targets[i] = (target){sc_wide_select(apart, point->gap * (1 / SC_SUBSTEP), push_out),
                              sc_wide_select(apart, sc_wide_splat(0), point->responses[i] * SOFTNESS),
                              point->row.impulse};
    }
    solve_points(both, constraint, targets, count, POINT_ITERATIONS);
    keep_impulses(constraint, targets, count);
}

SC_INLINE void update_gaps(sc_constraint_lanes lanes, uint32_t count) {
    sc_constraint *constraint = lanes.constraint;
    velocities moved = gather_both(lanes, offsetof(sc_solver_motion, moved));
    sc_wide parted = sc_linear_part(constraint->normal, &moved.a, &moved.b);
    EACH_POINT(i, count) {
        sc_contact_point_row *point = &constraint->points[i];
        point->gap = point->first_gap + parted + sc_angular_part(&point->row, &moved.a, &moved.b);
    }
}

SC_INLINE void resist_twist(sc_constraint_row *twist, velocities *both, sc_wide limit) {
    sc_wide wanted = twist->impulse - twist->mass * sc_angular_part(twist, &both->a, &both->b);
    sc_wide impulse = sc_wide_clamp(wanted, -limit, limit);
    turn(both, twist, impulse - twist->impulse);
    twist->impulse = impulse;
}

// Coulomb's law: the impulse stays within a circle.
SC_INLINE void resist_sliding(sc_constraint *constraint, velocities *both, sc_wide limit) {
    sc_constraint_row *slides = constraint->slides;
    sc_wide wanted[2];
    for (int i = 0; i < 2; i++) {
        sc_wide slip = sc_linear_part(constraint->tangents[i], &both->a, &both->b) +
                       sc_angular_part(&slides[i], &both->a, &both->b);
        wanted[i] = slides[i].impulse - slides[0].mass * slip;
    }
    sc_wide size = sc_wide_sqrt(wanted[0] * wanted[0] + wanted[1] * wanted[1]);
    sc_wide scale = sc_wide_min(limit / (size + 1e-20f), sc_wide_splat(1));
    apply_friction(both, constraint, wanted[0] * scale - slides[0].impulse,
                   wanted[1] * scale - slides[1].impulse);
    for (int i = 0; i < 2; i++) slides[i].impulse = wanted[i] * scale;
}

SC_INLINE sc_mask has_arrived(const sc_contact_point_row *point) {
    return (point->gap <= 0) | ((point->gap <= RESTING_GAP) & (point->peak_impulse > 0));
}

SC_INLINE void relax(velocities *both, sc_constraint *constraint, uint32_t count) {
    target targets[SC_MOST_POINTS];
    EACH_POINT(i, count) {
        const sc_contact_point_row *point = &constraint->points[i];
        sc_wide closing = sc_wide_max(point->gap, sc_wide_splat(0)) * (1 / SC_SUBSTEP);
        targets[i] = (target){sc_wide_select(has_arrived(point), closing, sc_wide_splat(SC_NO_GAP)),
                              .impulse = point->row.impulse};
    }
    solve_points(both, constraint, targets, count, POINT_ITERATIONS);
    keep_impulses(constraint, targets, count);

    sc_wide load = {0}, twist_load = {0};
    EACH_POINT(i, count) {
        load += targets[i].impulse;
        twist_load += targets[i].impulse * constraint->points[i].lever;
    }
    if (count > 1) resist_twist(&constraint->twist, both, constraint->friction * twist_load);
    resist_sliding(constraint, both, constraint->friction * load);
}

// Restitution: the points of an impact part at a share of the speed at which they came.
SC_INLINE void apply_restitution(velocities *both, const sc_constraint *constraint, uint32_t count) {
    target targets[SC_MOST_POINTS];
    EACH_POINT(i, count) {
        const sc_contact_point_row *point = &constraint->points[i];
        sc_mask touched = (point->peak_impulse > 0) | (point->gap <= 0);
        sc_mask bounces = touched & (point->impact_speed > SC_IMPACT_SPEED) & (constraint->restitution > 0);
        sc_wide parting = constraint->restitution * point->impact_speed;
        targets[i] = (target){.allowed = sc_wide_select(bounces, -parting, sc_wide_splat(SC_NO_GAP))};
    }
    solve_points(both, constraint, targets, count, RESTITUTION_ITERATIONS);
}

// `count` is a constant in each copy of this, so the loops over points unroll.
COPIED_FOR_EACH_COUNT void solve_lanes(sc_constraint_lanes lanes, sc_solver_pass pass, uint32_t count) {
    if (pass == SC_RELAX_PASS || pass == SC_FINAL_PASS) update_gaps(lanes, count);
    velocities both = gather_both(lanes, offsetof(sc_solver_motion, velocity));
    switch (pass) {
    case SC_PREPARE_PASS: warm_start(&both, lanes.constraint, count); break;
    case SC_PUSH_PASS: push(&both, lanes.constraint, count); break;
    case SC_RELAX_PASS:
    case SC_FINAL_PASS: relax(&both, lanes.constraint, count); break;
    case SC_RESTITUTION_PASS: apply_restitution(&both, lanes.constraint, count); break;
    }
    scatter_both(lanes, &both);
}

// A pile's constraints do not fit the processor's nearer caches, and each pass reads only parts of them.
SC_INLINE void prefetch_batch(const sc_solver *solver, sc_solver_pass pass, uint32_t number) {
    const sc_contact_batch *batch = &solver->batches.items[number];
    sc_prefetch(batch + 1, sizeof *batch);
    if (pass == SC_PREPARE_PASS || pass == SC_FINAL_PASS) {
        size_t size = offsetof(sc_contact, points) + batch->point_count * sizeof(sc_contact_point);
        for (uint32_t lane = 0; lane < batch->count; lane++) sc_prefetch(batch->contacts[lane], size);
    }
    for (uint32_t first = 0; first < batch->count; first += SC_LANES) {
        const sc_constraint *constraint = sc_constraint_lanes_of(solver, number, first).constraint;
        sc_prefetch(constraint, pass == SC_PUSH_PASS ? offsetof(sc_constraint, tangents)
                                                     : offsetof(sc_constraint, twist));
        sc_prefetch(constraint->points, batch->point_count * sizeof(sc_contact_point_row));
    }
}

bool SC_THIS_KERNEL(sc_solve_batches)(const sc_solver *solver, sc_solver_pass pass, uint32_t begin,
                                      uint32_t end) {
    bool bounces = false;
    for (uint32_t batch = begin; batch < end; batch++) {
        if (batch + 1 < solver->batches.count) prefetch_batch(solver, pass, batch + 1);
        for (uint32_t first = 0; first < solver->batches.items[batch].count; first += SC_LANES) {
            sc_constraint_lanes lanes = sc_constraint_lanes_of(solver, batch, first);
            if (pass == SC_PREPARE_PASS) SC_THIS_KERNEL(sc_prepare_constraint)(lanes);
            switch (lanes.batch->point_count) {
            case 1: solve_lanes(lanes, pass, 1); break;
            case 2: solve_lanes(lanes, pass, 2); break;
            default: solve_lanes(lanes, pass, SC_MOST_POINTS); break;
            }
            if (pass == SC_FINAL_PASS) bounces |= SC_THIS_KERNEL(sc_store_impulses)(lanes);
        }
    }
    return bounces;
}
