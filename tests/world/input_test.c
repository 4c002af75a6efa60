// Input as a value, and who sees a press.
#include "world/input.h"
#include "world/toys.h"

static void apply(sc_world *world, sc_player_input input) {
    sc_apply_input(world, &input);
    sc_player_input_release(&input);
}

TEST(an_input_does_what_the_public_calls_do) {
    sc_world *by_value = toy_world(NULL, 1), *by_calls = toy_world(NULL, 1);
    sc_random random = sc_random_seeded(5);
    for (int32_t tick = 0; tick < 200; tick++) {
        sc_tick_input inputs = {0};
        for (int32_t player = 3; player >= 1; player--) {
            sc_command command = {.move = {sc_random_range(&random, -2, 2), 0.5f},
                                  .yaw = sc_random_range(&random, -180, 180)};
            float value = sc_random_chance(&random, 0.3f) ? 1 : 0;
            sc_player_input *input = sc_input_of(&inputs, player);
            input->fields = SC_INPUT_WHOLE_COMMAND;
            input->command = command;
            sc_input_set_control(input, "jump", value);
            sc_set_command(by_calls, player, command);
            sc_set_control(by_calls, player, "jump", value);
        }
        for (int32_t player = 1; player <= 3; player++) {
            sc_input_add_message(sc_input_of(&inputs, player), &ping_type, &(struct ping){.number = player});
            sc_send(by_calls, ping, .number = player);
        }
        sc_spend_inputs(by_value, &inputs);
        sc_tick(by_value);
        sc_tick(by_calls);
        assert_true(sc_world_hash(by_value) == sc_world_hash(by_calls));
    }
    sc_world_destroy(by_value);
    sc_world_destroy(by_calls);
}

TEST(what_an_input_leaves_out_holds_and_a_turn_adds_to_the_view) {
    sc_world *world = toy_world(NULL, 1);
    sc_set_command(world, 1, (sc_command){.move = {0, 1}, .yaw = 170, .pitch = 80});
    sc_set_control(world, 1, "fire", 1);
    apply(world, (sc_player_input){.player = 1, .turn = {20, 30}});
    sc_command command = sc_command_of(world, 1);
    assert_vec3_near(sc_v3(command.move.y, command.yaw, command.pitch), sc_v3(1, -170, 89), 0);

    apply(world, (sc_player_input){.player = 1, .fields = SC_INPUT_PITCH, .command = {.pitch = -5}});
    command = sc_command_of(world, 1);
    assert_vec3_near(sc_v3(command.move.y, command.yaw, command.pitch), sc_v3(1, -170, -5), 0);
    assert_true(sc_held(world, 1, "fire"));
    sc_world_destroy(world);
}

static void count_edges(sc_world *world) {
    sc_singleton(world, score)->points += sc_pressed(world, 1, "jump") + 1000 * sc_released(world, 1, "jump");
}

TEST(a_system_with_an_interval_sees_each_tap_once) {
    enum { TAPS = 30, TICKS_A_TAP = 23 };
    for (uint32_t interval = 1; interval <= 20; interval++) {
        sc_world *world = toy_world(SC_SYSTEMS({.run = count_edges, .interval = interval}), 1);
        sc_singleton(world, score)->points = 0;
        for (uint32_t tick = 0; tick < TAPS * TICKS_A_TAP; tick++) {
            sc_set_control(world, 1, "jump", tick % TICKS_A_TAP == 0 ? 1 : 0);
            sc_tick(world);
        }
        assert_int_equal(sc_singleton(world, score)->points, TAPS * 1001);
        sc_world_destroy(world);
    }
}

static void read_actions(sc_world *world) {
    sc_singleton(world, score)->points += sc_pressed(world, 1, "dahs") + sc_held(world, 1, "Jump") +
                                          sc_held(world, 1, "dash") + sc_held(world, 1, "rest");
}

TEST(a_misspelt_action_warns_once_with_the_likely_name) {
    sc_world *world = toy_world(SC_SYSTEMS({.run = read_actions, .writes = SC_TYPES(&score_type)}), 1);
    sc_add(world, SC_WORLD_ENTITY, score);
    sc_declare_action(world, "jump");
    sc_declare_action(world, "dash");
    for (int tick = 0; tick < 10; tick++) sc_tick(world);
    const sc_warnings *warnings = sc_world_warnings(world);
    assert_int_equal(warnings->count, 2);
    assert_contains(warnings->items[0].message,
                    "\"dahs\", which nothing is bound to; did you mean \"dash\"?");
    assert_contains(warnings->items[1].message, "did you mean \"jump\"?");
    sc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_input_does_what_the_public_calls_do),
        cmocka_unit_test(what_an_input_leaves_out_holds_and_a_turn_adds_to_the_view),
        cmocka_unit_test(a_system_with_an_interval_sees_each_tap_once),
        cmocka_unit_test(a_misspelt_action_warns_once_with_the_likely_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
