#include "app/input/controls.h"
#include "app/play/pacer.h"
#include "support/test.h"

typedef struct rig {
    sc_action_map map;
    sc_controls *controls;
    sc_world *world;
    int32_t players;
    int presses, releases; // of the first player's jump
    double turned;         // degrees, summed over the ticks
} rig;

static rig it;

static void open_rig(const sc_binding *bindings, int32_t players) {
    it = (rig){sc_action_map_create(bindings), .world = sc_world_create(&(sc_world_desc){0}),
               .players = players};
    it.controls = sc_controls_create(&it.map);
    sc_controls_set_players(it.controls, players);
}

static void close_rig(void) {
    sc_controls_destroy(it.controls);
    sc_action_map_release(&it.map);
    sc_world_destroy(it.world);
}

static void report(sc_device_event event) { sc_controls_handle(it.controls, &event); }
static void set_pad(uint32_t pad, sc_input input, float value) {
    report((sc_device_event){SC_DEVICE_INPUT, input, pad, .value = value});
}
static void set(const char *input, float value) { set_pad(0, sc_input_named(input), value); }
static void move_mouse(float x, float y) { report((sc_device_event){SC_DEVICE_LOOK, .point = {x, y}}); }

static void tilt_left_stick(uint32_t pad, float right, float up) {
    set_pad(pad, SC_LEFT_STICK_LEFT, sc_max(-right, 0));
    set_pad(pad, SC_LEFT_STICK_RIGHT, sc_max(right, 0));
    set_pad(pad, SC_LEFT_STICK_UP, sc_max(up, 0));
    set_pad(pad, SC_LEFT_STICK_DOWN, sc_max(-up, 0));
}

static void apply(int32_t player, sc_pointing pointing) {
    sc_player_input input = {.player = player};
    sc_controls_take_input(it.controls, &pointing, &input);
    sc_apply_input(it.world, &input);
    sc_player_input_release(&input);
}

// Returns the first player's command.
static sc_command tick(void) {
    float yaw = sc_command_of(it.world, 1).yaw;
    for (int32_t player = 1; player <= it.players; player++) apply(player, (sc_pointing){0});
    it.presses += sc_pressed(it.world, 1, "jump");
    it.releases += sc_released(it.world, 1, "jump");
    it.turned += remainder(sc_command_of(it.world, 1).yaw - yaw, 360);
    sc_tick(it.world);
    return sc_command_of(it.world, 1);
}

static void assert_move(int32_t player, float right, float forward) {
    sc_vec2 move = sc_command_of(it.world, player).move;
    assert_vec3_near(sc_v3(move.x, move.y, 0), sc_v3(right, forward, 0), 1e-5);
}

static void tap_a_thousand_times(int frame_rate, int tap_milliseconds) {
    sc_pacer pacer = {0};
    for (int now = 0, frame = 0; now < 100500; now++) {
        if (now < 100000 && now % 100 == 0) set("Space", 1);
        if (now < 100000 && now % 100 == tap_milliseconds) set("Space", 0);
        if (now < 100000 && now % 8 == 0) move_mouse(3, 0);
        for (; frame * 1000LL <= (int64_t)now * frame_rate; frame++) {
            sc_pace pace = sc_pace_frame(&pacer, (double)frame / frame_rate, 1);
            for (uint32_t i = 0; i < pace.ticks; i++) tick();
        }
    }
}

TEST(no_press_and_no_motion_is_lost_or_doubled_at_any_frame_rate) {
    const int rates[] = {20, 60, 144, 1000}, lengths[] = {0, 1, 50};
    for (size_t i = 0; i < SC_COUNT(rates) * SC_COUNT(lengths); i++) {
        open_rig(NULL, 1);
        tap_a_thousand_times(rates[i / 3], lengths[i % 3]);
        assert_int_equal(it.presses, 1000);
        assert_int_equal(it.releases, 1000);
        assert_near(it.turned, -12500 * 3 * 0.1, 0.05);
        close_rig();
    }
}

TEST(several_taps_within_one_tick_come_one_after_another) {
    open_rig(NULL, 1);
    for (int i = 0; i < 5; i++) set("Space", 1), set("Space", 0);
    set("W", 1), set("W", 0);
    assert_near(tick().move.y, 1, 0);
    for (int i = 0; i < 20; i++) assert_near(tick().move.y, 0, 0);
    assert_int_equal(it.presses, 5);
    assert_false(sc_held(it.world, 1, "jump"));
    close_rig();
}

TEST(two_inputs_of_one_action_and_a_trembling_trigger_are_one_press) {
    open_rig(SC_BINDINGS({"jump", "Space, Left Trigger", 0}), 1);
    for (int i = 0; i < 20; i++) set("Left Trigger", i % 2 ? 0.48f : 0.52f), tick();
    set("Space", 1), tick();
    set("Left Trigger", 0), tick();
    assert_int_equal(it.presses, 1);
    assert_int_equal(it.releases, 0);
    close_rig();
}

TEST(wasd_and_arrows_walk_and_no_faster_on_a_diagonal) {
    open_rig(NULL, 1);
    set("W", 1), set("Up", 1), tick();
    assert_move(1, 0, 1);
    set("Left", 1), tick();
    assert_move(1, -sqrtf(0.5f), sqrtf(0.5f));
    set("D", 1), set("S", 1), tick();
    assert_move(1, 0, 0);
    close_rig();
}

TEST(losing_focus_releases_everything_on_the_next_tick) {
    open_rig(NULL, 1);
    set("W", 1), set("Space", 1), tick();
    report((sc_device_event){.kind = SC_DEVICE_FOCUS_LOST});
    assert_near(tick().move.y, 0, 0);
    assert_int_equal(it.releases, 1);
    set("Space", 1), tick();
    assert_int_equal(it.presses, 2);
    close_rig();
}

TEST(a_pad_unplugged_at_full_tilt_is_zero_at_once_and_works_on_return) {
    open_rig(NULL, 1);
    tilt_left_stick(0, 0, 1), set("Pad South", 1), set("D", 1), tick();
    report((sc_device_event){.kind = SC_DEVICE_PAD_GONE});
    tick();
    assert_move(1, 1, 0);
    assert_int_equal(it.releases, 1);
    set("D", 0), tilt_left_stick(0, 0, -1), tick();
    assert_move(1, 0, -1);
    close_rig();
}

TEST(the_dead_zone_is_round_and_does_not_bend_the_aim) {
    open_rig(NULL, 1);
    for (int degrees = 0; degrees < 720; degrees++) {
        float angle = sc_radians((float)degrees), tilt = degrees < 360 ? 0.5f : 0.15f;
        tilt_left_stick(0, tilt * cosf(angle), tilt * sinf(angle));
        sc_vec2 move = tick().move;
        assert_near(sc_vec2_length(move), degrees < 360 ? (0.5 - 0.18) / 0.82 : 0, 1e-4);
        if (degrees < 360) assert_near(remainder(sc_degrees(atan2f(move.y, move.x) - angle), 360), 0, 0.01);
    }
    close_rig();
}

TEST(the_view_follows_the_mouse_between_ticks_from_the_angles_that_the_world_holds) {
    open_rig(NULL, 1);
    move_mouse(100, -50);
    sc_command gaze = sc_command_turned(sc_command_of(it.world, 1), sc_controls_pending_turn(it.controls, 1));
    assert_vec3_near(sc_v3(gaze.yaw, gaze.pitch, 0), sc_v3(-10, 5, 0), 1e-5);
    assert_near(tick().yaw, gaze.yaw, 0);

    sc_set_command(it.world, 1, (sc_command){.yaw = 90}); // as a teleport does
    move_mouse(-10, 0);
    assert_near(tick().yaw, 91, 1e-5);

    move_mouse(0, -5000);
    assert_near(tick().pitch, 89, 0);
    move_mouse(0, 10);
    assert_near(tick().pitch, 88, 1e-5);
    close_rig();
}

TEST(a_stick_turns_the_view_as_far_at_any_frame_rate_and_heeds_the_sensitivity) {
    for (int rate = 30; rate <= 240; rate *= 2) {
        open_rig(NULL, 1);
        sc_controls_set_sensitivity(it.controls, sc_v2(0.5f, -0.5f));
        set("Right Stick Left", 1);
        for (int frame = 0; frame < rate; frame++) sc_controls_advance(it.controls, 1.0f / (float)rate);
        move_mouse(0, 100);
        assert_near(tick().yaw, 100, 1e-3);
        assert_near(tick().pitch, 5, 1e-5);
        close_rig();
    }
}

TEST(each_local_player_has_a_pad_and_may_have_keys) {
    open_rig(SC_BINDINGS({"move_forward", "Up", 2}), 2);
    set("Up", 1), tick();
    assert_move(1, 0, 0);
    assert_move(2, 0, 1);
    set("Up", 0), set("W", 1), tilt_left_stick(1, 1, 0), set_pad(1, SC_PAD_SOUTH, 1), tick();
    assert_move(1, 0, 1);
    assert_move(2, 1, 0);
    assert_true(sc_held(it.world, 2, "jump") && !sc_held(it.world, 1, "jump"));
    close_rig();
}

TEST(rebinding_replaces_an_actions_inputs_unless_it_is_wrong) {
    open_rig(NULL, 1);
    sc_error error;
    assert_true(sc_rebind(&it.map, &(sc_binding){"jump", " wheel down ,J", 0}, &error));
    assert_false(sc_rebind(&it.map, &(sc_binding){"jump", "K, Left Shfit", 0}, &error));
    assert_contains(error.message, "did you mean \"Left Shift\"?");
    set("Space", 1), set("K", 1), tick();
    assert_int_equal(it.presses, 0);
    set("Wheel Down", 1), set("Wheel Down", 0), tick();
    assert_int_equal(it.presses, 1);
    close_rig();
}

TEST(a_fixed_view_takes_its_yaw_and_pointer_from_the_screen) {
    open_rig(NULL, 1);
    move_mouse(100, 100);
    apply(1, (sc_pointing){true, 45, {{1, 2, 3}, {0, 0, -1}, 1}});
    sc_command command = sc_command_of(it.world, 1);
    assert_near(command.yaw, 45, 0);
    assert_vec3_near(sc_plus(command.pointer_origin, command.pointer_direction), sc_v3(1, 2, 2), 0);
    close_rig();
}

TEST(the_keyboard_plays_against_one_pad_whichever_comes_first) {
    for (int32_t keyboard = 1; keyboard <= 2; keyboard++) {
        open_rig(NULL, 2);
        if (keyboard == 1) set("W", 1);
        tilt_left_stick(0, 1, 0), set("W", 1), move_mouse(100, 0), tick();
        assert_move(keyboard, 0, 1);
        assert_move(3 - keyboard, 1, 0);
        assert_near(sc_command_of(it.world, keyboard).yaw, -10, 1e-4);
        assert_int_equal(sc_controls_pad_of(it.controls, 3 - keyboard), 0);
        assert_int_equal(sc_controls_pad_of(it.controls, keyboard), SC_ABSENT);

        tilt_left_stick(1, -1, 0), set("W", 0), tick(); // a second pad goes to the player who has none
        assert_move(keyboard, -1, 0);
        close_rig();
    }
}

TEST(a_button_joins_and_a_click_or_a_tilt_does_not) {
    open_rig(NULL, 1);
    sc_controls_allow_joining(it.controls, 2);
    set("Mouse Left", 1), set_pad(3, SC_PAD_SOUTH, 1), tilt_left_stick(0, 1, 0), tick();
    assert_int_equal(sc_controls_wanted_players(it.controls), 1);
    assert_move(1, 0, 0);
    set("Space", 1);
    assert_int_equal(sc_controls_wanted_players(it.controls), 2);
    sc_controls_set_players(it.controls, it.players = 2);
    set("W", 1), tick();
    assert_move(2, 0, 1);
    assert_false(sc_held(it.world, 2, "jump")); // the press that joins does no more

    report((sc_device_event){SC_DEVICE_PAD_GONE, .pad = 3});
    tilt_left_stick(5, -1, 0), tick();
    assert_move(1, -1, 0);
    assert_int_equal(sc_controls_wanted_players(it.controls), 2);
    sc_controls_set_players(it.controls, 1); // a player whom the game removes stays out until a press
    assert_int_equal(sc_controls_wanted_players(it.controls), 1);
    close_rig();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_press_and_no_motion_is_lost_or_doubled_at_any_frame_rate),
        cmocka_unit_test(several_taps_within_one_tick_come_one_after_another),
        cmocka_unit_test(two_inputs_of_one_action_and_a_trembling_trigger_are_one_press),
        cmocka_unit_test(wasd_and_arrows_walk_and_no_faster_on_a_diagonal),
        cmocka_unit_test(losing_focus_releases_everything_on_the_next_tick),
        cmocka_unit_test(a_pad_unplugged_at_full_tilt_is_zero_at_once_and_works_on_return),
        cmocka_unit_test(the_dead_zone_is_round_and_does_not_bend_the_aim),
        cmocka_unit_test(the_view_follows_the_mouse_between_ticks_from_the_angles_that_the_world_holds),
        cmocka_unit_test(a_stick_turns_the_view_as_far_at_any_frame_rate_and_heeds_the_sensitivity),
        cmocka_unit_test(each_local_player_has_a_pad_and_may_have_keys),
        cmocka_unit_test(rebinding_replaces_an_actions_inputs_unless_it_is_wrong),
        cmocka_unit_test(a_fixed_view_takes_its_yaw_and_pointer_from_the_screen),
        cmocka_unit_test(the_keyboard_plays_against_one_pad_whichever_comes_first),
        cmocka_unit_test(a_button_joins_and_a_click_or_a_tilt_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
