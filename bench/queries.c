// The workloads on the terrain level's mesh: `rays`, `sweeps` and `build`.
#include "peers/queries.h"

#include "base/memory.h"
#include "bench.h"
#include "collide/mesh.h"
#include "terrain.h"

enum { RAYS = 1000000, SWEEPS = 100000, SEED = 2 };

#define SAME_DISTANCE 0.01f // m

struct scene {
    terrain *level;
    sc_triangle_mesh *mesh;
    sc_ray *rays;
    peer_casts casts;    // the same
    double disagreement; // the share of casts on which the two sides may differ
    float *ours, *theirs;
    uint32_t peer_triangles;
};

static struct scene *create_scene(peer_casts casts, double disagreement) {
    struct scene *scene = SC_NEW(struct scene, 1);
    scene->level = terrain_create(1);
    scene->mesh = sc_triangle_mesh_create(&scene->level->mesh);
    peer_path *paths = SC_NEW(peer_path, casts.count);
    scene->rays = SC_NEW(sc_ray, casts.count);
    sc_random random = sc_random_seeded(SEED);
    for (uint32_t i = 0; i < casts.count; i++) {
        sc_vec3 origin = terrain_open_point(scene->level, &random);
        sc_vec3 direction = sc_random_direction(&random);
        scene->rays[i] = (sc_ray){origin, direction, casts.length};
        paths[i] = (peer_path){{origin.x, origin.y, origin.z}, {direction.x, direction.y, direction.z}};
    }
    scene->casts = casts;
    scene->casts.paths = paths;
    scene->disagreement = disagreement;
    scene->ours = SC_NEW(float, casts.count);
    scene->theirs = SC_NEW(float, casts.count);
    return scene;
}

static void destroy_scene(void *context) {
    struct scene *scene = context;
    terrain_destroy(scene->level);
    sc_triangle_mesh_destroy(scene->mesh);
    free((void *)scene->casts.paths);
    free(scene->rays);
    free(scene->ours);
    free(scene->theirs);
    free(scene);
}

static double nanoseconds_each(const struct scene *scene, double start) {
    return (bench_thread_time() - start) * 1e9 / scene->casts.count;
}

static double percent_hit(const void *context, bench_side side) {
    const struct scene *scene = context;
    const float *distances = side == BENCH_PEER ? scene->theirs : scene->ours;
    uint32_t hits = 0;
    for (uint32_t i = 0; i < scene->casts.count; i++) hits += distances[i] != PEER_MISS;
    return 100.0 * hits / scene->casts.count;
}

static bool check_casts(void *context, bool peer_ran, sc_error *error) {
    const struct scene *scene = context;
    uint32_t hits = 0, different = 0, count = scene->casts.count;
    for (uint32_t i = 0; i < count; i++) {
        hits += scene->ours[i] != PEER_MISS;
        different += peer_ran && !(sc_abs(scene->ours[i] - scene->theirs[i]) <= SAME_DISTANCE);
    }
    if (hits < count / 5 || hits > count * 3 / 5)
        return sc_fail(error, "%u of %u hit the level", hits, count);
    if (different > scene->disagreement * count) {
        return sc_fail(error, "the two sides disagree on %u of %u", different, count);
    }
    return true;
}

// ---- rays

static void *create_rays(bool quick) {
    (void)quick;
    return create_scene((peer_casts){.count = RAYS, .length = 50}, 0.0001);
}

static double scoria_rays(void *context) {
    const struct scene *scene = context;
    sc_shape level = sc_mesh_shape(SC_NO_POSE, scene->mesh);
    double start = bench_thread_time();
    for (uint32_t i = 0; i < scene->casts.count; i++) {
        sc_shape_hit hit;
        scene->ours[i] = sc_shape_raycast(&level, scene->rays[i], &hit) ? hit.distance : PEER_MISS;
    }
    return nanoseconds_each(scene, start);
}

#ifdef BENCH_WITH_EMBREE
static double embree_rays(void *context) {
    const struct scene *scene = context;
    embree_level *level = embree_level_create(terrain_for_peer(scene->level));
    double start = bench_thread_time();
    embree_cast_rays(level, scene->casts, scene->theirs);
    double time = nanoseconds_each(scene, start);
    embree_level_destroy(level);
    return time;
}
#endif

const bench_workload bench_rays = {
    .name = "rays",
    .unit = "ns",
    .peer = "embree",
    .goal = 0.8,
    .create = create_rays,
    .destroy = destroy_scene,
    .scoria = scoria_rays,
    .baseline = BENCH_EMBREE(embree_rays),
    .check = check_casts,
    .quality = {"% hit", percent_hit},
};

// ---- sweeps

static void *create_sweeps(bool quick) {
    (void)quick;
    return create_scene((peer_casts){.count = SWEEPS, .length = 5, .radius = 0.4f, .half_axis = 0.5f}, 0.005);
}

static double scoria_sweeps(void *context) {
    const struct scene *scene = context;
    peer_casts casts = scene->casts;
    sc_shape level = sc_mesh_shape(SC_NO_POSE, scene->mesh);
    sc_shape capsule =
        sc_capsule_shape(sc_v3(0, 0, -casts.half_axis), sc_v3(0, 0, casts.half_axis), casts.radius);
    double start = bench_thread_time();
    for (uint32_t i = 0; i < casts.count; i++) {
        capsule.pose.position = scene->rays[i].origin;
        sc_shape_hit hit;
        bool stopped = sc_shape_sweep(&capsule, scene->rays[i].direction, casts.length, &level, &hit);
        scene->ours[i] = stopped ? hit.distance : PEER_MISS;
    }
    return nanoseconds_each(scene, start);
}

#ifdef BENCH_WITH_JOLT
static double jolt_sweeps(void *context) {
    const struct scene *scene = context;
    jolt_level *level = jolt_level_create(terrain_for_peer(scene->level));
    double start = bench_thread_time();
    jolt_sweep_capsules(level, scene->casts, scene->theirs);
    double time = nanoseconds_each(scene, start);
    jolt_level_destroy(level);
    return time;
}
#endif

const bench_workload bench_sweeps = {
    .name = "sweeps",
    .unit = "ns",
    .peer = "jolt",
    .goal = 2,
    .create = create_sweeps,
    .destroy = destroy_scene,
    .scoria = scoria_sweeps,
    .baseline = BENCH_JOLT(jolt_sweeps),
    .check = check_casts,
    .quality = {"% hit", percent_hit},
};

// ---- build

static void *create_build(bool quick) {
    (void)quick;
    return create_scene((peer_casts){0}, 0);
}

static double scoria_build(void *context) {
    struct scene *scene = context;
    sc_triangle_mesh_destroy(scene->mesh);
    double start = bench_thread_time();
    scene->mesh = sc_triangle_mesh_create(&scene->level->mesh);
    return (bench_thread_time() - start) * 1e3;
}

#ifdef BENCH_WITH_JOLT
static double jolt_build(void *context) {
    struct scene *scene = context;
    jolt_prepare();
    double start = bench_thread_time();
    jolt_level *level = jolt_level_create(terrain_for_peer(scene->level));
    double time = (bench_thread_time() - start) * 1e3;
    scene->peer_triangles = jolt_level_triangles(level);
    jolt_level_destroy(level);
    return time;
}
#endif

static bool count_triangle(void *count, const sc_triangle *triangle, uint32_t index) {
    (void)triangle, (void)index;
    ++*(uint32_t *)count;
    return true;
}

static double triangles_held(const void *context, bench_side side) {
    const struct scene *scene = context;
    if (side == BENCH_PEER) return scene->peer_triangles;
    uint32_t found = 0;
    sc_triangle_mesh_visit(scene->mesh, sc_triangle_mesh_bounds(scene->mesh), count_triangle, &found);
    return found;
}

static bool check_build(void *context, bool peer_ran, sc_error *error) {
    const struct scene *scene = context;
    uint32_t given = scene->level->mesh.triangle_count, found = (uint32_t)triangles_held(scene, BENCH_SCORIA);
    if (found != given) return sc_fail(error, "our tree holds %u of %u triangles", found, given);
    if (peer_ran && scene->peer_triangles != given) {
        return sc_fail(error, "Jolt's tree holds %u of %u triangles", scene->peer_triangles, given);
    }
    return true;
}

const bench_workload bench_build = {
    .name = "build",
    .unit = "ms",
    .peer = "jolt",
    .goal = 2,
    .create = create_build,
    .destroy = destroy_scene,
    .scoria = scoria_build,
    .baseline = BENCH_JOLT(jolt_build),
    .check = check_build,
    .quality = {"triangles held", triangles_held},
};
