#include "arena.h"

#define VENT(title, x, text) \
    { .name = title, .position = {x, 9, 5}, .properties = "spawner.prefab = Rock | " text, .parent = "Vents" }

TEST(a_copy_gets_the_spawners_scale_force_spread_and_lifetime) {
    arena level = {0};
    load(
        &level,
        OBJECTS(
            FLOOR, BOX("Rock", 0, 0, -9, "prefab | body.mass = 10"),
            {"Spike", {0, 0, 1}, {1, 1, 1}, .parent = "Rock"},
            {"Vent",
             {9, 0, 20},
             {2, 2, 2},
             .properties =
                 "collider.shape = none | spawner.prefab = Rock | spawner.force = 10 | spawner.cone = 15 | "
                 "spawner.spin = 90 | spawner.vary_speed = 0.2 | spawner.vary_mass = 0.5 | spawner.lifetime = 0.5"}));
    sc_bounds seen = SC_NO_BOUNDS; // speed, spin and mass
    for (int i = 0; i < 300; i++) {
        sc_entity rock = sc_spawner_emit(level.world, named(&level, "Vent"));
        const sc_body *body = sc_read(level.world, rock, sc_body);
        seen = sc_bounds_with(seen, sc_v3(sc_length(body->velocity), sc_length(body->spin), body->mass));
        assert_between(sc_normalized(body->velocity).z, sc_cos(sc_radians(15.01f)), 1.0001);
        assert_vec3_near(sc_family_bounds(level.world, rock).max, sc_v3(10, 1, 23), 1e-4);
        if (i > 0) sc_destroy(level.world, rock);
    }
    assert_vec3_near(seen.min, sc_v3(8, 0, 5), 1.5);
    assert_vec3_near(seen.max, sc_v3(12, 90, 15), 1.5);
    run(&level, 29);
    assert_int_equal(sc_count(level.world, &sc_body_type), 1);
    run(&level, 1);
    assert_int_equal(sc_count(level.world, &sc_body_type), 0);
    unload(&level);
}

TEST(each_wave_fires_a_random_number_of_distinct_spawners) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, EMPTY("Rock", "prefab | lifetime.seconds = 0"),
                 EMPTY("Vents", "waves.interval = 0.05 | waves.least = 2 | waves.most = 4"), VENT("A", 0, ""),
                 VENT("B", 2, ""), VENT("C", 4, ""), VENT("D", 6, ""), VENT("E", 8, ""),
                 VENT("Off", 10, "enabled = false"), EMPTY("Stranger", "spawner.prefab = Rock")));
    int sizes[6] = {0};
    for (int wave = 0; wave < 900; wave++) {
        run(&level, 3);
        uint64_t fired = 0;
        int count = 0;
        SC_EVENTS(level.world, emit, sc_emit) {
            fired |= (uint64_t)1 << emit->entity.index;
            count++;
        }
        assert_int_equal(__builtin_popcountll(fired), count);
        sizes[count]++;
    }
    for (int size = 0; size < 6; size++)
        assert_near(sizes[size], size >= 2 && size <= 4 ? 300 : 0, size >= 2 && size <= 4 ? 50 : 0);
    for (char name[] = "A"; name[0] <= 'E'; name[0]++)
        assert_near(times_sent(&level, "emit", name), 900 * 3 / 5.0, 55);
    assert_int_equal(times_sent(&level, "emit", "Off") + times_sent(&level, "emit", "Stranger"), 0);
    unload(&level);
}

TEST(waves_end_and_are_cleared_and_a_limit_holds) {
    arena level = {0};
    load(
        &level,
        OBJECTS(
            FLOOR, EMPTY("Rock", "prefab | health"), EMPTY("Vents", ""),
            VENT("Pit 1", 0, "spawner.limit = 2"), VENT("Pit 2", 5, ""),
            EMPTY(
                "Waves",
                "waves.spawners = Pit* | waves.least = 9 | waves.interval = 1 | waves.count = 3 | waves.running = false"),
            EMPTY("Clock", "timer | on.timeout = Waves: start"),
            EMPTY("Doom", "timer.seconds = 6 | on.timeout = Rock: kill")));
    run(&level, 400);
    assert_int_equal(tick_sent(&level, "wave", "Waves", 1), 120);
    assert_int_equal(times_sent(&level, "emit", "Pit 1"), 2);
    assert_int_equal(times_sent(&level, "emit", "Pit 2"), 3);
    assert_int_equal(tick_sent(&level, "clear", "Waves", 1), 361);
    assert_int_equal(times_sent(&level, "clear", "Waves"), 1);
    unload(&level);
}

TEST(what_spawns_itself_doubles_with_each_wave_and_the_tick_ends) {
    arena level = {0};
    load(
        &level,
        OBJECTS(
            FLOOR,
            EMPTY(
                "Slime",
                "spawner.prefab = Slime | waves.spawners = Slime | waves.least = 99 | waves.interval = 0.1 | waves.count = 1"),
            EMPTY("Waves", "waves.spawners = Slime | waves.least = 99 | waves.interval = 0.1")));
    run(&level, 6);
    assert_int_equal(sc_count(level.world, &sc_spawner_type), 3);
    run(&level, 12);
    assert_int_equal(sc_count(level.world, &sc_spawner_type), 12);
    unload(&level);
}

TEST(phases_begin_by_time_or_health_and_the_fight_ends_with_the_boss) {
    arena level = {0};
    load(
        &level,
        OBJECTS(
            FLOOR, PERSON("Boss", 9, 0, "health | encounter | on.clear = Gate: add"),
            EMPTY("Gate", "counter"),
            {"Rage", .properties = "phase.number = 3 | phase.health = 0.3 | phase.after = 100",
             .parent = "Boss"},
            {"Calm", .properties = "phase", .parent = "Boss"},
            {"Storm",
             .properties =
                 "phase.number = 2 | phase.after = 1 | phase.health = 0.5 | on.begin = other: damage 70 after 1",
             .parent = "Boss"},
            EMPTY("Clock", "timer.seconds = 3 | on.timeout = Boss: kill")));
    run(&level, 200);
    assert_int_equal(tick_sent(&level, "begin", "Calm", 1), 1);
    assert_int_equal(tick_sent(&level, "end", "Calm", 1), 61);
    assert_int_equal(tick_sent(&level, "begin", "Storm", 1), 61);
    assert_int_equal(tick_sent(&level, "begin", "Rage", 1), 122);
    assert_int_equal(tick_sent(&level, "end", "Rage", 1), 181);
    assert_near(count_of(&level, "Gate"), 1, 0);
    unload(&level);
}

TEST(an_encounter_loops_until_its_foes_are_dead) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, EMPTY("Room", "encounter.foes = Orc* | encounter.loop"), EMPTY("Orc", "health"),
                 EMPTY("Orc.001", "health"), EMPTY("Orc prefab", "prefab | health"),
                 {"Tick", .properties = "phase.after = 0.5", .parent = "Room"},
                 {"Tock", .properties = "phase.after = 0.5", .parent = "Room"},
                 EMPTY("Clock", "timer | on.timeout = Orc: kill; Orc.001: destroy after 1.2")));
    run(&level, 300);
    assert_int_equal(tick_sent(&level, "begin", "Tick", 2), 90);
    assert_int_equal(tick_sent(&level, "begin", "Tock", 2), 120);
    assert_between(tick_sent(&level, "clear", "Room", 1), 133, 143);
    assert_int_equal(times_sent(&level, "begin", "T*"), 4);
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_gets_the_spawners_scale_force_spread_and_lifetime),
        cmocka_unit_test(each_wave_fires_a_random_number_of_distinct_spawners),
        cmocka_unit_test(waves_end_and_are_cleared_and_a_limit_holds),
        cmocka_unit_test(what_spawns_itself_doubles_with_each_wave_and_the_tick_ends),
        cmocka_unit_test(phases_begin_by_time_or_health_and_the_fight_ends_with_the_boss),
        cmocka_unit_test(an_encounter_loops_until_its_foes_are_dead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
