#include "app/session/session.h"
#include "program.h"

static void make_hall(sc_library *library) {
    const sc_node nodes[] = {{.name = "Floor",
                              .mesh = sc_asset_named(SC_BOX_MESH),
                              .position = {0, 0, -0.5f},
                              .scale = {20, 20, 1}}};
    sc_library_add_model(library, "hall", &(sc_model){.nodes = nodes, .node_count = 1});
}

static const sc_game game = {.title = "Jars", .version = "2.1", .level = "hall", .make_assets = make_hall};

TEST(help_and_version_go_to_standard_output) {
    assert_contains(run_well(&game, "--version").out, "Jars 2.1 (Scoria " SC_VERSION ")");
    assert_contains(run_well(&game, "--help").out, "Usage: game COMMAND");
    assert_contains(run_well(&game, "help sim").out, "--watch NAMES");
    assert_contains(run_well(&game, "sim missing.glb --ticks -h").out, "game sim [LEVEL] --ticks N");
}

TEST(options_come_in_any_order_and_either_form) {
    outcome result = run_well(&game, "sim --spawn -3,2.5,0 --watch=Player --ticks=2 -- hall");
    assert_int_equal(json_array_size(result.trace), 2);
    assert_near(number_at(result, 2, "entities/Player/transform/position/0"), -3, 0);
    assert_near(number_at(result, 2, "entities/Player/transform/position/1"), 2.5, 0);
}

TEST(bad_usage_is_refused_with_the_likely_meaning) {
    write_text("stray.glb", "");
    assert_refused(&game, "ifno", "did you mean `info`?");
    assert_refused(&game, "stray.glb", "did you mean `game play stray.glb`?");
    assert_refused(&game, "sim --tikcs 3", "did you mean --ticks?");
    assert_refused(&game, "sim -ticks 3", "did you mean --ticks?");
    assert_refused(&game, "sim", "--ticks N is missing");
    assert_refused(&game, "sim --ticks", "--ticks needs N");
    assert_refused(&game, "sim --watch --ticks 3", "--watch needs NAMES");
    assert_refused(&game, "sim --ticks 1 --ticks 2", "given twice");
    assert_refused(&game, "sim --ticks 1 --json", "takes no --json");
    assert_refused(&game, "sim a b --ticks 1", "unexpected argument \"b\"");
    assert_refused(&game, "sim nowhere.glb --ticks 1", "nowhere.glb");
    assert_refused(&(sc_game){0}, "sim --ticks 1", "LEVEL is missing");
}

TEST(bad_values_are_named) {
    assert_refused(&game, "sim --ticks 1.5", "--ticks 1.5: expected a whole number");
    assert_refused(&game, "sim --ticks -1", "--ticks -1");
    assert_refused(&game, "sim --ticks 99999999999999999999", "--ticks 9999");
    assert_refused(&game, "sim --ticks 1 --threads 65", "from 1 to 64");
    assert_refused(&game, "sim --ticks 1 --spawn 1,2", "--spawn 1,2: expected three numbers");
    assert_refused(&game, "sim --ticks 1 --spawn 1,5,2,5,0", "expected three numbers");
    assert_refused(&game, "sim --ticks 1 --spawn 1,2,nan", "expected three numbers");
}

TEST(stats_give_the_times_of_a_run) {
    run_well(&game, "sim --ticks 30 --stats stats.json");
    json_t *stats = json_load_file("stats.json", 0, NULL);
    double load, mean, worst;
    int worst_tick, rollbacks;
    assert_int_equal(json_unpack(stats, "{sF sF sF si si !}", "load_ms", &load, "mean_ms", &mean, "worst_ms",
                                 &worst, "worst_tick", &worst_tick, "rollbacks", &rollbacks),
                     0);
    json_decref(stats);
    assert_true(load > 0 && mean > 0 && mean <= worst && worst <= 30 * mean);
    assert_in_range(worst_tick, 1, 30);
    assert_int_equal(rollbacks, 0);
    assert_refused(&game, "sim --ticks 1 --stats hall.glb", "would be overwritten");
}

TEST(a_missing_asset_is_a_warning) {
    sc_game needy = game;
    needy.assets = SC_ASSETS("whoosh.ogg");
    assert_contains(run_well(&needy, "sim --ticks 1").err, "warning: whoosh.ogg");
}

static void idle(sc_world *world) { (void)world; }

TEST(a_copy_of_a_description_shares_no_list_or_text_with_it) {
    char text[] = "before";
    const sc_type *types[] = {&sc_label_type, NULL};
    sc_system systems[] = {{.run = idle, .name = text, .reads = types}, {0}};
    sc_binding bindings[] = {{text, text, 2}, {0}};
    sc_action actions[] = {{.name = text}, {0}};
    const sc_game original = {text,
                              text,
                              text,
                              SC_ASSETS(text),
                              .types = types,
                              .systems = systems,
                              .actions = actions,
                              .carried = types,
                              .bindings = bindings};
    sc_arena arena = {0};
    const sc_game *copy = sc_copy_game(&original, &arena);
    strcpy(text, "after");
    memset(types, 0, sizeof types);
    memset(systems, 0, sizeof systems);
    memset(bindings, 0, sizeof bindings);
    memset(actions, 0, sizeof actions);

    const char *texts[] = {copy->title,
                           copy->version,
                           copy->level,
                           copy->assets[0],
                           copy->systems->name,
                           copy->bindings->action,
                           copy->bindings->inputs,
                           copy->parts[0]->actions->name};
    for (size_t i = 0; i < SC_COUNT(texts); i++) assert_string_equal(texts[i], "before");
    assert_true(copy->types[0] && copy->carried[0] && copy->systems->reads[0] && !copy->systems[1].run);
    sc_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(options_come_in_any_order_and_either_form),
        cmocka_unit_test(bad_usage_is_refused_with_the_likely_meaning),
        cmocka_unit_test(bad_values_are_named),
        cmocka_unit_test(stats_give_the_times_of_a_run),
        cmocka_unit_test(a_missing_asset_is_a_warning),
        cmocka_unit_test(a_copy_of_a_description_shares_no_list_or_text_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
