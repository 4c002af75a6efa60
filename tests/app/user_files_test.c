// Settings, and watching files.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "app/play/watcher.h"
#include "app/session/session.h"
#include "app/user/user_files.h"
#include "base/text.h"
#include "platform/system.h"
#include "program.h"

static const sc_game game = {.title = "../Jars",
                             .bindings = SC_BINDINGS({"dash", "Left Shift", 0}, {"dash", "K", 2})};

typedef struct loaded {
    bool read;
    sc_settings settings;
    sc_action_map map;
    sc_warnings warnings;
    sc_error error;
} loaded;

static loaded load(const char *path) {
    loaded result = {.settings = sc_default_settings(), .map = sc_action_map_create(game.bindings)};
    result.read = sc_read_settings(path, &result.settings, &result.map, &result.warnings, &result.error);
    return result;
}

static void release(loaded *result) {
    sc_action_map_release(&result->map);
    sc_warnings_clear(&result->warnings);
}

static void assert_inputs(const loaded *result, const char *action, int32_t player, const char *expected) {
    char *inputs = sc_inputs_text(&result->map, sc_action_index(&result->map, action), player);
    assert_string_equal(inputs, expected);
    free(inputs);
}

static void assert_is_the_sample(const loaded *result) {
    assert_true(result->read);
    assert_int_equal(result->warnings.count, 0);
    assert_near(result->settings.volume, 0.5, 0);
    assert_near(result->settings.sensitivity, 1.25, 0);
    assert_true(result->settings.invert_y && result->settings.fullscreen);
    assert_inputs(result, "jump", 0, "Mouse Right, Pad South");
    assert_inputs(result, "dash", 0, "Left Shift");
    assert_inputs(result, "dash", 2, "");
}

TEST(settings_of_format_1_open_and_survive_being_written) {
    loaded first = load(SOURCE_ROOT "/tests/formats/1/settings.json");
    assert_is_the_sample(&first);
    assert_true(sc_write_settings("new/settings.json", &first.settings, &first.map, &game, &first.error));
    loaded second = load("new/settings.json");
    assert_is_the_sample(&second);
    release(&first);
    release(&second);

    json_t *written = json_load_file("new/settings.json", 0, NULL);
    assert_int_equal(json_array_size(json_object_get(written, "bindings")), 2);
    json_decref(written);
}

TEST(settings_with_a_quality_and_a_name_open) {
    loaded result = load(SOURCE_ROOT "/tests/formats/2/settings.json");
    assert_is_the_sample(&result);
    assert_int_equal(result.settings.quality, SC_QUALITY_LOW);
    assert_string_equal((const char *)result.settings.name, "Zoë");
    release(&result);
}

TEST(a_bad_entry_is_passed_over_and_the_rest_apply) {
    write_text(
        "settings.json",
        "\xEF\xBB\xBF{\"format\": 1,\r\n \"settings\": {\"volume\": 7, \"sensitivty\": 2, \"invert_y\": true},"
        "\"bindings\": [{\"action\": \"fly\", \"inputs\": \"F\"}, 3, {\"action\": \"use\", \"inputs\": \"F\"}]}");
    loaded result = load("settings.json");
    assert_int_equal(result.warnings.count, 4);
    assert_contains(result.warnings.items[0].message, "settings.json: volume: expected 0 to 1");
    assert_contains(result.warnings.items[1].message, "did you mean \"sensitivity\"?");
    assert_true(result.read && result.settings.volume == 1 && result.settings.invert_y);
    assert_inputs(&result, "use", 0, "F");
    release(&result);
}

TEST(whole_numbers_may_have_a_point_and_an_empty_file_is_none) {
    write_text(
        "settings.json",
        "{\"format\": 1.0, \"bindings\": [{\"action\": \"dash\", \"inputs\": \"F\", \"player\": 2.0}]}");
    loaded result = load("settings.json");
    assert_inputs(&result, "dash", 2, "F");
    release(&result);

    write_text("settings.json", "");
    result = load("settings.json");
    assert_true(result.read && result.settings.volume == 1);
    release(&result);
}

TEST(a_damaged_or_newer_file_is_refused_by_name) {
    const char *cases[][2] = {{"{\"format\": 1,\n\"sett", "settings.json: line 2"},
                              {"{\"format\": 2}", "settings.json: a newer version"},
                              {"[]", "settings.json: it needs \"format\""}};
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        write_text("settings.json", cases[i][0]);
        loaded result = load("settings.json");
        assert_false(result.read);
        assert_contains(result.error.message, cases[i][1]);
        release(&result);
    }
}

// Sets an environment variable to a folder inside the working folder, and checks where the settings go.
static void assert_settings_go_to(const char *variable, const char *expected_below) {
    char *here = sc_full_path("."), *folder = sc_format("%s/player", here);
    setenv(variable, folder, 1);
    char *expected = sc_format("%s/%s", folder, expected_below);
    char *path = sc_user_file(&game, NULL, "settings.json", &(sc_error){0});
    assert_non_null(path);
    assert_string_equal(path, expected);
    free(path), free(expected), free(folder), free(here);
}

TEST(any_title_names_one_folder_within_the_data_folder) {
    assert_settings_go_to("XDG_DATA_HOME", "%2E.%2FJars/settings.json");
    const char *ignored[] = {"", "relative"};
    for (size_t i = 0; i < SC_COUNT(ignored); i++) {
        setenv("XDG_DATA_HOME", ignored[i], 1);
        assert_settings_go_to("HOME", ".local/share/%2E.%2FJars/settings.json");
    }
}

TEST(a_value_of_the_wrong_type_is_never_read_as_zero) {
    write_text("settings.json",
               "{\"format\": 1, \"settings\": {\"volume\": \"loud\", \"fullscreen\": 1},"
               " \"bindings\": [{\"action\": \"dash\", \"inputs\": \"F\", \"player\": \"two\"}]}");
    loaded result = load("settings.json");
    assert_int_equal(result.warnings.count, 3);
    assert_true(result.settings.volume == 1 && !result.settings.fullscreen);
    assert_inputs(&result, "dash", 0, "Left Shift");
    release(&result);

    sc_error error;
    sc_progress_table table = {0};
    write_text("progress.json", "{\"format\": 1, \"progress\": {\"keys\": 3, \"gold\": \"much\"}}");
    assert_false(sc_read_progress(&table, "progress.json", &error));
    assert_string_equal(error.message, "progress.json: gold: expected a number");
    assert_int_equal(table.entries.count, 1);
    assert_string_equal(table.entries.items[0].name, "keys");
    sc_progress_table_release(&table);
}

TEST(a_change_is_reported_once_when_the_writing_has_stopped) {
    sc_watcher watcher = {0}, next = {0};
    remove("watched");
    sc_watch(&watcher, "watched");
    assert_false(sc_watcher_poll(&watcher, 1));
    write_text("watched", "half");
    assert_false(sc_watcher_poll(&watcher, 2));
    write_text("watched", "half and half");
    assert_false(sc_watcher_poll(&watcher, 3));
    assert_true(sc_watcher_poll(&watcher, 4));
    assert_false(sc_watcher_poll(&watcher, 5));

    write_text("watched", "while it was being loaded");
    sc_watch(&next, "watched");
    sc_watcher_take_over(&next, &watcher);
    assert_true(sc_watcher_poll(&next, 6));
    sc_watcher_release(&next);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_of_format_1_open_and_survive_being_written),
        cmocka_unit_test(settings_with_a_quality_and_a_name_open),
        cmocka_unit_test(a_bad_entry_is_passed_over_and_the_rest_apply),
        cmocka_unit_test(whole_numbers_may_have_a_point_and_an_empty_file_is_none),
        cmocka_unit_test(a_damaged_or_newer_file_is_refused_by_name),
        cmocka_unit_test(any_title_names_one_folder_within_the_data_folder),
        cmocka_unit_test(a_value_of_the_wrong_type_is_never_read_as_zero),
        cmocka_unit_test(a_change_is_reported_once_when_the_writing_has_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
