// Layers, markers, root motion, IK, borrowed clips, ragdolls and the animator's further states.
#include "checks.h"

static void run(sc_world *world, int ticks) {
    for (int i = 0; i < ticks; i++) sc_tick(world);
}

static bool bone_is_at(const sc_world *world, sc_entity entity, const char *bone, sc_vec3 position) {
    sc_pose pose;
    return sc_bone_pose(world, entity, bone, &pose) &&
           sc_distance(sc_to_local(sc_pose_of(world, entity), pose.position), position) < 0.01f;
}

// An arm that hangs from a root. The clips are in a model of their own.
static void add_models(sc_library *library) {
    sc_node nodes[] = {
        {.name = "Root"},
        {"Arm", &nodes[0], .position = {0, 0, 2}},
        {"Forearm", &nodes[1], .position = {0, 0, -0.5f}},
        {"Hand", &nodes[2], .position = {0, 0, -0.5f}, .mesh = sc_asset_named(SC_BOX_MESH)},
    };
    sc_library_add_model(library, "robot", &(sc_model){nodes, .node_count = 4});
    const float times[] = {0, 1};
    const sc_channel lunge = {
        .key_count = 2, .width = 3, .times = times, .values = (const float[]){0, 0, 0, 0, -1, 0}};
    const sc_channel shrug = {1, .key_count = 2, .width = 3, .times = times,
                              .values = (const float[]){0, 0, 2, 0, 0, 3}};
    const sc_clip_marker halfway = {.name = "halfway", .time = 0.5f};
    const sc_clip clips[] = {{"Lunge", &lunge, 1, .end = 1, .markers = &halfway, .marker_count = 1},
                             {"Shrug", &shrug, 1, .end = 1}};
    sc_library_add_model(library, "pack", &(sc_model){nodes, 4, .clips = clips, .clip_count = 2});
}

static void layers_and_ik(sc_world *world, sc_entity robot) {
    sc_play_layer(
        world, robot,
        &(sc_layer_desc){
            .clip = "Shrug", .mask = "Arm", .weight = 0.5f, .speed = 2, .loop = true, .additive = true});
    run(world, 15);
    CHECK(bone_is_at(world, robot, "Hand", sc_v3(0, 0, 1.25f)));
    sc_stop_layer(world, robot, "Shrug");

    sc_entity grip = sc_spawn_at(world, sc_to_world(sc_pose_of(world, robot), sc_v3(0.5f, 0, 1.5f)));
    sc_limb_ik *limb = sc_add(world, robot, sc_limb_ik);
    CHECK(limb->weight == 1 && !limb->pole.generation);
    limb->bone = sc_intern(world, "Hand");
    limb->target = grip;
    sc_look_ik *look = sc_add(world, robot, sc_look_ik);
    CHECK(!look->target.generation && !look->bone.hash && look->limit == 70 && look->range == 0 &&
          look->weight == 1);
    CHECK(sc_add(world, robot, sc_foot_ik)->weight == 1);
    run(world, 15);
    CHECK(bone_is_at(world, robot, "Hand", sc_v3(0.5f, 0, 1.5f)));
}

static void root_motion_and_marks(sc_world *world, sc_entity robot) {
    sc_add(world, robot, sc_root_motion)->scale = 2;
    sc_add_clip_marker(world, robot, "Lunge", (sc_clip_marker){"halfway", 0.25f});
    sc_play_once(world, robot, "lunge");
    int marks = 0;
    for (int tick = 0; tick < 60; tick++) {
        sc_tick(world);
        SC_EVENTS(world, mark, sc_mark)
            marks += sc_same(mark->entity, robot) && sc_name_is(mark->name, "halfway") &&
                     sc_name_is(mark->clip, "Lunge");
    }
    CHECK(marks == 2 && sc_name_is(sc_read(world, robot, sc_animation)->playing, "Lunge"));
    CHECK(sc_abs(sc_length(sc_pose_of(world, robot).position) - 2) < 0.02f);
}

static void states(sc_world *world, sc_entity robot) {
    sc_animator *animator = sc_add(world, robot, sc_animator);
    const sc_name names[] = {animator->walk,  animator->back, animator->left,   animator->right,
                             animator->fall,  animator->land, animator->crouch, animator->sneak,
                             animator->climb, animator->swim, animator->seated};
    for (size_t i = 0; i < SC_COUNT(names); i++) CHECK(strchr(sc_text(world, names[i]), '*'));
    CHECK(animator->walk_speed == 1.5f && sc_name_is(animator->mask, SC_UPPER_BODY));
    const sc_activity others[] = {SC_ACTIVITY_WALKING,   SC_ACTIVITY_FALLING,  SC_ACTIVITY_LANDING,
                                  SC_ACTIVITY_CROUCHING, SC_ACTIVITY_CLIMBING, SC_ACTIVITY_SWIMMING,
                                  SC_ACTIVITY_SEATED};
    for (size_t i = 0; i < SC_COUNT(others); i++) CHECK(others[i] > SC_ACTIVITY_ACTING);
    animator->custom = sc_intern(world, "Shrug");
    run(world, 1);
    CHECK(sc_read(world, robot, sc_animator)->activity == SC_ACTIVITY_CUSTOM);
}

static void ragdolls(sc_world *world, sc_entity robot) {
    const sc_ragdoll *ragdoll = sc_add(world, robot, sc_ragdoll);
    CHECK(!ragdoll->limp && ragdoll->on_death && ragdoll->recovery == 0.5f);
    CHECK(!sc_ragdoll_limb(world, robot, "Hand").generation);
    sc_push_ragdoll(world, robot, sc_v3(5, 0, 0), SC_UP);
    CHECK(ragdoll->limp && sc_read(world, sc_ragdoll_limb(world, robot, "Hand"), sc_body)->velocity.x > 4);
}

void use_animation(void) {
    sc_library *library = sc_library_create();
    add_models(library);
    const sc_node nodes[] = {
        {"Floor", .mesh = sc_asset_named(SC_BOX_MESH), .position = {0, 0, -0.5f}, .scale = {40, 40, 1}},
        {"Player", .properties = SC_PROPERTIES({"player", "true"}, {"costume.model", "robot"})},
    };
    sc_world *world = sc_world_create(
        &(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part),
                         .library = library});
    sc_error error;
    sc_asset field = sc_library_add_model(library, "field", &(sc_model){nodes, .node_count = 2});
    CHECK(sc_load_level(world, &(sc_level_desc){.model = field}, &error));
    sc_entity robot = sc_find_player(world, 1);
    sc_add(world, robot, sc_animation)->files = sc_intern(world, "pack");
    sc_get(world, robot, sc_costume)->hide = sc_intern(world, "Hand");
    root_motion_and_marks(world, robot);
    CHECK(!sc_is_visible(world, sc_find(world, "Hand")));
    layers_and_ik(world, robot);
    states(world, robot);
    ragdolls(world, robot);
    sc_world_destroy(world);
    sc_library_destroy(library);
}
