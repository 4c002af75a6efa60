// Properties, as people type them.
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

static fixture pot_with(const sc_property *properties) {
    return fixture_of(&(sc_node){.name = "Pot", .mesh = BOX, .properties = properties}, 1);
}

static const struct jar *jar_of(const fixture *level) {
    return sc_read(level->world, sc_find(level->world, "Pot"), jar);
}

TEST(spellings_of_one_value_agree) {
    const sc_property spellings[] = {{"jar.volume", "70"},
                                     {"JAR.Volume", "70.0"},
                                     {" jar . volume ", " 70\t"},
                                     {"jar.volume", "+7e1"},
                                     {"jar.volume", "[70]"}};
    for (size_t i = 0; i < SC_COUNT(spellings); i++) {
        fixture level = pot_with(SC_PROPERTIES(spellings[i]));
        assert_near(jar_of(&level)->volume, 70, 0);
        assert_string_equal(only_warning(&level), "");
        fixture_destroy(&level);
    }
}

TEST(every_kind_of_field_is_read) {
    fixture level = pot_with(SC_PROPERTIES(
        {"jar.count", "-3.0"}, {"jar.open", "True"}, {"jar.glaze", "GLOSS"}, {"jar.drift", "(1, -2 .5)"},
        {"jar.tint", "0.25"}, {"jar.tilt", "0, 0, 90"}, {"jar.label", " Große Tür "}, {"jar.lid", "Pot"}));
    const struct jar *jar = jar_of(&level);
    assert_near(jar->volume, 2, 0);
    assert_int_equal(jar->count, -3);
    assert_true(jar->open);
    assert_int_equal(jar->glaze, 1);
    assert_vec3_near(jar->drift, sc_v3(1, -2, 0.5f), 0);
    assert_true(jar->tint.b == 0.25f && jar->tint.a == 1);
    assert_vec3_near(sc_rotate(jar->tilt, sc_v3(1, 0, 0)), sc_v3(0, 1, 0), 1e-6);
    assert_string_equal(sc_text(level.world, jar->label), "Große Tür");
    assert_true(sc_same(jar->lid, sc_find(level.world, "Pot")));
    fixture_destroy(&level);
}

TEST(numbers_read_as_the_c_library_reads_them) {
    sc_random random = sc_random_seeded(2);
    for (int i = 0; i < 20000; i++) {
        double digits = sc_random_range(&random, -1, 1), number;
        char text[40];
        snprintf(text, sizeof text, "%.15fe%d", digits, (int)sc_random_below(&random, 40) - 20);
        assert_true(sc_parse_number(text, &number));
        assert_true((float)number == (float)strtod(text, NULL));
    }
    const char *others[] = {"", "-", ".", "nan", "inf", "0x10", "1e", "1e999", "1 2", "2 m"};
    for (size_t i = 0; i < SC_COUNT(others); i++) assert_false(sc_parse_number(others[i], &(double){0}));
}

TEST(a_component_set_to_false_is_left_off_with_its_fields) {
    fixture level =
        pot_with(SC_PROPERTIES({"jar.volume", "5"}, {"jar", "0"}, {"jar.count", "1"}, {"fragile", "1.0"}));
    assert_null(jar_of(&level));
    assert_true(sc_has(level.world, sc_find(level.world, "Pot"), fragile));
    fixture_destroy(&level);
}

TEST(a_bad_value_names_the_file_object_property_value_and_cause) {
    const char *cases[][3] = {
        {"jar.volume", "heavy", "not a number"},
        {"jar.volume", "-3", "at least 0.1"},
        {"jar.volume", "2,5", "with a point"},
        {"jar.volume", "", "not a number"},
        {"jar.count", "1.5", "whole"},
        {"jar.count", "3e9", "from -2147483648"},
        {"jar.open", "2", "true or false"},
        {"jar.glaze", "blob", "matt, gloss"},
        {"jar.drift", "1, 2", "3 numbers"},
        {"jar.drift", "[1, 2, 3", "3 numbers"},
        {"jar", "100", "did you mean jar.volume?"},
        {"visible", "maybe", "true or false"},
        {"curve.points", "1, 2, 3, 4", "groups of 3"},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        fixture level = pot_with(SC_PROPERTIES({cases[i][0], cases[i][1]}));
        char start[100];
        snprintf(start, sizeof start, "level.glb: object \"Pot\": %s = %s: ", cases[i][0], cases[i][1]);
        assert_false(level.loaded);
        assert_contains(level.error.message, start);
        assert_contains(level.error.message, cases[i][2]);
        fixture_destroy(&level);
    }
}

TEST(near_misses_get_a_warning_and_other_peoples_properties_get_none) {
    const char *cases[][2] = {
        {"jar.volum", "\"jar.volume\""},
        {"jar_volume", "\"jar.volume\""},
        {"fragle", "\"fragile\""},
        {"lihgt.rang", "\"light.range\""},
        {"enable", "\"enabled\""},
        {"jar.level", "the game sets"},
        {"jar.nothing", "no such property"},
        {"level.fog", "on the scene"},
        {"jar.lid", "no object is named"},
        {"cycles_visibility", ""},
        {"source", ""},
        {"transform.position", ""},
        {"on", ""},
        {"", ""},
        {".", ""},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        fixture level = pot_with(SC_PROPERTIES({cases[i][0], "1"}));
        assert_true(level.loaded);
        assert_contains(only_warning(&level), cases[i][1]);
        assert_int_equal(*only_warning(&level) != '\0', *cases[i][1] != '\0');
        fixture_destroy(&level);
    }
}

TEST(another_engines_component_of_the_same_name_is_ignored) {
    fixture level = pot_with(SC_PROPERTIES({"Jar", "Amphora(2)"}, {"Fragiles", "()"}));
    assert_true(level.loaded);
    assert_null(jar_of(&level));
    assert_contains(only_warning(&level), "another add-on's");
    fixture_destroy(&level);
}

TEST(two_spellings_that_disagree_get_a_warning) {
    fixture level = pot_with(SC_PROPERTIES({"jar.count", "1"}, {"Jar.Count", "2"}));
    assert_int_equal(jar_of(&level)->count, 2);
    assert_contains(only_warning(&level), "also set by \"jar.count\"");
    fixture_destroy(&level);
}

TEST(wiring_is_kept_as_typed) {
    fixture level = pot_with(SC_PROPERTIES({" On.Enter", "Door: Open "}));
    const sc_on *on = sc_read(level.world, sc_find(level.world, "Pot"), sc_on);
    assert_int_equal(on->texts.count, 1);
    assert_string_equal(sc_text(level.world, sc_list_read(level.world, on->texts, sc_on_text)->event),
                        "enter");
    assert_string_equal(sc_text(level.world, sc_list_read(level.world, on->texts, sc_on_text)->text),
                        "Door: Open");
    fixture_destroy(&level);
}

TEST(the_scene_sets_the_level_and_a_games_singletons) {
    fixture level = fixture_create();
    const sc_model model = {.properties =
                                SC_PROPERTIES({"level.gravity", "1.6"}, {"jar.count", "4"}, {"player", "1"})};
    fixture_load(&level, &model, (sc_level_desc){0});
    assert_near(sc_singleton(level.world, sc_level)->gravity, 1.6f, 0);
    assert_int_equal(sc_singleton(level.world, jar)->count, 4);
    assert_contains(only_warning(&level), "the scene: player: this belongs on an object");
    fixture_destroy(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_of_one_value_agree),
        cmocka_unit_test(every_kind_of_field_is_read),
        cmocka_unit_test(numbers_read_as_the_c_library_reads_them),
        cmocka_unit_test(a_component_set_to_false_is_left_off_with_its_fields),
        cmocka_unit_test(a_bad_value_names_the_file_object_property_value_and_cause),
        cmocka_unit_test(near_misses_get_a_warning_and_other_peoples_properties_get_none),
        cmocka_unit_test(another_engines_component_of_the_same_name_is_ignored),
        cmocka_unit_test(two_spellings_that_disagree_get_a_warning),
        cmocka_unit_test(wiring_is_kept_as_typed),
        cmocka_unit_test(the_scene_sets_the_level_and_a_games_singletons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
