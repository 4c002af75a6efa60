// The solver's loop of sub-steps: integrate velocities, warm start, solve, integrate positions, relax; and at
// the end of the tick, restitution.
#include "physics/bodies/solver.h"

#include "physics/joints/solver.h"

#include <stdatomic.h>

enum { BODY_GRAIN = 256, BATCH_GRAIN = 12, MACHINE_GRAIN = 4 }; // a microsecond or two of work

enum { MORE_FOR_IMPACTS = 3 }; // iterations, so that what lands flat stays flat

typedef struct solving {
    sc_solver *solver;
    sc_pool *pool;
    sc_solver_pass pass;
    uint32_t first_batch;
    bool only_struck; // of the machines
    atomic_bool bounces;
} solving;

static sc_twist accelerated(const sc_solver_body *body, sc_twist velocity) {
    sc_vec3 linear = sc_along(velocity.linear, body->acceleration.linear, SC_SUBSTEP);
    sc_vec3 angular = sc_along(velocity.angular, body->acceleration.angular, SC_SUBSTEP);
    return (sc_twist){.linear = sc_scaled(linear, 1 - body->linear_decay),
                      .angular = sc_scaled(angular, 1 - body->angular_decay)};
}

static void begin_first_substep(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const sc_solver *solver = context;
    for (uint32_t slot = begin; slot < end; slot++) {
        sc_solver_body *body = &solver->bodies.items[slot];
        body->unconstrained = accelerated(body, body->velocity);
        solver->motions[slot] = (sc_solver_motion){.velocity = body->unconstrained};
    }
}

// Warm starting applies each contact's last impulse again. Their sum on a body is just what the contacts
// did to its velocity in the last sub-step, so it needs no pass over the contacts.
static void begin_substep(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const sc_solver *solver = context;
    for (uint32_t slot = begin; slot < end; slot++) {
        sc_solver_body *body = &solver->bodies.items[slot];
        sc_twist *velocity = &solver->motions[slot].velocity;
        sc_vec3 pushed = sc_minus(velocity->linear, body->unconstrained.linear);
        sc_vec3 turned = sc_minus(velocity->angular, body->unconstrained.angular);
        body->unconstrained = accelerated(body, *velocity);
        velocity->linear = sc_plus(body->unconstrained.linear, pushed);
        velocity->angular = sc_plus(body->unconstrained.angular, turned);
    }
}

static void move(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const sc_solver *solver = context;
    for (sc_solver_motion *motion = solver->motions + begin; motion < solver->motions + end; motion++) {
        motion->moved.linear = sc_along(motion->moved.linear, motion->velocity.linear, SC_SUBSTEP);
        motion->moved.angular = sc_along(motion->moved.angular, motion->velocity.angular, SC_SUBSTEP);
    }
}

static void solve_batches(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    solving *work = context;
    uint32_t first = work->first_batch;
    if (SC_KERNEL(sc_solve_batches)(work->solver, work->pass, first + begin, first + end))
        work->bounces = true;
}

static void run_groups(solving *work, sc_solver_pass pass, uint32_t group_count) {
    const uint32_t *starts = work->solver->group_starts;
    work->pass = pass;
    for (uint32_t group = 0; starts[group] < starts[group_count]; group++) {
        uint32_t count = starts[group + 1] - starts[group];
        work->first_batch = starts[group];
        if (count > 0)
            sc_pool_run(sc_is_overflow_group(group) ? NULL : work->pool, count, BATCH_GRAIN, solve_batches,
                        work);
    }
}

static void solve_machines(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const solving *work = context;
    sc_machine *machines = work->solver->joints->plan.machines.items;
    for (sc_machine *machine = machines + begin; machine < machines + end; machine++) {
        if (machine->is_direct && (machine->is_struck || !work->only_struck))
            sc_solve_machine(work->solver, machine, work->pass);
    }
}

static void solve_joint_batches(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const solving *work = context;
    SC_KERNEL(sc_solve_joint_batches)
    (work->solver, work->pass, work->first_batch + begin, work->first_batch + end);
}

// Joints go before contacts, so that no joint pulls a body through the level.
static void run_joints(solving *work, sc_solver_pass pass, bool only_struck) {
    if (!work->solver->joints) return;
    const sc_joint_plan *plan = &work->solver->joints->plan;
    work->pass = pass;
    work->only_struck = only_struck;
    sc_pool_run(work->pool, plan->machines.count, MACHINE_GRAIN, solve_machines, work);
    if (only_struck && !work->solver->joints->has_struck_batches) return;
    for (uint32_t color = 0; plan->color_starts[color] < plan->batches.count; color++) {
        uint32_t count = plan->color_starts[color + 1] - plan->color_starts[color];
        work->first_batch = plan->color_starts[color];
        if (count > 0)
            sc_pool_run(sc_is_overflow_group(color) ? NULL : work->pool, count, BATCH_GRAIN,
                        solve_joint_batches, work);
    }
}

static void run_extra(const sc_solver *solver, sc_solver_pass pass) {
    if (solver->solve_extra) solver->solve_extra(solver->extra, solver, pass);
}

// A persistent contact is warm started, and one iteration is enough. An impact starts from zero, and gets
// more, and so do the joints that must pass it on.
static void iterate(solving *work, sc_solver_pass impacts, sc_solver_pass all) {
    run_extra(work->solver, impacts);
    run_joints(work, all, false);
    for (int i = 0; i < MORE_FOR_IMPACTS; i++) {
        run_groups(work, impacts, SC_IMPACT_GROUPS);
        if (all == SC_PUSH_PASS) run_joints(work, all, true);
    }
    run_groups(work, all, SC_GROUPS);
}

// Grows an aligned buffer to `count` items, without keeping its contents.
static void *with_room(void *memory, uint32_t *capacity, uint32_t count, size_t size) {
    if (count <= *capacity) return memory;
    sc_free_aligned(memory);
    *capacity = count;
    return sc_allocate_aligned(*capacity, size);
}

void sc_solve(sc_solver *solver, sc_pool *pool) {
    sc_color_contacts(solver);
    uint32_t slots = solver->bodies.count;
    solver->motions = with_room(solver->motions, &solver->motion_capacity, solver->bodies.capacity,
                                sizeof *solver->motions);
    solver->constraints = with_room(solver->constraints, &solver->constraint_capacity,
                                    solver->batches.capacity, sizeof *solver->constraints);

    solving work = {.solver = solver, .pool = pool};
    for (int substep = 0; substep < SC_SUBSTEPS; substep++) {
        sc_pool_run(pool, slots, BODY_GRAIN, substep == 0 ? begin_first_substep : begin_substep, solver);
        if (substep == 0) {
            run_extra(solver, SC_PREPARE_PASS);
            run_joints(&work, SC_PREPARE_PASS, false);
            run_groups(&work, SC_PREPARE_PASS, SC_GROUPS);
        }
        iterate(&work, SC_PUSH_PASS, SC_PUSH_PASS);
        sc_pool_run(pool, slots, BODY_GRAIN, move, solver);
        iterate(&work, SC_RELAX_PASS, substep + 1 < SC_SUBSTEPS ? SC_RELAX_PASS : SC_FINAL_PASS);
    }
    if (work.bounces) run_groups(&work, SC_RESTITUTION_PASS, SC_GROUPS);
}

void sc_solver_release(sc_solver *solver) {
    SC_RELEASE(solver->bodies);
    SC_RELEASE(solver->contacts);
    SC_RELEASE(solver->colors_taken);
    SC_RELEASE(solver->batches);
    sc_free_aligned(solver->motions);
    sc_free_aligned(solver->constraints);
}
