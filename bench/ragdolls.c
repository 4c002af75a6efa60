// The workload `ragdolls`: a hundred figures are pushed down a flight of stairs. Jolt gets the very capsules,
// joints and speeds that our ragdolls start with. Our time also includes posing the skeletons and moving the
// characters.
#include "peers/ragdolls.h"
#include "../tests/support/figure.h"
#include "base/memory.h"
#include "bench.h"
#include "physics/limp.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>
#include <scoria/nav.h>
#include <scoria/physics.h>

#define WIDEST_MEAN_GAP 3.0 // mm between the two sides of a joint

enum {
    COLUMNS = 20,
    RAGDOLLS = 100,
    LIMBS_EACH = 11,
    LIMBS = RAGDOLLS * LIMBS_EACH,
    STEPS = 40,
    TICKS = 240
};

struct scene {
    sc_library *library;
    peer_box steps[STEPS + 1]; // and the floor
    peer_limb start[LIMBS], ends[2][LIMBS];
    bool peer_failed;
};

static sc_vec3 vector_of(const float *xyz) { return sc_v3(xyz[0], xyz[1], xyz[2]); }

static sc_pose pose_of(const float *position, const float *rotation) {
    return (sc_pose){vector_of(position), {rotation[0], rotation[1], rotation[2], rotation[3]}};
}

static float top_of_step(uint32_t step) { return 0.2f * (float)(STEPS - step); }

static sc_world *make_world(const struct scene *scene) {
    sc_world *world = sc_world_create(
        &(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part),
                         .library = scene->library});
    for (const peer_box *step = scene->steps; step <= scene->steps + STEPS; step++)
        sc_add(world, sc_spawn_at(world, vector_of(step->center)), sc_collider)->half_size =
            vector_of(step->half_size);
    sc_random random = sc_random_seeded(1);
    for (uint32_t i = 0; i < RAGDOLLS; i++) {
        uint32_t step = 5 * (i / COLUMNS);
        sc_vec3 feet = {2.5f * (float)(i % COLUMNS), 0.3f * (float)step, top_of_step(step) + 0.3f};
        sc_entity figure = sc_spawn_at(world, feet);
        sc_add(world, figure, sc_character);
        sc_wear(world, figure, sc_asset_named("figure"));
        sc_push_ragdoll(world, figure, sc_random_within(&random, (sc_bounds){{-1, 2, 0}, {1, 5, 2}}),
                        sc_eye_of(world, figure));
    }
    SC_EACH(world, limb, &sc_body_type) sc_get(world, limb, sc_body)->can_sleep = false;
    sc_update_colliders(world);
    return world;
}

static void read_bodies(const sc_world *world, peer_limb *limb) {
    SC_EACH(world, entity, &sc_body_type) {
        const sc_body *body = sc_read(world, entity, sc_body);
        const sc_collider *collider = sc_read(world, entity, sc_collider);
        sc_pose pose = sc_pose_of(world, entity);
        sc_vec3 spin = sc_scaled(body->spin, sc_radians(1));
        memcpy(limb->position, &pose.position, sizeof limb->position);
        memcpy(limb->rotation, &pose.rotation, sizeof limb->rotation);
        memcpy(limb->velocity, &body->velocity, sizeof limb->velocity);
        memcpy(limb->spin, &spin, sizeof limb->spin);
        limb->radius = collider->half_size.x;
        limb->half_length = collider->half_size.z;
        limb->friction = collider->friction;
        limb->mass = body->mass;
        limb->spin_drag = body->spin_drag;
        limb->overlaps = sc_read(world, entity, sc_limp_part)->overlaps;
        limb++;
    }
}

// Each limb but the first of a ragdoll has a joint, and they were spawned in the same order.
static void read_joints(const sc_world *world, peer_limb *limb) {
    SC_EACH(world, entity, &sc_joint_type) {
        const sc_joint *joint = sc_read(world, entity, sc_joint);
        limb += sc_read(world, joint->a, sc_limp_part)->number == 1;
        limb->parent = sc_read(world, joint->b, sc_limp_part)->number;
        limb->is_hinge = joint->kind == SC_JOINT_HINGE;
        memcpy(limb->frames[0], &joint->frame_b, sizeof limb->frames[0]);
        memcpy(limb->frames[1], &joint->frame_a, sizeof limb->frames[1]);
        limb->min = sc_radians(joint->min);
        limb->max = sc_radians(joint->max);
        limb->cone = sc_radians(joint->cone);
        limb->joint_friction = joint->friction;
        limb++;
    }
}

static void *create_scene(bool quick) {
    (void)quick;
    struct scene *scene = SC_NEW(struct scene, 1);
    scene->library = sc_library_create();
    add_figure(scene->library, (figure_desc){.name = "figure"});
    for (uint32_t i = 0; i < STEPS; i++)
        scene->steps[i] =
            (peer_box){{24, 0.3f * (float)i, top_of_step(i) / 2}, {32, 0.15f, top_of_step(i) / 2}};
    scene->steps[STEPS] = (peer_box){{24, 0, -0.5f}, {50, 50, 0.5f}};

    sc_world *world = make_world(scene);
    SC_ASSERT(sc_count(world, &sc_body_type) == LIMBS, "the figure no longer has %d limbs", LIMBS_EACH);
    read_bodies(world, scene->start);
    read_joints(world, scene->start);
    sc_world_destroy(world);
    return scene;
}

static void destroy_scene(void *context) {
    sc_library_destroy(((struct scene *)context)->library);
    free(context);
}

static double scoria_ticks(void *context) {
    struct scene *scene = context;
    sc_world *world = make_world(scene);
    double start = bench_thread_time();
    for (uint32_t tick = 0; tick < TICKS; tick++) sc_tick(world);
    double time = (bench_thread_time() - start) * 1e3 / TICKS;
    read_bodies(world, scene->ends[BENCH_SCORIA]);
    sc_world_destroy(world);
    return time;
}

#ifdef BENCH_WITH_JOLT
static double jolt_ticks(void *context) {
    struct scene *scene = context;
    jolt_ragdolls *ragdolls =
        jolt_ragdolls_create((peer_ragdolls){scene->steps, STEPS + 1, scene->start, RAGDOLLS, LIMBS_EACH});
    double start = bench_thread_time();
    scene->peer_failed |= !jolt_ragdolls_run(ragdolls, TICKS);
    double time = (bench_thread_time() - start) * 1e3 / TICKS;
    jolt_ragdolls_read(ragdolls, scene->ends[BENCH_PEER]);
    jolt_ragdolls_destroy(ragdolls);
    return time;
}
#endif

static double mean_gap(const void *context, bench_side side) {
    const struct scene *scene = context;
    double total = 0;
    for (uint32_t i = 0; i < LIMBS; i++) {
        if (i % LIMBS_EACH == 0) continue;
        const peer_limb *joint = &scene->start[i], *a = &scene->ends[side][i];
        const peer_limb *b = &scene->ends[side][i - i % LIMBS_EACH + joint->parent];
        total += sc_distance(sc_to_world(pose_of(a->position, a->rotation), vector_of(joint->frames[1])),
                             sc_to_world(pose_of(b->position, b->rotation), vector_of(joint->frames[0])));
    }
    return total * 1e3 / (LIMBS - RAGDOLLS);
}

// The peer's ragdolls are only held to being in one piece.
static bool check_ragdolls(void *context, bool peer_ran, sc_error *error) {
    const struct scene *scene = context;
    if (scene->peer_failed) return sc_fail(error, "Jolt ran out of room for contacts");
    if (peer_ran && !(mean_gap(scene, BENCH_PEER) < 100)) return sc_fail(error, "Jolt's ragdolls have torn");
    for (uint32_t i = 0; i < LIMBS; i++) {
        if (!(scene->ends[BENCH_SCORIA][i].position[2] > 0))
            return sc_fail(error, "limb %u is under the floor", i);
    }
    double gap = mean_gap(scene, BENCH_SCORIA);
    return gap <= WIDEST_MEAN_GAP || sc_fail(error, "the joints end %.2f mm apart on average", gap);
}

const bench_workload bench_ragdolls = {
    .name = "ragdolls",
    .unit = "ms",
    .peer = "jolt",
    .goal = 1,
    .create = create_scene,
    .destroy = destroy_scene,
    .scoria = scoria_ticks,
    .baseline = BENCH_JOLT(jolt_ticks),
    .check = check_ragdolls,
    .quality = {"mm mean gap", mean_gap},
};
