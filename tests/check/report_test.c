#include "support/test.h"
#include "vault.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>

static sc_report check_once(fault planted, uint32_t threads, uint64_t budget) {
    vault level = vault_create(1, planted, NULL);
    sc_report report = check_vault(&level, threads, budget);
    vault_destroy(&level);
    return report;
}

TEST(the_number_of_threads_changes_nothing) {
    sc_report one = check_once(HOLE, 1, 0), two = check_once(HOLE, 2, 0);
    assert_int_equal(one.coverage.ticks, two.coverage.ticks);
    assert_int_equal(one.stood.count, two.stood.count);
    assert_memory_equal(one.stood.items, two.stood.items, one.stood.count * sizeof(sc_vec3));
    sc_report_release(&one);
    sc_report_release(&two);
}

TEST(what_is_marked_as_intended_is_not_reported) {
    for (fault planted = MARKED_HOLE; planted <= MARKED_PIT; planted++) {
        sc_report report = check_once(planted, 1, 0);
        assert_int_equal(report.findings.count, 0);
        sc_report_release(&report);
    }
}

TEST(a_misspelt_wire_comes_before_what_it_shuts_off) {
    sc_report report = check_once(MISSPELT_WIRE, 1, 0);
    assert_int_equal(report.findings.count, 2);
    assert_string_equal(report.findings.items[0].kind, "wiring");
    assert_string_equal(report.findings.items[1].object, "Exit");
    sc_report_release(&report);
}

TEST(a_spent_budget_is_owned_up_to_and_makes_no_trap) {
    sc_report report = check_once(RAISED_ITEM, 1, 2000);
    assert_true(report.coverage.out_of_budget);
    assert_true(report.coverage.spots_tried < report.coverage.spots);
    assert_int_equal(report.findings.count, 3);
    SC_ITEMS(finding, report.findings) assert_contains(finding->message, "before the budget ran out");
    sc_report_release(&report);
}

TEST(the_solution_wins_a_fresh_game_from_its_title) {
    vault level = vault_create(2, NO_FAULT, SC_PROPERTIES({"flow.state", "title"}));
    sc_report report = check_vault(&level, 1, 0);
    sc_world *fresh = level.worlds[1];
    assert_int_equal(sc_state_of(fresh), SC_STATE_TITLE);
    SC_ITEMS(line, report.solution) {
        while (sc_now(fresh) + 1 < line->tick) sc_tick(fresh);
        sc_bot_apply_input(fresh, &report.buttons, line);
    }
    assert_int_equal(sc_state_of(fresh), SC_STATE_WON);
    sc_report_release(&report);
    vault_destroy(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_number_of_threads_changes_nothing),
        cmocka_unit_test(what_is_marked_as_intended_is_not_reported),
        cmocka_unit_test(a_misspelt_wire_comes_before_what_it_shuts_off),
        cmocka_unit_test(a_spent_budget_is_owned_up_to_and_makes_no_trap),
        cmocka_unit_test(the_solution_wins_a_fresh_game_from_its_title),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
