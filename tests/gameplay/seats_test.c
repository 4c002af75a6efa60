// Players who join and leave.
#include "arena.h"

#include <scoria/world/save.h>

static sc_entity join(arena *level, int32_t player) {
    sc_send(level->world, sc_join_request, .player = player);
    run(level, 1);
    return sc_find_player(level->world, player);
}

TEST(a_newcomer_is_player_1_as_the_level_began) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PLAYER("health.max = 80"), {"Sword", .properties = "weapon", .parent = "Player"}));
    sc_mark_start(level.world);
    sc_get(level.world, named(&level, "Player"), sc_health)->current = 5;
    walk(&level, 0);
    run(&level, 120);

    sc_entity guest = join(&level, 3);
    assert_int_equal(times_sent(&level, "join", "Player"), 1);
    assert_near(sc_read(level.world, guest, sc_health)->current, 80, 0);
    assert_string_equal(sc_name_of(level.world, sc_first_child(level.world, guest)), "Sword");
    assert_between(sc_distance(sc_pose_of(level.world, guest).position, position_of(&level, "Player")), 0.8,
                   1.5);
    unload(&level);
}

TEST(eight_find_room_on_a_ledge_by_a_wall) {
    arena level = {0};
    load(&level, OBJECTS({"Ledge", {0, 0, -0.5f}, .size = {5, 5, 1}}, WALL(0.6f), PLAYER("health.max = 80")));
    sc_mark_start(level.world);
    for (int32_t player = 2; player <= SC_MOST_PLAYERS; player++)
        sc_send(level.world, sc_join_request, .player = player);
    run(&level, 30);
    assert_int_equal(sc_count(level.world, &sc_player_type), SC_MOST_PLAYERS);
    SC_EACH(level.world, player, &sc_player_type) {
        sc_vec3 feet = sc_pose_of(level.world, player).position;
        assert_near(feet.z, 0, 0.02);
        assert_true(feet.y < 0.6f);
        SC_EACH(level.world, other, &sc_player_type)
            assert_true(sc_same(other, player) ||
                        sc_distance(sc_pose_of(level.world, other).position, feet) > 0.79f);
    }
    unload(&level);
}

TEST(one_who_leaves_puts_down_the_key_and_can_come_back) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("health.max = 80"), BOX("Key", 0, 1.5f, 1.6f, "item")));
    sc_mark_start(level.world);
    look(&level, 0, 0);
    press(&level, "use");
    const sc_entity player = named(&level, "Player"), key = named(&level, "Key");
    assert_true(sc_same(sc_read(level.world, key, sc_item)->holder, player));

    sc_send(level.world, sc_join_request, .player = 1, .leaves = true);
    run(&level, 1);
    assert_int_equal(times_sent(&level, "depart", "Player"), 1);
    assert_false(sc_is_enabled(level.world, player));
    assert_true(sc_is_enabled(level.world, key));
    assert_true(sc_same(join(&level, 1), player));
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_newcomer_is_player_1_as_the_level_began),
        cmocka_unit_test(eight_find_room_on_a_ledge_by_a_wall),
        cmocka_unit_test(one_who_leaves_puts_down_the_key_and_can_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
