// The workloads on entities and components: `iterate`, `spawn`, `toggle` and `lookup`.
#include "peers/entities.h"

#include "base/memory.h"
#include "bench.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>
#include <scoria/nav.h>
#include <scoria/physics.h>
#include <scoria/world.h>

struct position {
    sc_vec3 value;
};
SC_TYPE(position, "", SC_FIELD(value, ""));

struct velocity {
    sc_vec3 value;
};
SC_TYPE(velocity, "", SC_FIELD(value, ""));

struct vigour {
    float current, max;
};
SC_TYPE(vigour, "", SC_FIELD(current, ""), SC_FIELD(max, ""));

enum { ROUNDS = 20 }; // each turn repeats its work, to last long enough to time

struct scene {
    peer_entities work;
    sc_entity *entities;
    double ours, theirs; // sums that show what was done
};

static struct scene *create_scene(uint32_t count) {
    struct scene *scene = SC_NEW(struct scene, 1);
    uint32_t *picks = SC_NEW(uint32_t, count);
    sc_random random = sc_random_seeded(1);
    for (uint32_t i = 0; i < count; i++) picks[i] = sc_random_below(&random, count);
    scene->work = (peer_entities){count, ROUNDS, picks, bench_thread_time};
    scene->entities = SC_NEW(sc_entity, count);
    return scene;
}

static void *create_million(bool quick) { return (void)quick, create_scene(1000000); }
static void *create_100k(bool quick) { return (void)quick, create_scene(100000); }

static void destroy_scene(void *context) {
    struct scene *scene = context;
    free((void *)scene->work.picks);
    free(scene->entities);
    free(scene);
}

static double checksum(const void *context, bench_side side) {
    const struct scene *scene = context;
    return side == BENCH_PEER ? scene->theirs : scene->ours;
}

static bool check_sums(void *context, bool peer_ran, sc_error *error) {
    const struct scene *scene = context;
    return (scene->ours > 0 && (!peer_ran || scene->ours == scene->theirs)) ||
           sc_fail(error, "our sum is %.17g, and the peer's %.17g", scene->ours, scene->theirs);
}

static double nanoseconds_each(const struct scene *scene, double seconds) {
    return seconds * 1e9 / scene->work.count / ROUNDS;
}

static sc_world *empty_world(void) {
    return sc_world_create(&(sc_world_desc){.types = SC_TYPES(&position_type, &velocity_type, &vigour_type)});
}

// With all the parts that sc_run gives a game.
static sc_world *game_world(void) {
    return sc_world_create(
        &(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part),
                         .types = SC_TYPES(&position_type, &velocity_type, &vigour_type)});
}

static inline sc_entity spawn_mover(sc_world *world, uint32_t number) {
    sc_entity entity = sc_spawn(world);
    sc_add(world, entity, position)->value = sc_v3((float)number, 0, 0);
    sc_add(world, entity, velocity)->value = sc_v3(1, 2, 3);
    return entity;
}

static sc_world *populated_world(struct scene *scene) {
    sc_world *world = empty_world();
    for (uint32_t i = 0; i < scene->work.count; i++) scene->entities[i] = spawn_mover(world, i);
    return world;
}

// ---- iterate

// Out of line, so that both sides run the very same instructions.
__attribute__((noinline)) static void advance(struct position *positions, const struct velocity *velocities,
                                              uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        positions[i].value = sc_along(positions[i].value, velocities[i].value, SC_TICK);
}

static double scoria_iterate(void *context) {
    struct scene *scene = context;
    sc_world *world = populated_world(scene);
    double start = bench_thread_time();
    for (int round = 0; round < ROUNDS; round++) {
        SC_SPANS(world, span, &position_type, &velocity_type) {
            advance(sc_span_get(&span, position), sc_span_read(&span, velocity), span.count);
        }
    }
    double seconds = bench_thread_time() - start;
    scene->ours = 0;
    SC_EACH(world, entity, &position_type) scene->ours += sc_read(world, entity, position)->value.z;
    sc_world_destroy(world);
    return nanoseconds_each(scene, seconds);
}

static double arrays_iterate(void *context) {
    struct scene *scene = context;
    uint32_t count = scene->work.count;
    struct position *positions = SC_NEW(struct position, count);
    struct velocity *velocities = SC_NEW(struct velocity, count);
    for (uint32_t i = 0; i < count; i++) {
        positions[i].value = sc_v3((float)i, 0, 0);
        velocities[i].value = sc_v3(1, 2, 3);
    }
    double start = bench_thread_time();
    for (int round = 0; round < ROUNDS; round++) advance(positions, velocities, count);
    double seconds = bench_thread_time() - start;
    scene->theirs = 0;
    for (uint32_t i = 0; i < count; i++) scene->theirs += positions[i].value.z;
    free(positions);
    free(velocities);
    return nanoseconds_each(scene, seconds);
}

// ---- spawn, toggle and lookup

static double scoria_spawn(void *context) {
    struct scene *scene = context;
    sc_world *world = game_world();
    scene->ours = 0;
    double start = bench_thread_time();
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < scene->work.count; i++) {
            scene->entities[i] = spawn_mover(world, i);
            *sc_add(world, scene->entities[i], vigour) = (struct vigour){5, 10};
        }
        scene->ours += sc_count(world, &vigour_type);
        for (uint32_t i = 0; i < scene->work.count; i++) sc_destroy(world, scene->entities[i]);
        scene->ours -= sc_count(world, &vigour_type);
    }
    double seconds = bench_thread_time() - start;
    sc_world_destroy(world);
    return nanoseconds_each(scene, seconds);
}

static double scoria_toggle(void *context) {
    struct scene *scene = context;
    sc_world *world = populated_world(scene);
    scene->ours = 0;
    double start = bench_thread_time();
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < scene->work.count; i++)
            *sc_add(world, scene->entities[i], vigour) = (struct vigour){5, 10};
        scene->ours += sc_count(world, &vigour_type);
        for (uint32_t i = 0; i < scene->work.count; i++) sc_remove(world, scene->entities[i], vigour);
        scene->ours -= sc_count(world, &vigour_type);
    }
    double seconds = bench_thread_time() - start;
    sc_world_destroy(world);
    return nanoseconds_each(scene, seconds);
}

static double scoria_lookup(void *context) {
    struct scene *scene = context;
    sc_world *world = populated_world(scene);
    uint32_t count = scene->work.count;
    sc_entity *picked = SC_NEW(sc_entity, count);
    for (uint32_t i = 0; i < count; i++) picked[i] = scene->entities[scene->work.picks[i]];
    const sc_storage *positions = sc_storage_of(world, &position_type);
    double total = 0, start = bench_thread_time();
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < count; i++) {
            const struct position *found = sc_storage_read(positions, picked[i]);
            if (found) total += found->value.x;
        }
    }
    double seconds = bench_thread_time() - start;
    scene->ours = total;
    free(picked);
    sc_world_destroy(world);
    return nanoseconds_each(scene, seconds);
}

#ifdef BENCH_WITH_ENTT
static double entt_turn(struct scene *scene, double (*run)(const peer_entities *work, double *sum)) {
    return nanoseconds_each(scene, run(&scene->work, &scene->theirs));
}
static double peer_spawn(void *scene) { return entt_turn(scene, entt_spawn); }
static double peer_toggle(void *scene) { return entt_turn(scene, entt_toggle); }
static double peer_lookup(void *scene) { return entt_turn(scene, entt_lookup); }
#endif

#define WORKLOAD(title, against, ratio, make, theirs)               \
    const bench_workload bench_##title = {.name = #title,           \
                                          .unit = "ns",             \
                                          .peer = against,          \
                                          .goal = ratio,            \
                                          .create = make,           \
                                          .destroy = destroy_scene, \
                                          .scoria = scoria_##title, \
                                          .baseline = theirs,       \
                                          .check = check_sums,      \
                                          .quality = {"checksum", checksum}}

WORKLOAD(iterate, "arrays", 0.9, create_million, arrays_iterate);
WORKLOAD(spawn, "entt", 2.5, create_100k, BENCH_ENTT(peer_spawn));
WORKLOAD(toggle, "entt", 2, create_100k, BENCH_ENTT(peer_toggle));
WORKLOAD(lookup, "entt", 1.2, create_million, BENCH_ENTT(peer_lookup));
