#include "app/input/rebinding.h"
#include "support/test.h"

static void assert_bound(const sc_action_map *map, const char *action, int32_t player, const char *expected) {
    char *text = sc_inputs_text(map, sc_action_index(map, action), player);
    assert_string_equal(text, expected);
    free(text);
}

static void assign(sc_action_map *map, const char *action, const char *input) {
    sc_assign_input(map, (sc_slot){sc_action_index(map, action), 0}, sc_input_named(input));
}

TEST(a_new_input_replaces_the_first_of_its_device_and_swaps_with_its_old_use) {
    sc_action_map map = sc_action_map_create(SC_BINDINGS({"dash", "Left Shift", 0}, {"jump", "E", 2}));
    assign(&map, "move_forward", "I");
    assert_bound(&map, "move_forward", 0, "I, Up, Left Stick Up, Pad Up");
    assign(&map, "jump", "E");
    assign(&map, "jump", "E");
    assert_bound(&map, "jump", 0, "E, Pad South");
    assert_bound(&map, "use", 0, "Space, Pad West");
    assert_bound(&map, "jump", 2, "E");
    assign(&map, "dash", "Pad South");
    assert_bound(&map, "dash", 0, "Left Shift, Pad South");
    assert_bound(&map, "jump", 0, "E");
    sc_action_map_release(&map);
}

TEST(a_prompt_shows_an_input_that_works_for_that_player) {
    sc_action_map map = sc_action_map_create(SC_BINDINGS({"use", "Enter", 2}, {"map", "Tab", 0}));
    assert_string_equal(sc_input_name(sc_prompted_input(&map, "use", 1, false)), "E");
    assert_int_equal(sc_prompted_input(&map, "use", 1, true), SC_PAD_WEST);
    assert_int_equal(sc_prompted_input(&map, "use", 2, false), SC_KEY_ENTER);
    assert_int_equal(sc_prompted_input(&map, "use", 3, false), SC_PAD_WEST);
    assert_int_equal(sc_prompted_input(&map, "map", 1, true), SC_KEY_TAB);
    assert_int_equal(sc_prompted_input(&map, "map", 2, true), SC_NO_INPUT);
    assert_int_equal(sc_prompted_input(&map, "fly", 1, false), SC_NO_INPUT);
    sc_action_map_release(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_input_replaces_the_first_of_its_device_and_swaps_with_its_old_use),
        cmocka_unit_test(a_prompt_shows_an_input_that_works_for_that_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
