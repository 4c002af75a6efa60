// The solver's passes over the contacts, with one contact in each lane.
#include "physics/bodies/constraint.h"

// Overlap is pushed out as by a stiff, overdamped spring. A quarter of the rate of sub-steps is the
// highest frequency that stays stable.
#define FREQUENCY 60.0f // Hz
#define DAMPING_RATIO 10.0f
#define FASTEST_PUSH_OUT 3.0f // m/s
#define RESTING_GAP 0.005f    // m: relaxing leaves alone what is farther apart, so nothing brakes in mid-air

// The spring as a soft constraint: Catto, "Soft Constraints" (GDC 2011).
#define OMEGA (2 * SC_PI * FREQUENCY)
#define PUSH_RATE (OMEGA / (2 * DAMPING_RATIO + SC_SUBSTEP * OMEGA))
#define SOFTNESS (1 / (1 + SC_SUBSTEP * OMEGA * (2 * DAMPING_RATIO + SC_SUBSTEP * OMEGA)))

enum { BOUNCE_ITERATIONS = 6 }; // enough for a box that lands flat to rise flat

typedef struct velocities {
    sc_wide_twist a, b;
} velocities;

SC_INLINE sc_wide_twist gather_motion(sc_lanes lanes, const uint32_t *slots, size_t offset) {
    void *motions[SC_LANES];
    sc_point_at(motions, lanes.solver->motions, sizeof(sc_motion), slots + lanes.first);
    return sc_gather_twist(motions, offset);
}

SC_INLINE velocities gather_both(sc_lanes lanes, size_t offset) {
    return (velocities){gather_motion(lanes, lanes.batch->slots, offset),
                        gather_motion(lanes, lanes.batch->other_slots, offset)};
}

// Many threads read what nothing can push, so that is never written.
SC_INLINE void scatter_velocity(sc_lanes lanes, const uint32_t *slots, const sc_wide_twist *velocity) {
    sc_motion discarded, *all = lanes.solver->motions;
    uint32_t free_count = lanes.solver->free_count;
    void *motions[SC_LANES];
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < SC_LANES; lane++) {
        uint32_t slot = slots[lanes.first + lane];
        motions[lane] = slot < free_count ? all + slot : &discarded;
    }
    sc_scatter(motions, offsetof(sc_motion, velocity.linear), velocity->linear, sc_wide_splat(0));
    sc_scatter(motions, offsetof(sc_motion, velocity.angular), velocity->angular, sc_wide_splat(0));
}

SC_INLINE void scatter_both(sc_lanes lanes, const velocities *both) {
    scatter_velocity(lanes, lanes.batch->slots, &both->a);
    scatter_velocity(lanes, lanes.batch->other_slots, &both->b);
}

SC_INLINE void turn(velocities *both, const sc_row *row, sc_wide impulse) {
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

// The points of a contact share their normal, so their linear impulses are summed and applied once.
typedef struct normal_sum {
    sc_wide speed, response, impulse;
} normal_sum;

SC_INLINE normal_sum begin_sum(const sc_constraint *constraint, const velocities *both) {
    sc_wide3 inverse_masses = sc_wide3_plus(constraint->inverse_mass_a, constraint->inverse_mass_b);
    return (normal_sum){
        .speed = sc_linear_part(constraint->normal, &both->a, &both->b),
        .response = sc_wide3_dot(sc_wide3_times(constraint->normal, constraint->normal), inverse_masses),
    };
}

SC_INLINE sc_wide parting_speed(const normal_sum *sum, const sc_row *row, const velocities *both) {
    return sum->speed + sum->response * sum->impulse + sc_angular_part(row, &both->a, &both->b);
}

// Changes `*total` by `change`, as far as it stays a push.
SC_INLINE void add_push(normal_sum *sum, velocities *both, const sc_row *row, sc_wide *total,
                        sc_wide change) {
    change = sc_wide_max(change, -*total);
    *total += change;
    sum->impulse += change;
    turn(both, row, change);
}

SC_INLINE void end_sum(const normal_sum *sum, const sc_constraint *constraint, velocities *both) {
    shove(both, constraint, sc_wide3_scaled(constraint->normal, sum->impulse));
}

static void warm_start(sc_lanes lanes) {
    const sc_constraint *constraint = lanes.constraint;
    velocities both = gather_both(lanes, offsetof(sc_motion, velocity));
    normal_sum sum = {0};
    for (uint32_t i = 0; i < lanes.batch->point_count; i++) {
        const sc_row *row = &constraint->points[i].row;
        turn(&both, row, row->impulse);
        sum.impulse += row->impulse;
    }
    end_sum(&sum, constraint, &both);
    apply_friction(&both, constraint, constraint->slides[0].impulse, constraint->slides[1].impulse);
    if (lanes.batch->point_count > 1) turn(&both, &constraint->twist, constraint->twist.impulse);
    scatter_both(lanes, &both);
}

// A point that is still apart may close just its gap in this sub-step: a speculative contact.
SC_INLINE void push(sc_lanes lanes) {
    sc_constraint *constraint = lanes.constraint;
    velocities both = gather_both(lanes, offsetof(sc_motion, velocity));
    normal_sum sum = begin_sum(constraint, &both);
    for (uint32_t i = 0; i < lanes.batch->point_count; i++) {
        sc_point_row *point = &constraint->points[i];
        sc_row *row = &point->row;
        sc_mask apart = point->gap > 0;
        sc_wide push_out = sc_wide_max(point->gap * PUSH_RATE, sc_wide_splat(-FASTEST_PUSH_OUT));
        sc_wide allowed = sc_wide_select(apart, point->gap * (1 / SC_SUBSTEP), push_out);
        sc_wide softness = sc_wide_select(apart, sc_wide_splat(0), sc_wide_splat(SOFTNESS));
        sc_wide excess = parting_speed(&sum, row, &both) + allowed;
        add_push(&sum, &both, row, &row->impulse,
                 (softness - 1) * row->mass * excess - softness * row->impulse);
        point->peak_impulse = sc_wide_max(point->peak_impulse, row->impulse);
    }
    end_sum(&sum, constraint, &both);
    scatter_both(lanes, &both);
}

SC_INLINE void update_gaps(sc_lanes lanes) {
    sc_constraint *constraint = lanes.constraint;
    velocities moved = gather_both(lanes, offsetof(sc_motion, moved));
    sc_wide parted = sc_linear_part(constraint->normal, &moved.a, &moved.b);
    for (uint32_t i = 0; i < lanes.batch->point_count; i++) {
        sc_point_row *point = &constraint->points[i];
        point->gap = point->first_gap + parted + sc_angular_part(&point->row, &moved.a, &moved.b);
    }
}

SC_INLINE void resist_twist(sc_row *twist, velocities *both, sc_wide limit) {
    sc_wide wanted = twist->impulse - twist->mass * sc_angular_part(twist, &both->a, &both->b);
    sc_wide impulse = sc_wide_clamp(wanted, -limit, limit);
    turn(both, twist, impulse - twist->impulse);
    twist->impulse = impulse;
}

// Coulomb's law: the impulse stays within a circle.
SC_INLINE void resist_sliding(sc_constraint *constraint, velocities *both, sc_wide limit) {
    sc_row *slides = constraint->slides;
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

SC_INLINE void relax(sc_lanes lanes) {
    sc_constraint *constraint = lanes.constraint;
    update_gaps(lanes);
    velocities both = gather_both(lanes, offsetof(sc_motion, velocity));
    normal_sum sum = begin_sum(constraint, &both);
    sc_wide load = {0}, twist_load = {0};
    for (uint32_t i = 0; i < lanes.batch->point_count; i++) {
        sc_point_row *point = &constraint->points[i];
        sc_row *row = &point->row;
        sc_wide allowed = sc_wide_max(point->gap, sc_wide_splat(0)) * (1 / SC_SUBSTEP);
        sc_mask in_flight = point->gap > sc_wide_select(point->peak_impulse > 0, sc_wide_splat(RESTING_GAP), sc_wide_splat(0));
        allowed = sc_wide_select(in_flight, sc_wide_splat(SC_NO_GAP), allowed);
        add_push(&sum, &both, row, &row->impulse, -row->mass * (parting_speed(&sum, row, &both) + allowed));
        point->peak_impulse = sc_wide_max(point->peak_impulse, row->impulse);
        load += row->impulse;
        twist_load += row->impulse * point->lever;
    }
    end_sum(&sum, constraint, &both);
    if (lanes.batch->point_count > 1)
        resist_twist(&constraint->twist, &both, constraint->friction * twist_load);
    resist_sliding(constraint, &both, constraint->friction * load);
    scatter_both(lanes, &both);
}

// Points that struck part at a share of the speed at which they came.
static void bounce(sc_lanes lanes) {
    const sc_constraint *constraint = lanes.constraint;
    velocities both = gather_both(lanes, offsetof(sc_motion, velocity));
    normal_sum sum = begin_sum(constraint, &both);
    uint32_t count = lanes.batch->point_count;
    sc_wide totals[SC_MOST_POINTS] = {0};
    for (int iteration = 0; iteration < (count > 1 ? BOUNCE_ITERATIONS : 1); iteration++) {
        for (uint32_t i = 0; i < count; i++) {
            const sc_point_row *point = &constraint->points[i];
            sc_mask touched = (point->peak_impulse > 0) | (point->gap < RESTING_GAP);
            sc_mask bounces = touched & (point->impact_speed > SC_IMPACT_SPEED) & (constraint->bounce > 0);
            sc_wide lacking =
                constraint->bounce * point->impact_speed - parting_speed(&sum, &point->row, &both);
            sc_wide change = sc_wide_select(bounces, point->row.mass * lacking, sc_wide_splat(0));
            add_push(&sum, &both, &point->row, &totals[i], change);
        }
    }
    end_sum(&sum, constraint, &both);
    scatter_both(lanes, &both);
}

bool SC_THIS_KERNEL(sc_solve_batches)(const sc_solver *solver, sc_solver_pass pass, uint32_t begin,
                                      uint32_t end) {
    bool bounces = false;
    for (uint32_t batch = begin; batch < end; batch++) {
        for (uint32_t first = 0; first < solver->batches.items[batch].count; first += SC_LANES) {
            sc_lanes lanes = sc_lanes_of(solver, batch, first);
            switch (pass) {
            case SC_PREPARE_PASS:
                SC_THIS_KERNEL(sc_prepare_constraint)(lanes);
                warm_start(lanes);
                break;
            case SC_PUSH_PASS: push(lanes); break;
            case SC_RELAX_PASS:
            case SC_FINAL_PASS:
                relax(lanes);
                if (pass == SC_FINAL_PASS) bounces |= SC_THIS_KERNEL(sc_report_constraint)(lanes);
                break;
            case SC_BOUNCE_PASS: bounce(lanes); break;
            }
        }
    }
    return bounces;
}
