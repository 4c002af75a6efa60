// The workload `threads`: how much faster two threads are than one, on the scene where they help least.
#include "arena.h"
#include "base/memory.h"
#include "bench.h"
#include "heaps.h"

typedef struct timing {
    double milliseconds; // of wall time, for a tick
    uint64_t hash;       // of the world at the end
} timing;

static timing time_pile(bool quick, uint32_t threads) {
    peer_heap input = pile_input(1);
    sc_world *world = heap_world(input, threads);
    double start = bench_wall_time();
    heap_run(world, pile_ticks(quick));
    timing result = {(bench_wall_time() - start) * 1e3 / pile_ticks(quick), 0};
    result.hash = sc_world_hash(world);
    heap_world_destroy(world);
    heap_input_release(input);
    return result;
}

static timing time_crowd(bool quick, uint32_t threads) {
    sc_vec3 *places = arena_points(ARENA_ROWS, ARENA_AGENTS);
    sc_world *world = arena_crowd(ARENA_ROWS, places, ARENA_AGENTS, threads);
    double start = bench_wall_time();
    arena_chase(world, arena_ticks(quick));
    timing result = {(bench_wall_time() - start) * 1e3 / arena_ticks(quick), 0};
    result.hash = sc_world_hash(world);
    sc_world_destroy(world);
    free(places);
    return result;
}

static timing (*const trials[])(bool quick, uint32_t threads) = {time_pile, time_crowd};

struct scene {
    bool quick;
    bool differs[SC_COUNT(trials)];   // two threads ended on another hash than one
    double best[SC_COUNT(trials)][2]; // on one thread and on two
};

static void *create_scene(bool quick) {
    struct scene *scene = SC_NEW(struct scene, 1);
    scene->quick = quick;
    for (size_t i = 0; i < SC_COUNT(trials); i++) scene->best[i][0] = scene->best[i][1] = INFINITY;
    return scene;
}

static double speed_up(const struct scene *scene, size_t trial) {
    return scene->best[trial][0] / scene->best[trial][1];
}

// The frame keeps each side's least time. So that it cannot pair the times of different scenes, one thread
// counts as 100%, and this runs both sides and gives the share of that which two threads take.
static double two_threads(void *context) {
    struct scene *scene = context;
    double least_speed_up = INFINITY;
    for (size_t i = 0; i < SC_COUNT(trials); i++) {
        timing one = trials[i](scene->quick, 1);
        timing two = trials[i](scene->quick, 2);
        scene->differs[i] |= one.hash != two.hash;
        scene->best[i][0] = fmin(scene->best[i][0], one.milliseconds);
        scene->best[i][1] = fmin(scene->best[i][1], two.milliseconds);
        least_speed_up = fmin(least_speed_up, speed_up(scene, i));
    }
    return 100 / least_speed_up;
}

static double one_thread(void *context) {
    (void)context;
    return 100;
}

static double scenes_alike(const void *context, bench_side side) {
    const struct scene *scene = context;
    uint32_t alike = 0;
    for (size_t i = 0; i < SC_COUNT(trials); i++) alike += side == BENCH_PEER || !scene->differs[i];
    return alike;
}

static bool check_threads(void *scene, bool peer_ran, sc_error *error) {
    (void)peer_ran;
    return scenes_alike(scene, BENCH_SCORIA) == scenes_alike(scene, BENCH_PEER) ||
           sc_fail(error, "one thread and two give different worlds");
}

const bench_workload bench_threads = {
    .name = "threads",
    .unit = "%",
    .peer = "one thread",
    .goal = 1.6,
    .create = create_scene,
    .destroy = free,
    .scoria = two_threads,
    .baseline = one_thread,
    .check = check_threads,
    .quality = {"scenes end on one thread's hash", scenes_alike},
};
