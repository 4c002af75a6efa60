// Levels that take crouching, ladders, swimming or a game's own button; and a check that is stopped.
#include "app/session/session.h"
#include "check/check.h"
#include "support/test.h"

#include <scoria/scoria.h>

typedef struct block {
    const char *name;
    sc_vec3 low, high;
    const char *property;
} block;
#define BLOCKS(...) ((const block[]){__VA_ARGS__, {0}})

static void dash(sc_world *world) {
    sc_entity player = sc_find_player(world, 1);
    if (sc_pressed(world, 1, "dash"))
        sc_push_character(world, player,
                          sc_scaled(sc_heading(sc_radians(sc_command_of(world, 1).yaw), 0), 10));
}

static sc_report check_nodes(const sc_node *nodes, uint32_t count, sc_check_desc desc) {
    sc_library *library = sc_library_create();
    sc_asset model =
        sc_library_add_model(library, "corridor", &(sc_model){.nodes = nodes, .node_count = count});
    const sc_game game = {.systems = SC_SYSTEMS({.run = dash}),
                          .bindings = SC_BINDINGS({"dash", .inputs = "X"})};
    sc_world *world = sc_create_game_world(&game, library, 1);
    sc_error error;
    if (!sc_load_level(world, &(sc_level_desc){.model = model}, &error)) fail_msg("%s", error.message);
    desc.worlds = &world;
    desc.world_count = 1;
    sc_report report = sc_check_level(&desc);
    sc_world_destroy(world);
    sc_library_destroy(library);
    return report;
}

// Checks a corridor 3 m wide from y = -4 to 16, with the player at 0, the exit at its far end, and no floor
// beyond y = 2 but the blocks.
static sc_report check_corridor(const block *blocks, float exit_height, sc_check_desc desc) {
    const block *shell =
        BLOCKS({"Floor", {-2, -4, -9}, {2, 2, 0}, NULL}, {"Back", {-2, -5, -9}, {2, -3, 12}, NULL},
               {"Front", {-2, 16, -9}, {2, 17, 12}, NULL}, {"Left", {-2.5f, -4, -9}, {-1.5f, 16, 12}, NULL},
               {"Right", {1.5f, -4, -9}, {2.5f, 16, 12}, NULL},
               {"Exit", {-1, 15, exit_height}, {1, 16, exit_height + 2}, "exit"});
    sc_node nodes[24] = {
        {"Player", .properties = SC_PROPERTIES({"player", "true"}, {"character.crouch", "1"})}};
    sc_property properties[24][2] = {0};
    uint32_t count = 1;
    for (int list = 0; list < 2; list++) {
        for (const block *next = list ? blocks : shell; next->name; next++, count++) {
            properties[count][0] = (sc_property){next->property, "true"};
            nodes[count] =
                (sc_node){next->name, .mesh = sc_asset_named(SC_BOX_MESH),
                          .position = sc_vec3_lerp(next->low, next->high, 0.5f),
                          .scale = sc_minus(next->high, next->low), .properties = properties[count]};
        }
    }
    return check_nodes(nodes, count, desc);
}

static void expect(sc_report report, bool is_solved, const char *last_finding) {
    assert_int_equal(report.solution.count > 0, is_solved);
    assert_string_equal(report.findings.count ? SC_LAST(report.findings).kind : "", last_finding);
    sc_report_release(&report);
}

TEST(a_crawl_space_a_pool_and_a_ladder_lead_to_the_exit_and_are_no_traps) {
    const block *way =
        BLOCKS({"Sill", {-2, 2, -9}, {2, 6, 0}, NULL}, {"Roof", {-2, 2, 1.1f}, {2, 5, 12}, NULL},
               {"Bed", {-2, 6, -9}, {2, 10, -4}, NULL}, {"Pool", {-2, 6, -4}, {2, 10, -0.4f}, "water"},
               {"Bank", {-2, 10, -9}, {2, 13, 0}, NULL}, {"Loft", {-2, 13, -9}, {2, 16, 4}, NULL},
               {"Ladder", {0.4f, 12.9f, 0}, {1, 13, 4}, "ladder"});
    expect(check_corridor(way, 4, (sc_check_desc){0}), true, "");
}

TEST(a_pool_with_high_banks_is_a_trap_unless_it_has_a_ladder) {
    for (int has_ladder = 0; has_ladder < 2; has_ladder++) {
        const block *way =
            BLOCKS({"Bed", {-2, 2, -9}, {2, 5, -6}, NULL}, {"Pool", {-2, 2, -6}, {2, 5, -2}, "water"},
                   {"Bank", {-2, 5, -9}, {2, 16, 0}, NULL},
                   {has_ladder ? "Ladder" : NULL, {-1.5f, 4.9f, -2.5f}, {-0.9f, 5, 0}, "ladder"});
        expect(check_corridor(way, 0, (sc_check_desc){0}), true, has_ladder ? "" : "trap");
    }
}

TEST(a_gap_too_wide_to_jump_is_crossed_with_the_games_dash) {
    const block *way =
        BLOCKS({"Bank", {-2, 10, -9}, {2, 16, 0}, NULL}, {"Chasm", {-2, 2, -9}, {2, 10, -5}, "intended"});
    expect(check_corridor(way, 0, (sc_check_desc){.budget = 10000}), false, "unreachable");
    expect(check_corridor(way, 0, (sc_check_desc){.actions = (const char *[]){"dash"}, .action_count = 1}),
           true, "");
}

TEST(bots_try_the_answers_of_a_conversation_until_one_opens_the_way) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {
        {"Player", .properties = SC_PROPERTIES({"player", "true"})},
        {"Floor", .mesh = box, .position = {0, 0, -0.5f}, .scale = {5, 5, 1}},
        {"Exit", .position = {0, 0, 1}, .properties = SC_PROPERTIES({"exit", "true"}, {"enabled", "false"})},
        {"Sage", .mesh = box, .position = {0, 2, 1},
         .properties =
             SC_PROPERTIES({"usable", "true"}, {"dialogue.text", "Hello.|Well?"}, {"on.use", "self: say"})},
        {"No", .parent = &nodes[3], .properties = SC_PROPERTIES({"choice", "true"})},
        {"Yes", .parent = &nodes[3],
         .properties = SC_PROPERTIES({"choice", "true"}, {"on.choose", "Exit: enable"})},
    };
    sc_report report = check_nodes(nodes, SC_COUNT(nodes), (sc_check_desc){.budget = 20000});
    assert_true(report.solution.count > 0);
    sc_report_release(&report);
}

static bool has_been_asked_enough(void *asked) { return ++*(uint32_t *)asked > 3000; }

TEST(a_check_that_is_stopped_reports_what_a_budget_of_its_ticks_would) {
    const block *way = BLOCKS({"Hall", {-2, 2, -9}, {2, 16, 0}, NULL});
    sc_report stopped = check_corridor(
        way, 0, (sc_check_desc){.must_stop = has_been_asked_enough, .context = &(uint32_t){0}});
    assert_true(stopped.coverage.out_of_budget && stopped.solution.count > 0);
    assert_between((double)stopped.coverage.ticks, 1, 3000);
    sc_report budgeted = check_corridor(way, 0, (sc_check_desc){.budget = stopped.coverage.ticks});
    assert_int_equal(budgeted.coverage.ticks, stopped.coverage.ticks);
    assert_int_equal(budgeted.stood.count, stopped.stood.count);
    assert_memory_equal(budgeted.stood.items, stopped.stood.items, stopped.stood.count * sizeof(sc_vec3));
    sc_report_release(&stopped);
    sc_report_release(&budgeted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crawl_space_a_pool_and_a_ladder_lead_to_the_exit_and_are_no_traps),
        cmocka_unit_test(a_pool_with_high_banks_is_a_trap_unless_it_has_a_ladder),
        cmocka_unit_test(a_gap_too_wide_to_jump_is_crossed_with_the_games_dash),
        cmocka_unit_test(bots_try_the_answers_of_a_conversation_until_one_opens_the_way),
        cmocka_unit_test(a_check_that_is_stopped_reports_what_a_budget_of_its_ticks_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
