// An item that falls out of the level is put back.
#include "arena.h"

static void drop_off_the_edge(arena *level, const char *name) {
    sc_teleport(level->world, named(level, name), (sc_pose){{60, 0, 0}, SC_NO_ROTATION});
    run(level, 300);
}

static void assert_lies_at(const arena *level, const char *name, float x, float y) {
    assert_near(sc_distance(position_of(level, name), sc_v3(x, y, 0.5f)), 0, 0.05);
}

TEST(a_key_returns_to_where_it_started_every_time_and_a_crate_does_not) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Key", 5, 6, 0.5f, "body | item.kind = key"),
                         BOX("Crate", 9, 9, 0.5f, "body")));
    run(&level, 1);
    for (uint32_t falls = 1; falls <= 2; falls++) {
        drop_off_the_edge(&level, "Key");
        assert_int_equal(times_sent(&level, "fall", "Key"), falls);
        assert_lies_at(&level, "Key", 5, 6);
    }
    drop_off_the_edge(&level, "Crate");
    assert_true(is_gone(&level, "Crate"));
    unload(&level);
}

TEST(it_returns_to_where_it_was_last_put_down) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Key", 5, 6, 0.5f, "body | item")));
    run(&level, 1);
    assert_true(sc_interact(level.world, named(&level, "Player"), named(&level, "Key")));
    press(&level, "drop");
    run(&level, 30);
    sc_vec3 spot = position_of(&level, "Key");
    assert_between(sc_length(spot), 0.5, 2.5);
    drop_off_the_edge(&level, "Key");
    assert_lies_at(&level, "Key", spot.x, spot.y);
    unload(&level);
}

TEST(with_no_floor_at_home_it_goes_to_the_players_start) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Key", 50, 0, 0.5f, "body | item")));
    walk(&level, 0);
    run(&level, 300);
    assert_int_equal(times_sent(&level, "fall", "Key"), 1);
    assert_lies_at(&level, "Key", 0, 0);
    unload(&level);
}

TEST(it_is_saved_from_a_crate_or_a_monster_that_falls) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Crate", 9, 9, 0.5f, "body"),
                         {"Gem", {0, 0, 1}, {1, 1, 1}, "item", .parent = "Crate"}, PERSON("Thief", -9, 0, ""),
                         BOX("Key", 5, 6, 0.5f, "body | item")));
    run(&level, 1);
    sc_vec3 start = position_of(&level, "Gem");
    assert_true(sc_interact(level.world, named(&level, "Thief"), named(&level, "Key")));
    drop_off_the_edge(&level, "Thief");
    drop_off_the_edge(&level, "Crate");
    assert_true(is_gone(&level, "Thief") && is_gone(&level, "Crate"));
    assert_lies_at(&level, "Key", 5, 6);
    assert_true(sc_has(level.world, named(&level, "Key"), sc_body));
    assert_near(sc_distance(position_of(&level, "Gem"), start), 0, 0.05);
    assert_true(sc_interact(level.world, named(&level, "Player"), named(&level, "Key")));
    unload(&level);
}

TEST(a_pickup_on_a_body_returns_if_it_is_a_key_and_not_if_it_is_supplies) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Key", 5, 6, 0.5f, "body"),
                         {"Touch", .properties = "pickup", .parent = "Key"}, BOX("Kit", 9, 9, 0.5f, "body"),
                         {"Touch", .properties = "pickup.health = 5", .parent = "Kit"}));
    run(&level, 1);
    drop_off_the_edge(&level, "Key");
    drop_off_the_edge(&level, "Kit");
    assert_lies_at(&level, "Key", 5, 6);
    assert_true(is_gone(&level, "Kit"));
    unload(&level);
}

TEST(a_wire_on_fall_comes_first) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PLAYER(""), BOX("Key", 5, 6, 0.5f, "body | item | on.fall = self: teleport Altar"),
                 {"Altar", .position = {-7, 7, 0.5f}}));
    run(&level, 1);
    drop_off_the_edge(&level, "Key");
    assert_lies_at(&level, "Key", -7, 7);
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_returns_to_where_it_started_every_time_and_a_crate_does_not),
        cmocka_unit_test(it_returns_to_where_it_was_last_put_down),
        cmocka_unit_test(with_no_floor_at_home_it_goes_to_the_players_start),
        cmocka_unit_test(it_is_saved_from_a_crate_or_a_monster_that_falls),
        cmocka_unit_test(a_pickup_on_a_body_returns_if_it_is_a_key_and_not_if_it_is_supplies),
        cmocka_unit_test(a_wire_on_fall_comes_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
