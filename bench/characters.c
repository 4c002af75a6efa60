// `characters`: a thousand walk the terrain level. Our time is that of whole ticks of a world.
#include "peers/characters.h"

#include "base/memory.h"
#include "bench.h"
#include "terrain.h"

#include <scoria/level.h>
#include <scoria/physics.h>

enum { WALKERS = 1000, QUICK_WALKERS = 400, SEED = 3 };

#define SPEED 5.0f         // m/s
#define SAME_DISTANCE 0.1f // the share by which the two sides' total walks may differ
#define UNDERGROUND 0.1f   // m: more than the triangles differ from the formula of the ground

struct scene {
    terrain *level;
    sc_library *library;
    sc_asset mesh;
    uint32_t count;
    peer_walker *at_start, *ours, *theirs;
};

static void *create(bool quick) {
    struct scene *scene = SC_NEW(struct scene, 1);
    scene->level = terrain_create(1);
    scene->library = sc_library_create();
    const sc_triangle_mesh_desc *mesh = &scene->level->mesh;
    scene->mesh = sc_library_add_mesh(scene->library, "terrain",
                                      &(sc_mesh){.positions = mesh->vertices,
                                                 .vertex_count = mesh->vertex_count,
                                                 .indices = mesh->indices,
                                                 .triangle_count = mesh->triangle_count});
    scene->count = quick ? QUICK_WALKERS : WALKERS;
    scene->at_start = SC_NEW(peer_walker, scene->count);
    scene->ours = SC_NEW(peer_walker, scene->count);
    scene->theirs = SC_NEW(peer_walker, scene->count);

    sc_random random = sc_random_seeded(SEED);
    for (peer_walker *walker = scene->at_start; walker < scene->at_start + scene->count; walker++) {
        sc_vec3 center = terrain_open_point(scene->level, &random);
        *walker = (peer_walker){.feet = {center.x, center.y, center.z - WALK_HEIGHT / 2}};
        for (int leg = 0; leg < WALK_LEGS; leg++) {
            sc_vec3 heading = sc_heading(sc_random_range(&random, 0, 2 * SC_PI), 0);
            walker->legs[leg][0] = SPEED * heading.x;
            walker->legs[leg][1] = SPEED * heading.y;
        }
    }
    return scene;
}

static void destroy(void *context) {
    struct scene *scene = context;
    terrain_destroy(scene->level);
    sc_library_destroy(scene->library);
    free(scene->at_start);
    free(scene->ours);
    free(scene->theirs);
    free(scene);
}

static double microseconds_a_move(const struct scene *scene, double start) {
    return (bench_thread_time() - start) * 1e6 / (scene->count * WALK_TICKS);
}

static sc_world *make_world(const struct scene *scene) {
    sc_world *world = sc_world_create(
        &(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part), .library = scene->library});
    sc_add(world, sc_spawn_at(world, sc_splat(0)), sc_collider)->mesh = scene->mesh;
    for (const peer_walker *walker = scene->at_start; walker < scene->at_start + scene->count; walker++) {
        sc_entity entity = sc_spawn_at(world, sc_v3(walker->feet[0], walker->feet[1], walker->feet[2]));
        sc_character *character = sc_add(world, entity, sc_character);
        character->step = WALK_STEP;
        character->slope = WALK_SLOPE;
        character->response = 0; // as for the peer
        character->air_control = 1;
        character->layers = 2;
        character->mask = 1;
    }
    sc_update_colliders(world);
    return world;
}

// Notes where each has got to, and says where it is to go in the tick.
static void direct(sc_world *world, peer_walker *walker, uint32_t tick) {
    SC_SPANS(world, span, &sc_character_type, &sc_transform_type) {
        sc_character *characters = sc_span_get(&span, sc_character);
        const sc_transform *transforms = sc_span_read(&span, sc_transform);
        for (uint32_t i = 0; i < span.count; i++, walker++) {
            sc_vec3 feet = transforms[i].position;
            walker->walked += sc_vec2_length(sc_v2(feet.x - walker->feet[0], feet.y - walker->feet[1]));
            memcpy(walker->feet, &feet, sizeof feet);
            const float *wish = walk_on(walker, tick, feet.x, feet.y);
            characters[i].wish = sc_v3(wish[0], wish[1], 0);
        }
    }
}

static double scoria_turn(void *context) {
    const struct scene *scene = context;
    memcpy(scene->ours, scene->at_start, scene->count * sizeof *scene->ours);
    sc_world *world = make_world(scene);
    double start = bench_thread_time();
    for (uint32_t tick = 0; tick < WALK_TICKS; tick++) {
        direct(world, scene->ours, tick);
        sc_tick(world);
    }
    double time = microseconds_a_move(scene, start);
    direct(world, scene->ours, 0);
    if (sc_count(world, &sc_character_type) < scene->count) scene->ours[0].feet[2] = -SC_HUGE; // one fell out
    sc_world_destroy(world);
    return time;
}

#ifdef BENCH_WITH_JOLT
static double jolt_turn(void *context) {
    const struct scene *scene = context;
    memcpy(scene->theirs, scene->at_start, scene->count * sizeof *scene->theirs);
    jolt_walk *walk = jolt_walk_create(terrain_for_peer(scene->level), scene->theirs, scene->count);
    double start = bench_thread_time();
    jolt_walk_run(walk);
    double time = microseconds_a_move(scene, start);
    jolt_walk_destroy(walk);
    return time;
}
#endif

static double mean_walk(const void *context, bench_side side) {
    const struct scene *scene = context;
    const peer_walker *walkers = side == BENCH_PEER ? scene->theirs : scene->ours;
    double total = 0;
    for (uint32_t i = 0; i < scene->count; i++) total += walkers[i].walked;
    return total / scene->count;
}

static bool check(void *context, bool peer_ran, sc_error *error) {
    const struct scene *scene = context;
    for (uint32_t i = 0; i < scene->count; i++) {
        const float *feet = scene->ours[i].feet;
        if (feet[2] < terrain_height(feet[0], feet[1]) - UNDERGROUND)
            return sc_fail(error, "a character fell through");
    }
    double ours = mean_walk(scene, BENCH_SCORIA), theirs = mean_walk(scene, BENCH_PEER);
    if (peer_ran && fabs(ours - theirs) > SAME_DISTANCE * theirs)
        return sc_fail(error, "ours walk %.1f m on average, and the peer's %.1f m", ours, theirs);
    return ours > SPEED * WALK_TICKS * SC_TICK / 2 ||
           sc_fail(error, "they walk only %.1f m on average", ours);
}

const bench_workload bench_characters = {
    .name = "characters",
    .unit = "us",
    .peer = "jolt",
    .goal = 4,
    .create = create,
    .destroy = destroy,
    .scoria = scoria_turn,
    .baseline = BENCH_JOLT(jolt_turn),
    .check = check,
    .quality = {"m walked", mean_walk},
};
