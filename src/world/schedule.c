// The order of systems, and the tick that runs them.
#include "base/cpu.h"
#include "world/input.h"
#include "world/state.h"

void sc_schedule(sc_world *world, const sc_system *systems) {
    for (; systems && systems->run; systems++) {
        SC_PUSH(world->systems, *systems);
        sc_system *place = &SC_LAST(world->systems);
        for (; place > world->systems.items && place[-1].phase > systems->phase; place--)
            place[0] = place[-1];
        *place = *systems;
        place->interval = SC_MAX(place->interval, 1);
    }
}

static bool lists_its_types(const sc_system *system) { return system->reads || system->writes; }

static bool have_a_type_in_common(const sc_type *const *these, const sc_type *const *those) {
    for (; these && *these; these++) {
        for (const sc_type *const *other = those; other && *other; other++) {
            if (*these == *other) return true;
        }
    }
    return false;
}

static bool can_run_together(const sc_system *a, const sc_system *b) {
    return lists_its_types(a) && lists_its_types(b) && a->phase == b->phase && a->interval == b->interval &&
           a->while_paused == b->while_paused && !have_a_type_in_common(a->writes, b->writes) &&
           !have_a_type_in_common(a->writes, b->reads) && !have_a_type_in_common(a->reads, b->writes);
}

static bool can_join(const sc_world *world, const sc_system_batch *step, const sc_system *system) {
    for (uint32_t i = 0; i < step->count; i++) {
        if (!can_run_together(&world->systems.items[step->first + i], system)) return false;
    }
    return true;
}

// Steps follow from what systems list, never from the number of threads.
void sc_plan_steps(sc_world *world) {
    for (uint32_t i = 0; i < world->systems.count; i++) {
        if (i == 0 || !can_join(world, &SC_LAST(world->steps), &world->systems.items[i])) {
            SC_PUSH(world->steps,
                    (sc_system_batch){.first = i, .shared = lists_its_types(&world->systems.items[i])});
        }
        SC_LAST(world->steps).count++;
    }
    SC_ITEMS(system, world->systems) system->reads = system->writes = NULL; // the caller's memory
}

typedef struct step_job {
    sc_world *world;
    uint32_t first;
} step_job;

static void run_systems(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const step_job *job = context;
    sc_probe *probe = job->world->probe;
    bool timed = probe && probe->clock;
    for (uint32_t i = job->first + begin; i < job->first + end; i++) {
        double start = timed ? probe->clock() : 0;
        job->world->systems.items[i].run(job->world);
        if (timed) probe->times.items[i].seconds += probe->clock() - start;
    }
}

static void run_step(sc_world *world, sc_system_batch *step) {
    world->inbox_begin = step->events_seen;
    world->inbox_end = step->events_seen = world->clock.serial;
    world->shared = step->shared;
    sc_pool_run(world->pool, step->count, 1, run_systems, &(step_job){world, step->first});
    world->shared = false;
    world->clock.serial += step->shared;
}

void sc_tick(sc_world *world) {
    SC_ASSERT(!world->ticking, "a system cannot call sc_tick");
    uint64_t float_mode = sc_use_standard_floats();
    world->ticking = true;
    world->clock.now++;
    if (world->probe) world->probe->line_count = 0;
    world->clock.tick_begin = world->clock.tick_end;

    bool paused = world->clock.paused;
    uint64_t oldest_unseen = world->clock.tick_begin;
    SC_ITEMS(step, world->steps) {
        const sc_system *system = &world->systems.items[step->first];
        if (world->clock.now % system->interval == 0 && (!paused || system->while_paused))
            run_step(world, step);
        oldest_unseen = SC_MIN(oldest_unseen, step->events_seen);
    }
    sc_age_controls(world);
    sc_forget_events(world, oldest_unseen);

    world->inbox_begin = world->clock.tick_begin;
    world->inbox_end = world->clock.tick_end = world->clock.serial;
    world->ticking = false;
    sc_restore_floats(float_mode);
}

uint32_t sc_ticks_in(float seconds) {
    return seconds > 0 ? (uint32_t)sc_round(sc_min(seconds, 1e6f) * SC_TICKS_PER_SECOND) : 0;
}

uint32_t sc_now(const sc_world *world) { return world->clock.now; }
void sc_set_paused(sc_world *world, bool paused) { world->clock.paused = paused; }
bool sc_is_paused(const sc_world *world) { return world->clock.paused; }

typedef struct parallel_job {
    void (*run)(void *context, uint32_t begin, uint32_t end);
    void *context;
} parallel_job;

static void run_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const parallel_job *job = context;
    job->run(job->context, begin, end);
}

void sc_parallel(sc_world *world, uint32_t count, uint32_t grain,
                 void (*job)(void *context, uint32_t begin, uint32_t end), void *context) {
    bool was_alone = !world->shared; // if not, other threads are reading the flag
    if (was_alone) world->shared = true;
    sc_pool_run(world->pool, count, SC_MAX(grain, 1), run_range, &(parallel_job){job, context});
    if (was_alone) world->shared = false;
}
