// Plays two scenes, and checks that their hashes are the ones below. Every compiler, processor and number
// of threads must give the same. A change to the simulation changes them: paste in the new ones, and let
// tools/check-golden show that all platforms still agree.
#include "brawl.h"
#include "traffic.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>
#include <scoria/nav.h>
#include <scoria/physics.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const uint64_t GOLDEN_WALK = 0xF19CCA0AF70272F6;
static const uint64_t GOLDEN_BUSY = 0x89AA22E90F48D952;

enum { TICKS = 1200, HILL_SIDE = 17, ROCKS = 80, WOLVES = 24, MOST_NODES = 400 };

typedef struct scene {
    sc_node nodes[MOST_NODES];
    uint32_t count;
    sc_random random;
} scene;

static sc_node *add_box(scene *level, const char *name, sc_vec3 position, sc_vec3 size) {
    sc_node *node = &level->nodes[level->count++];
    *node = (sc_node){.name = name, .mesh = sc_asset_named(SC_BOX_MESH), .position = position, .scale = size};
    return node;
}

static sc_asset add_hills(sc_library *library) {
    sc_vec3 points[HILL_SIDE * HILL_SIDE];
    uint32_t indices[HILL_SIDE * HILL_SIDE * 6], count = 0;
    for (uint32_t i = 0; i < SC_COUNT(points); i++) {
        uint32_t column = i % HILL_SIDE, row = i / HILL_SIDE;
        float x = (float)column * 1.5f - 12, y = (float)row * 1.5f - 12;
        points[i] = sc_v3(x, y, 0.4f * sc_sin(0.6f * x) * sc_cos(0.45f * y));
        if (column == 0 || row == 0) continue;
        const uint32_t corners[] = {i, i - 1, i - HILL_SIDE, i - 1, i - 1 - HILL_SIDE, i - HILL_SIDE};
        for (size_t k = 0; k < SC_COUNT(corners); k++) indices[count++] = corners[k];
    }
    return sc_library_add_mesh(library, "hills",
                               &(sc_mesh){.positions = points,
                                          .vertex_count = SC_COUNT(points),
                                          .indices = indices,
                                          .triangle_count = count / 3});
}

static void add_yard(scene *level, sc_library *library) {
    static const sc_property player[] = {{"player", "true"}, {"health.max", "1000"}, {0}};
    level->nodes[level->count++] = (sc_node){.name = "Player", .position = {0, -8, 1}, .properties = player};
    level->nodes[level->count++] = (sc_node){.name = "Hills", .mesh = add_hills(library)};
    for (int side = 0; side < 4; side++) {
        float yaw = (float)side * SC_PI / 2;
        add_box(level, "Wall", sc_scaled(sc_heading(yaw, 0), 12), sc_v3(25, 0.5f, 12))->rotation =
            sc_facing(yaw);
    }
    for (int step = 0; step < 8; step++)
        add_box(level, "Step", sc_v3(7, (float)step * 0.4f - 6, 0), sc_v3(5, 0.4f, (float)step * 0.5f));
    add_box(level, "Ramp", sc_v3(-8, -5, 0), sc_v3(4, 8, 0.3f))->rotation =
        sc_quat_about(sc_v3(1, 0, 0), 0.5f);
}

static void add_bustle(scene *level) {
    static const sc_property paddle[] = {{"mover.spin", "60"}, {0}};
    static const sc_property lift[] = {
        {"mover.offset", "0, 0, 3"}, {"mover.seconds", "2"}, {"mover.loop", "true"}, {0}};
    static const sc_property spikes[] = {
        {"trigger", "true"}, {"on.enter", "other: damage 1 after 0.5; Lift: toggle"}, {0}};
    static const sc_property wolf[] = {{"agent.chase", "Player"}, {"surround", "true"}, {0}};
    static const sc_property rocks[][4] = {
        {{"body", "true"}, {"collider.shape", "box"}},
        {{"body", "true"}, {"collider.shape", "sphere"}, {"collider.bounce", "0.5"}},
        {{"body", "true"}, {"collider.shape", "capsule"}, {"body.spin", "100, 200, 300"}},
        {{"body", "true"}, {"collider.shape", "hull"}, {"body.velocity", "90, 20, -30"}},
    };
    add_box(level, "Paddle", sc_v3(0, 0, 0.6f), sc_v3(9, 0.4f, 1))->properties = paddle;
    add_box(level, "Lift", sc_v3(-8, 6, 0), sc_v3(3, 3, 0.4f))->properties = lift;
    add_box(level, "Spikes", sc_v3(0, -6, 1), sc_v3(20, 1, 2))->properties = spikes;
    for (int i = 0; i < ROCKS; i++) {
        sc_vec3 position = sc_random_within(&level->random, (sc_bounds){{-6, -4, 2}, {6, 6, 5}});
        sc_vec3 size = sc_random_within(&level->random, (sc_bounds){{0.3f, 0.3f, 0.3f}, {0.7f, 0.7f, 1}});
        sc_node *rock = add_box(level, "Rock", position, size);
        rock->rotation = sc_random_rotation(&level->random);
        rock->properties = rocks[i % SC_COUNT(rocks)];
    }
    for (int i = 0; i < WOLVES; i++) {
        level->nodes[level->count++] =
            (sc_node){.name = "Wolf", .position = {(float)i * 0.9f - 10.5f, 10, 1}, .properties = wolf};
    }
}

static void add_joint(scene *level, sc_vec3 position, const sc_property *properties) {
    level->nodes[level->count++] = (sc_node){.name = "Joint", .position = position, .properties = properties};
}

// One joint of each kind, in machines that are solved directly, and a free pair that is iterated.
static void add_machines(scene *level) {
    static const sc_property light[] = {{"body.mass", "4"}, {0}}, heavy[] = {{"body.mass", "300"}, {0}};
    static const sc_property joints[][7] = {
        {{"joint.kind", "hinge"}, {"joint.a", "Jib"}, {"joint.motor", "50"}},
        {{"joint.kind", "slider"},
         {"joint.a", "Trolley"},
         {"joint.b", "Jib"},
         {"joint.min", "-0.5"},
         {"joint.friction", "20"}},
        {{"joint.kind", "rope"}, {"joint.a", "Hook"}, {"joint.b", "Trolley"}},
        {{"joint.kind", "fixed"}, {"joint.a", "Load"}, {"joint.b", "Hook"}, {"joint.breaks", "20000"}},
        {{"joint.kind", "spring"}, {"joint.a", "Buoy"}, {"joint.b", "Lift"}},
        {{"joint.kind", "ball"},
         {"joint.a", "Flail"},
         {"joint.b", "Handle"},
         {"joint.cone", "50"},
         {"joint.max", "20"},
         {"joint.friction", "0.1"}},
    };
    static const struct {
        const char *name;
        sc_vec3 center, pivot;
    } parts[] = {{"Jib", {6, 6, 5}, {5, 6, 5}},    {"Trolley", {8, 6, 5}, {8, 6, 5}},
                 {"Hook", {8, 7, 3}, {8, 6, 5}},   {"Load", {8, 7, 2}, {8, 7, 2.5f}},
                 {"Buoy", {-7, 4, 2}, {-8, 5, 1}}, {"Flail", {3, 1, 6}, {3, 1.3f, 6}}};
    for (size_t i = 0; i < SC_COUNT(parts); i++) {
        add_box(level, parts[i].name, parts[i].center, sc_splat(0.5f))->properties = i == 3 ? heavy : light;
        add_joint(level, parts[i].pivot, joints[i]);
    }
    add_box(level, "Handle", sc_v3(3, 1.6f, 6), sc_splat(0.5f))->properties = light;
}

// Every second's hash goes into the result, so that a difference cannot fade away unseen.
static uint64_t play(bool busy, uint32_t threads) {
    sc_library *library = sc_library_create();
    scene level = {.random = sc_random_seeded(1)};
    add_yard(&level, library);
    add_brawlers_model(library);
    if (busy) add_bustle(&level);
    if (busy) add_machines(&level);
    sc_asset model =
        sc_library_add_model(library, "yard", &(sc_model){.nodes = level.nodes, .node_count = level.count});
    sc_world *world = sc_world_create(
        &(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part),
                         .library = library,
                         .threads = threads});
    sc_error error;
    SC_ASSERT(sc_load_level(world, &(sc_level_desc){.model = model}, &error), "%s", error.message);
    if (busy) add_traffic(world);
    if (busy) add_brawl(world);

    uint64_t result = 0;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        if (tick % 40 == 0)
            sc_set_command(world, 1,
                           (sc_command){.move = {0, 1}, .yaw = sc_random_range(&level.random, 0, 360)});
        sc_set_control(world, 1, "jump", sc_random_chance(&level.random, 0.02f) ? 1 : 0);
        drive_traffic(world);
        stir_brawl(world);
        sc_tick(world);
        if (sc_now(world) % SC_TICKS_PER_SECOND == 0) result = result * 31 + sc_world_hash(world);
    }
    sc_world_destroy(world);
    sc_library_destroy(library);
    return result;
}

static bool check(const char *name, bool busy, uint32_t threads, uint64_t golden) {
    uint64_t hash = play(busy, threads);
    printf("%s, %" PRIu32 " thread(s): 0x%016" PRIX64 "%s\n", name, threads, hash,
           hash == golden ? "" : " is not the golden hash");
    return hash == golden;
}

// An argument names the one number of threads to try, which spares emulators and sanitizers. The web has 1.
int main(int argc, char **argv) {
    const uint32_t only = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 0;
    bool agree = check("walk", false, 1, GOLDEN_WALK);
    for (uint32_t threads = only ? only : 1; threads <= (only ? only : 4); threads++)
        agree &= check("busy", true, threads, GOLDEN_BUSY);
    return agree ? 0 : 1;
}
