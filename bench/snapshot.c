// The workload `snapshot`: what a rollback costs beyond its ticks.
//
// A round saves the settled pile, ticks, restores it and ticks again. Two plain ticks are taken off that, so
// whatever a restore leaves for the next tick to rebuild is counted. A tick takes far longer than the rest,
// so rounds and plain ticks alternate, and the median of their differences counts.
#include "base/memory.h"
#include "bench.h"
#include "heaps.h"

#include <stdlib.h>

enum { ROUNDS = 41, QUICK_ROUNDS = 15 };

struct scene {
    peer_heap input;
    uint32_t settling_ticks, rounds;
    peer_body *first, *again; // the bodies after a tick, and after the same tick replayed
    uint32_t strays[2];       // for each side, the most bodies that a replayed tick put elsewhere

    sc_world *world;
    sc_snapshot *snapshot;
    jolt_heap *peer;
    bool peer_failed;
};

static void *create_scene(bool quick) {
    struct scene *scene = SC_NEW(struct scene, 1);
    scene->input = pile_input(1);
    scene->settling_ticks = pile_ticks(quick);
    scene->rounds = quick ? QUICK_ROUNDS : ROUNDS;
    scene->first = SC_NEW(peer_body, scene->input.body_count);
    scene->again = SC_NEW(peer_body, scene->input.body_count);
    scene->snapshot = sc_snapshot_create();
    return scene;
}

static void destroy_scene(void *context) {
    struct scene *scene = context;
    sc_snapshot_destroy(scene->snapshot);
    heap_world_destroy(scene->world);
#ifdef BENCH_WITH_JOLT
    jolt_heap_destroy(scene->peer);
#endif
    heap_input_release(scene->input);
    free(scene->first);
    free(scene->again);
    free(scene);
}

// ---- What both sides do

typedef struct side_calls {
    void (*tick)(struct scene *scene);
    void (*save)(struct scene *scene);
    void (*restore)(struct scene *scene);
    void (*read)(const struct scene *scene, peer_body *bodies);
} side_calls;

static double seconds_of(void (*call)(struct scene *scene), struct scene *scene) {
    double start = bench_thread_time();
    call(scene);
    return bench_thread_time() - start;
}

static uint32_t count_strays(const struct scene *scene) {
    uint32_t strays = 0;
    for (uint32_t i = 0; i < scene->input.body_count; i++) {
        const float *a = scene->first[i].position, *b = scene->again[i].position;
        strays += a[0] != b[0] || a[1] != b[1] || a[2] != b[2];
    }
    return strays;
}

static double seconds_of_rollback(struct scene *scene, const side_calls *calls) {
    double seconds = seconds_of(calls->save, scene);
    seconds += seconds_of(calls->tick, scene);
    calls->read(scene, scene->first);
    seconds += seconds_of(calls->restore, scene);
    seconds += seconds_of(calls->tick, scene);
    calls->read(scene, scene->again);
    return seconds;
}

static int by_value(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

// One plain tick comes before the rollback and one after, so that a steady change in the cost of a tick
// cancels.
static double milliseconds_beyond_ticks(struct scene *scene, const side_calls *calls, bench_side side) {
    double extra[ROUNDS];
    for (uint32_t round = 0; round < scene->rounds; round++) {
        double plain = seconds_of(calls->tick, scene);
        double rollback = seconds_of_rollback(scene, calls);
        plain += seconds_of(calls->tick, scene);
        extra[round] = rollback - plain;
        scene->strays[side] = SC_MAX(scene->strays[side], count_strays(scene));
    }
    qsort(extra, scene->rounds, sizeof *extra, by_value);
    return extra[scene->rounds / 2] * 1e3;
}

// ---- Each side

static void tick_ours(struct scene *scene) { sc_tick(scene->world); }
static void save_ours(struct scene *scene) { sc_snapshot_take(scene->snapshot, scene->world); }
static void restore_ours(struct scene *scene) { sc_snapshot_restore(scene->snapshot, scene->world); }
static void read_ours(const struct scene *scene, peer_body *bodies) { heap_read(scene->world, bodies); }

static double scoria_turn(void *context) {
    struct scene *scene = context;
    if (!scene->world) {
        scene->world = heap_world(scene->input, 1);
        heap_run(scene->world, scene->settling_ticks);
    }
    return milliseconds_beyond_ticks(scene, &(side_calls){tick_ours, save_ours, restore_ours, read_ours},
                                     BENCH_SCORIA);
}

#ifdef BENCH_WITH_JOLT
static void tick_jolt(struct scene *scene) { scene->peer_failed |= !jolt_heap_run(scene->peer, 1); }
static void save_jolt(struct scene *scene) { jolt_heap_save(scene->peer); }
static void restore_jolt(struct scene *scene) { scene->peer_failed |= !jolt_heap_restore(scene->peer); }
static void read_jolt(const struct scene *scene, peer_body *bodies) { jolt_heap_read(scene->peer, bodies); }

static double jolt_turn(void *context) {
    struct scene *scene = context;
    if (!scene->peer) {
        scene->peer = jolt_heap_create(scene->input);
        scene->peer_failed |= !jolt_heap_run(scene->peer, scene->settling_ticks);
    }
    return milliseconds_beyond_ticks(scene, &(side_calls){tick_jolt, save_jolt, restore_jolt, read_jolt},
                                     BENCH_PEER);
}
#endif

static double bodies_astray(const void *scene, bench_side side) {
    return ((const struct scene *)scene)->strays[side];
}

static bool check(void *context, bool peer_ran, sc_error *error) {
    (void)peer_ran;
    const struct scene *scene = context;
    if (scene->peer_failed) return sc_fail(error, "Jolt could not settle or restore its pile");
    return scene->strays[BENCH_SCORIA] == 0 || sc_fail(error, "the restored pile goes on differently");
}

const bench_workload bench_snapshot = {
    .name = "snapshot",
    .unit = "ms",
    .peer = "jolt",
    .goal = 5,
    .create = create_scene,
    .destroy = destroy_scene,
    .scoria = scoria_turn,
    .baseline = BENCH_JOLT(jolt_turn),
    .check = check,
    .quality = {"bodies replay differently", bodies_astray},
};
