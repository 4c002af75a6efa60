// The workloads on rigid bodies: `pile`, `pyramid` and `snapshot`.
#include "base/memory.h"
#include "bench.h"
#include "heaps.h"

#define LEAST_MEAN_HEIGHT 4.6f // m: a lower pile has sunk into itself
#define MOST_DRIFT 0.15f       // m, of the pyramid's top

enum { PYRAMID_TICKS = 600, SNAPSHOTS = 50 };

struct scene {
    peer_heap input;
    uint32_t ticks;
    peer_body *ours, *theirs; // where they ended
    bool peer_failed;

    // For `snapshot`, the piles are settled once.
    sc_world *settled;
    jolt_heap *peer_settled;
    bool restored_alike;
};

static struct scene *create_scene(peer_heap input, uint32_t ticks) {
    struct scene *scene = SC_NEW(struct scene, 1);
    scene->input = input;
    scene->ticks = ticks;
    scene->ours = SC_NEW(peer_body, input.body_count);
    scene->theirs = SC_NEW(peer_body, input.body_count);
    return scene;
}

static void *create_pile(bool quick) { return create_scene(pile_input(1), pile_ticks(quick)); }

static void *create_pyramid(bool quick) {
    (void)quick;
    return create_scene(pyramid_input(), PYRAMID_TICKS);
}

static void destroy_scene(void *context) {
    struct scene *scene = context;
    if (scene->settled) sc_world_destroy(scene->settled);
#ifdef BENCH_WITH_JOLT
    jolt_heap_destroy(scene->peer_settled);
#endif
    heap_input_release(scene->input);
    free(scene->ours);
    free(scene->theirs);
    free(scene);
}

static double milliseconds_each(double start, uint32_t count) {
    return (bench_thread_time() - start) * 1e3 / count;
}

static double scoria_ticks(void *context) {
    const struct scene *scene = context;
    sc_world *world = heap_world(scene->input, 1);
    double start = bench_thread_time();
    heap_run(world, scene->ticks);
    double time = milliseconds_each(start, scene->ticks);
    heap_read(world, scene->ours);
    sc_world_destroy(world);
    return time;
}

#ifdef BENCH_WITH_JOLT
static double jolt_ticks(void *context) {
    struct scene *scene = context;
    jolt_heap *heap = jolt_heap_create(scene->input);
    double start = bench_thread_time();
    scene->peer_failed |= !jolt_heap_run(heap, scene->ticks);
    double time = milliseconds_each(start, scene->ticks);
    jolt_heap_read(heap, scene->theirs);
    jolt_heap_destroy(heap);
    return time;
}
#endif

// ---- pile

static bool is_good_pile(const char *side, const peer_body *bodies, uint32_t count, float least_height,
                         sc_error *error) {
    float total = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float *at = bodies[i].position;
        if (!(sc_abs(at[0]) < PIT_HALF_WIDTH && sc_abs(at[1]) < PIT_HALF_WIDTH && at[2] > 0)) {
            return sc_fail(error, "%s lets body %u out of the pit", side, i);
        }
        total += at[2];
    }
    float mean = total / (float)count;
    return mean >= least_height ||
           sc_fail(error, "%s's pile has a mean height of %.3f m", side, (double)mean);
}

// The peer's pile is only held to being a pile.
static bool check_pile(void *context, bool peer_ran, sc_error *error) {
    const struct scene *scene = context;
    if (scene->peer_failed) return sc_fail(error, "Jolt ran out of room for contacts");
    uint32_t count = scene->input.body_count;
    return is_good_pile("Scoria", scene->ours, count, LEAST_MEAN_HEIGHT, error) &&
           (!peer_ran || is_good_pile("Jolt", scene->theirs, count, 0.9f * LEAST_MEAN_HEIGHT, error));
}

const bench_workload bench_pile = {
    .name = "pile",
    .unit = "ms",
    .peer = "jolt",
    .goal = 3,
    .create = create_pile,
    .destroy = destroy_scene,
    .scoria = scoria_ticks,
    .baseline = BENCH_JOLT(jolt_ticks),
    .check = check_pile,
};

// ---- pyramid

static float drift_of_top(const struct scene *scene, const peer_body *bodies) {
    const float *from = scene->input.bodies[scene->input.body_count - 1].position;
    const float *to = bodies[scene->input.body_count - 1].position;
    return sc_length(sc_v3(to[0] - from[0], to[1] - from[1], to[2] - from[2]));
}

static bool check_pyramid(void *context, bool peer_ran, sc_error *error) {
    const struct scene *scene = context;
    if (scene->peer_failed) return sc_fail(error, "Jolt ran out of room for contacts");
    if (peer_ran && !(drift_of_top(scene, scene->theirs) < 10))
        return sc_fail(error, "Jolt's pyramid fell down");
    float drift = drift_of_top(scene, scene->ours);
    return drift < MOST_DRIFT || sc_fail(error, "the top drifts %.3f m", (double)drift);
}

const bench_workload bench_pyramid = {
    .name = "pyramid",
    .unit = "ms",
    .peer = "jolt",
    .goal = 3,
    .create = create_pyramid,
    .destroy = destroy_scene,
    .scoria = scoria_ticks,
    .baseline = BENCH_JOLT(jolt_ticks),
    .check = check_pyramid,
};

// ---- snapshot

static uint64_t hash_a_tick_later(sc_world *world) {
    sc_tick(world);
    return sc_world_hash(world);
}

static double scoria_snapshots(void *context) {
    struct scene *scene = context;
    if (!scene->settled) {
        scene->settled = heap_world(scene->input, 1);
        heap_run(scene->settled, scene->ticks);
    }
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_snapshot_take(snapshot, scene->settled);
    uint64_t expected = hash_a_tick_later(scene->settled);
    sc_snapshot_restore(snapshot, scene->settled);

    double start = bench_thread_time();
    for (int i = 0; i < SNAPSHOTS; i++) {
        sc_snapshot_take(snapshot, scene->settled);
        sc_snapshot_restore(snapshot, scene->settled);
    }
    double time = milliseconds_each(start, SNAPSHOTS);
    scene->restored_alike = hash_a_tick_later(scene->settled) == expected;
    sc_snapshot_destroy(snapshot);
    return time;
}

#ifdef BENCH_WITH_JOLT
static double jolt_snapshots(void *context) {
    struct scene *scene = context;
    if (!scene->peer_settled) {
        scene->peer_settled = jolt_heap_create(scene->input);
        scene->peer_failed |= !jolt_heap_run(scene->peer_settled, scene->ticks);
        jolt_heap_save_and_restore(scene->peer_settled);
    }
    double start = bench_thread_time();
    for (int i = 0; i < SNAPSHOTS; i++)
        scene->peer_failed |= !jolt_heap_save_and_restore(scene->peer_settled);
    return milliseconds_each(start, SNAPSHOTS);
}
#endif

static bool check_snapshots(void *context, bool peer_ran, sc_error *error) {
    (void)peer_ran;
    const struct scene *scene = context;
    if (scene->peer_failed) return sc_fail(error, "Jolt could not settle or restore its pile");
    return scene->restored_alike || sc_fail(error, "the restored pile goes on differently");
}

const bench_workload bench_snapshot = {
    .name = "snapshot",
    .unit = "ms",
    .peer = "jolt",
    .goal = 5,
    .create = create_pile,
    .destroy = destroy_scene,
    .scoria = scoria_snapshots,
    .baseline = BENCH_JOLT(jolt_snapshots),
    .check = check_snapshots,
};
