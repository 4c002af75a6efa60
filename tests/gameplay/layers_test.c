// Layers, markers, root motion and borrowed clips, against poses that are worked out by hand.
#include "figures.h"

#include <math.h>

// The right hand, when the arm is turned by so many degrees about Z.
static sc_vec3 right_hand(float degrees) {
    return sc_v3(-0.2f - 0.7f * cosf(sc_radians(degrees)), -0.7f * sinf(sc_radians(degrees)), 1.45f);
}

TEST(a_mask_takes_the_upper_body_and_leaves_the_legs) {
    const char *masks[] = {SC_UPPER_BODY, "Chest", "head, ch*"};
    for (size_t i = 0; i < SC_COUNT(masks); i++) {
        arena level = {0};
        sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animation.clip = Walk")));
        sc_play_layer(level.world, hero, &(sc_layer_desc){"Attack", .mask = masks[i]});
        run(&level, 30);
        assert_vec3_near(bone_at(&level, hero, "Hand.R"), right_hand(90), 1e-4);
        float swing = sc_radians(20);
        assert_vec3_near(bone_at(&level, hero, "Foot.L"),
                         sc_v3(0.1f, -0.8f * sinf(swing), 0.9f - 0.8f * cosf(swing)), 1e-4);
        run(&level, 45);
        assert_vec3_near(bone_at(&level, hero, "Hand.R"), right_hand(0), 1e-4);
        assert_int_equal(times_sent(&level, "played", "Player"), 2);
        assert_no_warnings(&level);
        unload(&level);
    }
}

TEST(a_masks_top_bone_ignores_how_the_hips_turn) {
    arena level = {0};
    sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animation.clip = Run | root_motion")));
    sc_play_layer(level.world, hero, &(sc_layer_desc){"Attack", .mask = SC_UPPER_BODY});
    run(&level, 30);
    assert_near(bone_at(&level, hero, "Thigh.L").y, 0.1f * sinf(sc_radians(10)), 1e-4);
    assert_vec3_near(bone_at(&level, hero, "Hand.R"), right_hand(90), 1e-4);
    unload(&level);
}

TEST(a_weight_blends_and_an_additive_layer_adds) {
    const struct {
        sc_layer_desc layer;
        float degrees; // the base clip has the arm at 90; Flap has it at 70, and starts at 10
    } cases[] = {
        {{"Flap", .loop = true}, 70},
        {{"Flap", .loop = true, .weight = 0.25f}, 85},
        {{"Flap", .loop = true, .additive = true}, 150},
        {{"Flap", .loop = true, .additive = true, .weight = 0.5f}, 120},
        {{"Flap", .loop = true, .additive = true, .speed = 0.5f}, 120},
        {{"Flap", .loop = true, .additive = true, .mask = "*.L"}, 90},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        arena level = {0};
        sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animation.clip = Attack")));
        for (int tick = 0; tick < 30; tick++) {
            sc_play_layer(level.world, hero, &cases[i].layer);
            run(&level, 1);
        }
        assert_vec3_near(bone_at(&level, hero, "Hand.R"), right_hand(cases[i].degrees), 1e-4);
        sc_stop_layer(level.world, hero, "flap"); // clips' names ignore case
        run(&level, 60);
        assert_vec3_near(bone_at(&level, hero, "Hand.R"), right_hand(90), 1e-4);
        unload(&level);
    }
}

TEST(a_misspelt_layer_or_mask_warns_once) {
    const sc_layer_desc layers[] = {{.clip = "Atack"}, {"Attack", .mask = "Chset"}};
    for (int i = 0; i < 2; i++) {
        arena level = {0};
        sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animation")));
        sc_play_layer(level.world, hero, &layers[i]);
        run(&level, 5);
        assert_contains(only_warning(&level, "Player"), i ? "mean \"Chest\"" : "mean \"Attack\"");
        unload(&level);
    }
}

TEST(each_marker_is_sent_once_a_round_at_any_speed) {
    const float speeds[] = {1, 0.37f, 2.9f, -1, -1.7f};
    for (size_t i = 0; i < SC_COUNT(speeds); i++) {
        for (int place = 0; place <= 4; place++) {
            arena level = {0};
            sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animation.clip = Walk")));
            sc_get(level.world, hero, sc_animation)->speed = speeds[i];
            sc_add_clip_marker(level.world, hero, "Walk", (sc_clip_marker){"step", (float)place / 4});
            while (times_sent(&level, "played", "Player") < 3) run(&level, 1);
            bool is_at_the_start = place == (speeds[i] > 0 ? 0 : 4);
            assert_between(times_sent(&level, "mark", "Player"), 3, is_at_the_start ? 4 : 3);
            if (speeds[i] == 1)
                assert_int_equal(tick_sent(&level, "mark", "Player", 1), SC_MAX(15 * place, 1));
            unload(&level);
        }
    }
}

TEST(root_motion_moves_the_character_as_far_as_the_root_goes) {
    for (int scale = 1; scale <= 2; scale++) {
        arena level = {0};
        sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animator | root_motion")));
        sc_get(level.world, hero, sc_root_motion)->scale = (float)scale;
        look(&level, 90, 0);
        run(&level, 5);
        sc_play_once(level.world, hero, "Dodge");
        for (int tick = 1; tick <= 60; tick++) {
            run(&level, 1);
            assert_near(position_of(&level, "Player").x, -2.0 * scale * SC_MIN(tick, 30) / 30, 1e-4);
            assert_vec3_near(bone_at(&level, hero, "Hips"), sc_v3(0, 0, 1), 1e-4);
        }
        assert_string_equal(playing(&level, hero), "Idle");
        unload(&level);
    }
}

TEST(root_motion_stops_at_a_wall_and_goes_on_round_a_loop) {
    arena level = {0};
    sc_entity hero =
        load_with_figure(&level, OBJECTS(FLOOR, WALL(12), HERO("root_motion | animation.clip = Run")));
    look(&level, 0, 0);
    run(&level, 120);
    assert_near(position_of(&level, "Player").y, 10, 1e-3);
    run(&level, 60);
    assert_near(position_of(&level, "Player").y, 11.59, 0.02);
    assert_vec3_near(bone_at(&level, hero, "Hips"), sc_v3(0, 0, 1), 1e-4);
    unload(&level);
}

TEST(without_root_motion_only_the_model_travels) {
    arena level = {0};
    sc_entity hero =
        load_with_figure(&level, OBJECTS(FLOOR, HERO("animation.clip = Dodge | animation.loop = 0")));
    run(&level, 40);
    assert_near(sc_length(sc_flat(position_of(&level, "Player"))), 0, 0);
    assert_vec3_near(bone_at(&level, hero, "Hips"), sc_v3(0, -2, 1), 1e-4);
    unload(&level);
}

// The borrower is half the size, has other bone axes, and no prefix. Its bones must be where the lender's
// are, halved.
TEST(borrowed_clips_give_the_same_poses_at_another_size) {
    arena level = {.library = sc_library_create()};
    const sc_clip wave = FIGURE_CLIP("mixamo.com", 2, FIGURE_TURN(FIGURE_HEAD, 2.0f, 1, 0, 0, 0, 30, 0));
    add_figure(level.library, (figure_desc){"figure", .size = 0.5f, .roll = 70, .clips = &wave});
    add_figure(level.library, (figure_desc){"pack", .prefix = "mixamorig:"});
    add_figure(level.library, (figure_desc){"clips/Wave.glb", "mixamorig1", .clips = &wave, .clip_count = 1});
    sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animation.files = pack, clips/Wave.glb"),
                                                      EMPTY("Lender", "costume.model = pack")));
    sc_entity lender = named(&level, "Lender");
    assert_near(sc_clip_length(level.world, hero, "Wave"), 2, 0);
    const char *names[] = {"Run", "Attack", "Strafe_Left", "Dodge"};
    for (size_t i = 0; i < SC_COUNT(names); i++) {
        sc_play_once(level.world, hero, names[i]);
        sc_play_once(level.world, lender, names[i]);
        run(&level, 22);
        for (int bone = 0; bone < FIGURE_BONES; bone++) {
            char lent[64];
            snprintf(lent, sizeof lent, "mixamorig:%s", FIGURE[bone].name);
            assert_vec3_near(bone_at(&level, hero, FIGURE[bone].name),
                             sc_scaled(bone_at(&level, lender, lent), 0.5f), 1e-4);
        }
    }
    assert_no_warnings(&level);
    unload(&level);
}

TEST(a_clip_for_a_t_pose_plays_on_an_a_pose) {
    arena level = {.library = sc_library_create()};
    add_figure(level.library, (figure_desc){.name = "pack"});
    sc_node nodes[] = {
        {.name = "Chest", .position = {0, 0, 1.1f}},
        {"Arm.R", &nodes[0], .position = {-0.2f, 0, 0.35f}},
        {"Forearm.R", &nodes[1], .position = {-0.18f, 0, -0.24f}},
        {"Hand.R", &nodes[2], .position = {-0.24f, 0, -0.32f}},
        {"Head", &nodes[0], .position = {0, 0, 0.45f}},
    };
    sc_library_add_model(level.library, "figure", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
    sc_entity hero =
        load_with_figure(&level, OBJECTS(FLOOR, HERO("animation.files = pack | animation.clip = Attack")));
    run(&level, 15);
    assert_vec3_near(bone_at(&level, hero, "Hand.R"), right_hand(45), 1e-4);
    unload(&level);
}

TEST(clips_for_a_skeleton_with_other_names_draw_a_warning) {
    arena level = {.library = sc_library_create()};
    add_figure(level.library, (figure_desc){.name = "figure"});
    add_figure(level.library, (figure_desc){"pack", .prefix = "bip01 "});
    load_with_figure(&level, OBJECTS(FLOOR, HERO("animation.files = pack")));
    assert_non_null(strstr(only_warning(&level, "Player"), "few bones of pack have the names"));
    unload(&level);
}

TEST(a_costume_hides_the_parts_that_it_names) {
    arena level = {.library = sc_library_create()};
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {{"Body", .mesh = box}, {"Helmet", .mesh = box}, {"Round_Shield", .mesh = box}};
    sc_library_add_model(level.library, "figure", &(sc_model){.nodes = nodes, .node_count = 3});
    sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("costume.hide = Helmet, *shield, Cape")));
    for (int part = 0; part < 3; part++)
        assert_int_equal(sc_is_visible(level.world, named(&level, nodes[part].name)), part == 0);
    assert_no_warnings(&level);

    sc_get(level.world, hero, sc_costume)->hide = sc_intern(level.world, "Body, Helmte");
    run(&level, 3);
    for (int part = 0; part < 3; part++)
        assert_int_equal(sc_is_visible(level.world, named(&level, nodes[part].name)), part != 0);
    assert_contains(only_warning(&level, "Player"), "mean \"Helmet\"");
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mask_takes_the_upper_body_and_leaves_the_legs),
        cmocka_unit_test(a_masks_top_bone_ignores_how_the_hips_turn),
        cmocka_unit_test(a_weight_blends_and_an_additive_layer_adds),
        cmocka_unit_test(a_misspelt_layer_or_mask_warns_once),
        cmocka_unit_test(each_marker_is_sent_once_a_round_at_any_speed),
        cmocka_unit_test(root_motion_moves_the_character_as_far_as_the_root_goes),
        cmocka_unit_test(root_motion_stops_at_a_wall_and_goes_on_round_a_loop),
        cmocka_unit_test(without_root_motion_only_the_model_travels),
        cmocka_unit_test(borrowed_clips_give_the_same_poses_at_another_size),
        cmocka_unit_test(a_clip_for_a_t_pose_plays_on_an_a_pose),
        cmocka_unit_test(clips_for_a_skeleton_with_other_names_draw_a_warning),
        cmocka_unit_test(a_costume_hides_the_parts_that_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
