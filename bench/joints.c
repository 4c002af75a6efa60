// The workload on joints: `net`, a hammock of 4,802 ball joints.
#include "peers/joints.h"
#include "base/memory.h"
#include "bench.h"

#include <scoria/level.h>
#include <scoria/physics.h>

#define WIDEST_MEAN_GAP 3.0 // mm between the two sides of a joint

enum { SIDE = 50, BALLS = SIDE * SIDE, JOINTS = 2 * SIDE * (SIDE - 1) - 2 * (SIDE - 1), TICKS = 600 };

static const peer_net NET = {SIDE, .spacing = 0.5f, .radius = 0.2f};

struct scene {
    sc_pose ends[2][BALLS]; // by side
    bool peer_failed;
};

static void *create_scene(bool quick) {
    (void)quick;
    return SC_NEW(struct scene, 1);
}

static bool is_fixed(uint32_t ball) { return ball < SIDE || ball >= BALLS - SIDE; }

static void join(sc_world *world, sc_entity a, sc_entity b) {
    sc_vec3 pivot = sc_vec3_lerp(sc_pose_of(world, a).position, sc_pose_of(world, b).position, 0.5f);
    sc_spawn_joint(world, SC_JOINT_BALL, a, b, (sc_pose){pivot, SC_NO_ROTATION});
}

static void add_net(sc_world *world, sc_entity balls[BALLS]) {
    for (uint32_t i = 0; i < BALLS; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        balls[i] = sc_spawn_at(world, sc_scaled(sc_v3((float)column, (float)row, 0), NET.spacing));
        sc_collider *collider = sc_add(world, balls[i], sc_collider);
        collider->shape = SC_COLLIDER_SPHERE;
        collider->half_size = sc_splat(NET.radius);
        if (is_fixed(i)) continue;
        sc_body *body = sc_add(world, balls[i], sc_body);
        body->mass = 1;
        body->can_sleep = false;
    }
    for (uint32_t i = SIDE; i < BALLS; i++) {
        if (i % SIDE > 0 && !is_fixed(i)) join(world, balls[i], balls[i - 1]);
        join(world, balls[i], balls[i - SIDE]);
    }
    sc_update_colliders(world);
}

static double scoria_ticks(void *context) {
    struct scene *scene = context;
    sc_world *world = sc_world_create(&(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part)});
    sc_entity balls[BALLS];
    add_net(world, balls);
    double start = bench_thread_time();
    for (uint32_t tick = 0; tick < TICKS; tick++) sc_tick(world);
    double time = (bench_thread_time() - start) * 1e3 / TICKS;
    for (uint32_t i = 0; i < BALLS; i++) scene->ends[BENCH_SCORIA][i] = sc_pose_of(world, balls[i]);
    sc_world_destroy(world);
    return time;
}

#ifdef BENCH_WITH_JOLT
_Static_assert(sizeof(peer_pose) == sizeof(sc_pose), "the peer writes our poses");

static double jolt_ticks(void *context) {
    struct scene *scene = context;
    jolt_net *net = jolt_net_create(NET);
    double start = bench_thread_time();
    scene->peer_failed |= !jolt_net_run(net, TICKS);
    double time = (bench_thread_time() - start) * 1e3 / TICKS;
    jolt_net_read(net, (peer_pose *)scene->ends[BENCH_PEER]);
    jolt_net_destroy(net);
    return time;
}
#endif

static double gap_between(sc_pose a, sc_pose b, sc_vec3 toward_b) {
    sc_vec3 arm = sc_scaled(toward_b, NET.spacing / 2);
    return sc_distance(sc_to_world(a, arm), sc_to_world(b, sc_negated(arm)));
}

static double mean_gap(const void *context, bench_side side) {
    const sc_pose *poses = ((const struct scene *)context)->ends[side];
    double total = 0;
    for (uint32_t i = SIDE; i < BALLS; i++) {
        if (i % SIDE > 0 && !is_fixed(i)) total += gap_between(poses[i], poses[i - 1], sc_v3(-1, 0, 0));
        total += gap_between(poses[i], poses[i - SIDE], sc_v3(0, -1, 0));
    }
    return total * 1e3 / JOINTS;
}

// The peer's net is only held to being a net.
static bool check_net(void *context, bool peer_ran, sc_error *error) {
    const struct scene *scene = context;
    if (scene->peer_failed) return sc_fail(error, "Jolt ran out of room for contacts");
    if (peer_ran && !(mean_gap(scene, BENCH_PEER) < 100)) return sc_fail(error, "Jolt's net has torn");
    double gap = mean_gap(scene, BENCH_SCORIA);
    return gap <= WIDEST_MEAN_GAP || sc_fail(error, "the joints end %.2f mm apart on average", gap);
}

const bench_workload bench_net = {
    .name = "net",
    .unit = "ms",
    .peer = "jolt",
    .goal = 1.5,
    .create = create_scene,
    .destroy = free,
    .scoria = scoria_ticks,
    .baseline = BENCH_JOLT(jolt_ticks),
    .check = check_net,
    .quality = {"mm mean gap", mean_gap},
};
