// Input scripts and traces, through `sim`, with a game that writes down what its systems see.
#include "base/text.h"
#include "program.h"

struct order {
    sc_entity entity;
    int32_t type;
    sc_name word;
    sc_vec3 place;
    float amounts[2];
};
SC_TYPE(order, "A message", //
        SC_FIELD(entity, ""), SC_FIELD(type, "", .choices = SC_CHOICES("buy", "sell")), SC_FIELD(word, ""),
        SC_FIELD(place, "", .initial = {0, 0, 7}), SC_FIELD_ARRAY(amounts, ""));

struct seen {
    sc_command first, second;
    float throttle;
    int32_t orders;
    sc_list jumps;
};
SC_TYPE(seen, "What the systems saw", //
        SC_FIELD(first, "", .record = &sc_command_type), SC_FIELD(second, "", .record = &sc_command_type),
        SC_FIELD(throttle, ""), SC_FIELD(orders, ""),
        SC_FIELD_LIST(jumps, uint32_t, "The ticks of the presses"));

static void write_down(sc_world *world) {
    struct seen *seen = sc_singleton(world, seen);
    seen->first = sc_command_of(world, 1);
    seen->second = sc_command_of(world, 2);
    seen->throttle = sc_control(world, 1, "throttle");
    if (sc_pressed(world, 1, "jump")) *sc_list_push(world, &seen->jumps, uint32_t) = sc_now(world);
    SC_EVENTS(world, order, order) seen->orders++;
}

static void come_and_go(sc_world *world) {
    if (sc_now(world) == 2) sc_set_name(world, sc_spawn(world), "Jar \"\\\n\xFF");
    if (sc_now(world) == 3) sc_destroy(world, sc_find(world, "Jar"));
    if (sc_now(world) == 4) sc_set_command(world, 1, (sc_command){sc_command_of(world, 1).move, .yaw = 33});
}

static const sc_game game = {
    .level = "script.gltf",
    .types = SC_TYPES(&seen_type),
    .events = SC_TYPES(&order_type),
    .systems = SC_SYSTEMS({.run = come_and_go}, {.run = write_down}),
    .bindings = SC_BINDINGS({"throttle", "Left Trigger", 0}),
};

static int set_up(void **state) {
    (void)state;
    write_level("script.gltf", "{'name': 'Jar'}", "{'name': 'Jar'}",
                "{'name': 'Jar mould', 'extras': {'prefab': 1}}");
    return 0;
}

#define PLAY "sim --ticks 8 --watch Scene --input script.jsonl"
#define SEEN "entities/Scene/seen/"

static outcome play(const char *script) {
    write_text("script.jsonl", script);
    return run_well(&game, PLAY);
}

static void assert_json(const json_t *value, const char *expected) {
    char *text = json_dumps(value, JSON_ENCODE_ANY);
    assert_non_null(text);
    assert_string_equal(text, expected);
    free(text);
}

TEST(a_line_takes_effect_in_its_tick_and_each_value_holds) {
    outcome result =
        play("{\"tick\": 2, \"move\": [0, 1], \"pitch\": -20, \"throttle\": 0.25, \"jump\": true}\n"
             "{\"tick\": 3, \"player\": 2, \"move\": [3, 4], \"pointer_direction\": [0, 0, -1]}\n"
             "{\"tick\": 5, \"jump\": false}\n{\"tick\": 6, \"jump\": 1}\n");
    assert_string_equal(result.err, "");
    assert_json(value_at(result, 1, SEEN "first/move"), "[0, 0]");
    assert_json(value_at(result, 2, SEEN "first/move"), "[0, 1]");
    assert_json(value_at(result, 3, SEEN "first/pitch"), "-20");
    assert_json(value_at(result, 8, SEEN "throttle"), "0.25");
    assert_json(value_at(result, 8, SEEN "jumps"), "[2, 6]");
    assert_near(number_at(result, 8, SEEN "second/move/1"), 0.8, 1e-6);
    assert_json(value_at(result, 8, SEEN "second/pointer_direction"), "[0, 0, -1]");
}

TEST(a_message_is_written_as_a_trace_prints_it) {
    const char *message =
        "{\"type\": \"order\", \"entity\": \"Jar\", \"type_\": \"sell\", \"word\": \"ale\", "
        "\"place\": [0, 0, 7], \"amounts\": [1.5, 0]}";
    outcome result =
        play("{\"tick\": 2, \"events\": [{\"type\": \"order\", \"entity\": \"Jar\", \"type_\": \"sell\", "
             "\"word\": \"ale\", \"amounts\": [1.5]}, {\"type\": \"order\", \"entity\": \"Ghost\"}]}");
    assert_json(value_at(result, 2, "events/0"), message);
    assert_json(value_at(result, 8, SEEN "orders"), "1");
    assert_contains(result.err, "script.jsonl: line 1: order: entity: there is no \"Ghost\" in tick 2");
}

TEST(a_script_means_the_same_however_it_is_saved) {
    char *expected = sc_format("%s", play("{\"tick\": 1, \"yaw\": 9}\n{\"tick\": 3, \"jump\": true}\n").out);
    const char *variants[] = {
        "\xEF\xBB\xBF{\"tick\": 1, \"yaw\": 9}\r\n{\"tick\": 3, \"jump\": true}\r\n",
        "{\"tick\": 1, \"yaw\": 9}\r{\"tick\": 3, \"jump\": true}",
        "\n \t\n  {\"tick\": 1.0, \"Yaw\": 9.0}  \n\n{\"JUMP\": true, \"tick\": 3}\t\n\n ",
        "{\"tick\": 3, \"jump\": true}\n{\"tick\": 1, \"yaw\": 5}\n{\"tick\": 1, \"yaw\": 9}\n",
    };
    for (size_t i = 0; i < SC_COUNT(variants); i++) assert_string_equal(play(variants[i]).out, expected);
    free(expected);
}

TEST(a_bad_line_is_refused_by_its_number) {
    const char *cases[][2] = {
        {"{\"tick\": 2,", "each line must be one whole JSON object"},
        {"{\"yaw\": 2}", "expected an object with a \"tick\""},
        {"{\"tick\": 0}", "tick: expected a whole number from 1"},
        {"{\"tick\": 2, \"tick\": 3}", "duplicate"},
        {"{\"tick\": 2, \"player\": 1.5}", "player: expected a whole number"},
        {"{\"tick\": 2, \"move\": [1]}", "move: expected a list of 2 numbers"},
        {"{\"tick\": 2, \"mvoe\": [0, 1]}", "did you mean \"move\"?"},
        {"{\"tick\": 2, \"yaw\": 1e99}", "yaw: the number is too large"},
        {"{\"tick\": 2, \"jump\": \"yes\"}", "jump: expected true, false or a number"},
        {"{\"tick\": 2, \"move_forward\": true}", "a script walks by \"move\""},
        {"{\"tick\": 2, \"events\": [{\"type\": \"ordre\"}]}", "did you mean \"order\"?"},
        {"{\"tick\": 2, \"events\": [{\"type\": \"order\", \"wrod\": 1}]}", "did you mean \"word\"?"},
        {"{\"tick\": 2, \"events\": [{\"type\": \"order\", \"type_\": \"sel\"}]}", "did you mean \"sell\"?"},
        {"{\"tick\": 2, \"events\": [{\"type\": \"order\", \"amounts\": [1, 2, 3]}]}", "at most 2 values"},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        char *script = sc_format("{\"tick\": 1}\r\n\r\n%s\r\n", cases[i][0]);
        write_text("script.jsonl", script);
        free(script);
        outcome result = run(&game, PLAY);
        assert_int_equal(result.status, 2);
        assert_string_equal(result.out, "");
        assert_contains(result.err, "script.jsonl: line 3: ");
        assert_contains(result.err, cases[i][1]);
    }
}

TEST(a_misspelt_action_draws_one_warning) {
    assert_string_equal(play("{\"tick\": 1, \"jmup\": true}\n{\"tick\": 2, \"jmup\": false}").err,
                        "warning: script.jsonl: line 1: unknown action \"jmup\"; did you mean \"jump\"?\n");
}

TEST(after_a_load_the_script_goes_on_as_if_unbroken) {
    const char *whole =
        play(
            "{\"tick\": 1, \"yaw\": 9, \"move\": [0, 1], \"jump\": true, \"events\": [{\"type\": \"order\"}]}\n"
            "{\"tick\": 6, \"throttle\": 1}")
            .out;
    char *expected = sc_format("%s", strstr(whole, "{\"tick\": 6"));
    run_well(&game, "sim --ticks 5 --input script.jsonl --save script.save");
    assert_string_equal(run_well(&game, PLAY " --load script.save").out, expected);
    free(expected);
    assert_refused(&game, "sim --ticks 4 --load script.save", "saved after tick 5");
}

TEST(the_trace_follows_what_lives_and_keeps_namesakes_apart) {
    outcome result = run_well(&game, "sim --ticks 3 --watch Jar*,,Flor");
    assert_int_equal(json_object_size(value_at(result, 1, "entities")), 2);
    assert_non_null(value_at(result, 1, "entities/Jar#2/transform"));
    assert_non_null(value_at(result, 2, "entities/Jar \"\\\n\xEF\xBF\xBD/label"));
    assert_int_equal(json_object_size(value_at(result, 3, "entities")), 2);
    assert_null(value_at(result, 3, "entities/Jar#2"));
    assert_json(value_at(result, 3, "events/0/entity"), "\"Jar\"");
    assert_contains(result.err, "did you mean \"Floor\"?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_takes_effect_in_its_tick_and_each_value_holds),
        cmocka_unit_test(a_message_is_written_as_a_trace_prints_it),
        cmocka_unit_test(a_script_means_the_same_however_it_is_saved),
        cmocka_unit_test(a_bad_line_is_refused_by_its_number),
        cmocka_unit_test(a_misspelt_action_draws_one_warning),
        cmocka_unit_test(after_a_load_the_script_goes_on_as_if_unbroken),
        cmocka_unit_test(the_trace_follows_what_lives_and_keeps_namesakes_apart),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
