// The workloads in the arena: `crowd`, `crowd-many`, `routes` and `bake`, and `crowd-1k` to show how a tick's
// cost grows.
#include "arena.h"
#include "base/memory.h"
#include "bench.h"
#include "nav/nav.h"
#include "peers/crowds.h"

#include <scoria/level.h>
#include <stdio.h>

enum { ROUTES = 10000, MOST_POINTS = 512, MANY_TARGETS = 200 };

#define ASSERTS_NOTE "Debian builds Recast and Detour with asserts"

struct scene {
    uint32_t count, ticks;
    sc_vec3 *points;
    peer_mesh mesh;
    sc_vec3 *ends[2]; // where the agents got to: ours, and the peer's
    double sums[2];   // of lengths or areas
    uint32_t failures[2];
    uint32_t target_count; // agent i chases target i modulo this
    sc_vec3 *targets;      // a row of places for each tick from 0
};

static struct scene *create_scene(uint32_t count, uint32_t ticks) {
    struct scene *scene = SC_NEW(struct scene, 1);
    *scene = (struct scene){count, ticks, arena_points(ARENA_ROWS, count), arena_mesh(),
                            .ends = {SC_NEW(sc_vec3, count), SC_NEW(sc_vec3, count)}};
    return scene;
}

static void destroy_scene(void *context) {
    struct scene *scene = context;
    arena_mesh_release(scene->mesh);
    free(scene->points);
    free(scene->targets);
    free(scene->ends[0]);
    free(scene->ends[1]);
    free(scene);
}

// ---- crowd

static struct scene *create_chase(uint32_t count, uint32_t ticks) {
    struct scene *scene = create_scene(count, ticks);
    scene->target_count = 1;
    scene->targets = SC_NEW(sc_vec3, ticks + 1);
    for (uint32_t tick = 0; tick <= ticks; tick++) scene->targets[tick] = arena_target(tick);
    return scene;
}

static void *create_crowd(bool quick) { return create_chase(ARENA_AGENTS, arena_ticks(quick)); }
static void *create_small_crowd(bool quick) { return create_chase(ARENA_AGENTS / 10, arena_ticks(quick)); }

static const sc_vec3 *targets_after(const struct scene *scene, uint32_t tick) {
    return scene->targets + (size_t)tick * scene->target_count;
}

static double scoria_crowd(void *context) {
    const struct scene *scene = context;
    sc_world *world = arena_crowd(ARENA_ROWS, scene->points, scene->count, 1);
    double start = bench_thread_time();
    arena_chase(world, scene->ticks);
    double seconds = bench_thread_time() - start;
    sc_vec3 *end = scene->ends[0];
    SC_EACH(world, agent, &sc_agent_type) *end++ = sc_pose_of(world, agent).position;
    sc_world_destroy(world);
    return seconds * 1e3 / scene->ticks;
}

static double mean_distance(const struct scene *scene, const sc_vec3 *ends) {
    double sum = 0;
    for (uint32_t i = 0; i < scene->count; i++)
        sum += sc_distance(sc_flat(ends[i]), targets_after(scene, scene->ticks)[i % scene->target_count]);
    return sum / scene->count;
}

static double distance_left(const void *context, bench_side side) {
    const struct scene *scene = context;
    return mean_distance(scene, scene->ends[side]);
}

static bool check_crowd(void *context, bool peer_ran, sc_error *error) {
    const struct scene *scene = context;
    const sc_vec3 *ends = scene->ends[0];
    uint32_t overlapping = 0;
    for (uint32_t i = 0; i < scene->count; i++) {
        if (arena_clearance(ends[i]) < 0.39f || sc_abs(ends[i].z) > 0.05f)
            return sc_fail(error, "an agent is in a pillar or off the floor");
        bool overlaps = false;
        for (uint32_t j = 0; j < scene->count; j++)
            overlaps |= j != i && sc_length_squared(sc_minus(ends[i], ends[j])) < sc_square(0.7f);
        overlapping += overlaps;
    }
    if (overlapping * 100 >= scene->count)
        return sc_fail(error, "%u agents overlap by more than 0.1 m", overlapping);
    double ours = mean_distance(scene, ends), theirs = mean_distance(scene, scene->ends[1]);
    return !peer_ran || ours <= theirs ||
           sc_fail(error, "agents end %.2f m from the target, and Detour's %.2f", ours, theirs);
}

// ---- crowd-many

static void *create_many_targets(bool quick) {
    (void)quick; // the whole of it is quick enough
    struct scene *scene = create_scene(ARENA_AGENTS / 10, arena_ticks(false));
    scene->target_count = MANY_TARGETS;
    scene->targets = arena_strolls(MANY_TARGETS, scene->ticks);
    return scene;
}

static double scoria_many_targets(void *context) {
    const struct scene *scene = context;
    sc_world *world = arena_world(ARENA_ROWS, 1);
    sc_entity targets[MANY_TARGETS];
    sc_name names[MANY_TARGETS];
    for (uint32_t i = 0; i < MANY_TARGETS; i++) {
        char name[32];
        snprintf(name, sizeof name, "Target %u", i);
        targets[i] = sc_spawn_at(world, scene->targets[i]);
        sc_set_name(world, targets[i], name);
        names[i] = sc_intern(world, name);
    }
    for (uint32_t i = 0; i < scene->count; i++) {
        sc_entity agent = sc_spawn_at(world, scene->points[i]);
        sc_add(world, agent, sc_character)->speed = ARENA_SPEED;
        sc_add(world, agent, sc_agent)->chase = names[i % MANY_TARGETS];
    }
    arena_finish_loading(world, ARENA_ROWS);

    double start = bench_thread_time();
    for (uint32_t tick = 1; tick <= scene->ticks; tick++) {
        for (uint32_t i = 0; i < MANY_TARGETS; i++)
            sc_get(world, targets[i], sc_transform)->position = targets_after(scene, tick)[i];
        sc_tick(world);
    }
    double seconds = bench_thread_time() - start;
    sc_vec3 *end = scene->ends[0];
    SC_EACH(world, agent, &sc_agent_type) *end++ = sc_pose_of(world, agent).position;
    sc_world_destroy(world);
    return seconds * 1e3 / scene->ticks;
}

// ---- routes

static void *create_routes(bool quick) {
    (void)quick;
    return create_scene(2 * ROUTES, 0);
}

static double scoria_routes(void *context) {
    struct scene *scene = context;
    sc_world *world = arena_world(ARENA_ROWS, 1);
    sc_prepare_walkable(world, NULL, arena_bounds(ARENA_ROWS));
    scene->sums[0] = scene->failures[0] = 0;
    double start = bench_thread_time();
    for (const sc_vec3 *pair = scene->points; pair < scene->points + scene->count; pair += 2) {
        sc_vec3 points[MOST_POINTS];
        sc_route route =
            sc_find_route(world, &(sc_route_desc){.from = pair[0], .to = pair[1]}, points, MOST_POINTS);
        scene->sums[0] += route.length;
        scene->failures[0] += !route.reached;
    }
    double seconds = bench_thread_time() - start;
    sc_world_destroy(world);
    return seconds * 1e6 / ROUTES;
}

static double mean_route(const void *scene, bench_side side) {
    return ((const struct scene *)scene)->sums[side] / ROUTES;
}

static bool check_routes(void *context, bool peer_ran, sc_error *error) {
    const struct scene *scene = context;
    if (scene->failures[0] || scene->failures[1]) {
        return sc_fail(error, "%u of our routes and %u of Detour's do not arrive", scene->failures[0],
                       scene->failures[1]);
    }
    return !peer_ran || scene->sums[0] <= scene->sums[1] ||
           sc_fail(error, "routes are %.2f m long, and Detour's %.2f", scene->sums[0] / ROUTES,
                   scene->sums[1] / ROUTES);
}

// ---- bake

static void *create_bake(bool quick) {
    (void)quick;
    return create_scene(1, 0);
}

static void add_area(void *context, const sc_walkable *piece) {
    sc_vec3 diagonal = sc_minus(piece->corners[2], piece->corners[0]);
    *(double *)context += diagonal.x * diagonal.y;
}

// The time includes building the mesh's collision tree, through which the navmesh finds a tile's triangles.
static double scoria_bake(void *context) {
    struct scene *scene = context;
    sc_library *library = sc_library_create();
    sc_world *world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part), .library = library});
    double start = bench_thread_time();
    const sc_mesh triangles = {.positions = (const sc_vec3 *)scene->mesh.vertices,
                               .vertex_count = scene->mesh.vertex_count,
                               .indices = scene->mesh.indices,
                               .triangle_count = scene->mesh.triangle_count};
    sc_add(world, sc_spawn_at(world, sc_splat(0)), sc_collider)->mesh =
        sc_library_add_mesh(library, "arena", &triangles);
    sc_prepare_walkable(world, NULL, arena_bounds(ARENA_ROWS));
    double seconds = bench_thread_time() - start;
    scene->sums[0] = 0;
    sc_visit_navmesh(world, NULL, arena_bounds(ARENA_ROWS), add_area, &scene->sums[0]);
    sc_world_destroy(world);
    sc_library_destroy(library);
    return seconds * 1e3;
}

static double area_found(const void *scene, bench_side side) {
    return ((const struct scene *)scene)->sums[side];
}

static bool check_bake(void *context, bool peer_ran, sc_error *error) {
    const struct scene *scene = context;
    double exact = 199.2 * 199.2 - 400 * (2.8 * 2.8 - (4 - SC_PI) * 0.4 * 0.4);
    for (int side = 0; side <= peer_ran; side++) {
        if (fabs(scene->sums[side] / exact - 1) < 0.04) continue;
        return sc_fail(error, "%s finds %.0f m² of ground, of %.0f", side ? "Recast" : "Scoria",
                       scene->sums[side], exact);
    }
    return true;
}

// ---- The peers' turns

#ifdef BENCH_WITH_RECAST
static peer_navmesh *navmesh_of(const struct scene *scene) {
    peer_navmesh *navmesh = recast_bake(scene->mesh);
    SC_ASSERT(navmesh, "Recast could not build the arena");
    return navmesh;
}

static double peer_chase(void *context) {
    const struct scene *scene = context;
    peer_navmesh *navmesh = navmesh_of(scene);
    peer_crowd *crowd = detour_crowd_create(navmesh, &scene->points->x, scene->count, ARENA_SPEED);
    double start = bench_thread_time();
    for (uint32_t tick = 1; tick <= scene->ticks; tick++)
        detour_crowd_tick(crowd, tick, &targets_after(scene, tick)->x, scene->target_count);
    double seconds = bench_thread_time() - start;
    detour_crowd_positions(crowd, &scene->ends[1]->x);
    detour_crowd_destroy(crowd);
    recast_release(navmesh);
    return seconds * 1e3 / scene->ticks;
}

static double peer_routes(void *context) {
    struct scene *scene = context;
    peer_navmesh *navmesh = navmesh_of(scene);
    scene->sums[1] = scene->failures[1] = 0;
    double start = bench_thread_time();
    for (const float *pair = &scene->points->x; pair < &scene->points->x + 3 * scene->count; pair += 6) {
        float length = detour_route(navmesh, pair, pair + 3);
        scene->sums[1] += length;
        scene->failures[1] += length < 0;
    }
    double seconds = bench_thread_time() - start;
    recast_release(navmesh);
    return seconds * 1e6 / ROUTES;
}

static double peer_bake(void *context) {
    struct scene *scene = context;
    double start = bench_thread_time();
    peer_navmesh *navmesh = navmesh_of(scene);
    double seconds = bench_thread_time() - start;
    scene->sums[1] = recast_area(navmesh);
    recast_release(navmesh);
    return seconds * 1e3;
}
#endif

// clang-format off
const bench_workload bench_crowd = {
    .name = "crowd", .unit = "ms", .peer = "detour", .goal = 10, .note = ASSERTS_NOTE,
    .create = create_crowd, .destroy = destroy_scene,
    .scoria = scoria_crowd, .baseline = BENCH_RECAST(peer_chase), .check = check_crowd,
    .quality = {"m from the target", distance_left},
};

const bench_workload bench_many_targets = {
    .name = "crowd-many", .unit = "ms", .peer = "detour", .goal = 5, .note = ASSERTS_NOTE,
    .create = create_many_targets, .destroy = destroy_scene,
    .scoria = scoria_many_targets, .baseline = BENCH_RECAST(peer_chase), .check = check_crowd,
    .quality = {"m from the target", distance_left},
};

const bench_workload bench_small_crowd = {
    .name = "crowd-1k", .unit = "ms", .peer = "detour", .goal = 1, .note = "a tenth of `crowd`",
    .create = create_small_crowd, .destroy = destroy_scene,
    .scoria = scoria_crowd, .baseline = BENCH_RECAST(peer_chase), .check = check_crowd,
    .quality = {"m from the target", distance_left},
};

const bench_workload bench_routes = {
    .name = "routes", .unit = "us", .peer = "detour", .goal = 1, .note = ASSERTS_NOTE,
    .create = create_routes, .destroy = destroy_scene,
    .scoria = scoria_routes, .baseline = BENCH_RECAST(peer_routes), .check = check_routes,
    .quality = {"m mean length", mean_route},
};

const bench_workload bench_bake = {
    .name = "bake", .unit = "ms", .peer = "recast", .goal = 1.5, .note = ASSERTS_NOTE,
    .create = create_bake, .destroy = destroy_scene,
    .scoria = scoria_bake, .baseline = BENCH_RECAST(peer_bake), .check = check_bake,
    .quality = {"m² walkable", area_found},
};
// clang-format on
