// Kill credit goes to whoever threw or fired, through any chain.
#include "arena.h"

#define THROWER(prefab) \
    PLAYER("weapon.kind = projectile | weapon.damage = 1 | weapon.speed = 8 | weapon.projectile = " prefab)
#define GRENADE(text)                                                   \
    {                                                                   \
        "Grenade", {30, 30, 1}, {0.2f, 0.2f, 0.2f},                     \
            .properties = "prefab | body | timer.seconds = 0.5 | " text \
    }
#define ORC(y) PERSON("Orc", 2, y, "health.max = 5")

static void assert_the_player_kills_the_orc(const object *objects) {
    arena level = {0};
    load(&level, objects);
    press(&level, "fire");
    run(&level, 200);
    assert_int_equal(times_sent(&level, "death", "Orc"), 1);
    SC_ITEMS(event, level.log) {
        bool is_harm = !strcmp(event->type, "death") || !strcmp(event->type, "damage") ||
                       !strcmp(event->type, "explode");
        if (is_harm) assert_string_equal(event->other, "Player");
    }
    assert_no_warnings(&level);
    unload(&level);
}

TEST(a_grenade_on_a_fuse) {
    assert_the_player_kills_the_orc(
        OBJECTS(FLOOR, THROWER("Grenade"), GRENADE("explosive | on.timeout = self: explode"), ORC(5)));
}

TEST(a_grenade_that_kills_itself) {
    assert_the_player_kills_the_orc(
        OBJECTS(FLOOR, THROWER("Grenade"), GRENADE("explosive | health | on.timeout = self: kill"), ORC(5)));
}

TEST(a_grenade_that_is_gone_before_its_wire_acts) {
    assert_the_player_kills_the_orc(OBJECTS(
        FLOOR, THROWER("Grenade"), GRENADE("on.timeout = Orc: damage 9 after 1; self: destroy"), ORC(5)));
}

TEST(a_mine_that_the_level_sets_off) {
    assert_the_player_kills_the_orc(
        OBJECTS(FLOOR, THROWER("Grenade"), GRENADE("explosive"), ORC(5),
                EMPTY("Clock", "timer.seconds = 0.6 | on.timeout = Grenade: explode")));
}

TEST(a_thrown_hazard) {
    assert_the_player_kills_the_orc(OBJECTS(FLOOR, THROWER("Grenade"), GRENADE("hazard.damage = 9"),
                                            PERSON("Orc", 0, 3, "health.max = 5")));
}

TEST(a_cluster_bomb) {
    assert_the_player_kills_the_orc(
        OBJECTS(FLOOR, THROWER("Grenade"),
                GRENADE("spawner.prefab = Bomblet | on.timeout = self: spawn; self: destroy"),
                {"Bomblet",
                 {35, 30, 1},
                 .properties = "prefab | explosive | timer.seconds = 0.5 | "
                               "on.timeout = self: explode"},
                ORC(5)));
}

TEST(a_thrown_turret) {
    assert_the_player_kills_the_orc(OBJECTS(
        FLOOR, THROWER("Grenade"), GRENADE("weapon.kind = projectile | weapon.target = Orc"), ORC(9)));
}

TEST(a_chain_of_barrels_by_blast_wire_and_fuse) {
    assert_the_player_kills_the_orc(
        OBJECTS(FLOOR, THROWER("Grenade"), GRENADE("explosive | on.timeout = self: explode"),
                BOX("Near", 2, 5, 0.5f, "explosive | health.max = 1 | on.death = Far: explode after 0.5"),
                BOX("Far", 2, 20, 0.5f, "explosive"),
                BOX("Slow", 2, 23, 0.5f,
                    "explosive | health.max = 1000 | timer.seconds = 0.5 | timer.running = false | "
                    "on.damage = self: start | on.timeout = self: explode"),
                PERSON("Orc", 4, 25.5f, "health.max = 5")));
}

TEST(a_trap_and_a_summoned_monster_answer_for_themselves) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, THROWER("Grenade"),
                         GRENADE("spawner.prefab = Imp | on.timeout = self: spawn; self: destroy"),
                         PERSON("Imp", 35, 35, "prefab | weapon.kind = hitscan | weapon.target = Orc"),
                         ORC(9), PERSON("Rat", -9, 0, "health"),
                         EMPTY("Trap", "timer.seconds = 1 | on.timeout = Rat: kill")));
    press(&level, "fire");
    run(&level, 120);
    assert_int_equal(times_sent(&level, "death", "*"), 2);
    SC_ITEMS(event, level.log) {
        if (!strcmp(event->type, "death"))
            assert_string_equal(event->other, strcmp(event->entity, "Orc") ? "Trap" : "Imp");
    }
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grenade_on_a_fuse),
        cmocka_unit_test(a_grenade_that_kills_itself),
        cmocka_unit_test(a_grenade_that_is_gone_before_its_wire_acts),
        cmocka_unit_test(a_mine_that_the_level_sets_off),
        cmocka_unit_test(a_thrown_hazard),
        cmocka_unit_test(a_cluster_bomb),
        cmocka_unit_test(a_thrown_turret),
        cmocka_unit_test(a_chain_of_barrels_by_blast_wire_and_fuse),
        cmocka_unit_test(a_trap_and_a_summoned_monster_answer_for_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
