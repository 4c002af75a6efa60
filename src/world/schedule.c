// The order of systems, and the tick that runs them.
#include "base/cpu.h"
#include "base/sort.h"
#include "world/input.h"
#include "world/state.h"
#include "world/time_scale.h"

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

static bool can_join(const sc_world *world, const sc_system_batch *batch, const sc_system *system) {
    for (uint32_t i = 0; i < batch->count; i++) {
        if (!can_run_together(&world->systems.items[batch->first + i], system)) return false;
    }
    return true;
}

// Batches follow from what systems list, never from the number of threads.
void sc_plan_batches(sc_world *world) {
    for (uint32_t i = 0; i < world->systems.count; i++) {
        if (i == 0 || !can_join(world, &SC_LAST(world->batches), &world->systems.items[i])) {
            SC_PUSH(world->batches,
                    (sc_system_batch){.first = i, .shared = lists_its_types(&world->systems.items[i])});
        }
        SC_LAST(world->batches).count++;
    }
    SC_ITEMS(system, world->systems) system->reads = system->writes = NULL; // the caller's memory
}

typedef struct batch_job {
    sc_world *world;
    uint32_t first;
} batch_job;

static void run_systems(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const batch_job *job = context;
    sc_probe *probe = job->world->probe;
    bool timed = probe && probe->clock;
    for (uint32_t i = job->first + begin; i < job->first + end; i++) {
        double start = timed ? probe->clock() : 0;
        job->world->systems.items[i].run(job->world);
        if (timed) probe->times.items[i].seconds += probe->clock() - start;
    }
}

static void run_batch(sc_world *world, sc_system_batch *batch, uint32_t now) {
    world->inbox_begin = batch->events_seen;
    world->inbox_end = batch->events_seen = world->clock.serial;
    world->shared = batch->shared;
    sc_count_presses_after(world, now - world->systems.items[batch->first].interval);
    sc_pool_run(world->pool, batch->count, 1, run_systems, &(batch_job){world, batch->first});
    world->shared = false;
    world->clock.serial += batch->shared;
}

static void run_due_systems(sc_world *world) {
    if (world->probe) world->probe->line_count = 0;
    uint32_t now = sc_scaled_now(world);
    uint64_t oldest_unseen = world->clock.tick_begin;
    SC_ITEMS(batch, world->batches) {
        const sc_system *system = &world->systems.items[batch->first];
        if (now % system->interval == 0 && (!world->in_paused_tick || system->while_paused))
            run_batch(world, batch, now);
        oldest_unseen = SC_MIN(oldest_unseen, batch->events_seen);
    }
    sc_count_presses_after(world, SC_NO_PAST_PRESSES);
    sc_forget_events(world, oldest_unseen);
}

void sc_tick(sc_world *world) {
    SC_ASSERT(!world->ticking, "a system cannot call sc_tick");
    uint64_t float_mode = sc_use_standard_floats();
    world->ticking = true;
    world->clock.now++;
    world->clock.tick_begin = world->clock.tick_end;

    world->in_paused_tick = world->clock.paused;
    if (sc_advance_time(world, world->in_paused_tick)) run_due_systems(world);
    sc_age_controls(world);

    world->inbox_begin = world->clock.tick_begin;
    world->inbox_end = world->clock.tick_end = world->clock.serial;
    world->tick_ended = sc_take_change_mark(world);
    world->ticking = false;
    sc_restore_floats(float_mode);
}

uint32_t sc_ticks_in(float seconds) {
    return seconds > 0 ? (uint32_t)sc_round(sc_min(seconds, 1e6f) * SC_TICKS_PER_SECOND) : 0;
}

uint32_t sc_now(const sc_world *world) { return world->clock.now; }
void sc_set_paused(sc_world *world, bool paused) { world->clock.paused = paused; }
bool sc_is_paused(const sc_world *world) { return world->clock.paused; }

// ---- Parallel loops

typedef struct parallel_job {
    sc_world *world;
    void (*run)(void *context, uint32_t begin, uint32_t end);
    void *context;
    sc_outbox outboxes[SC_MOST_THREADS];
} parallel_job;

static void run_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker; // it is 0 on every thread for a loop within a loop
    parallel_job *job = context;
    uint32_t thread = sc_pool_thread(job->world->pool);
    sc_outbox *outer = job->world->outboxes[thread];
    job->outboxes[thread].range = begin;
    job->world->outboxes[thread] = &job->outboxes[thread];
    job->run(job->context, begin, end);
    job->world->outboxes[thread] = outer;
}

static bool is_from_earlier_range(const void *a, const void *b) {
    return ((const sc_deferred_event *)a)->range < ((const sc_deferred_event *)b)->range;
}

// Sends what the threads held back, in the order that one thread would have sent it.
static void send_deferred_events(parallel_job *job) {
    sc_outbox *all = job->outboxes;
    for (uint32_t thread = 1; thread < sc_pool_size(job->world->pool); thread++) {
        SC_ITEMS(event, job->outboxes[thread].events) SC_PUSH(all->events, *event);
        SC_RELEASE(job->outboxes[thread].events);
    }
    if (all->events.count == 0) return;

    sc_deferred_event *scratch = SC_NEW(sc_deferred_event, all->events.count);
    sc_sort(all->events.items, all->events.count, sizeof *scratch, scratch, is_from_earlier_range);
    SC_ITEMS(event, all->events) {
        sc_send_type(job->world, event->type, event->value);
        free(event->value);
    }
    free(scratch);
    SC_RELEASE(all->events);
}

void sc_parallel(sc_world *world, uint32_t count, uint32_t grain,
                 void (*job)(void *context, uint32_t begin, uint32_t end), void *context) {
    bool was_alone = !world->shared; // if not, other threads are reading the flag
    if (was_alone) world->shared = true;
    parallel_job loop = {.world = world, .run = job, .context = context};
    sc_pool_run(world->pool, count, SC_MAX(grain, 1), run_range, &loop);
    if (was_alone) world->shared = false;
    send_deferred_events(&loop);
}
