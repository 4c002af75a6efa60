// Getting into and out of vehicles, and driving them by commands.
#include "arena.h"
#include "physics/limp.h"
#include "world/input.h"

// Its front is its -Y, so it faces the player, who starts at the origin.
#define WHEEL(x, y) \
    { "Wheel", {x, y, -0.6f}, {0.2f, 0.6f, 0.6f}, "wheel", "Cart" }
#define CART(more)                                                                                 \
    {"Cart", {0, 3, 0.9f}, {0, 0, 0}, .properties = "vehicle.speed = 5" more},                     \
        {"Chassis", {0, 0, 0}, {1.4f, 2.4f, 1.2f}, "", "Cart"}, WHEEL(-0.8f, -1), WHEEL(0.8f, -1), \
        WHEEL(-0.8f, 1), WHEEL(0.8f, 1)

static bool is_seated(const arena *level, const char *name) {
    return sc_has(level->world, named(level, name), sc_seated);
}

static void get_in(arena *level) {
    run(level, 5);
    look(level, 0, -15);
    press(level, "use");
}

TEST(use_gets_in_and_out_and_the_rider_drives) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), CART("")));
    get_in(&level);
    assert_true(is_seated(&level, "Player"));
    assert_int_equal(times_sent(&level, "board", "Cart"), 1);

    walk(&level, 77); // whatever the yaw
    run(&level, 120);
    assert_vec3_near(position_of(&level, "Cart"), sc_v3(0, 3 - 10 + 25.0f / 12, 0.9f), 0.15);
    assert_vec3_near(position_of(&level, "Player"), sc_along(position_of(&level, "Cart"), SC_UP, 0.6f), 0.01);

    sc_set_command(level.world, 1, (sc_command){0});
    run(&level, 90);
    press(&level, "use");
    run(&level, 30);
    assert_false(is_seated(&level, "Player"));
    assert_int_equal(times_sent(&level, "alight", "Cart"), 1);
    assert_vec3_near(position_of(&level, "Player"), sc_v3(1.4f, position_of(&level, "Cart").y, 0), 0.05);
    assert_no_warnings(&level);
    unload(&level);
}

// The player gets in looking north and down, and the cart faces south.
TEST(a_driver_aims_ahead_and_where_it_glances) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("weapon.kind = hitscan | weapon.damage = 1 | player.faces = view"),
                         CART(""), {"Ahead", {0, -30, 3}, {2, 1, 6}, .properties = "health"},
                         {"Left", {10, 3, 3}, {1, 2, 6}, .properties = "health"}));
    get_in(&level);
    press(&level, "fire");
    assert_near(health_of(&level, "Ahead"), 99, 0);
    sc_apply_input(level.world, &(sc_player_input){.player = 1, .turn = {90, 0}});
    run(&level, 60);
    press(&level, "fire");
    assert_near(health_of(&level, "Left"), 99, 0);

    sc_apply_input(level.world,
                   &(sc_player_input){.player = 1, .fields = SC_INPUT_MOVE, .command = {.move = {0, 1}}});
    run(&level, 280);
    press(&level, "fire");
    assert_near(health_of(&level, "Ahead"), 98, 0);
    unload(&level);
}

TEST(a_rider_gets_out_where_there_is_room_and_never_through_a_wall) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), CART(""), {"Pane", {0.95f, 3, 2}, .size = {0.02f, 20, 4}}));
    get_in(&level);
    press(&level, "use");
    assert_vec3_near(position_of(&level, "Player"), sc_v3(-1.4f, 3, 0), 0.05);
    unload(&level);

    load(&level, OBJECTS({"Pillar", {0, 3, -5}, .size = {2, 3, 10}}, PLAYER(""), CART(""),
                         {"Roof", {0, 3, 2}, .size = {9, 9, 0.1f}}));
    sc_entity player = named(&level, "Player");
    assert_true(sc_get_in(level.world, player, named(&level, "Cart")));
    run(&level, 5);
    assert_false(sc_get_out(level.world, player));
    sc_destroy(level.world, named(&level, "Roof"));
    assert_true(sc_get_out(level.world, player));
    run(&level, 60);
    assert_vec3_near(position_of(&level, "Player"), sc_v3(0, 3, 1.5f), 0.1);
    unload(&level);
}

TEST(seats_fill_from_the_drivers_and_a_locked_vehicle_takes_nobody) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PLAYER(""), CART(" | usable.locked"), PERSON("Ann", 5, 0, ""),
                 PERSON("Bob", 7, 0, ""), {"Back", {0, 1, 0.1f}, {0, 0, 0}, "vehicle_seat.passenger", "Cart"},
                 {"Front", {0, -0.5f, 0.1f}, {0, 0, 0}, "vehicle_seat", "Cart"}));
    get_in(&level);
    assert_false(is_seated(&level, "Player"));
    sc_entity cart = named(&level, "Cart");
    assert_true(sc_get_in(level.world, named(&level, "Ann"), cart));
    assert_true(sc_get_in(level.world, named(&level, "Player"), cart));
    assert_false(sc_get_in(level.world, named(&level, "Bob"), cart));
    walk(&level, 0);
    run(&level, 60);
    assert_true(sc_same(sc_read(level.world, cart, sc_vehicle)->driver, named(&level, "Ann")));
    assert_vec3_near(position_of(&level, "Player"), sc_v3(0, 4, 1), 0.01);
    unload(&level);
}

TEST(a_rider_outlives_its_vehicle_and_leaves_it_by_dying_or_teleporting) {
    for (int way = 0; way < 3; way++) {
        arena level = {0};
        load(&level, OBJECTS(FLOOR, PLAYER("health.max = 5"), CART("")));
        get_in(&level);
        walk(&level, 0);
        run(&level, 30);
        sc_entity player = named(&level, "Player"), cart = named(&level, "Cart");
        if (way == 0) sc_destroy(level.world, cart);
        if (way == 1) sc_teleport(level.world, player, (sc_pose){{20, 0, 0}, SC_NO_ROTATION});
        if (way == 2) sc_hurt(level.world, (sc_damage){.entity = player, .amount = 9});
        run(&level, 60);
        assert_false(is_seated(&level, "Player"));
        assert_near(position_of(&level, "Player").z, 0, 0.02);
        if (way == 1) assert_near(position_of(&level, "Player").x, 20, 0.01);
        if (way > 0) assert_near(sc_read(level.world, cart, sc_vehicle)->forward_speed, 0, 0.05);
        unload(&level);
    }
}

TEST(a_driver_who_leaves_the_game_leaves_the_vehicle_to_the_others) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), PERSON("Friend", 9, 0, "player.index = 2"), CART("")));
    sc_entity friend = named(&level, "Friend"), cart = named(&level, "Cart");
    get_in(&level);
    assert_false(sc_can_get_in(level.world, friend, cart));
    sc_send(level.world, sc_join_request, 1, .leaves = true);
    run(&level, 2);
    assert_true(sc_get_in(level.world, friend, cart));
    assert_true(sc_same(sc_read(level.world, cart, sc_vehicle)->driver, friend));

    sc_send(level.world, sc_join_request, .player = 1);
    run(&level, 30);
    assert_false(is_seated(&level, "Player"));
    assert_near(position_of(&level, "Player").z, 0, 0.02);
    unload(&level);
}

TEST(a_rider_that_goes_limp_is_no_longer_held_in_its_seat) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), CART("")));
    get_in(&level);
    sc_add(level.world, named(&level, "Player"), sc_limp_part);
    run(&level, 1);
    assert_false(is_seated(&level, "Player"));
    assert_false(sc_can_get_in(level.world, named(&level, "Player"), named(&level, "Cart")));
    unload(&level);
}

TEST(a_shot_that_holds_players_still_holds_their_vehicles) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, CART(" | player"),
                         EMPTY("Grid", "shot.live | shot.seconds = 1 | shot.control = still")));
    walk(&level, 0);
    run(&level, 55);
    assert_near(position_of(&level, "Cart").y, 3, 0.01);
    run(&level, 60);
    assert_between(position_of(&level, "Cart").y, -1, 1.5);
    unload(&level);
}

TEST(two_keys_give_a_player_that_is_a_vehicle_full_throttle_and_steering_until_it_dies) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, CART(" | player | health.max = 5")));
    sc_entity cart = named(&level, "Cart");
    sc_set_command(level.world, 1, (sc_command){.move = {1, 1}});
    run(&level, 10);
    assert_near(sc_read(level.world, cart, sc_vehicle)->throttle, 1, 1e-4);
    assert_near(sc_read(level.world, cart, sc_vehicle)->steering, 1, 1e-4);
    sc_hurt(level.world, (sc_damage){.entity = cart, .amount = 9});
    run(&level, 1);
    assert_near(sc_read(level.world, cart, sc_vehicle)->throttle, 0, 0);
    unload(&level);
}

TEST(a_wheel_without_a_vehicle_draws_a_warning) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Spare", 5, 0, 0.5f, "wheel")));
    assert_contains(only_warning(&level, "Spare"), "`vehicle`");
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(use_gets_in_and_out_and_the_rider_drives),
        cmocka_unit_test(a_driver_aims_ahead_and_where_it_glances),
        cmocka_unit_test(a_rider_gets_out_where_there_is_room_and_never_through_a_wall),
        cmocka_unit_test(seats_fill_from_the_drivers_and_a_locked_vehicle_takes_nobody),
        cmocka_unit_test(a_rider_outlives_its_vehicle_and_leaves_it_by_dying_or_teleporting),
        cmocka_unit_test(a_driver_who_leaves_the_game_leaves_the_vehicle_to_the_others),
        cmocka_unit_test(a_rider_that_goes_limp_is_no_longer_held_in_its_seat),
        cmocka_unit_test(a_shot_that_holds_players_still_holds_their_vehicles),
        cmocka_unit_test(two_keys_give_a_player_that_is_a_vehicle_full_throttle_and_steering_until_it_dies),
        cmocka_unit_test(a_wheel_without_a_vehicle_draws_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
