// Joints in a level: errors, wiring, items, agents, and saves from another version of the level.
#include "arena.h"

#define PIVOT(title, x, y, z, text) \
    { .name = title, .position = {x, y, z}, .properties = text }
#define BLOCK(title, x, y, z, width, depth, height, text) \
    { .name = title, .position = {x, y, z}, .size = {width, depth, height}, .properties = text }

static const sc_joint *joint_named(const arena *level, const char *name) {
    return sc_read(level->world, named(level, name), sc_joint);
}

TEST(a_missing_or_unfit_end_is_an_error_with_both_names) {
    const char *const cases[][2] = {
        {"joint.a = Dor",
         "object \"Hinge\": joint.a = Dor: no object is named \"Dor\"; did you mean \"Door\"?"},
        {"joint.a = Door | joint.b = Flor", "did you mean \"Floor\"?"},
        {"joint.a = Floor", "object \"Hinge\": joint.a = Floor: that is no body"},
        {"joint.a = Door | joint.b = Door",
         "object \"Hinge\": joint.a = Door and joint.b = Door are one body"},
        {"joint.kind = ball", "object \"Hinge\": a joint needs joint.a"},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        arena level = {0};
        assert_false(
            try_to_load(&level, OBJECTS(FLOOR, BOX("Door", 0, 5, 1, "body"), EMPTY("Hinge", cases[i][0]))));
        assert_contains(level.error.message, cases[i][1]);
        unload(&level);
    }
}

TEST(each_instance_joins_its_own_bodies) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PLAYER(""), PIVOT("West", -5, 0, 0, "scoria.instance = Lamp"),
                 {"Lamp", {0, 0, 3}, {1, 1, 1}, "body", "West"},
                 {"Rope", {0, 0, 6}, .properties = "joint.kind = rope | joint.a = Lamp", .parent = "West"},
                 PIVOT("East", 5, 0, 0, "scoria.instance = Lamp"),
                 {"Lamp", {0, 0, 3}, {1, 1, 1}, "body", "East"},
                 {"Rope", {0, 0, 6}, .properties = "joint.kind = rope | joint.a = Lamp", .parent = "East"}));
    run(&level, 60);
    assert_int_equal(sc_count(level.world, &sc_body_type), 2);
    SC_EACH(level.world, lamp, &sc_body_type) assert_near(sc_pose_of(level.world, lamp).position.z, 3, 0.001);
    unload(&level);
}

TEST(wiring_runs_stops_reverses_and_breaks) {
    arena level = {0};
    load(
        &level,
        OBJECTS(
            FLOOR, PLAYER(""), BOX("Ram", 5, 0, 3, "body"), EMPTY("Count", "counter"),
            PIVOT(
                "Rail", 5, 0, 3,
                "joint.kind = slider | joint.a = Ram | joint.motor = 1 | joint.running = false | on.snap = Count: add"),
            EMPTY("Clock",
                  "timer.seconds = 1 | on.timeout = Rail: run; Rail: stop after 1; Rail: run 3 after 2; "
                  "Rail: reverse after 3; Rail: break after 3.5; Rail: break after 3.6")));
    const float heights[] = {3, 4, 4, 7};
    for (size_t i = 0; i < SC_COUNT(heights); i++) {
        run(&level, 60);
        assert_near(position_of(&level, "Ram").z, heights[i], 0.15);
    }
    run(&level, 120);
    assert_near(position_of(&level, "Ram").z, 0.5, 0.01);
    assert_near(count_of(&level, "Count"), 1, 0);
    assert_no_warnings(&level);
    unload(&level);
}

TEST(a_key_comes_off_its_rope_when_it_is_taken) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), BLOCK("Key", 0, 1.5f, 1.6f, 0.3f, 0.3f, 0.3f, "body | item"),
                         PIVOT("Rope", 0, 1.5f, 3, "joint.kind = rope | joint.a = Key")));
    run(&level, 60);
    look(&level, 0, 0);
    press(&level, "use");
    run(&level, 2);
    assert_int_equal(times_sent(&level, "take", "Key"), 1);
    assert_int_equal(times_sent(&level, "snap", "Rope"), 1);
    unload(&level);
}

TEST(an_agent_goes_through_a_door_only_if_it_swings) {
    const struct {
        const char *door, *hinge;
        bool passes;
    } cases[] = {
        {"body.mass = 25", "joint.a = Door | joint.min = 0 | joint.max = 100", true},
        {"body.mass = 25", "joint.a = Door | joint.min = -100 | joint.max = 0", false},
        {"body.mass = 25", "joint.a = Door | joint.min = 0 | joint.stiffness = 20 | joint.damping = 15",
         true},
        {"body.mass = 200", "joint.a = Door", true},
        {"body.mass = 25", "joint.a = Door | joint.stiffness = 40 | joint.damping = 20", true},
        {"body.mass = 25", "joint.a = Door | joint.kind = fixed", false},
        {"body.mass = 25", "joint.a = Door | joint.strength = 5000", false},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        arena level = {0};
        load(&level, OBJECTS(BLOCK("Floor", 0, 0, -0.5f, 12, 20, 1, ""), PIVOT("Player", 0, 5, 0, "player"),
                             BLOCK("Wall", -3.4f, 0, 1.5f, 5.2f, 0.2f, 3, ""),
                             BLOCK("Wall", 3.4f, 0, 1.5f, 5.2f, 0.2f, 3, ""),
                             BLOCK("Door", 0, 0, 1.1f, 1.4f, 0.06f, 2.1f, cases[i].door),
                             PIVOT("Hinge", -0.7f, 0, 1.1f, cases[i].hinge),
                             PERSON("Wolf", 2, -5, "agent.chase = Player")));
        sc_route route =
            sc_find_route(level.world, &(sc_route_desc){.from = {2, -5, 0}, .to = {0, 5, 0}}, NULL, 0);
        assert_int_equal(route.reached, cases[i].passes);
        run(&level, 360);
        assert_int_equal(position_of(&level, "Wolf").y > 3, cases[i].passes);
        unload(&level);
    }
}

// The see-saw's near end lies on the floor, and its far end comes down on the other bank.
TEST(an_agent_walks_up_a_see_saw_and_tips_it) {
    arena level = {0};
    load(&level, OBJECTS(BLOCK("Near", 0, -6, -0.5f, 8, 8, 1, ""), BLOCK("Far", 0, 6, -0.5f, 8, 8, 1, ""),
                         PIVOT("Player", 0, 7, 0, "player"),
                         BLOCK("Plank", 0, -0.1f, 0.15f, 1.6f, 6, 0.06f, "body.mass = 15"),
                         PIVOT("Pin", -0.7f, 0, 0.15f, "joint.kind = ball | joint.a = Plank"),
                         PIVOT("Pin", 0.7f, 0, 0.15f, "joint.kind = ball | joint.a = Plank"),
                         PERSON("Wolf", 2, -8, "agent.chase = Player | character.speed = 3")));
    float lowest = 1;
    for (int tick = 0; tick < 420; tick++) {
        run(&level, 1);
        lowest =
            sc_min(lowest, sc_to_world(sc_pose_of(level.world, named(&level, "Plank")), sc_v3(0, 3, 0)).z);
    }
    assert_between(position_of(&level, "Wolf").y, 5, 7);
    assert_near(lowest, 0.03, 0.02);
    unload(&level);
}

static void load_pendulums(arena *level, float hook_height, const char *more) {
    load(level,
         OBJECTS(FLOOR, PLAYER(""), BOX("Extra", -9, 0, 0.5f, more), BOX("Lamp", 5, 0, 3, "body"),
                 PIVOT("Hook", 5, 0, hook_height, "joint.kind = ball | joint.a = Lamp"),
                 BOX("Bob", 12, 0, 6, "body"), PIVOT("Pivot", 10, 0, 6, "joint.kind = ball | joint.a = Bob"),
                 BOX("Crate", 15, 0, 3, "body"),
                 PIVOT("Rope", 15, 0, 6, "joint.kind = rope | joint.a = Crate | joint.breaks = 10")));
    sc_mark_start(level->world);
}

TEST(a_save_goes_on_in_a_patched_level) {
    for (int moves_hook = 0; moves_hook < 2; moves_hook++) {
        arena old = {0}, patched = {0};
        load_pendulums(&old, 5, "");
        load_pendulums(&patched, moves_hook ? 7 : 5, "health.max = 5");
        run(&old, 50);
        sc_save *save = sc_save_capture(old.world, &(sc_origin){0}, &old.error);
        assert_true(sc_save_restore(save, patched.world, &patched.error));
        sc_save_close(save);
        run(&old, 5);
        run(&patched, 5);
        assert_int_equal(sc_read(patched.world, named(&patched, "Lamp"), sc_body)->asleep, !moves_hook);
        run(&old, 60);
        run(&patched, 60);
        assert_vec3_near(position_of(&patched, "Bob"), position_of(&old, "Bob"), 1e-4);
        assert_vec3_near(position_of(&patched, "Lamp"), sc_v3(5, 0, 3), 1e-3);
        assert_near(joint_named(&patched, "Hook")->frame_a.position.z, moves_hook ? 4 : 2, 1e-5);
        assert_null(joint_named(&patched, "Rope"));
        unload(&old);
        unload(&patched);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_or_unfit_end_is_an_error_with_both_names),
        cmocka_unit_test(each_instance_joins_its_own_bodies),
        cmocka_unit_test(wiring_runs_stops_reverses_and_breaks),
        cmocka_unit_test(a_key_comes_off_its_rope_when_it_is_taken),
        cmocka_unit_test(an_agent_goes_through_a_door_only_if_it_swings),
        cmocka_unit_test(an_agent_walks_up_a_see_saw_and_tips_it),
        cmocka_unit_test(a_save_goes_on_in_a_patched_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
