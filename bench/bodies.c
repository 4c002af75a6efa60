// The workloads on rigid bodies: `pile`, `pyramid` and `rubble`.
#include "base/memory.h"
#include "bench.h"
#include "heaps.h"
#include "terrain.h"

#define LEAST_MEAN_HEIGHT 4.6f // m: a lower pile has sunk into itself
#define MOST_DRIFT 0.15f       // m, of the pyramid's top
#define LEAST_CLEARANCE 0.36f  // m: rubble with a lower centre has sunk into the ground

enum { PYRAMID_TICKS = 600, RUBBLE_TICKS = 400 };

struct scene {
    peer_heap input;
    uint32_t ticks;
    peer_body *ours, *theirs; // where they ended
    bool peer_failed;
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
    heap_world_destroy(world);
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

static double mean_height(const void *context, bench_side side) {
    const struct scene *scene = context;
    const peer_body *bodies = side == BENCH_PEER ? scene->theirs : scene->ours;
    double total = 0;
    for (uint32_t i = 0; i < scene->input.body_count; i++) total += bodies[i].position[2];
    return total / scene->input.body_count;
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
    .quality = {"m mean height", mean_height},
};

// ---- pyramid

static float drift_of_top(const struct scene *scene, const peer_body *bodies) {
    const float *from = scene->input.bodies[scene->input.body_count - 1].position;
    const float *to = bodies[scene->input.body_count - 1].position;
    return sc_length(sc_v3(to[0] - from[0], to[1] - from[1], to[2] - from[2]));
}

static double final_drift(const void *context, bench_side side) {
    const struct scene *scene = context;
    return drift_of_top(scene, side == BENCH_PEER ? scene->theirs : scene->ours);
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
    .quality = {"m drift", final_drift},
};

// ---- rubble

static void *create_rubble(bool quick) {
    (void)quick;
    return create_scene(rubble_input(), RUBBLE_TICKS);
}

// The height of the lowest body's centre over the ground. A barrel that lies on its side has 0.386 m.
// A few balls roll off the rim, and do not count.
static double least_height(const void *context, bench_side side) {
    const struct scene *scene = context;
    const peer_body *bodies = side == BENCH_PEER ? scene->theirs : scene->ours;
    float least = SC_HUGE;
    for (uint32_t i = 0; i < scene->input.body_count; i++) {
        const float *at = bodies[i].position;
        if (sc_max(sc_abs(at[0]), sc_abs(at[1])) > RUBBLE_HALF_WIDTH - 1) continue;
        least = sc_min(least, at[2] - terrain_height(at[0], at[1]));
    }
    return least;
}

static bool check_rubble(void *context, bool peer_ran, sc_error *error) {
    const struct scene *scene = context;
    if (scene->peer_failed) return sc_fail(error, "Jolt ran out of room for contacts");
    if (peer_ran && !(least_height(scene, BENCH_PEER) > 0))
        return sc_fail(error, "Jolt lets a body under the ground");
    double least = least_height(scene, BENCH_SCORIA);
    return least > LEAST_CLEARANCE || sc_fail(error, "a body's centre ends %.3f m over the ground", least);
}

const bench_workload bench_rubble = {
    .name = "rubble",
    .unit = "ms",
    .peer = "jolt",
    .goal = 2,
    .create = create_rubble,
    .destroy = destroy_scene,
    .scoria = scoria_ticks,
    .baseline = BENCH_JOLT(jolt_ticks),
    .check = check_rubble,
    .quality = {"m lowest centre", least_height},
};
