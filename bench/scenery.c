// The workload `scenery`: whether a rollback costs what has changed, or the size of the level.
#include "base/memory.h"
#include "bench.h"
#include "heaps.h"

enum { FIXED_OBJECTS = 10000, SETTLING_TICKS = 60, ROUNDS = 2000 };

struct scene {
    uint32_t strays[2]; // for each side: 1 if a replayed tick gave another hash
};

static void *create_scene(bool quick) {
    (void)quick;
    return SC_NEW(struct scene, 1);
}

// Returns the hash after the replayed tick. `first_hash`, if given, is set to that after the first.
static uint64_t play_round(sc_world *world, sc_snapshot *snapshot, uint64_t *first_hash) {
    sc_snapshot_take(snapshot, world);
    sc_tick(world);
    if (first_hash) *first_hash = sc_world_hash(world);
    sc_snapshot_restore(snapshot, world);
    sc_tick(world);
    return sc_world_hash(world);
}

static double microseconds_a_round(uint32_t fixed_count, uint32_t *strays) {
    peer_heap input = scenery_input(fixed_count);
    sc_world *world = heap_world(input, 1);
    sc_snapshot *snapshot = sc_snapshot_create();
    heap_run(world, SETTLING_TICKS);
    uint64_t first_hash, replayed_hash = play_round(world, snapshot, &first_hash);
    *strays = replayed_hash != first_hash;

    double start = bench_thread_time();
    for (uint32_t round = 0; round < ROUNDS; round++) play_round(world, snapshot, NULL);
    double seconds = bench_thread_time() - start;

    sc_snapshot_destroy(snapshot);
    heap_world_destroy(world);
    heap_input_release(input);
    return seconds * 1e6 / ROUNDS;
}

static double with_scenery(void *scene) {
    return microseconds_a_round(FIXED_OBJECTS, &((struct scene *)scene)->strays[BENCH_SCORIA]);
}

static double without_scenery(void *scene) {
    return microseconds_a_round(0, &((struct scene *)scene)->strays[BENCH_PEER]);
}

static double strays(const void *scene, bench_side side) {
    return ((const struct scene *)scene)->strays[side];
}

static bool check(void *scene, bool peer_ran, sc_error *error) {
    (void)peer_ran;
    return strays(scene, BENCH_SCORIA) == 0 || sc_fail(error, "the restored world goes on differently");
}

const bench_workload bench_scenery = {
    .name = "scenery",
    .unit = "us",
    .peer = "no scenery",
    .goal = 0.7,
    .create = create_scene,
    .destroy = free,
    .scoria = with_scenery,
    .baseline = without_scenery,
    .check = check,
    .quality = {"ticks replay differently", strays},
};
