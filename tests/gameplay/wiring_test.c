#include "arena.h"

#include <scoria/world/snapshot.h>

#include <stdio.h>

#define NOW "timer.seconds = 0 | on.timeout = " // fires in the first tick

TEST(a_wire_acts_in_the_tick_of_its_cause_and_a_delay_is_exact) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), ZONE("Plate", 3, "on.enter = Soon: add; Late: add after 1.5"),
                         EMPTY("Soon", "counter"), EMPTY("Late", "counter")));
    walk(&level, 0);
    run(&level, 200);
    uint32_t entered = tick_sent(&level, "enter", "Plate", 1);
    assert_true(entered > 0);
    assert_int_equal(tick_sent(&level, "reach", "Soon", 1), entered);
    assert_int_equal(tick_sent(&level, "reach", "Late", 1), entered + 90);
    assert_no_warnings(&level);
    unload(&level);
}

TEST(the_text_means_the_same_however_it_is_typed) {
    const char *const spellings[] = {
        NOW "Große Tür.001: add 2 after 0.5",
        NOW "Große Tür.001:add 2 after .5;",
        NOW ";  Große Tür.001 :  ADD  2.0  After  0.5 ; ;",
        NOW "Große*: add after 0.5\r\nGro*001: add after 5e-1\r\n",
        NOW "Große Tür.001:\tadd\t+2\tafter\t0.5",
    };
    for (size_t i = 0; i < SC_COUNT(spellings); i++) {
        arena level = {0};
        load(&level,
             OBJECTS(FLOOR, EMPTY("Clock", spellings[i]), EMPTY("Große Tür.001", "counter.target = 2")));
        run(&level, 40);
        assert_int_equal(tick_sent(&level, "reach", "Große Tür.001", 1), 31);
        assert_no_warnings(&level);
        unload(&level);
    }
}

TEST(names_may_hold_colons_and_the_words_of_the_syntax) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR,
                 EMPTY("Clock", NOW "rig:Lock: add; Parent: add; Crate: teleport Life after death after 0.1"),
                 EMPTY("rig:Lock", "counter"), EMPTY("Parent", "counter"), BOX("Crate", 5, 5, 1, ""),
                 {.name = "Life after death", .position = {7, 8, 9}}));
    run(&level, 6);
    assert_near(position_of(&level, "Crate").x, 5, 0);
    run(&level, 1);
    assert_vec3_near(position_of(&level, "Crate"), sc_v3(7, 8, 9), 0);
    assert_int_equal(times_sent(&level, "reach", "*"), 2);
    assert_no_warnings(&level);
    unload(&level);
}

TEST(text_that_cannot_be_read_is_an_error_that_names_it) {
    const char *const wrong[][2] = {
        {"Jar open", "Target: action"},
        {": open", "Target: action"},
        {"Jar:", "Target: action"},
        {"Jar: damage", "needs a number"},
        {"Jar: damage lots", "not \"lots\""},
        {"Jar: damage -5", "at least 0"},
        {"Jar: open 2", "after SECONDS"},
        {"Jar: open after", "seconds"},
        {"Jar: open after -1", "delay"},
        {"Jar: open after 0,5", "0,5"},
        {"Jar: teleport", "name of an object"},
        {"Jar: add 1e99", "1e99"},
        {"Jar: add 1, Jar: open", "missing"},
        {"Jar: open, Jar: close", "missing"},
    };
    for (size_t i = 0; i < SC_COUNT(wrong); i++) {
        char property[100];
        snprintf(property, sizeof property, "trigger | on.enter = %s", wrong[i][0]);
        arena level = {0};
        if (try_to_load(&level, OBJECTS(FLOOR, BOX("Jar", 3, 0, 1, property))))
            fail_msg("accepts %s", wrong[i][0]);
        assert_contains(level.error.message, "arena.glb: object \"Jar\": on.enter");
        assert_contains(level.error.message, wrong[i][0]);
        assert_contains(level.error.message, wrong[i][1]);
        unload(&level);
    }
}

TEST(what_can_never_work_draws_one_warning) {
    const char *const doubtful[][2] = {
        {"trigger | on.enter = Dor: open", "no object \"Dor\"; did you mean \"Door\"?"},
        {"trigger | on.enter = door: open", "did you mean \"Door\"?"},
        {"trigger | on.enter = othr: destroy", "did you mean \"other\"?"},
        {"trigger | on.enter = Gate*: open", "no object \"Gate*\""},
        {"trigger | on.enter = other: teleport Flor", "did you mean \"Floor\"?"},
        {"trigger | on.enter = Door: opne", "did you mean \"open\"?"},
        {"trigger | on.entre = Door: open", "enter"},
        {"trigger | on.enter = Floor: open", "has no mover"},
        {"trigger | on.enter = parent: destroy", "no parent"},
        {"on.enter = Door: open", "has no trigger"},
    };
    for (size_t i = 0; i < SC_COUNT(doubtful); i++) {
        arena level = {0};
        load(&level, OBJECTS(FLOOR, BOX("Door", 5, 0, 1, "mover.turn = 90"),
                             BOX("Plate", 0, 0, 1, doubtful[i][0]), PLAYER("")));
        assert_contains(only_warning(&level, "Plate"), doubtful[i][1]);
        assert_string_equal(sc_world_warnings(level.world)->items[0].kind, "wiring");
        run(&level, 3);
        unload(&level);
    }
}

TEST(a_duplicate_that_kept_its_old_target_draws_a_warning) {
    const struct {
        const char *second, *third;
        bool warns;
    } cases[] = {
        {NOW "Lock: add", "", true},
        {NOW "Lock.001: add", "", false},
        {NOW "Lock: add", NOW "Lock.001: reset", false},
        {NOW "Lock: add", NOW "Lock*: reset", false},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        arena level = {0};
        load(&level,
             OBJECTS(FLOOR, EMPTY("Clock", NOW "Lock: add"), EMPTY("Clock.001", cases[i].second),
                     EMPTY("Third", cases[i].third), EMPTY("Lock", "counter"), EMPTY("Lock.001", "counter")));
        if (cases[i].warns) {
            assert_contains(only_warning(&level, "Clock.001"), "\"Lock.001\"");
        } else {
            assert_no_warnings(&level);
        }
        unload(&level);
    }
}

TEST(a_duplicate_of_a_duplicate_draws_it_too_but_a_chain_does_not) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, EMPTY("Clock.001", NOW "Lock.001: add"), EMPTY("Clock.002", NOW "Lock.001: add"),
                 EMPTY("Lock.001", "counter"), EMPTY("Lock.002", "counter"), EMPTY("Fuse.001", ""),
                 EMPTY("Fuse.002", NOW "Fuse.001: destroy")));
    assert_contains(only_warning(&level, "Clock.002"), "\"Lock.002\"");
    unload(&level);
}

TEST(self_parent_children_and_other_mean_what_they_say) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PLAYER("counter"), EMPTY("Above", "counter"),
                 {"Plate",
                  {0, 0, 1},
                  {1, 1, 1},
                  "trigger | counter | on.enter = self: add 1; Parent: add 2; children: add 3; OTHER: add 4",
                  "Above"},
                 {"Child", .properties = "counter", .parent = "Plate"},
                 {"Grandchild", .properties = "counter", .parent = "Child"}));
    run(&level, 5);
    const char *const names[] = {"Grandchild", "Plate", "Above", "Child", "Player"};
    for (int i = 0; i < 5; i++) assert_near(count_of(&level, names[i]), i, 0);
    unload(&level);
}

TEST(each_instance_is_wired_to_itself) {
    arena level = {0};
    load(&level,
         OBJECTS(
             FLOOR, EMPTY("Total", "counter.target = 9"), EMPTY("West", ""),
             {"Button", .properties = "timer.seconds = 1 | on.timeout = Lock: add; Lo*: add 10; Total: add",
              .parent = "West"},
             {"Lock", .properties = "counter", .parent = "West"}, EMPTY("East", ""),
             {"Button", .properties = "timer.seconds = 2 | on.timeout = Lock: add; Lo*: add 10; Total: add",
              .parent = "East"},
             {"Lock", .properties = "counter", .parent = "East"}));
    for (int second = 1; second <= 2; second++) {
        run(&level, 60);
        SC_EACH(level.world, lock, &sc_counter_type, &sc_parent_type) {
            bool west = sc_same(sc_parent_of(level.world, lock), named(&level, "West"));
            assert_near(sc_read(level.world, lock, sc_counter)->count, west || second == 2 ? 11 : 0, 0);
        }
        assert_near(count_of(&level, "Total"), second, 0);
    }
    assert_no_warnings(&level);
    unload(&level);
}

#define BUTTON(room) \
    { "Button", .properties = NOW "Lock: add", .parent = room }

TEST(a_link_whose_object_was_renamed_does_not_stray_into_another_instance) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, EMPTY("West", ""), BUTTON("West"),
                         {"Lock", .properties = "counter", .parent = "West"}, EMPTY("East", ""),
                         BUTTON("East"), {"Bolt", .properties = "counter", .parent = "East"}));
    assert_contains(only_warning(&level, "Button"),
                    "no object \"Lock\" in its own instance, \"East\"; did you mean \"Bolt\"?");
    run(&level, 3);
    assert_near(count_of(&level, "Lock"), 1, 0);
    unload(&level);
}

TEST(an_instance_passes_an_action_to_those_inside_that_can_take_it) {
    for (int wrapped = 0; wrapped < 2; wrapped++) {
        arena level = {0};
        load(&level, OBJECTS(FLOOR, EMPTY("Clock", NOW "Gate: add; Ga*: add 10"), EMPTY("Gate", ""),
                             {"Lock", .properties = "counter", .parent = "Gate"}, EMPTY("Garden", ""),
                             {"Lock", .properties = "counter", .parent = "Garden"}));
        if (wrapped) sc_add_type(level.world, named(&level, "Garden"), &sc_wrapper_type);
        run(&level, 3);
        float counts[2] = {0}, *next = counts;
        SC_EACH(level.world, lock, &sc_counter_type) *next++ = sc_read(level.world, lock, sc_counter)->count;
        assert_near(counts[0], 11, 0);
        assert_near(counts[1], 10, 0);
        assert_no_warnings(&level);
        unload(&level);
    }
}

TEST(each_copy_of_a_prefab_is_wired_to_itself_and_its_name_means_the_copies) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, EMPTY("Bell", "timer.seconds = 1 | on.timeout = Lock: add 100"),
                         EMPTY("Trap", "prefab"),
                         {"Clock", .properties = NOW "Lock: add; L*k: add 10", .parent = "Trap"},
                         {"Lock", .properties = "counter", .parent = "Trap"}));
    sc_entity original = named(&level, "Lock");
    for (int i = 0; i < 3; i++) {
        sc_instantiate(level.world, named(&level, "Trap"), SC_NO_POSE);
        run(&level, 30);
    }
    float counts[3] = {0}, *next = counts;
    SC_EACH(level.world, lock, &sc_counter_type) *next++ = sc_read(level.world, lock, sc_counter)->count;
    assert_vec3_near(sc_v3(counts[0], counts[1], counts[2]), sc_v3(111, 111, 11), 0);
    assert_near(sc_read(level.world, original, sc_counter)->count, 0, 0);
    unload(&level);
}

TEST(a_delayed_action_outlives_its_sender_but_not_its_target) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR,
                 EMPTY("Clock", NOW "self: destroy; Doomed: destroy; Lock: add after 1; Doomed: add after 1"),
                 EMPTY("Lock", "counter"), EMPTY("Doomed", "counter")));
    run(&level, 5);
    assert_true(is_gone(&level, "Clock"));
    sc_entity heirs[] = {sc_spawn(level.world), sc_spawn(level.world)}; // they reuse the two indices
    for (int i = 0; i < 2; i++) sc_add(level.world, heirs[i], sc_counter);
    run(&level, 60);
    assert_int_equal(times_sent(&level, "reach", "*"), 1);
    assert_near(count_of(&level, "Lock"), 1, 0);
    unload(&level);
}

TEST(the_last_events_of_something_destroyed_still_act) {
    arena level = {0};
    load(&level,
         OBJECTS(
             FLOOR, EMPTY("Tally", "counter"),
             {"Jar", .properties = "health | on.death = Tally: add | on.destroyed = parent: add 10",
              .parent = "Tally"},
             {"Vase", .properties = "health | on.death = Tally: add 100 | on.destroyed = Tally: add 1000"}));
    run(&level, 1);
    sc_hurt(level.world, (sc_damage){.entity = named(&level, "Vase"), .amount = 500});
    sc_destroy(level.world, named(&level, "Vase"));
    sc_hurt(level.world, (sc_damage){.entity = named(&level, "Jar"), .amount = 500});
    run(&level, 10);
    assert_near(count_of(&level, "Tally"), 1111, 0);
    unload(&level);
}

TEST(a_fires_b_and_b_fires_a_and_the_tick_ends) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, EMPTY("Clock", NOW "A: add"), EMPTY("A", "counter | on.reach = self: reset; B: add"),
                 EMPTY("B", "counter | on.reach = self: reset; A: add")));
    run(&level, 100);
    assert_int_equal(times_sent(&level, "reach", "A"), 50);
    assert_int_equal(times_sent(&level, "reach", "B"), 50);
    assert_no_warnings(&level);
    unload(&level);
}

TEST(a_loop_that_doubles_is_cut_with_a_warning) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, EMPTY("Clock", NOW "A: add"),
                         EMPTY("A", "counter | on.reach = self: reset; self: add; self: reset; self: add")));
    for (int tick = 0; tick < 30; tick++) sc_tick(level.world);
    assert_contains(sc_world_warnings(level.world)->items[0].message, "loop");
    run(&level, 1);
    assert_int_equal(times_sent(&level, "reach", "A"), 0);
    unload(&level);
}

// ---- A game's own events and actions

struct death {
    sc_entity entity;
};
SC_DECLARE_TYPE(death);
SC_TYPE(death, "The game's own idea of it", SC_FIELD(entity, "Who"));

struct dawn {
    int32_t day;
};
SC_DECLARE_TYPE(dawn);
SC_TYPE(dawn, "An event with no sender", SC_FIELD(day, "Which"));

static void add_double(sc_world *world, const sc_call *call) {
    sc_counter_add(world, call->target, 2 * call->number, call->other);
}

static const sc_part game = {
    .name = "game",
    .events = SC_TYPES(&death_type, &dawn_type),
    .actions = SC_ACTIONS({.name = "add", .run = add_double, .takes = SC_TAKES_NUMBER},
                          {.name = "chime", .takes = SC_TAKES_TEXT}),
};

TEST(a_games_names_hide_the_built_in_ones) {
    arena level = {.game = &game, .scene = "on.dawn = Tally: add 100; Tally: chime big bell"};
    load(&level, OBJECTS(FLOOR, PLAYER("health | on.death = Tally: add 3"), EMPTY("Tally", "counter")));
    sc_hurt(level.world, (sc_damage){.entity = named(&level, "Player"), .amount = 500});
    run(&level, 3);
    assert_near(count_of(&level, "Tally"), 0, 0);

    sc_send(level.world, death, named(&level, "Player"));
    sc_send(level.world, dawn, 1);
    run(&level, 1);
    assert_near(count_of(&level, "Tally"), 206, 0);
    assert_int_equal(times_sent(&level, "acted", "Tally"), 1);
    SC_EVENTS(level.world, acted, sc_acted) assert_true(sc_name_is(acted->text, "big bell"));
    assert_no_warnings(&level);
    unload(&level);
}

TEST(code_can_wire_and_act) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, EMPTY("Clock", "timer"), EMPTY("Lock", "counter")));
    sc_entity clock = named(&level, "Clock");
    assert_false(sc_wire(level.world, clock, "timeout", "Lock: add 1000; nonsense", &level.error));
    assert_true(sc_wire(level.world, clock, "timeout", "Lock: add", &level.error));
    sc_act(level.world, "add", (sc_call){.target = named(&level, "Lock"), .number = 10}, 0);
    sc_act(level.world, "add", (sc_call){.target = named(&level, "Lock"), .number = 100}, 0.5f);
    run(&level, 29);
    assert_near(count_of(&level, "Lock"), 10, 0);
    run(&level, 40);
    assert_near(count_of(&level, "Lock"), 111, 0);
    unload(&level);
}

// ---- The small parts

TEST(objects_are_switched_shown_opened_and_launched) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Lamp", 9, 0, 1, "enabled = false"),
                         BOX("Lamp.001", 9, 3, 1, ""), BOX("Sign", 9, 6, 1, ""),
                         BOX("Door", 9, 9, 1, "mover.offset = 0, 0, 2 | mover.seconds = 0.2"),
                         EMPTY("Clock", NOW "Lamp*: toggle; Sign: hide; Door: toggle; Player: launch 8")));
    run(&level, 31);
    assert_true(sc_is_enabled(level.world, named(&level, "Lamp")));
    assert_false(sc_is_enabled(level.world, named(&level, "Lamp.001")));
    assert_false(sc_is_visible(level.world, named(&level, "Sign")));
    assert_near(position_of(&level, "Door").z, 3, 1e-4);
    assert_near(position_of(&level, "Player").z, 8 * 0.5 - 9.81 * 0.125, 0.1);
    unload(&level);
}

TEST(a_counter_tells_each_time_it_gets_there_and_falls_short) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, EMPTY("Up", "counter.target = 2"),
                         EMPTY("Down", "counter.start = 2 | counter.target = 0")));
    const float steps[] = {1, 1, 1, -1, -1, 5};
    for (size_t i = 0; i < SC_COUNT(steps); i++) {
        sc_counter_add(level.world, named(&level, "Up"), steps[i], SC_NO_ENTITY);
        sc_counter_add(level.world, named(&level, "Down"), -steps[i], SC_NO_ENTITY);
        run(&level, 1);
    }
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "Up" : "Down";
        assert_int_equal(tick_sent(&level, "reach", name, 1), 2);
        assert_int_equal(tick_sent(&level, "short", name, 1), 5);
        assert_int_equal(tick_sent(&level, "reach", name, 2), 6);
    }
    unload(&level);
}

TEST(timers_keep_time_and_obey) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, EMPTY("Beat", "timer.seconds = 0.25 | timer.loop"),
                         EMPTY("Brief", "lifetime.seconds = 0.5"),
                         EMPTY("Late", "timer.running = false | on.timeout = Beat: stop"),
                         EMPTY("Once", "timer | on.timeout = Late: start")));
    run(&level, 300);
    assert_int_equal(tick_sent(&level, "destroyed", "Brief", 1), 30);
    assert_int_equal(times_sent(&level, "timeout", "Once"), 1);
    assert_int_equal(tick_sent(&level, "timeout", "Late", 1), 120);
    assert_int_equal(times_sent(&level, "timeout", "Beat"), 8);
    unload(&level);
}

TEST(a_snapshot_from_any_tick_of_a_fight_goes_on_alike) {
    arena level = {0};
    load(
        &level,
        OBJECTS(
            FLOOR,
            PLAYER(
                "health.max = 30 | respawn | weapon.kind = projectile | weapon.target = Orc* | weapon.spread = 4 | weapon.cooldown = 0.1"),
            BOX("Rock", 0, 0, -9, "prefab | body | hazard.damage = 5"),
            EMPTY("Waves", "waves.interval = 0.3"),
            {"Vent",
             {0, 0.2f, 4},
             .properties =
                 "spawner.prefab = Rock | spawner.cone = 20 | spawner.force = 1 | spawner.lifetime = 1",
             .parent = "Waves"},
            PERSON("Orc", 0, 6, "health.max = 20 | explosive | on.destroyed = Tally: add after 0.3"),
            PERSON("Orc.001", 2, 6, "health.max = 60 | on.death = Tally: add"), EMPTY("Tally", "counter")));
    enum { TICKS = 150, SNAPSHOTS = 50 };
    sc_snapshot *snapshots[SNAPSHOTS];
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick < SNAPSHOTS) sc_snapshot_take(snapshots[tick] = sc_snapshot_create(), level.world);
        run(&level, 1);
    }
    assert_near(count_of(&level, "Tally"), 2, 0);
    uint64_t hash = sc_world_hash(level.world);
    for (int i = 0; i < SNAPSHOTS; i++) {
        sc_snapshot_restore(snapshots[i], level.world);
        while (sc_now(level.world) < TICKS) sc_tick(level.world);
        assert_int_equal(sc_world_hash(level.world), hash);
        sc_snapshot_destroy(snapshots[i]);
    }
    unload(&level);
}

TEST(a_misspelt_action_in_code_warns_once) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), EMPTY("Lock", "counter")));
    for (int i = 0; i < 3; i++)
        sc_act(level.world, "destory", (sc_call){.target = named(&level, "Lock")}, (float)i);
    assert_contains(only_warning(&level, "Lock"), "did you mean \"destroy\"?");
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_misspelt_action_in_code_warns_once),
        cmocka_unit_test(a_wire_acts_in_the_tick_of_its_cause_and_a_delay_is_exact),
        cmocka_unit_test(the_text_means_the_same_however_it_is_typed),
        cmocka_unit_test(names_may_hold_colons_and_the_words_of_the_syntax),
        cmocka_unit_test(text_that_cannot_be_read_is_an_error_that_names_it),
        cmocka_unit_test(what_can_never_work_draws_one_warning),
        cmocka_unit_test(a_duplicate_that_kept_its_old_target_draws_a_warning),
        cmocka_unit_test(a_duplicate_of_a_duplicate_draws_it_too_but_a_chain_does_not),
        cmocka_unit_test(self_parent_children_and_other_mean_what_they_say),
        cmocka_unit_test(each_instance_is_wired_to_itself),
        cmocka_unit_test(a_link_whose_object_was_renamed_does_not_stray_into_another_instance),
        cmocka_unit_test(an_instance_passes_an_action_to_those_inside_that_can_take_it),
        cmocka_unit_test(each_copy_of_a_prefab_is_wired_to_itself_and_its_name_means_the_copies),
        cmocka_unit_test(a_delayed_action_outlives_its_sender_but_not_its_target),
        cmocka_unit_test(the_last_events_of_something_destroyed_still_act),
        cmocka_unit_test(a_fires_b_and_b_fires_a_and_the_tick_ends),
        cmocka_unit_test(a_loop_that_doubles_is_cut_with_a_warning),
        cmocka_unit_test(a_games_names_hide_the_built_in_ones),
        cmocka_unit_test(code_can_wire_and_act),
        cmocka_unit_test(objects_are_switched_shown_opened_and_launched),
        cmocka_unit_test(a_counter_tells_each_time_it_gets_there_and_falls_short),
        cmocka_unit_test(timers_keep_time_and_obey),
        cmocka_unit_test(a_snapshot_from_any_tick_of_a_fight_goes_on_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
