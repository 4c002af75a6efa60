// Changes of level, restarts, saves and recordings, through `sim` and `replay`.
#include "base/file.h"
#include "base/text.h"
#include "program.h"

struct purse {
    int32_t coins;
};
SC_TYPE(purse, "Money", SC_FIELD(coins, "One is earned in each tick"));

static void earn(sc_world *world) { sc_singleton(world, purse)->coins++; }

static const sc_game game = {
    .title = "Caves",
    .level = "caves/first.gltf",
    .types = SC_TYPES(&purse_type),
    .systems = SC_SYSTEMS({.run = earn}),
    .carried = SC_TYPES(&purse_type),
};

#define PLAYER "{'name': 'Player', 'rotation': [0, 1, 0, 0], 'extras': {'player': 1, 'health.max': 100}}"
#define SPIKES "{'name': 'Spikes', 'extras': {'trigger': 1, 'on.enter': 'other: damage 30'}}"
#define EXIT_TO(level) \
    "{'name': 'Exit', 'translation': [0, 1, -3], 'extras': {'exit.level': '" level "', 'exit.spawn': 'Gate'}}"
#define GATE(x) "{'name': 'Gate', 'translation': [" #x ", 0, 0], 'rotation': [0, 0.70710678, 0, 0.70710678]}"

static int set_up(void **state) {
    (void)state;
    sc_folder_create("caves", &(sc_error){0});
    write_level("caves/first.gltf", PLAYER, SPIKES, EXIT_TO("second.gltf"));
    write_level("caves/second.gltf", PLAYER, GATE(10));
    write_text("walk.jsonl", "{\"tick\": 1, \"move\": [0, 1]}");
    return 0;
}

#define WALK "sim --input walk.jsonl --watch Player,Scene "

TEST(an_exit_leads_to_the_next_level_with_what_the_player_has) {
    outcome result = run_well(&game, WALK "--ticks 90");
    assert_int_equal(json_array_size(result.trace), 90);
    assert_near(number_at(result, 90, "tick"), 90, 0);
    assert_string_equal(json_string_value(value_at(result, 90, "entities/Scene/level/model")), "second.gltf");
    assert_near(number_at(result, 90, "entities/Player/health/current"), 70, 0);
    assert_near(number_at(result, 90, "entities/Scene/purse/coins"), 90, 0);

    // The gate faces +X, and the key is still held.
    assert_between(number_at(result, 90, "entities/Player/transform/position/0"), 13, 16);
    assert_near(number_at(result, 90, "entities/Player/transform/position/1"), 0, 0.01);
}

TEST(a_save_from_any_tick_round_the_change_goes_on_bit_for_bit) {
    char *whole = sc_format("%s", run_well(&game, WALK "--ticks 40").out);
    const char *finish = strstr(whole, "\"finish\"");
    assert_non_null(finish);
    int leaving = 1;
    for (const char *letter = whole; letter < finish; letter++) leaving += *letter == '\n';

    for (int tick = leaving - 1; tick <= leaving + 2; tick++) {
        char text[128];
        snprintf(text, sizeof text, WALK "--ticks %d --save caves.save", tick);
        run_well(&game, text);
        snprintf(text, sizeof text, "{\"tick\": %d,", tick + 1);
        assert_string_equal(run_well(&game, WALK "caves/first.gltf --ticks 40 --load caves.save").out,
                            strstr(whole, text));
    }
    free(whole);
}

TEST(a_restart_begins_the_level_again_where_play_began_it) {
    write_text(
        "restart.jsonl",
        "{\"tick\": 1, \"move\": [1, 0]}\n"
        "{\"tick\": 30, \"move\": [0, 0], \"events\": [{\"type\": \"flow_request\", \"request\": \"restart\"}]}");
    outcome result = run_well(
        &game,
        "sim --spawn 5,5,0 --ticks 40 --input restart.jsonl --watch Player,Scene --record again.replay");
    assert_between(number_at(result, 29, "entities/Player/transform/position/0"), 6, 8);
    assert_near(number_at(result, 40, "entities/Player/transform/position/0"), 5, 0.001);
    assert_near(number_at(result, 40, "entities/Scene/purse/coins"), 10, 0);
    run_well(&game, "replay again.replay --verify");
}

TEST(a_restart_returns_to_the_entry_also_after_a_save_and_a_patch) {
    write_text("retry.jsonl",
               "{\"tick\": 1, \"move\": [0, 1]}\n"
               "{\"tick\": 80, \"events\": [{\"type\": \"flow_request\", \"request\": \"restart\"}]}");
    outcome result =
        run_well(&game, "sim --input retry.jsonl --watch Player,Scene --ticks 70 --save retry.save");
    int entered = 1;
    while (number_at(result, entered + 1, "entities/Player/transform/position/0") < 5) entered++;

    for (int patched = 0; patched < 2; patched++) {
        if (patched) write_level("caves/second.gltf", "{'name': 'New'}", PLAYER, GATE(10));
        result = run_well(&game, "sim --input retry.jsonl --watch Player,Scene --ticks 90 --load retry.save");
        assert_near(number_at(result, 90, "entities/Scene/purse/coins"), entered + 10, 0);
        assert_near(number_at(result, 90, "entities/Player/health/current"), 70, 0);
    }
    write_level("caves/second.gltf", PLAYER, GATE(10));
}

TEST(a_script_keeps_its_view_angles_through_a_respawn) {
    write_level("caves/pit.gltf",
                "{'name': 'Player', 'extras': {'player': 1, 'health.max': 9, 'respawn.seconds': 0.1}}",
                "{'name': 'Doom', 'extras': {'timer.seconds': 0.1, "
                "'on.timeout': 'Player: kill'}}");
    write_text("look.jsonl", "{\"tick\": 1, \"yaw\": 30}\n{\"tick\": 2, \"yaw\": 90, \"move\": [0, 1]}");
    outcome result = run_well(&game, "sim caves/pit.gltf --input look.jsonl --watch Player --ticks 40");
    assert_contains(result.out, "\"revive\"");
    assert_between(number_at(result, 40, "entities/Player/transform/position/0"), -5, -0.1);
    assert_near(number_at(result, 40, "entities/Player/transform/position/1"), 0, 0.01);
}

TEST(a_recording_spans_levels_survives_a_move_and_says_what_has_changed) {
    run_well(&game, WALK "--ticks 90 --record caves/walk.replay");
    assert_contains(run_well(&game, "replay caves/walk.replay --verify --threads 2").out, "all 90 ticks");

    assert_int_equal(rename("caves", "moved"), 0);
    int status = run(&game, "replay moved/walk.replay --verify").status;
    assert_int_equal(rename("moved", "caves"), 0);
    assert_int_equal(status, 0);

    write_level("caves/second.gltf", PLAYER, GATE(10),
                "{'name': 'Wall', 'translation': [13, 1, 0], 'extras': {'collider.shape': 'box'}}");
    outcome result = run(&game, "replay caves/walk.replay --verify");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "diverges");
    assert_contains(result.out, "Player: transform.position");
}

static void pay(sc_world *world, const sc_call *call) {
    sc_singleton(world, purse)->coins -= (int32_t)call->number;
}

TEST(a_games_action_hides_a_built_in_one) {
    sc_game tolls = game;
    tolls.actions = SC_ACTIONS({.name = "damage", .run = pay, .takes = SC_TAKES_NUMBER});
    outcome result = run_well(&tolls, WALK "--ticks 5");
    assert_near(number_at(result, 5, "entities/Player/health/current"), 100, 0);
    assert_near(number_at(result, 5, "entities/Scene/purse/coins"), 5 - 30, 0);
}

static void make_rooms(sc_library *library) {
    const sc_node nodes[] = {{.name = "Player", .properties = SC_PROPERTIES({"player", "true"})},
                             {.name = "Exit", .properties = SC_PROPERTIES({"exit.level", "attic"})}};
    sc_library_add_model(library, "cellar", &(sc_model){.nodes = nodes, .node_count = 2});
    sc_library_add_model(library, "attic", &(sc_model){.nodes = nodes, .node_count = 1});
}

TEST(levels_made_in_code_lead_to_one_another_and_replay) {
    const sc_game rooms = {.level = "cellar", .make_assets = make_rooms};
    outcome result = run_well(&rooms, "sim --ticks 5 --watch Scene --record rooms.replay");
    assert_string_equal(json_string_value(value_at(result, 5, "entities/Scene/level/model")), "attic");
    run_well(&rooms, "replay rooms.replay --verify");
}

TEST(a_file_of_another_game_or_kind_is_refused_by_name) {
    run_well(&game, "sim --ticks 1 --save caves.save --record caves.replay");
    const sc_game other = {.title = "Jars", .level = game.level};
    assert_refused(&other, "sim --ticks 2 --load caves.save", "caves.save: it belongs to the game \"Caves\"");
    assert_refused(&other, "replay caves.replay --verify", "it belongs to the game \"Caves\"");
    assert_refused(&game, "sim --ticks 2 --load caves.replay", "caves.replay");
    assert_refused(&game, "replay caves.save --verify", "caves.save");
}

TEST(an_output_never_replaces_an_input_and_a_bad_path_shows_at_once) {
    uint64_t stamp = sc_file_stamp("caves/first.gltf");
    assert_refused(&game, "sim caves/first.gltf --ticks 1 --save ./caves/first.gltf", "would be overwritten");
    assert_refused(&game, "sim --ticks 1 --record caves/first.gltf", "would be overwritten");
    assert_true(sc_file_stamp("caves/first.gltf") == stamp);
    assert_string_equal(run(&game, "sim --ticks 1 --record nowhere/x.replay").out, "");
    assert_refused(&game, "sim --ticks 1 --save nowhere/x.save", "nowhere/x.save");
}

TEST(an_exit_to_a_missing_level_is_named) {
    write_level("caves/broken.gltf", PLAYER, EXIT_TO("secnod.gltf"));
    assert_refused(&game, WALK "caves/broken.gltf --ticks 60",
                   "leaving caves/broken.gltf: caves/secnod.gltf");
}

static void measure_the_drop(sc_world *world) {
    sc_query_hit hit;
    if (sc_raycast(world, sc_ray_between(sc_v3(20, 0, 7), sc_v3(20, 0, -7)), NULL, &hit))
        sc_singleton(world, purse)->coins = sc_round(hit.distance);
}

TEST(check_looks_at_the_wires_of_a_level_for_a_body_and_says_what_it_left_out) {
    const char *car = "{'name': 'Car', 'extras': {'player': 1, 'body': 1, 'collider.shape': 'box'}}";
    write_level("track.gltf", car);
    assert_contains(run_well(&game, "check track.gltf --map track.png").out, "no bot looked for leaks");
    write_level("track.gltf", car, "{'name': 'Line', 'extras': {'trigger': 1, 'on.enter': 'Gate: open'}}");
    outcome result = run(&game, "check track.gltf --json");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "\"kind\": \"wiring\"");
    assert_contains(result.out, "\"not_tried\"");
}

TEST(queries_in_a_games_start_see_the_level) {
    sc_game measuring = game;
    measuring.start = measure_the_drop;
    assert_near(number_at(run_well(&measuring, WALK "--ticks 1"), 1, "entities/Scene/purse/coins"), 7 + 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exit_leads_to_the_next_level_with_what_the_player_has),
        cmocka_unit_test(a_save_from_any_tick_round_the_change_goes_on_bit_for_bit),
        cmocka_unit_test(a_restart_begins_the_level_again_where_play_began_it),
        cmocka_unit_test(a_restart_returns_to_the_entry_also_after_a_save_and_a_patch),
        cmocka_unit_test(a_script_keeps_its_view_angles_through_a_respawn),
        cmocka_unit_test(a_recording_spans_levels_survives_a_move_and_says_what_has_changed),
        cmocka_unit_test(a_games_action_hides_a_built_in_one),
        cmocka_unit_test(levels_made_in_code_lead_to_one_another_and_replay),
        cmocka_unit_test(a_file_of_another_game_or_kind_is_refused_by_name),
        cmocka_unit_test(an_output_never_replaces_an_input_and_a_bad_path_shows_at_once),
        cmocka_unit_test(an_exit_to_a_missing_level_is_named),
        cmocka_unit_test(check_looks_at_the_wires_of_a_level_for_a_body_and_says_what_it_left_out),
        cmocka_unit_test(queries_in_a_games_start_see_the_level),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
