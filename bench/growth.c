// `--growth`: what loading, a tick, a snapshot and memory cost in three scenes, at their usual size and at
// ten times that. Each is played in a process of its own, whose peak memory is then that scene's alone.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "arena.h"
#include "bench.h"
#include "heaps.h"
#include "terrain.h"

#ifdef BENCH_WITH_ENGINE
#include "import/import.h"
#endif

#include <malloc.h>
#include <scoria/level.h>
#include <scoria/world/snapshot.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGE = 10, TIMED_TICKS = 30, SNAPSHOTS = 5, WALKERS = 1000 };

// Times are in milliseconds.
typedef struct costs {
    uint32_t size;
    double load, tick, snapshot, snapshot_megabytes, megabytes;
} costs;

typedef struct scene {
    const char *name;
    uint32_t warm_up;                                  // ticks before those that are timed
    void (*prepare)(uint32_t scale);                   // not timed, nor counted as memory; may be NULL
    sc_world *(*load)(uint32_t scale, uint32_t *size); // ready to tick
    void (*run)(sc_world *world, uint32_t ticks);
} scene;

// ---- The scenes. Their process ends with them, and so frees what they have made.

#ifdef BENCH_WITH_ENGINE
static char level_path[64];
static uint32_t triangle_count;
static sc_vec3 walker_places[WALKERS];

static void write_level(uint32_t scale) {
    snprintf(level_path, sizeof level_path, "%s/scoria-bench-XXXXXX.glb", P_tmpdir);
    int file = mkstemps(level_path, sizeof ".glb" - 1);
    SC_ASSERT(file >= 0, "cannot make %s", level_path);
    close(file);
    terrain *level = terrain_create(scale);
    sc_error error;
    SC_ASSERT(terrain_write_glb(level, level_path, &error), "%s", error.message);
    triangle_count = level->mesh.triangle_count;
    sc_random random = sc_random_seeded(1);
    for (int i = 0; i < WALKERS; i++) walker_places[i] = terrain_open_point(level, &random);
    terrain_destroy(level);
}

// As many walk the large level as the usual one.
static sc_world *load_level(uint32_t scale, uint32_t *size) {
    (void)scale;
    sc_import import = {.library = sc_library_create()};
    sc_error error;
    sc_asset model = sc_import_model(&import, level_path, &error);
    unlink(level_path);
    sc_world *world = sc_world_create(
        &(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part), .library = import.library});
    SC_ASSERT(model.name.hash && sc_load_level(world, &(sc_level_desc){.model = model}, &error), "%s",
              error.message);
    for (int i = 0; i < WALKERS; i++)
        sc_add(world, sc_spawn_at(world, walker_places[i]), sc_character)->wish =
            sc_scaled(sc_heading((float)i, 0), 5);
    sc_update_colliders(world);
    *size = triangle_count;
    return world;
}
#endif

static sc_world *load_pile(uint32_t scale, uint32_t *size) {
    peer_heap input = pile_input(scale);
    sc_world *world = heap_world(input, 1);
    *size = input.body_count;
    heap_input_release(input);
    return world;
}

static sc_world *load_crowd(uint32_t scale, uint32_t *size) {
    uint32_t rows = 2 * (uint32_t)sc_round(ARENA_ROWS * sc_sqrt((float)scale) / 2);
    *size = ARENA_AGENTS / (ARENA_ROWS * ARENA_ROWS) * rows * rows;
    sc_vec3 *places = arena_points(rows, *size);
    sc_world *world = arena_crowd(rows, places, *size, 1);
    free(places);
    return world;
}

static const scene scenes[] = {
#ifdef BENCH_WITH_ENGINE
    {"triangles", 70, write_level, load_level, heap_run},
#endif
    {"bodies", 90, NULL, load_pile, heap_run},
    {"agents", 30, NULL, load_crowd, arena_chase},
};

// ---- Measuring

static double peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

static double milliseconds_since(double start) { return (bench_thread_time() - start) * 1e3; }

// Each copies only what has changed, so a tick comes before the snapshot and before the restore.
static void measure_snapshots(const scene *played, sc_world *world, costs *found) {
    sc_snapshot *snapshot = sc_snapshot_create();
    found->snapshot = INFINITY;
    for (int i = 0; i < SNAPSHOTS; i++) {
        played->run(world, 1);
        double start = bench_thread_time();
        sc_snapshot_take(snapshot, world);
        double taking = milliseconds_since(start);
        played->run(world, 1);
        start = bench_thread_time();
        sc_snapshot_restore(snapshot, world);
        found->snapshot = fmin(found->snapshot, taking + milliseconds_since(start));
    }
    found->snapshot_megabytes = (double)sc_snapshot_size(snapshot) / 1e6;
    sc_snapshot_destroy(snapshot);
}

static costs play(const scene *played, uint32_t scale) {
    costs found;
    double megabytes = peak_megabytes(), start = bench_thread_time();
    sc_world *world = played->load(scale, &found.size);
    found.load = milliseconds_since(start);
    played->run(world, played->warm_up);
    start = bench_thread_time();
    played->run(world, TIMED_TICKS);
    found.tick = milliseconds_since(start) / TIMED_TICKS;
    found.megabytes = peak_megabytes() - megabytes;
    measure_snapshots(played, world, &found);
    return found;
}

static bool play_apart(const scene *played, uint32_t scale, costs *found) {
    if (played->prepare) played->prepare(scale);
    malloc_trim(0);
    int ends[2];
    SC_ASSERT(pipe(ends) == 0, "cannot make a pipe");
    pid_t child = fork();
    if (child == 0) {
        *found = play(played, scale);
        _exit(write(ends[1], found, sizeof *found) != sizeof *found);
    }
    close(ends[1]);
    bool finished = read(ends[0], found, sizeof *found) == sizeof *found;
    close(ends[0]);
    if (child > 0) waitpid(child, NULL, 0);
    return finished;
}

// ---- Reporting

static void print_pair(const char *name, double usual, double large, bool json) {
    if (json) {
        printf(", \"%s\": [%.7g, %.7g]", name, usual, large);
    } else {
        printf("  %-12s %10.2f %10.2f   x %.1f\n", name, usual, large, large / usual);
    }
}

bool bench_growth(bool json) {
    for (const scene *played = scenes; played < scenes + SC_COUNT(scenes); played++) {
        costs usual, large;
        if (!play_apart(played, 1, &usual) || !play_apart(played, LARGE, &large)) {
            fprintf(stderr, "scoria-bench: the scene of %s did not finish\n", played->name);
            return false;
        }
        printf(json ? "{\"growth\": \"%s\"" : "%s\n", played->name);
        print_pair("size", usual.size, large.size, json);
        print_pair("load_ms", usual.load, large.load, json);
        print_pair("tick_ms", usual.tick, large.tick, json);
        print_pair("snapshot_ms", usual.snapshot, large.snapshot, json);
        print_pair("snapshot_mb", usual.snapshot_megabytes, large.snapshot_megabytes, json);
        print_pair("memory_mb", usual.megabytes, large.megabytes, json);
        if (json) puts("}");
        fflush(stdout);
    }
    return true;
}
