// Solves all the rows of a machine at once, so that it is as stiff at any length and any ratio of masses.
//
// The matrix of the rows' responses to each other is factored as L D Lᵀ in skyline form, in doubles. Limits,
// ropes, motors and friction have bounds, which an active set deals with: a row that passes a bound is
// clamped there and left out, and one that pulls away from its bound is taken in again.
#include "physics/joints/solver.h"

// The share of an implicit integrator's damping that a machine gets for each joint, and at most. A pendulum
// swings on for minutes, and the links of a chain stop rattling.
#define JOINT_DAMPING 0.04f
#define MOST_DAMPING 0.5f

#define LEAST_PIVOT 1e-6 // of a row's own response: the rows are floats, so anything less is rounding
#define PULL_AWAY 1e-5f  // m/s or radians/s: a clamped row that lacks less than this stays clamped

// Solves in one pass. After the first ones, rows are only clamped, which must come to an end.
enum { FREE_ROUNDS = 12, STEADYING_ROUNDS = 16, MOST_ROUNDS = 24 };

typedef struct machine_view {
    const sc_solver *solver;
    sc_machine *machine;
    const uint32_t *order;
    sc_joint_row *rows;
    const sc_skyline_row *skyline;
    double *entries, *changes;
    uint32_t count; // of rows
} machine_view;

static sc_solver_joint *joint_at(const machine_view *view, uint32_t i) {
    return &view->solver->joints->joints.items[view->order[i]];
}

// ---- The linear system

// The speed along a row from a unit of impulse along another.
static double coupling(const sc_solver *solver, const sc_joint_row *row, const sc_joint_row *other) {
    double sum = 0;
    for (int end = 0; end < 2; end++) {
        uint32_t slot = end ? row->other_slot : row->slot;
        if (slot != other->slot && slot != other->other_slot) continue;
        bool other_end = slot == other->other_slot;
        sc_vec3 moved = sc_times(solver->bodies.items[slot].inverse_mass, other->direction);
        double speed =
            (double)sc_dot(row->direction, moved) +
            (double)sc_dot(end ? row->arm_b : row->arm_a, other_end ? other->turn_b : other->turn_a);
        sum += end == other_end ? speed : -speed;
    }
    return sum;
}

// A row's entries, to be indexed by column. The diagonal holds the inverse of D, or 0 for a clamped row.
static double *entries_of(const machine_view *view, uint32_t row) {
    return view->entries + view->skyline[row].first_entry - view->skyline[row].first_column;
}

// Four sums at once do not wait for each other.
static inline double dot(const double *a, const double *b, uint32_t begin, uint32_t end) {
    double sums[4] = {0};
    for (; begin + 4 <= end; begin += 4) {
        for (uint32_t i = 0; i < 4; i++) sums[i] += a[begin + i] * b[begin + i];
    }
    double sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    for (; begin < end; begin++) sum += a[begin] * b[begin];
    return sum;
}

static void factor_row(const machine_view *view, uint32_t i) {
    const sc_joint_row *row = &view->rows[i];
    uint32_t first = view->skyline[i].first_column;
    double *mine = entries_of(view, i);
    for (uint32_t j = first; j <= i; j++) mine[j] = 0;
    if (row->is_clamped) return;

    for (uint32_t j = first; j < i; j++) {
        if (view->rows[j].is_clamped) continue;
        mine[j] = coupling(view->solver, row, &view->rows[j]) -
                  dot(mine, entries_of(view, j), SC_MAX(first, view->skyline[j].first_column), j);
    }
    double least = (double)row->softness + LEAST_PIVOT * (double)row->response;
    double pivot = (double)row->response + least;
    for (uint32_t j = first; j < i; j++) {
        double scaled = mine[j] * entries_of(view, j)[j];
        pivot -= scaled * mine[j];
        mine[j] = scaled;
    }
    mine[i] = 1 / SC_MAX(pivot, least);
}

// How much faster than it should the row moves.
static float excess_of(const sc_solver *solver, const sc_joint_row *row, bool pushes) {
    const sc_twist *a = &solver->motions[row->slot].velocity, *b = &solver->motions[row->other_slot].velocity;
    float speed = sc_dot(row->direction, sc_minus(a->linear, b->linear)) + sc_dot(row->arm_a, a->angular) -
                  sc_dot(row->arm_b, b->angular);
    return speed + (pushes ? row->push_bias + row->push_give * row->impulse
                           : row->relax_bias + row->relax_give * row->impulse);
}

// Changes the impulses of the rows that are not clamped, so that none has any excess.
static void solve_free_rows(const machine_view *view, bool pushes) {
    for (uint32_t i = 0; !view->machine->is_factored && i < view->count; i++) factor_row(view, i);
    view->machine->is_factored = true;

    double *changes = view->changes;
    for (uint32_t i = 0; i < view->count; i++) {
        changes[i] = -(double)excess_of(view->solver, &view->rows[i], pushes) -
                     dot(entries_of(view, i), changes, view->skyline[i].first_column, i);
    }
    for (uint32_t i = 0; i < view->count; i++) changes[i] *= entries_of(view, i)[i];
    for (uint32_t i = view->count; i-- > 0;) {
        const double *entries = entries_of(view, i);
        for (uint32_t j = view->skyline[i].first_column; j < i; j++) changes[j] -= entries[j] * changes[i];
        view->rows[i].impulse += (float)changes[i];
        sc_apply_joint_row(view->solver, &view->rows[i], (float)changes[i]);
    }
}

// ---- Bounds

// Returns whether any row was beyond a bound.
static bool clamp_rows(const machine_view *view) {
    bool any = false;
    for (sc_joint_row *row = view->rows; row < view->rows + view->count; row++) {
        float allowed = sc_clamp(row->impulse, row->low, row->high);
        if (allowed == row->impulse) continue;
        sc_apply_joint_row(view->solver, row, allowed - row->impulse);
        row->impulse = allowed;
        row->is_clamped = any = true;
    }
    return any;
}

// Returns whether any clamped row pulled away from its bound.
static bool release_rows(const machine_view *view, bool pushes) {
    bool any = false;
    for (sc_joint_row *row = view->rows; row < view->rows + view->count; row++) {
        if (!row->is_clamped) continue;
        float excess = excess_of(view->solver, row, pushes);
        if (excess > PULL_AWAY ? row->impulse <= row->low : excess > -PULL_AWAY || row->impulse >= row->high)
            continue;
        row->is_clamped = false;
        any = true;
    }
    return any;
}

// ---- Sudden loads, as when a falling chain snaps taut

static void measure_strains(const machine_view *view) {
    const sc_solver *solver = view->solver;
    for (const sc_joint_row *row = view->rows; row < view->rows + view->count; row++) {
        if (row->slot < solver->dynamic_count) solver->joints->strains.items[row->slot] = 0;
        if (row->other_slot < solver->dynamic_count) solver->joints->strains.items[row->other_slot] = 0;
    }
    for (uint32_t i = 0; i < view->machine->joint_count; i++) {
        const sc_solver_joint *joint = joint_at(view, i);
        sc_vec3 impulse = {0};
        for (const sc_joint_row *row = joint->rows; row < joint->rows + joint->row_count; row++)
            impulse = sc_along(impulse, row->direction, row->impulse);
        sc_add_joint_strain(solver, joint, sc_length(impulse));
    }
}

static bool is_overstrained(const sc_solver *solver, uint32_t slot) {
    return slot < solver->dynamic_count &&
           sc_is_overstrained(&solver->bodies.items[slot], solver->joints->strains.items[slot]);
}

// The spin that the body loses is no impulse, so the warm start must not repeat the loss.
static void steady(const sc_solver *solver, uint32_t slot) {
    if (!is_overstrained(solver, slot)) return;
    sc_solver_body *body = &solver->bodies.items[slot];
    sc_vec3 *spin = &solver->motions[slot].velocity.angular, before = *spin;
    *spin = sc_steady_body(body, solver->joints->strains.items[slot], before);
    body->unconstrained.angular = sc_plus(body->unconstrained.angular, sc_minus(*spin, before));
}

// If the impulses overstrain any body, takes them back and steadies it. Returns whether it did.
static bool steady_bodies(const machine_view *view) {
    const sc_solver *solver = view->solver;
    measure_strains(view);
    bool any = false;
    for (uint32_t i = 0; i < view->machine->joint_count && !any; i++)
        any = is_overstrained(solver, joint_at(view, i)->slot) ||
              is_overstrained(solver, joint_at(view, i)->other_slot);
    if (!any) return false;

    sc_joint_row *end = view->rows + view->count;
    for (sc_joint_row *row = view->rows; row < end; row++) sc_apply_joint_row(solver, row, -row->impulse);
    for (uint32_t i = 0; i < view->machine->joint_count; i++) {
        steady(solver, joint_at(view, i)->slot);
        steady(solver, joint_at(view, i)->other_slot);
    }
    for (sc_joint_row *row = view->rows; row < end; row++) {
        sc_weigh_joint_row(solver, row);
        sc_apply_joint_row(solver, row, row->impulse);
    }
    return true;
}

static bool brace_tethers(const machine_view *view) {
    bool any = false;
    for (uint32_t i = 0; i < view->machine->joint_count; i++) any |= sc_brace_tether(joint_at(view, i));
    return any;
}

// ---- The passes

static void solve(const machine_view *view, bool pushes) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        solve_free_rows(view, pushes);
        bool has_changed = clamp_rows(view);
        if (round < FREE_ROUNDS) has_changed = has_changed || release_rows(view, pushes);
        if (round < STEADYING_ROUNDS && !has_changed)
            has_changed = brace_tethers(view) || steady_bodies(view);
        if (!has_changed) return;
        view->machine->is_factored = false;
    }
}

static void begin_active_set(const machine_view *view) {
    for (sc_joint_row *row = view->rows; row < view->rows + view->count; row++)
        row->is_clamped = row->impulse == row->low || row->impulse == row->high;
    view->machine->is_factored = false;
}

// The matrix that is factored to relax one sub-step also serves to push in the next.
void sc_solve_machine(const sc_solver *solver, sc_machine *machine, sc_solver_pass pass) {
    const sc_joint_solver *joints = solver->joints;
    const machine_view view = {solver,
                               machine,
                               joints->plan.order.items + machine->first_joint,
                               joints->rows.items + machine->first_row,
                               joints->plan.skyline.items + machine->first_row,
                               joints->entries.items,
                               joints->changes.items + machine->first_row,
                               machine->row_count};
    if (pass == SC_PUSH_PASS) {
        solve(&view, true);
    } else if (pass == SC_PREPARE_PASS) {
        for (uint32_t i = 0; i < machine->joint_count; i++) sc_prepare_joint_rows(solver, joint_at(&view, i));
        begin_active_set(&view);
    } else {
        float damping = sc_min(JOINT_DAMPING * (float)machine->joint_count, MOST_DAMPING);
        for (uint32_t i = 0; i < machine->joint_count; i++)
            sc_turn_joint_rows(solver, joint_at(&view, i), damping);
        begin_active_set(&view);
        solve(&view, false);
        for (uint32_t i = 0; i < machine->joint_count; i++) sc_sum_joint_rows(joint_at(&view, i));
    }
}
