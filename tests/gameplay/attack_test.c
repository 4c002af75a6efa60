#include "arena.h"

#include <math.h>

TEST(a_swing_hits_just_those_in_its_arc_and_range) {
    sc_random random = sc_random_seeded(1);
    for (int trial = 0; trial < 60; trial++) {
        float yaw = sc_random_range(&random, -180, 180);
        float aside = sc_random_range(&random, -100, 100);
        float distance = sc_random_range(&random, 1, 3.2f);
        sc_vec3 spot = sc_scaled(sc_heading(sc_radians(yaw + aside), 0), distance);
        arena level = {0};
        load(&level, OBJECTS(FLOOR, PERSON("Knight", 0, 0, "weapon.arc = 90"),
                             {"Orc", spot, .properties = "character | health"},
                             {"Player", {20, 0, 0}, .properties = "player"}));
        run(&level, 1);
        assert_true(sc_attack(level.world, named(&level, "Knight"), sc_heading(sc_radians(yaw), 0)));
        assert_near(health_of(&level, "Orc"), fabsf(aside) < 45 && distance - 0.8f < 2 ? 90 : 100, 0);
        unload(&level);
    }
}

TEST(a_swing_spares_allies_and_those_behind_walls_and_hits_a_compound_once) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PLAYER("weapon.arc = 360 | weapon.knockback = 5 | team.name = us | health"), WALL(1),
                 PERSON("Hidden", 0, 1.6f, "health"), PERSON("Friend", 1.2f, 0, "health | team.name = us"),
                 PERSON("Orc", -1.2f, 0, "health"), EMPTY("Cart", "health"),
                 {"Front", {-0.5f, -1.5f, 1}, {1, 1, 1}, .parent = "Cart"},
                 {"Back", {0.6f, -1.5f, 1}, {1, 1, 1}, .parent = "Cart"}));
    press(&level, "fire");
    run(&level, 60);
    const char *const spared[] = {"Player", "Hidden", "Friend"};
    for (int i = 0; i < 3; i++) assert_near(health_of(&level, spared[i]), 100, 0);
    assert_near(health_of(&level, "Cart"), 90, 0);
    assert_near(health_of(&level, "Orc"), 90, 0);
    assert_between(position_of(&level, "Orc").x, -3, -1.7);
    unload(&level);
}

TEST(cooldown_windup_and_ammunition_set_the_pace) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PLAYER(""),
                 {"Gun", .properties = "weapon.kind = hitscan | weapon.windup = 0.1 | weapon.ammo = 3",
                  .parent = "Player"},
                 {"Spare", .properties = "weapon.kind = hitscan | enabled = false", .parent = "Player"},
                 PERSON("Orc", 0, 20, "health"), PERSON("Behind", 0, 22, "health")));
    sc_set_control(level.world, 1, "fire", 1);
    run(&level, 200);
    assert_int_equal(times_sent(&level, "fire", "*"), 3);
    for (uint32_t shot = 0; shot < 3; shot++) {
        assert_int_equal(tick_sent(&level, "fire", "Gun", shot + 1), 1 + 30 * shot);
        assert_int_equal(tick_sent(&level, "damage", "Orc", shot + 1), 7 + 30 * shot);
    }
    assert_near(health_of(&level, "Behind"), 100, 0);
    unload(&level);
}

TEST(pellets_spread_evenly_within_their_cone) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("weapon.kind = hitscan | weapon.pellets = 1000 | weapon.spread = 5"),
                         WALL(10)));
    sc_set_control(level.world, 1, "fire", 1);
    run(&level, 1);
    float widest = 10 * tanf(sc_radians(5));
    int inner = 0;
    SC_EVENTS(level.world, hit, sc_hit) {
        float off = sc_distance(hit->point, sc_v3(0, 9.99f, 1.6f));
        assert_between(off, 0, widest + 0.02f);
        inner += off < widest / 2;
    }
    assert_int_equal(times_sent(&level, "hit", "Wall"), 1000);
    assert_between(inner, 200, 300);
    unload(&level);
}

TEST(a_pointer_aims_a_player_seen_from_above) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("weapon.kind = hitscan"), PERSON("Orc", -9, 0, "health")));
    sc_set_command(level.world, 1,
                   (sc_command){.pointer_origin = {-3, 0, 20}, .pointer_direction = {0, 0, -1}});
    press(&level, "fire");
    assert_near(health_of(&level, "Orc"), 90, 0);
    unload(&level);
}

TEST(a_weapon_with_a_target_attacks_the_nearest_in_sight) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PLAYER(""),
                 BOX("Turret", 5, 0, 1,
                     "weapon.kind = hitscan | weapon.target = Orc* | weapon.range = 12 | weapon.damage = 50"),
                 WALL(1), PERSON("Orc hidden", 5, 2, "health"), PERSON("Orc second", 5, -9, "health"),
                 PERSON("Orc first", 9, 0, "health"), PERSON("Orc far", 5, -15, "health"),
                 PERSON("Elf", 3, 0, "health")));
    run(&level, 300);
    assert_int_equal(times_sent(&level, "fire", "Turret"), 4);
    assert_between(tick_sent(&level, "death", "Orc first", 1), 31, 45);
    assert_between(tick_sent(&level, "death", "Orc second", 1), 91, 105);
    unload(&level);
}

TEST(no_speed_takes_a_projectile_through_a_thin_wall) {
    for (float speed = 10; speed < 1e5f; speed *= 7) {
        arena level = {0};
        load(&level, OBJECTS(FLOOR, PLAYER("weapon.kind = projectile | weapon.projectile = Bolt"), WALL(8),
                             PERSON("Orc", 0, 9, "health"),
                             BOX("Bolt", 0, 0, -9, "prefab | on.hit = Hits: add"), EMPTY("Hits", "counter")));
        sc_get(level.world, named(&level, "Player"), sc_weapon)->speed = speed;
        press(&level, "fire");
        run(&level, 60);
        assert_int_equal(times_sent(&level, "hit", "Wall"), 1);
        assert_near(tick_sent(&level, "hit", "Wall", 1), 60 * 7.89 / speed, 1);
        assert_near(count_of(&level, "Hits"), 1, 0);
        assert_near(health_of(&level, "Orc"), 100, 0);
        assert_int_equal(sc_count(level.world, &sc_projectile_type), 0);
        unload(&level);
    }
}

TEST(a_projectile_keeps_its_team_when_its_owner_is_gone) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("health"),
                         PERSON("Archer", 0, 12, "weapon.kind = projectile | team.name = bad"),
                         PERSON("Friend", 0, 6, "health | team.name = bad")));
    assert_true(sc_attack(level.world, named(&level, "Archer"), sc_splat(0)));
    sc_destroy(level.world, named(&level, "Archer"));
    run(&level, 60);
    assert_near(health_of(&level, "Friend"), 100, 0);
    assert_near(health_of(&level, "Player"), 90, 0);
    unload(&level);
}

TEST(a_projectile_flies_a_parabola_and_ends_at_its_range) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, BOX("Shell", 5, 0, 1, "projectile.velocity = 0, 10, 10 | projectile.gravity = 1"),
                 BOX("Dart", 9, 0, 1, "projectile.velocity = 0, 10, 0 | projectile.range = 5")));
    run(&level, 60);
    assert_vec3_near(position_of(&level, "Shell"), sc_v3(5, 10, 11 - 9.81f / 2), 1e-3);
    assert_between(tick_sent(&level, "destroyed", "Dart", 1), 30, 31);
    unload(&level);
}

TEST(a_thrown_body_is_left_to_the_physics) {
    arena level = {0};
    load(&level,
         OBJECTS(
             FLOOR, PLAYER("weapon.kind = projectile | weapon.projectile = Grenade | weapon.speed = 8"),
             WALL(4),
             {"Grenade",
              {0, 0, -9},
              {0.2f, 0.2f, 0.2f},
              .properties =
                  "prefab | body | explosive.radius = 1 | timer.seconds = 2 | on.timeout = self: explode"}));
    press(&level, "fire");
    while (!times_sent(&level, "explode", "Grenade") && sc_now(level.world) < 200) run(&level, 1);
    assert_int_equal(sc_now(level.world), 120);
    SC_EVENTS(level.world, explosion, sc_explode) {
        assert_between(explosion->position.y, 1, 4);
        assert_near(explosion->position.z, 0.1, 0.05);
    }
    unload(&level);
}

TEST(a_blast_falls_off_with_distance_and_walls_shelter_from_it) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PERSON("Near", 1.4f, 0, "health"), PERSON("Far", -3.4f, 0, "health"),
                 PERSON("Clear", 0, -4.5f, "health"), WALL(1), PERSON("Hidden", 0, 2, "health"),
                 BOX("Crate", 1.5f, -2, 0.5f, "body"), {"Player", {20, 0, 0}, .properties = "player"}));
    run(&level, 1);
    sc_blast(level.world, (sc_explode){.position = {0, 0, 0.9f}, .radius = 4, .damage = 80, .knockback = 10});
    assert_near(health_of(&level, "Near"), 100 - 80 * 0.75, 0.1);
    assert_near(health_of(&level, "Far"), 100 - 80 * 0.25, 0.1);
    assert_near(health_of(&level, "Clear"), 100, 0);
    assert_near(health_of(&level, "Hidden"), 100, 0);
    assert_near(sc_length(sc_read(level.world, named(&level, "Crate"), sc_body)->velocity),
                10 * (1 - sqrt(1 + 1.5 * 1.5) / 4), 0.1);
    unload(&level);
}

TEST(barrels_set_each_other_off_and_hurt_whoever_began_it) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("weapon.kind = hitscan | health.max = 1000 | team.name = us"),
                         BOX("Barrel 1", 0, 3, 1.5f, "health.max = 5 | explosive"),
                         BOX("Barrel 2", 0, 6, 1.5f, "health.max = 5 | explosive"),
                         BOX("Barrel 3", 0, 9, 1.5f, "health.max = 5 | explosive"),
                         BOX("Barrel 4", 0, 15, 1.5f, "health.max = 5 | explosive")));
    press(&level, "fire");
    run(&level, 10);
    assert_int_equal(times_sent(&level, "explode", "Barrel*"), 3);
    assert_int_equal(times_sent(&level, "destroyed", "Barrel*"), 3);
    assert_near(health_of(&level, "Player"), 1000 - 100 * (1 - 2.6 / 4), 0.5);
    unload(&level);
}

TEST(a_blast_reaches_a_whole_throng) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("")));
    for (int i = 0; i < 400; i++) {
        int row = i / 20;
        sc_entity orc = sc_spawn_at(level.world, sc_v3((float)(i % 20) + 2, (float)row, 0));
        sc_add(level.world, orc, sc_character);
        sc_add(level.world, orc, sc_health)->max = 1;
    }
    run(&level, 1);
    sc_blast(level.world, (sc_explode){.position = {10, 10, 3}, .radius = 30, .damage = 100});
    run(&level, 2);
    assert_int_equal(sc_count(level.world, &sc_health_type), 0);
    unload(&level);
}

TEST(a_trigger_notices_a_projectile_once_and_only_by_name) {
    for (int speed = 6; speed <= 6000; speed *= 10) {
        arena level = {0};
        load(&level, OBJECTS(FLOOR, PLAYER("weapon.kind = projectile"), ZONE("Plate", 2, ""),
                             ZONE("Target", 4, "trigger.by = Proj*"), WALL(6),
                             ZONE("Hidden", 8, "trigger.by = Proj*")));
        sc_get(level.world, named(&level, "Player"), sc_weapon)->speed = (float)speed;
        press(&level, "fire");
        run(&level, 90);
        assert_int_equal(times_sent(&level, "enter", "Target"), 1);
        assert_int_equal(times_sent(&level, "leave", "Target"), 1);
        assert_int_equal(times_sent(&level, "enter", "*"), 1);
        unload(&level);
    }
}

static float degrees_faced(const arena *level) {
    return sc_degrees(sc_yaw_faced(sc_pose_of(level->world, named(level, "Player")).rotation));
}

TEST(a_player_can_face_its_motion_and_its_attacks) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("player.faces = motion | player.turn = 360 | weapon.cooldown = 2")));
    sc_set_command(level.world, 1, (sc_command){.move = {0, 1}});
    run(&level, 40);
    sc_set_command(level.world, 1, (sc_command){.move = {-1, 0}});
    run(&level, 5);
    assert_near(degrees_faced(&level), 5 * 6, 0.01);
    run(&level, 20);
    sc_set_command(level.world, 1, (sc_command){.yaw = 170});
    run(&level, 20);
    assert_near(degrees_faced(&level), 90, 0.01);

    sc_set_command(level.world, 1, (sc_command){.move = {0, 1}});
    sc_attack(level.world, named(&level, "Player"), sc_v3(1, 0, 0));
    run(&level, 15);
    assert_near(degrees_faced(&level), -90, 0.01);
    run(&level, 30);
    assert_near(degrees_faced(&level), 0, 0.01);
    unload(&level);
}

TEST(a_dodge_out_of_an_attack_keeps_the_way_that_the_game_gives_it) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("player.faces = motion | weapon.cooldown = 2")));
    sc_entity player = named(&level, "Player");
    sc_get(level.world, player, sc_character)->ignores_commands = true;
    sc_attack(level.world, player, sc_v3(1, 0, 0));
    run(&level, 2);
    assert_near(degrees_faced(&level), -90, 0.01);
    sc_get(level.world, player, sc_transform)->rotation = sc_facing(sc_radians(40));
    run(&level, 5);
    assert_near(degrees_faced(&level), 40, 0.01);
    unload(&level);
}

TEST(only_the_holder_of_a_slot_comes_to_blows) {
    const char *orc =
        "surround | agent.chase = Player | weapon.target = Player | weapon.range = 9 | team.name = x";
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("health.max = 1000 | slots.count = 1"),
                         {"Near", {2, 0, 0}, .properties = orc}, {"Far", {-5, 0, 0}, .properties = orc}));
    run(&level, 300);
    assert_true(times_sent(&level, "fire", "Near") > 5);
    assert_int_equal(times_sent(&level, "fire", "Far"), 0);
    unload(&level);
}

TEST(an_agent_notices_whoever_hurts_it_from_afar) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("weapon.kind = hitscan"),
                         PERSON("Orc", 0, 20, "health | agent.chase = Player | agent.range = 10")));
    look(&level, 0, -2);
    run(&level, 60);
    assert_near(position_of(&level, "Orc").y, 20, 0.01);
    press(&level, "fire");
    run(&level, 300);
    assert_int_equal(times_sent(&level, "notice", "Orc"), 1);
    assert_true(position_of(&level, "Orc").y < 2);
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swing_hits_just_those_in_its_arc_and_range),
        cmocka_unit_test(a_swing_spares_allies_and_those_behind_walls_and_hits_a_compound_once),
        cmocka_unit_test(cooldown_windup_and_ammunition_set_the_pace),
        cmocka_unit_test(pellets_spread_evenly_within_their_cone),
        cmocka_unit_test(a_pointer_aims_a_player_seen_from_above),
        cmocka_unit_test(a_weapon_with_a_target_attacks_the_nearest_in_sight),
        cmocka_unit_test(no_speed_takes_a_projectile_through_a_thin_wall),
        cmocka_unit_test(a_projectile_keeps_its_team_when_its_owner_is_gone),
        cmocka_unit_test(a_projectile_flies_a_parabola_and_ends_at_its_range),
        cmocka_unit_test(a_thrown_body_is_left_to_the_physics),
        cmocka_unit_test(a_blast_falls_off_with_distance_and_walls_shelter_from_it),
        cmocka_unit_test(barrels_set_each_other_off_and_hurt_whoever_began_it),
        cmocka_unit_test(a_blast_reaches_a_whole_throng),
        cmocka_unit_test(a_trigger_notices_a_projectile_once_and_only_by_name),
        cmocka_unit_test(a_player_can_face_its_motion_and_its_attacks),
        cmocka_unit_test(a_dodge_out_of_an_attack_keeps_the_way_that_the_game_gives_it),
        cmocka_unit_test(only_the_holder_of_a_slot_comes_to_blows),
        cmocka_unit_test(an_agent_notices_whoever_hurts_it_from_afar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
