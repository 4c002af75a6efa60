#include "arena.h"

#include "animation/rig.h"

#include <math.h>

#define FLOATS(...) ((const float[]){__VA_ARGS__})
#define HALF_ROOT 0.70710678f

// ---- Sampling

TEST(steps_and_lines_hold_their_ends_and_meet_their_keys) {
    sc_channel channel = {.target = SC_CHANNEL_WEIGHTS,
                          .key_count = 5,
                          .width = 1,
                          .times = FLOATS(1, 2, 2, 4, 5),
                          .values = FLOATS(10, 20, 30, 50, 0)};
    const float expected[][3] = {{0, 10, 10}, {1, 10, 10},    {1.5f, 15, 10}, {2, 30, 30},
                                 {3, 40, 30}, {4.5f, 25, 50}, {5, 0, 0},      {9, 0, 0}};
    for (size_t i = 0; i < SC_COUNT(expected); i++) {
        for (int step = 0; step < 2; step++) {
            float value;
            channel.interpolation = step ? SC_INTERPOLATION_STEP : SC_INTERPOLATION_LINEAR;
            sc_sample_channel(&channel, expected[i][0], &value);
            assert_near(value, expected[i][1 + step], 1e-5);
        }
    }
}

TEST(a_spline_with_a_cubics_tangents_is_that_cubic) {
    const float times[] = {0, 0.5f, 2, 2.25f};
    float values[4][3];
    for (int key = 0; key < 4; key++) {
        float t = times[key];
        values[key][0] = values[key][2] = 3 * t * t - 2;
        values[key][1] = t * t * t - 2 * t;
    }
    sc_channel channel = {0, SC_CHANNEL_WEIGHTS, SC_INTERPOLATION_CUBIC, 4, 1, times, &values[0][0]};
    for (int i = 0; i <= 45; i++) {
        float t = (float)i / 20, value;
        sc_sample_channel(&channel, t, &value);
        assert_near(value, t * t * t - 2 * t, 1e-5);
    }
}

TEST(a_rotation_turns_evenly_the_short_way) {
    sc_channel channel = {0,
                          SC_CHANNEL_ROTATION,
                          SC_INTERPOLATION_LINEAR,
                          2,
                          4,
                          FLOATS(0, 1),
                          FLOATS(0, 0, 0, 1, 0, 0, -HALF_ROOT, -HALF_ROOT)};
    for (int i = 0; i <= 10; i++) {
        float q[4], t = (float)i / 10;
        sc_sample_channel(&channel, t, q);
        sc_vec3 turned = sc_rotate((sc_quat){q[0], q[1], q[2], q[3]}, sc_v3(1, 0, 0));
        assert_vec3_near(turned, sc_v3(cosf(t * SC_PI / 2), sinf(t * SC_PI / 2), 0), 1e-5);
    }
}

// ---- Playing

#define SLIDE(from, to)                                                                \
    (const sc_channel[]) {                                                             \
        {                                                                              \
            1, SC_CHANNEL_POSITION, SC_INTERPOLATION_LINEAR, 2, 3, FLOATS(0.5f, 1.5f), \
                FLOATS(from, 0, 1, to, 0, 1)                                           \
        }                                                                              \
    }
#define CLIP(name, from, to) \
    { name, SLIDE(from, to), 1, .start = 0.5f, .end = 1.5f }

static const sc_clip clips[] = {
    CLIP("Slide", 0, 6),
    CLIP("Armed_Idle", 9, 9),
    CLIP("Idle", 1, 1),
    CLIP("Running", 2, 2),
    CLIP("Jump", 3, 3),
    CLIP("Attack", 4, 4),
    CLIP("Hit", 5, 5),
    CLIP("Death", 6, 6),
    {"Swing",
     (const sc_channel[]){{1, SC_CHANNEL_ROTATION, SC_INTERPOLATION_LINEAR, 2, 4, FLOATS(0, 1),
                           FLOATS(0, 0, 0, 1, 0, 0, HALF_ROOT, HALF_ROOT)}},
     1, .end = 1},
};

// Clips move the arm. The hand is a bare bone on it, and the glove a mesh.
static sc_asset add_puppet(arena *level, const char *name, float reach, const sc_property *on_root,
                           const sc_property *on_arm) {
    const sc_skin skins[] = {{(const uint32_t[]){2}, &SC_NO_AFFINE, 1}};
    sc_node nodes[] = {
        {.name = "Puppet", .properties = on_root},
        {.name = "Arm", .parent = &nodes[0], .position = {0, 0, 1}, .properties = on_arm},
        {.name = "Hand", .parent = &nodes[1], .position = {reach, 0, 0}},
        {.name = "Glove", .parent = &nodes[1], .position = {0, 0, 1}, .mesh = sc_asset_named(SC_BOX_MESH)},
    };
    if (!level->library) level->library = sc_library_create();
    sc_model model = {nodes,           SC_COUNT(nodes), .skins = skins,
                      .skin_count = 1, .clips = clips,  .clip_count = SC_COUNT(clips)};
    return sc_library_add_model(level->library, name, &model);
}

static void stage_puppet(arena *level, sc_pose pose, const sc_property *on_root, const sc_property *on_arm) {
    sc_asset model = add_puppet(level, "puppet.glb", 1, on_root, on_arm);
    load(level, OBJECTS(FLOOR, {"Player", {-20, 0, 0}, .properties = "player"}));
    assert_true(sc_spawn_model(level->world, model, pose, &level->error).generation);
}

TEST(a_clip_moves_objects_and_their_colliders_and_goes_round) {
    for (int on_arm = 0; on_arm < 2; on_arm++) {
        arena level = {0};
        const sc_property *animated = SC_PROPERTIES({"animation", "true"});
        stage_puppet(&level, (sc_pose){{10, 0, 0}, sc_quat_about(SC_UP, SC_PI / 2)}, on_arm ? NULL : animated,
                     on_arm ? animated : NULL);
        run(&level, 630);
        assert_vec3_near(position_of(&level, "Glove"), sc_v3(10, 3, 2), 1e-3);
        for (uint32_t round = 1; round <= 10; round++)
            assert_int_equal(tick_sent(&level, "played", "*", round), 60 * round);

        sc_query_hit hit;
        assert_true(sc_raycast(level.world, sc_ray_between(sc_v3(10, 9, 2), sc_v3(10, 0, 2)), NULL, &hit));
        assert_near(hit.point.y, 3.5, 1e-3);
        assert_no_warnings(&level);
        unload(&level);
    }
}

TEST(a_clip_played_once_holds_its_end_and_can_play_backward) {
    arena level = {0};
    stage_puppet(&level, SC_NO_POSE, SC_PROPERTIES({"animation.loop", "false"}, {"animation.speed", "2"}),
                 NULL);
    run(&level, 100);
    assert_near(position_of(&level, "Arm").x, 6, 0);
    sc_get(level.world, named(&level, "Puppet"), sc_animation)->speed = -1;
    run(&level, 15);
    assert_near(sc_clip_time(level.world, named(&level, "Puppet")), 0.75, 1e-5);
    run(&level, 100);
    assert_near(position_of(&level, "Arm").x, 0, 0);
    assert_int_equal(tick_sent(&level, "played", "Puppet", 1), 30);
    assert_int_equal(tick_sent(&level, "played", "Puppet", 2), 160);
    assert_int_equal(times_sent(&level, "played", "Puppet"), 2);
    assert_near(sc_clip_length(level.world, named(&level, "Puppet"), "slide"), 1, 0);
    unload(&level);
}

TEST(a_fade_never_jumps_even_when_it_is_interrupted) {
    arena level = {0};
    stage_puppet(&level, SC_NO_POSE, SC_PROPERTIES({"animation.clip", "Idle"}, {"animation.fade", "0.5"}),
                 NULL);
    run(&level, 1);
    sc_play_loop(level.world, named(&level, "Puppet"), "Jump");
    run(&level, 15);
    assert_near(position_of(&level, "Arm").x, 2, 1e-4);

    sc_play_loop(level.world, named(&level, "Puppet"), "Idle");
    for (int tick = 0; tick < 32; tick++) {
        float before = position_of(&level, "Arm").x;
        run(&level, 1);
        assert_near(position_of(&level, "Arm").x, before, 0.11);
    }
    assert_near(position_of(&level, "Arm").x, 1, 0);
    assert_int_equal(sc_read(level.world, named(&level, "Puppet"), sc_animation)->playbacks.count, 1);
    unload(&level);
}

TEST(a_misspelt_clip_or_missing_costume_draws_a_warning) {
    arena level = {0};
    stage_puppet(&level, SC_NO_POSE, SC_PROPERTIES({"animation.clip", "Runing"}), NULL);
    run(&level, 5);
    assert_contains(only_warning(&level, "Puppet"), "did you mean \"Running\"?");
    unload(&level);

    load(&level, OBJECTS(FLOOR, PLAYER("animator | costume.model = knight.glb")));
    run(&level, 5);
    assert_contains(only_warning(&level, "Player"), "knight.glb");
    unload(&level);

    stage_puppet(&level, SC_NO_POSE, SC_PROPERTIES({"costume.model", "puppet.glb"}), NULL);
    run(&level, 5);
    assert_contains(only_warning(&level, "Puppet"), "inside itself");
    unload(&level);
}

// Each of the clips holds the arm at its own distance from the body.
static void assert_shows(arena *level, int ticks, float distance) {
    run(level, ticks);
    assert_near(sc_length(sc_flat(sc_minus(position_of(level, "Arm"), position_of(level, "Player")))),
                distance, 1e-3);
}

TEST(an_animator_shows_what_its_character_does) {
    arena level = {0};
    add_puppet(&level, "puppet.glb", 1, NULL, NULL);
    load(
        &level,
        OBJECTS(
            FLOOR,
            PLAYER(
                "costume.model = puppet.glb | animator.run_speed = 2.5 | weapon | health | respawn.seconds = 3")));
    sc_entity player = named(&level, "Player");
    assert_shows(&level, 20, 1);
    walk(&level, 0);
    assert_shows(&level, 30, 2);
    assert_near(sc_read(level.world, player, sc_animation)->speed, 2, 0.01);
    press(&level, "jump");
    assert_shows(&level, 20, 3);
    look(&level, 0, 0);
    assert_shows(&level, 70, 1);

    press(&level, "fire");
    sc_hurt(level.world, (sc_damage){.entity = player, .amount = 1});
    assert_shows(&level, 50, 4);
    assert_shows(&level, 30, 1);
    sc_hurt(level.world, (sc_damage){.entity = player, .amount = 1});
    assert_shows(&level, 30, 5);
    sc_play_once(level.world, player, "Armed_Idle");
    assert_shows(&level, 50, 9);
    assert_shows(&level, 30, 1);
    sc_hurt(level.world, (sc_damage){.entity = player, .amount = 999});
    assert_shows(&level, 170, 6);
    assert_shows(&level, 30, 1);
    unload(&level);
}

TEST(what_is_on_a_bone_follows_it_and_moves_to_a_new_costume) {
    arena level = {0};
    sc_asset small = add_puppet(&level, "small.glb", 1, NULL, NULL),
             large = add_puppet(&level, "large.glb", 3, NULL, NULL);
    load(&level,
         OBJECTS(FLOOR, PLAYER(""), BOX("Statue", 10, 0, 0, "costume.scale = 2"), EMPTY("Torch", "")));
    sc_entity statue = named(&level, "Statue");
    sc_wear(level.world, statue, small);
    sc_play_once(level.world, statue, "Swing");
    sc_attach_to_bone(level.world, named(&level, "Torch"), statue, "Hand");
    assert_vec3_near(position_of(&level, "Torch"), sc_v3(12, 0, 2), 1e-5);
    run(&level, 30);
    assert_vec3_near(position_of(&level, "Torch"), sc_v3(10 + 2 * HALF_ROOT, 2 * HALF_ROOT, 2), 1e-4);
    assert_true(sc_read(level.world, statue, sc_appearance)->hidden);
    assert_false(sc_has(level.world, named(&level, "Glove"), sc_collider));

    sc_wear(level.world, statue, large);
    sc_get(level.world, named(&level, "Torch"), sc_bone)->offset = sc_v3(1, 0, 0);
    run(&level, 30);
    assert_vec3_near(position_of(&level, "Torch"), sc_v3(10, 7, 2), 1e-4);
    sc_pose pose;
    assert_true(sc_bone_pose(level.world, statue, "Hand", &pose));
    assert_vec3_near(pose.position, sc_v3(10, 6, 2), 1e-4);
    assert_false(sc_bone_pose(level.world, statue, "Tail", &pose));
    assert_int_equal(times_sent(&level, "destroyed", "Glove"), 1);
    unload(&level);
}

TEST(a_title_screen_shows_the_first_frame_and_stands_still) {
    arena level = {.scene = "flow.state = title"};
    add_puppet(&level, "puppet.glb", 1, NULL, NULL);
    load(&level, OBJECTS(FLOOR, PLAYER("costume.model = puppet.glb | animator")));
    assert_shows(&level, 30, 1);
    assert_near(sc_clip_time(level.world, named(&level, "Player")), SC_TICK, 0);
    unload(&level);
}

TEST(each_copy_of_a_prefab_plays_where_it_stands) {
    arena level = {0};
    stage_puppet(&level, SC_NO_POSE, SC_PROPERTIES({"prefab", "true"}, {"animation", "true"}), NULL);
    sc_entity copies[2];
    for (int i = 0; i < 2; i++) {
        copies[i] = sc_instantiate(level.world, named(&level, "Puppet"),
                                   (sc_pose){{0, 5.0f * (float)i, 0}, SC_NO_ROTATION});
        run(&level, 20);
    }
    assert_vec3_near(sc_pose_of(level.world, sc_first_child(level.world, copies[0])).position, sc_v3(4, 0, 1),
                     1e-4);
    assert_vec3_near(sc_pose_of(level.world, sc_first_child(level.world, copies[1])).position, sc_v3(2, 5, 1),
                     1e-4);
    unload(&level);
}

static sc_entity load_dressed_player(arena *level) {
    add_puppet(level, "puppet.glb", 1, NULL, NULL);
    load(level, OBJECTS(FLOOR, PLAYER("costume.model = puppet.glb | animation.clip = Swing")));
    return named(level, "Player");
}

TEST(a_levels_costume_is_on_before_the_first_tick_and_takes_a_new_scale) {
    arena level = {0};
    sc_entity player = load_dressed_player(&level);
    assert_near(sc_clip_length(level.world, player, "Slide"), 1, 0);
    assert_near(position_of(&level, "Glove").z, 2, 1e-5);
    for (int scale = 2; scale <= 3; scale++) {
        sc_get(level.world, player, sc_costume)->scale = (float)scale;
        run(&level, 5);
        assert_near(position_of(&level, "Glove").z - position_of(&level, "Player").z, 2 * scale, 1e-4);
    }
    unload(&level);
}

static void ask_about_player(void *context, uint32_t begin, uint32_t end) {
    const sc_world *world = context;
    sc_entity player = sc_find_player(world, 1);
    for (uint32_t i = begin; i < end; i++) {
        sc_pose hand;
        assert_true(sc_bone_pose(world, player, "Hand", &hand));
        assert_near(sc_distance(hand.position, sc_pose_of(world, player).position), sqrtf(2), 1e-4);
        assert_near(sc_clip_length(world, player, "*run*"), 1, 0);
        assert_near(sc_clip_length(world, player, "Somersault"), 0, 0);
    }
}

TEST(queries_leave_the_hash_alone) {
    arena level = {0};
    load_dressed_player(&level);
    for (int tick = 0; tick < 3; tick++) {
        uint64_t hash = sc_world_hash(level.world);
        sc_parallel(level.world, 8, 1, ask_about_player, level.world);
        assert_int_equal(sc_world_hash(level.world), hash);
        run(&level, 1);
    }
    assert_no_warnings(&level);
    unload(&level);
}

TEST(a_misspelt_clip_or_bone_in_code_warns_once) {
    for (int mistake = 0; mistake < 6; mistake++) {
        arena level = {0};
        sc_entity player = load_dressed_player(&level);
        sc_world *world = level.world;
        for (int i = 0; i < 3; i++) {
            if (mistake == 0) sc_play_loop(world, player, "Runing");
            if (mistake == 1) sc_play_once(world, player, "Runing");
            if (mistake == 2) sc_clip_length(world, player, "Runing");
            if (mistake == 3) sc_add(world, player, sc_animator)->idle = sc_intern(world, "Runing");
            if (mistake == 4) sc_attach_to_bone(world, sc_spawn_at(world, SC_UP), player, "Hnad");
            if (mistake == 5) sc_bone_pose(world, player, "Hnad", &(sc_pose){0});
            run(&level, 2);
        }
        assert_contains(only_warning(&level, "Player"), mistake < 4 ? "mean \"Running\"?" : "mean \"Hand\"?");
        unload(&level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_levels_costume_is_on_before_the_first_tick_and_takes_a_new_scale),
        cmocka_unit_test(queries_leave_the_hash_alone),
        cmocka_unit_test(a_misspelt_clip_or_bone_in_code_warns_once),
        cmocka_unit_test(steps_and_lines_hold_their_ends_and_meet_their_keys),
        cmocka_unit_test(a_spline_with_a_cubics_tangents_is_that_cubic),
        cmocka_unit_test(a_rotation_turns_evenly_the_short_way),
        cmocka_unit_test(a_clip_moves_objects_and_their_colliders_and_goes_round),
        cmocka_unit_test(a_clip_played_once_holds_its_end_and_can_play_backward),
        cmocka_unit_test(a_fade_never_jumps_even_when_it_is_interrupted),
        cmocka_unit_test(a_misspelt_clip_or_missing_costume_draws_a_warning),
        cmocka_unit_test(an_animator_shows_what_its_character_does),
        cmocka_unit_test(what_is_on_a_bone_follows_it_and_moves_to_a_new_costume),
        cmocka_unit_test(a_title_screen_shows_the_first_frame_and_stands_still),
        cmocka_unit_test(each_copy_of_a_prefab_plays_where_it_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
