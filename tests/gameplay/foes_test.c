// `weapon.target` picks the nearest foe in range and in sight, however many there are.
#include "arena.h"

static sc_entity add_fighter(sc_world *world, const char *name, sc_vec3 position, const char *team) {
    sc_entity fighter = sc_spawn_at(world, position);
    sc_set_name(world, fighter, name);
    sc_add(world, fighter, sc_health);
    if (team) sc_add(world, fighter, sc_team)->name = sc_intern(world, team);
    return fighter;
}

static void arm(sc_world *world, sc_entity fighter, const char *target, float range) {
    sc_weapon *weapon = sc_add(world, fighter, sc_weapon);
    weapon->target = sc_intern(world, target);
    weapon->range = range;
    weapon->ammo = 0;
}

static sc_entity nearest_by_brute_force(const sc_world *world, sc_entity fighter) {
    const sc_weapon *weapon = sc_read(world, fighter, sc_weapon);
    sc_name team = sc_team_of(world, fighter);
    sc_entity nearest = SC_NO_ENTITY;
    float least = weapon->range;
    SC_EACH(world, other, &sc_health_type) {
        float distance = sc_distance(sc_pose_of(world, fighter).position, sc_pose_of(world, other).position);
        if (distance > least || sc_same(other, fighter)) continue;
        if (team.hash && sc_same_name(team, sc_team_of(world, other))) continue;
        if (!sc_matches(sc_text(world, weapon->target), sc_name_of(world, other))) continue;
        least = distance;
        nearest = other;
    }
    return nearest;
}

TEST(every_weapon_of_an_army_finds_what_brute_force_finds) {
    const char *const names[] = {"Red Ant", "Red Bee", "Blue Ant", "Blue Bee"};
    const char *const targets[] = {"Red*", "*Ant", "Blue Bee", "*", "Nobody"};
    const char *const teams[] = {"west", "east", NULL};
    sc_random random = sc_random_seeded(5);
    for (uint32_t count = 1; count < 1500; count = 3 * count + 1) {
        arena level = {0};
        load(&level, OBJECTS(FLOOR, PLAYER("")));
        for (uint32_t i = 0; i < count; i++) {
            sc_vec3 at = sc_v3(sc_random_range(&random, -40, 40), sc_random_range(&random, -40, 40),
                               sc_random_range(&random, 1, 9));
            const char *team = sc_random_below(&random, 9) ? teams[at.x > 0] : teams[2];
            sc_entity fighter = add_fighter(level.world, names[sc_random_below(&random, 4)], at, team);
            arm(level.world, fighter, targets[i % 5], sc_random_range(&random, 1, 90));
        }
        run(&level, 10);
        SC_EACH(level.world, fighter, &sc_weapon_type) {
            assert_true(sc_same(sc_read(level.world, fighter, sc_weapon)->foe,
                                nearest_by_brute_force(level.world, fighter)));
        }
        unload(&level);
    }
}

TEST(a_far_foe_in_sight_is_found_and_kept_though_a_crowd_hides_nearer) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), WALL(1)));
    sc_entity archer = add_fighter(level.world, "Archer", sc_v3(0, 0, 1), NULL);
    arm(level.world, archer, "Orc", 50);
    for (int i = 0; i < 100; i++) add_fighter(level.world, "Orc", sc_v3(0, 2 + 0.1f * (float)i, 1), NULL);
    sc_entity seen = add_fighter(level.world, "Orc", sc_v3(0, -30, 1), NULL);
    run(&level, 50);
    for (int tick = 0; tick < 100; tick++) {
        assert_true(sc_same(sc_read(level.world, archer, sc_weapon)->foe, seen));
        run(&level, 1);
    }
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_weapon_of_an_army_finds_what_brute_force_finds),
        cmocka_unit_test(a_far_foe_in_sight_is_found_and_kept_though_a_crowd_hides_nearer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
