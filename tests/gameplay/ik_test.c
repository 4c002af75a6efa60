// Two-bone IK, look-at and foot placement, against worked values.
#include "figures.h"

#include <math.h>

#define STATUE(more) EMPTY("Statue", "costume.model = figure | animation | " more)
#define FAR_PLAYER \
    { "Player", {-20, 0, 0}, .properties = "player" }

// An arm of 0.3 m and 0.4 m that reaches 0.5 m has a right angle at the elbow, which lies 0.18 m along the
// way and 0.24 m to the pole's side.
TEST(an_arm_makes_a_three_four_five_triangle) {
    arena level = {0};
    load_with_figure(&level, OBJECTS(FLOOR, FAR_PLAYER, STATUE(""), {"Pole", .position = {0.2f, 0, -5}},
                                     {"Grip",
                                      {0.2f, -0.5f, 1.45f},
                                      .parent = "Statue",
                                      .properties = "limb_ik.bone = Hand.L | limb_ik.pole = Pole"}));
    sc_entity statue = named(&level, "Statue");
    run(&level, 15);
    assert_vec3_near(bone_at(&level, statue, "Hand.L"), sc_v3(0.2f, -0.5f, 1.45f), 1e-4);
    assert_vec3_near(bone_at(&level, statue, "Forearm.L"), sc_v3(0.2f, -0.18f, 1.21f), 1e-4);
    assert_near(sc_abs(bone_pose(&level, statue, "Hand.L").rotation.w), 1, 1e-5);

    sc_get(level.world, named(&level, "Grip"), sc_limb_ik)->weight = 0.5f;
    run(&level, 15);
    assert_vec3_near(bone_at(&level, statue, "Hand.L"), sc_v3(0.55f, -0.25f, 1.45f), 1e-4);
    sc_set_enabled(level.world, named(&level, "Grip"), false);
    run(&level, 15);
    assert_vec3_near(bone_at(&level, statue, "Hand.L"), sc_v3(0.9f, 0, 1.45f), 1e-6);
    assert_no_warnings(&level);
    unload(&level);
}

TEST(a_hand_gets_as_near_as_it_can_and_bones_keep_their_lengths) {
    arena level = {.library = sc_library_create()};
    add_figure(level.library, (figure_desc){"figure", .roll = 40});
    load_with_figure(&level,
                     OBJECTS(FLOOR, FAR_PLAYER, EMPTY("Ball", ""),
                             STATUE("costume.scale = 2 | animation.fade = 0 | animation.clip = Attack | "
                                    "limb_ik.bone = Hand.R | limb_ik.target = Ball")));
    sc_entity statue = named(&level, "Statue");
    sc_random random = sc_random_seeded(3);
    for (int i = 0; i < 200; i++) {
        sc_vec3 target = sc_random_within(&random, (sc_bounds){{-2, -1.5f, 1.5f}, {1, 1.5f, 4.5f}});
        sc_teleport(level.world, statue, (sc_pose){{0}, sc_facing((float)i)});
        sc_teleport(level.world, named(&level, "Ball"), (sc_pose){target, SC_NO_ROTATION});
        run(&level, 1);
        sc_vec3 shoulder = bone_pose(&level, statue, "Arm.R").position,
                hand = bone_pose(&level, statue, "Hand.R").position;
        sc_vec3 way = sc_minus(target, shoulder);
        assert_vec3_near(hand, sc_along(shoulder, sc_normalized(way), sc_clamp(sc_length(way), 0.2f, 1.4f)),
                         2e-3);
        assert_near(sc_distance(shoulder, bone_pose(&level, statue, "Forearm.R").position), 0.6, 1e-4);
    }
    unload(&level);
}

TEST(a_limb_that_is_too_short_or_misspelt_warns) {
    const char *bones[] = {"Hips", "Hnad.L"}, *warnings[] = {"needs two bones", "mean \"Hand.L\""};
    for (int i = 0; i < 2; i++) {
        arena level = {0};
        load_with_figure(&level, OBJECTS(FLOOR, FAR_PLAYER, STATUE("limb_ik")));
        sc_get(level.world, named(&level, "Statue"), sc_limb_ik)->bone = sc_intern(level.world, bones[i]);
        run(&level, 5);
        assert_contains(only_warning(&level, "Statue"), warnings[i]);
        unload(&level);
    }
}

TEST(a_head_turns_to_its_target_within_its_limit_and_range) {
    const struct {
        float yaw, pitch, distance, turned_yaw, turned_pitch;
    } cases[] = {{30, 20, 3, 30, 20}, {-100, 0, 3, -70, 0}, {170, 0, 3, 0, 0}, {30, 0, 6, 0, 0}};
    arena level = {0};
    load_with_figure(&level, OBJECTS(FLOOR, FAR_PLAYER, EMPTY("Fly", ""),
                                     STATUE("look_ik.target = Fly | look_ik.range = 5")));
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        sc_vec3 way = sc_heading(sc_radians(180 + cases[i].yaw), sc_radians(cases[i].pitch));
        sc_teleport(level.world, named(&level, "Fly"),
                    (sc_pose){sc_along(sc_v3(0, 0, 1.55f), way, cases[i].distance), SC_NO_ROTATION});
        run(&level, 90);
        sc_quat head = bone_pose(&level, named(&level, "Statue"), "Head").rotation;
        assert_vec3_near(sc_rotate(head, sc_v3(0, -1, 0)),
                         sc_heading(sc_radians(180 + cases[i].turned_yaw), sc_radians(cases[i].turned_pitch)),
                         1e-4);
        assert_near(sc_rotate(head, sc_v3(1, 0, 0)).z, 0, 1e-5);
    }
    unload(&level);
}

// The player faces +Y, so its left foot is at x = -0.1, on the step.
TEST(each_foot_stands_on_its_own_tread) {
    arena level = {0};
    sc_entity hero = load_with_figure(
        &level,
        OBJECTS(FLOOR, {"Step", {-2.02f, 0, 0.1f}, .size = {4, 4, 0.2f}},
                {"Player", {0, 0, 0.3f}, .properties = "player | costume.model = figure | animator"}));
    look(&level, 0, 0);
    run(&level, 60);
    assert_vec3_near(bone_pose(&level, hero, "Foot.L").position, sc_v3(-0.1f, 0, 0.3f), 2e-3);
    assert_vec3_near(bone_pose(&level, hero, "Foot.R").position, sc_v3(0.1f, 0, 0.1f), 2e-3);
    assert_near(bone_pose(&level, hero, "Hips").position.z, 1, 2e-3);

    // Two bones of 0.4 m span 0.6 m, with the knee forward.
    assert_vec3_near(bone_pose(&level, hero, "Shin.L").position, sc_v3(-0.1f, sqrtf(0.07f), 0.6f), 3e-3);
    unload(&level);
}

TEST(feet_lie_along_a_slope) {
    arena level = {0};
    sc_entity hero = load_with_figure(
        &level,
        OBJECTS(FLOOR, {"Player", {0, 0, 1}, .properties = "player | costume.model = figure | animator"}));
    sc_pose slope = {{0, 0, -0.5f}, sc_quat_about(sc_normalized(sc_v3(1, 1, 0)), sc_radians(25))};
    sc_teleport(level.world, named(&level, "Floor"), slope);
    run(&level, 60);
    for (int side = 0; side < 2; side++) {
        sc_pose foot = bone_pose(&level, hero, side ? "Foot.L" : "Foot.R");
        assert_near(sc_to_local(slope, sc_along(foot.position, SC_DOWN, 0.1f)).z, 0.5, 2e-3);
        assert_vec3_near(sc_rotate(foot.rotation, SC_UP), sc_rotate(slope.rotation, SC_UP), 1e-3);
    }
    unload(&level);
}

TEST(level_ground_stores_no_pose) {
    arena level = {0};
    sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animator")));
    walk(&level, 0);
    run(&level, 30);
    assert_true(sc_has(level.world, hero, sc_foot_ik));
    assert_null(sc_read_type(level.world, hero, sc_find_type(level.world, "stored_pose")));
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arm_makes_a_three_four_five_triangle),
        cmocka_unit_test(a_hand_gets_as_near_as_it_can_and_bones_keep_their_lengths),
        cmocka_unit_test(a_limb_that_is_too_short_or_misspelt_warns),
        cmocka_unit_test(a_head_turns_to_its_target_within_its_limit_and_range),
        cmocka_unit_test(each_foot_stands_on_its_own_tread),
        cmocka_unit_test(feet_lie_along_a_slope),
        cmocka_unit_test(level_ground_stores_no_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
