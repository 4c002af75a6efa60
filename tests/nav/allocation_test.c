// A tick in steady state allocates nothing, with agents, a free character, triggers and a mover at work.
#include "field.h"
#include "support/allocations.h"

enum { COLUMNS = 15, ROWS = 10, LAP_TICKS = 6 * SC_TICKS_PER_SECOND };

// Returns how often a trigger was entered.
static int run_laps(field *level, sc_entity runner, int laps) {
    int entries = 0;
    for (int tick = 0; tick < laps * LAP_TICKS; tick++) {
        sc_vec3 goal = sc_scaled(sc_heading(2 * SC_PI * (float)tick / LAP_TICKS, 0), 4);
        sc_vec3 way = sc_minus(at(level, goal.x, goal.y - 8, 0), sc_pose_of(level->world, runner).position);
        sc_get(level->world, runner, sc_character)->wish = sc_limited(sc_scaled(sc_flat(way), 5), 6);
        sc_tick(level->world);
        SC_EVENTS(level->world, enter, sc_enter) entries++;
    }
    return entries;
}

TEST(a_chase_allocates_nothing_once_it_is_under_way) {
    field level = open_field(1, 1);
    add_divided_room(&level, 3);
    sc_add(level.world, add_block(&level, sc_v3(-12, -9, 0), sc_v3(12, -7, 2)), sc_trigger);
    sc_entity runner = add_person(&level, "Runner", 0, -12), agents[COLUMNS * ROWS];
    sc_entity banner = add_marker(&level, "Banner", 0, 0, 0);
    add_squad(&level, "Banner", COLUMNS, ROWS, 4, agents);
    sc_add(level.world, add_block(&level, sc_v3(-8, -16, 0), sc_v3(-5, -15.8f, 1)), sc_mover)->spin = 60;

    int entries = 0;
    for (int round = 0; round < 6; round++) {
        if (round == 4) allocations = entries = 0;
        sc_get(level.world, banner, sc_transform)->position = at(&level, 0, round % 2 ? 15 : -15, 0);
        entries += run_laps(&level, runner, 2);
    }
    assert_int_equal(allocations, 0);
    assert_true(entries > 20);
    close_field(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chase_allocates_nothing_once_it_is_under_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
