// Plants one fault in each of many generated levels. The argument says how many; the full test is 100.
#include "support/test.h"
#include "vault.h"

#include <stdio.h>

static uint32_t level_count = 4;

static bool is_blamed_first(const vault *level, const sc_report *report, fault planted) {
    if (report->findings.count == 0) return false;
    const sc_finding *first = &report->findings.items[0];
    if (planted == HOLE || planted == PIT) {
        return report->findings.count == 1 && strcmp(first->kind, planted == HOLE ? "leak" : "trap") == 0 &&
               sc_length(sc_flat(sc_minus(first->position, level->fault_at))) < 1.6f;
    }
    if (strcmp(first->kind, "unreachable") != 0 || report->solution.count > 0) return false;
    return planted == RAISED_ITEM ? strcmp(first->object, "Key") == 0
                                  : strstr(first->message, "\"Gate\"") != NULL;
}

TEST(planted_faults_are_found) {
    uint32_t found = 0;
    for (uint32_t seed = 0; seed < level_count; seed++) {
        fault planted = HOLE + seed % 4;
        vault level = vault_create(seed, planted, NULL);
        sc_report report = check_vault(&level, 1, 0);
        bool blamed = is_blamed_first(&level, &report, planted);
        found += blamed;
        if (!blamed)
            printf("level %u: %s\n", seed,
                   report.findings.count ? report.findings.items[0].message : "no finding");
        sc_report_release(&report);
        vault_destroy(&level);
    }
    printf("%u of %u found\n", found, level_count);
    assert_true(100 * found >= 98 * level_count);
}

TEST(the_same_levels_without_them_are_solved_with_no_finding) {
    for (uint32_t seed = 0; seed < level_count; seed++) {
        vault level = vault_create(seed, NO_FAULT, NULL);
        sc_report report = check_vault(&level, 1, 0);
        if (report.findings.count) fail_msg("level %u: %s", seed, report.findings.items[0].message);
        assert_true(report.solution.count > 0);
        sc_report_release(&report);
        vault_destroy(&level);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) level_count = (uint32_t)strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planted_faults_are_found),
        cmocka_unit_test(the_same_levels_without_them_are_solved_with_no_finding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
