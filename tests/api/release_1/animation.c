// The animation of scoria/gameplay.h, with the skins and clips of scoria/asset.h.
#include "checks.h"

// Its hand rises from 1 m to 3 m in "Wave". Each of its other clips holds one pose.
static sc_asset add_robot(sc_library *library) {
    const float times[] = {0, 1};
    const sc_channel_target targets[] = {SC_CHANNEL_POSITION, SC_CHANNEL_ROTATION, SC_CHANNEL_SCALE,
                                         SC_CHANNEL_WEIGHTS};
    const sc_interpolation ways[] = {SC_INTERPOLATION_LINEAR, SC_INTERPOLATION_STEP, SC_INTERPOLATION_CUBIC};
    const sc_channel rise = {.node = 1,
                             .target = targets[0],
                             .interpolation = ways[0],
                             .key_count = 2,
                             .width = 3,
                             .times = times,
                             .values = (const float[]){0, 0, 1, 0, 0, 3}};
    const sc_channel hold = {
        1, targets[1], ways[1], 2, 4, times, .values = (const float[]){0, 0, 0, 1, 0, 0, 0, 1}};
    sc_clip clips[7] = {{.name = "Wave", .channels = &rise, .channel_count = 1, .start = 0, .end = 1}};
    const char *const others[] = {"Idle", "Run", "Jump", "Attack", "Hit", "Death"};
    for (size_t i = 0; i < SC_COUNT(others); i++) clips[i + 1] = (sc_clip){others[i], &hold, 1, .end = 1};

    const sc_skin skin = {.joints = (const uint32_t[]){1}, .inverse_binds = &SC_NO_AFFINE, .joint_count = 1};
    const sc_node nodes[] = {{.name = "Body", BOX, .skin = NULL}, {.name = "Hand", .position = {0, 0, 1}}};
    return sc_library_add_model(library, "robot",
                                &(sc_model){nodes, 2, .skins = &skin, .skin_count = 1, .clips = clips,
                                            .clip_count = SC_COUNT(clips)});
}

static void clips_and_bones(sc_world *world, sc_entity robot) {
    CHECK(near(sc_clip_length(world, robot, "Wave"), 1) && sc_clip_length(world, robot, "Dance") == 0);
    sc_entity torch = sc_spawn_at(world, sc_splat(0));
    sc_attach_to_bone(world, torch, robot, "Hand");
    sc_bone *bone = sc_get(world, torch, sc_bone);
    CHECK(sc_name_is(bone->name, "Hand") && at(bone->turn, 0, 0, 0));
    bone->offset = SC_UP;

    sc_play_once(world, robot, "Wave");
    run(world, SC_TICKS_PER_SECOND / 2);
    sc_pose hand;
    CHECK(within(sc_clip_time(world, robot), 0.5f, 0.02f) && !sc_bone_pose(world, robot, "Tail", &hand));
    CHECK(sc_bone_pose(world, robot, "Hand", &hand) && about(hand.position, 0, 0, 2) &&
          about(position_of(world, torch), 0, 0, 3));
    sc_played played = AWAIT(world, sc_played);
    CHECK(sc_same(played.entity, robot) && sc_name_is(played.clip, "Wave"));

    sc_play_loop(world, robot, "Idle");
    const sc_animation *animation = sc_read(world, robot, sc_animation);
    CHECK(sc_name_is(animation->clip, "Idle") && animation->loop && animation->speed == 1 &&
          near(animation->fade, 0.15f));
}

static sc_activity soon(sc_world *world, sc_entity robot) {
    run(world, 15);
    return sc_read(world, robot, sc_animator)->activity;
}

static void animators(sc_world *world, sc_entity robot) {
    const sc_animator *animator = sc_add(world, robot, sc_animator);
    CHECK(sc_name_is(animator->idle, "*idle*") && sc_name_is(animator->run, "*run*") &&
          sc_name_is(animator->air, "*jump*"));
    CHECK(sc_name_is(animator->attack, "*attack*") && sc_name_is(animator->hurt, "*hit*"));
    CHECK(sc_name_is(animator->death, "*death*") && animator->run_speed == 0);

    CHECK(soon(world, robot) == SC_ACTIVITY_IDLE);
    sc_set_command(world, 1, (sc_command){.move = {0, 1}});
    CHECK(soon(world, robot) == SC_ACTIVITY_RUNNING);
    sc_set_control(world, 1, "jump", 1);
    CHECK(soon(world, robot) == SC_ACTIVITY_IN_AIR);
    sc_hurt(world, (sc_damage){.entity = robot, .amount = 1});
    CHECK(soon(world, robot) == SC_ACTIVITY_FLINCHING);
    sc_attack(world, robot, SC_UP);
    CHECK(soon(world, robot) == SC_ACTIVITY_ATTACKING);
    sc_play_once(world, robot, "Wave");
    CHECK(soon(world, robot) == SC_ACTIVITY_ACTING);
    sc_hurt(world, (sc_damage){.entity = robot, .amount = 100});
    CHECK(soon(world, robot) == SC_ACTIVITY_DYING);
}

void use_animation(void) {
    sc_library *library = sc_library_create();
    sc_asset model = add_robot(library);
    const sc_node nodes[] = {
        {.name = "Floor", BOX, .position = {0, 0, -0.5f}, .scale = {40, 40, 1}},
        {.name = "Player", WITH({"player", "true"}, {"health", "true"}, {"weapon", "true"})},
    };
    sc_world *world = open_model(
        library, sc_library_add_model(library, "field", &(sc_model){.nodes = nodes, .node_count = 2}));
    sc_entity robot = sc_find_player(world, 1);
    sc_wear(world, robot, model);
    const sc_costume *costume = sc_read(world, robot, sc_costume);
    CHECK(sc_same_name(costume->model.name, model.name) && costume->scale == 1);
    clips_and_bones(world, robot);
    animators(world, robot);
    close_level(world);
}
