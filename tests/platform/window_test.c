// A real window on an X server of its own, with xdotool for hands and SDL's virtual gamepad.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "platform/system.h"
#include "platform/window.h"
#include "support/display.h"
#include "support/test.h"

#include <SDL.h>

static const double PATIENCE = 20; // seconds

// As two frames do: the first may only finish a round of events that was begun.
static void drain(sc_window *window) {
    for (int frame = 0; frame < 2; frame++) {
        for (sc_device_event event; sc_window_poll(window, &event);) continue;
    }
}

static sc_window *open_window(void) {
    sc_error error;
    sc_window *window = sc_window_open(&(sc_window_desc){"Test", 320, 200, SC_WINDOW_VULKAN}, &error);
    if (!window) fail_msg("%s", error.message);
    assert_int_equal(system("xdotool search --sync --onlyvisible --name Test windowfocus --sync"), 0);
    drain(window);
    return window;
}

// The next event of that kind, passing over any with a value of 0 if it is an input.
static sc_device_event await(sc_window *window, sc_device_event_kind kind) {
    for (double end = sc_clock() + PATIENCE; sc_clock() < end; sc_window_wait(window, 0.05)) {
        for (sc_device_event event; sc_window_poll(window, &event);) {
            if (event.kind == kind && (kind != SC_DEVICE_INPUT || event.value > 0)) return event;
        }
    }
    fail_msg("no event of kind %d came", kind);
    return (sc_device_event){0};
}

static const char *next_press(sc_window *window) {
    return sc_input_name(await(window, SC_DEVICE_INPUT).input);
}

TEST(the_names_of_keys_are_those_of_their_places) {
    const struct {
        const char *name;
        SDL_Scancode code;
    } keys[] = {
        {"Z", SDL_SCANCODE_Z},
        {"0", SDL_SCANCODE_0},
        {"Space", SDL_SCANCODE_SPACE},
        {"Slash", SDL_SCANCODE_SLASH},
        {"F12", SDL_SCANCODE_F12},
        {"Up", SDL_SCANCODE_UP},
        {"Keypad 0", SDL_SCANCODE_KP_0},
        {"Menu", SDL_SCANCODE_APPLICATION},
        {"Right Super", SDL_SCANCODE_RGUI},
    };
    for (size_t i = 0; i < SC_COUNT(keys); i++) assert_int_equal(sc_input_named(keys[i].name), keys[i].code);
    assert_int_equal(sc_input_named("Right Stick Down"), SC_INPUT_COUNT - 1);
}

TEST(on_a_french_keyboard_z_is_in_the_place_of_w) {
    assert_int_equal(system("setxkbmap fr"), 0);
    sc_window *window = open_window();
    assert_int_equal(system("xdotool key 25"), 0); // X's code for the place
    assert_string_equal(next_press(window), "W");
    assert_string_equal(sc_window_key_label(window, SC_KEY_W), "Z");
    sc_window_close(window);
}

TEST(a_free_pointer_has_a_place_and_a_locked_one_only_moves) {
    sc_window *window = open_window();
    assert_int_equal(
        system("xdotool search --onlyvisible --name Test mousemove --window %1 30 40 click 3 click 4"), 0);
    sc_vec2 cursor = await(window, SC_DEVICE_CURSOR).point;
    assert_true(cursor.x == 30 && cursor.y == 40);
    assert_string_equal(next_press(window), "Mouse Right");
    assert_string_equal(next_press(window), "Wheel Up");

    sc_window_lock_pointer(window, true);
    assert_int_equal(system("xdotool mousemove_relative 900 0"), 0);
    assert_near(await(window, SC_DEVICE_LOOK).point.x, 900, 0);
    sc_window_close(window);
}

static SDL_Joystick *plug_in_pad(void) {
    return SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                      SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
}

static void unplug(SDL_Joystick *pad) {
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(device);
    }
    SDL_JoystickClose(pad);
}

TEST(a_pad_reports_and_gets_its_number_back_when_it_returns) {
    sc_window *window = open_window();
    uint32_t number = 0;
    for (int visit = 0; visit < 2; visit++) {
        SDL_Joystick *pad = plug_in_pad();
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
        drain(window);

        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1);
        assert_string_equal(next_press(window), "Pad Left");
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MIN);
        sc_device_event tilt = await(window, SC_DEVICE_INPUT);
        assert_true(tilt.input == SC_RIGHT_STICK_UP && tilt.value == 1);
        if (visit == 0) number = tilt.pad;
        unplug(pad);
        assert_int_equal(await(window, SC_DEVICE_PAD_GONE).pad, number);
    }
    sc_window_close(window);
}

TEST(a_hidden_window_has_no_size_and_loses_the_focus) {
    sc_window *window = open_window();
    assert_int_equal(system("xdotool search --onlyvisible --name Test windowunmap --sync"), 0);
    await(window, SC_DEVICE_FOCUS_LOST);
    drain(window);
    uint32_t width, height;
    sc_window_size(window, &width, &height);
    assert_true(width == 0 && height == 0);
    sc_window_close(window);
}

TEST(without_a_display_the_error_says_what_to_do) {
    unsetenv("DISPLAY");
    setenv("SDL_VIDEODRIVER", "x11,offscreen", 1); // never the desktop of whoever runs this
    sc_error error;
    assert_null(sc_window_open(&(sc_window_desc){"Test", 320, 200, SC_WINDOW_VULKAN}, &error));
    assert_contains(error.message, "--headless");
}

static int note_rumble(void *level, Uint16 low, Uint16 high) {
    *(int *)level = (low + high) / 2;
    return 0;
}

TEST(a_pad_rumbles_and_stops_by_itself) {
    sc_window *window = open_window();
    int level = 0;
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
        .userdata = &level,
        .Rumble = note_rumble,
    }));
    drain(window);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    sc_window_rumble(window, await(window, SC_DEVICE_INPUT).pad, 0.5f, 0.02f);
    assert_int_equal(level, UINT16_MAX / 2);
    SDL_Delay(40);
    drain(window);
    assert_int_equal(level, 0);
    unplug(pad);
    sc_window_close(window);
}

int main(int argc __attribute__((unused)), char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_names_of_keys_are_those_of_their_places),
        cmocka_unit_test(on_a_french_keyboard_z_is_in_the_place_of_w),
        cmocka_unit_test(a_free_pointer_has_a_place_and_a_locked_one_only_moves),
        cmocka_unit_test(a_pad_reports_and_gets_its_number_back_when_it_returns),
        cmocka_unit_test(a_pad_rumbles_and_stops_by_itself),
        cmocka_unit_test(a_hidden_window_has_no_size_and_loses_the_focus),
        cmocka_unit_test(without_a_display_the_error_says_what_to_do),
    };
    use_own_display(argv[0]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
