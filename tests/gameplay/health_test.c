#include "arena.h"

static float hurt(arena *level, const char *victim, const char *by, float amount) {
    return sc_hurt(
        level->world,
        (sc_damage){.entity = named(level, victim), .other = sc_find(level->world, by), .amount = amount});
}

TEST(death_comes_once_and_the_dead_are_not_healed) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("health.max = 50"), EMPTY("Saw", "")));
    sc_entity player = named(&level, "Player");
    assert_near(hurt(&level, "Player", "Saw", 30), 30, 0);
    assert_near(hurt(&level, "Player", "Saw", -5), 0, 0);
    assert_near(sc_give_health(level.world, (sc_heal){.entity = player, .amount = 99}), 30, 0);
    assert_near(hurt(&level, "Player", "Saw", 80), 50, 0);
    assert_near(hurt(&level, "Player", "Saw", 80), 0, 0);
    assert_near(sc_give_health(level.world, (sc_heal){.entity = player, .amount = 10}), 0, 0);
    run(&level, 1);
    SC_EVENTS(level.world, death, sc_death) assert_true(sc_same(death->other, named(&level, "Saw")));

    walk(&level, 0);
    run(&level, 60);
    assert_int_equal(times_sent(&level, "death", "Player"), 1);
    assert_int_equal(times_sent(&level, "damage", "Player"), 2);
    assert_int_equal(times_sent(&level, "heal", "Player"), 1);
    assert_near(position_of(&level, "Player").y, 0, 1e-3);
    unload(&level);
}

TEST(the_dead_stay_for_a_tick_or_as_long_as_they_linger) {
    arena level = {0};
    load(&level,
         OBJECTS(
             FLOOR, BOX("Jar", 5, 0, 1, "health"),
             BOX("Ghost", 8, 0, 1, "health.linger = 1 | health.invulnerable"),
             EMPTY("Clock", "timer | on.timeout = Jar: damage 100; Ghost: damage 100; Ghost: kill after 1")));
    run(&level, 200);
    assert_int_equal(tick_sent(&level, "death", "Jar", 1), 60);
    assert_int_equal(tick_sent(&level, "destroyed", "Jar", 1), 61);
    assert_int_equal(tick_sent(&level, "death", "Ghost", 1), 120);
    assert_int_equal(tick_sent(&level, "destroyed", "Ghost", 1), 181);
    unload(&level);
}

TEST(health_added_or_lowered_by_code_behaves_the_same) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR));
    sc_entity jar = sc_spawn(level.world);
    sc_set_name(level.world, jar, "Jar");
    sc_add(level.world, jar, sc_health)->max = 10;
    run(&level, 1);
    assert_near(health_of(&level, "Jar"), 10, 0);
    sc_get(level.world, jar, sc_health)->current -= 12;
    run(&level, 3);
    assert_int_equal(times_sent(&level, "death", "Jar"), 1);
    assert_true(is_gone(&level, "Jar"));
    unload(&level);
}

TEST(teams_kinds_and_grace_keep_damage_off) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, EMPTY("Reds", "team.name = red"),
                         {"Red", .properties = "health | health.grace = 0.5", .parent = "Reds"},
                         EMPTY("Ally", "team.name = red"), EMPTY("Blue", "team.name = blue"),
                         EMPTY("Boss", "health.only = explo*")));
    assert_near(hurt(&level, "Red", "Ally", 10), 0, 0);
    for (int tick = 0; tick < 61; tick++) {
        hurt(&level, "Red", "Blue", 10);
        run(&level, 1);
    }
    assert_near(health_of(&level, "Red"), 70, 0);

    assert_near(hurt(&level, "Boss", "Blue", 10), 0, 0);
    sc_damage blast = {
        .entity = named(&level, "Boss"), .amount = 10, .kind = sc_intern(level.world, "explosion")};
    assert_near(sc_hurt(level.world, blast), 10, 0);
    unload(&level);
}

TEST(a_trigger_hazard_hurts_at_each_entry_and_by_the_second) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("health"), ZONE("Spikes", 3, "hazard.damage = 7"),
                         ZONE("Gas", -20, "hazard.rate = 10"), PERSON("Canary", 0, -20, "health.grace = 1")));
    walk(&level, 0);
    run(&level, 60);
    assert_near(health_of(&level, "Player"), 93, 0);
    walk(&level, 180);
    run(&level, 120);
    assert_near(health_of(&level, "Player"), 86, 0);
    assert_near(health_of(&level, "Canary"), 70, 0.01);
    unload(&level);
}

TEST(a_hazard_crossed_within_one_tick_still_hurts) {
    arena level = {0};
    load(&level,
         OBJECTS(
             FLOOR, PLAYER(""), ZONE("Laser", 12, "hazard.damage = 7"),
             {"Bullet", {2, 0, 1}, {0.1f, 0.1f, 0.1f}, .properties = "body.velocity = 0, 300, 0 | health"}));
    run(&level, 5);
    assert_near(health_of(&level, "Bullet"), 93, 0);
    unload(&level);
}

TEST(solid_hazards_hurt_what_touches_them) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PLAYER("health"), {"Thorns", {0, 3, 1}, {4, 1, 2}, .properties = "hazard.damage = 5"},
                 {"Lava", {10, 0, 0}, {4, 4, 0.2f}, .properties = "hazard.rate = 6"},
                 {"Wader", {10, 0, 0.1f}, .properties = "character | health"},
                 PERSON("Onlooker", 12.7f, 0, "health"), PERSON("Victim", -10, 0, "health"),
                 BOX("Rock", -10.3f, 0, 6, "body | hazard.damage = 20 | lifetime.seconds = 1"),
                 PERSON("Boss", 0, -10, "hazard.damage = 90 | hazard.knockback = 10 | team.name = bad"),
                 PERSON("Hero", 0.82f, -10, "health"),
                 PERSON("Minion", -0.82f, -10, "health | team.name = bad")));
    walk(&level, 0);
    run(&level, 120);
    assert_near(health_of(&level, "Player"), 95, 0);
    assert_near(health_of(&level, "Wader"), 88, 0.2);
    assert_near(health_of(&level, "Onlooker"), 100, 0);
    assert_near(health_of(&level, "Victim"), 80, 0);
    assert_near(health_of(&level, "Hero"), 10, 0);
    assert_true(position_of(&level, "Hero").x > 2);
    assert_near(health_of(&level, "Minion"), 100, 0);
    unload(&level);
}

TEST(knockback_resistance_takes_its_share_off_the_push) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PERSON("Imp", 0, 0, "health"),
                         PERSON("Orc", 0, 4, "health.knockback_resistance = 0.75"),
                         PERSON("Giant", 0, 8, "health.knockback_resistance = 1")));
    run(&level, 10);
    const struct {
        const char *name;
        float speed;
    } victims[] = {{"Imp", 8}, {"Orc", 2}, {"Giant", 0}};
    for (size_t i = 0; i < SC_COUNT(victims); i++) {
        sc_entity victim = named(&level, victims[i].name);
        assert_near(sc_hurt(level.world, (sc_damage){victim, .amount = 5, .knockback = {8, 0, 0}}), 5, 0);
        assert_near(sc_read(level.world, victim, sc_character)->velocity.x, victims[i].speed, 1e-5);
    }
    run(&level, 60);
    assert_true(position_of(&level, "Imp").x > 1);
    assert_near(position_of(&level, "Giant").x, 0, 1e-5);
    unload(&level);
}

TEST(a_pickup_waits_until_it_is_of_use) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PLAYER("health | weapon.ammo = 3 | weapon.max_ammo = 10"),
                 BOX("Kit", 0, 0, 0.5f, "pickup.health = 25"), BOX("Shells", 0, 3, 0.5f, "pickup.ammo = 20"),
                 BOX("Spare", 0, 5, 0.5f, "pickup.ammo = 20"),
                 BOX("Key", 0, 7, 0.5f, "pickup | on.collect = Keys: add"), EMPTY("Keys", "counter")));
    run(&level, 10);
    assert_false(sc_read(level.world, named(&level, "Kit"), sc_appearance)->hidden);
    hurt(&level, "Player", "", 40);
    run(&level, 2);
    assert_true(is_gone(&level, "Kit"));
    assert_near(health_of(&level, "Player"), 85, 0);

    walk(&level, 0);
    run(&level, 120);
    assert_int_equal(sc_read(level.world, named(&level, "Player"), sc_weapon)->ammo, 10);
    assert_false(is_gone(&level, "Spare"));
    assert_near(count_of(&level, "Keys"), 1, 0);
    assert_int_equal(times_sent(&level, "collect", "*"), 3);
    unload(&level);
}

static int pickups_read;

static void read_pickups(sc_world *world) {
    SC_EVENTS(world, collect, sc_collect) {
        const sc_pickup *pickup = sc_read(world, collect->entity, sc_pickup);
        assert_non_null(pickup);
        assert_near(pickup->health, 5, 0);
        assert_false(sc_is_enabled(world, collect->entity));
        pickups_read++;
    }
}

TEST(every_system_can_read_a_collected_pickup_which_is_collected_once) {
    const sc_part game = {.systems =
                              SC_SYSTEMS({.run = read_pickups}, {.run = read_pickups, .phase = SC_PHASE_LATE},
                                         {.run = read_pickups, .interval = 45})};
    arena level = {.game = &game};
    load(&level, OBJECTS(FLOOR, PLAYER("health"), BOX("Kit", 0, 0, 0.5f, "pickup.health = 5")));
    hurt(&level, "Player", "", 40);
    run(&level, 45);
    assert_int_equal(pickups_read, 3);
    assert_true(is_gone(&level, "Kit"));
    assert_near(health_of(&level, "Player"), 65, 0);
    assert_int_equal(times_sent(&level, "collect", "Kit"), 1);
    unload(&level);
}

TEST(loot_that_tumbles_has_its_pickup_on_a_child) {
    arena level = {0};
    assert_false(try_to_load(&level, OBJECTS(FLOOR, BOX("Coin", 0, 3, 2, "body | pickup"))));
    assert_contains(level.error.message, "\"Coin\": pickup makes it a trigger");
    unload(&level);

    load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Coin", 0, 3, 2, "body"),
                         {"Aura", .properties = "pickup | on.collect = parent: destroy", .parent = "Coin"}));
    walk(&level, 0);
    run(&level, 60);
    assert_true(is_gone(&level, "Coin"));
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(death_comes_once_and_the_dead_are_not_healed),
        cmocka_unit_test(the_dead_stay_for_a_tick_or_as_long_as_they_linger),
        cmocka_unit_test(health_added_or_lowered_by_code_behaves_the_same),
        cmocka_unit_test(teams_kinds_and_grace_keep_damage_off),
        cmocka_unit_test(a_trigger_hazard_hurts_at_each_entry_and_by_the_second),
        cmocka_unit_test(a_hazard_crossed_within_one_tick_still_hurts),
        cmocka_unit_test(solid_hazards_hurt_what_touches_them),
        cmocka_unit_test(every_system_can_read_a_collected_pickup_which_is_collected_once),
        cmocka_unit_test(knockback_resistance_takes_its_share_off_the_push),
        cmocka_unit_test(a_pickup_waits_until_it_is_of_use),
        cmocka_unit_test(loot_that_tumbles_has_its_pickup_on_a_child),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
