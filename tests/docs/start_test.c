// The README's game, and the snippets that build on its jump pad.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "yard.h"

#include <unistd.h>

static int readme_main(int argc, char **argv), header_main(int argc, char **argv);

#define main readme_main
#include "README.md.1"
#undef main

#define main header_main
#include "scoria/app.h.1"
#undef main

TEST(both_programs_play_a_level) {
    assert_int_equal(chdir(SOURCE_ROOT "/starter/assets"), 0);
    char *arguments[] = {"pads", "sim", "--ticks", "1", NULL};
    assert_int_equal(readme_main(4, arguments), 0);
    assert_int_equal(header_main(4, arguments), 0);
}

static int starts;
static void count_start(sc_world *world) { starts += sc_exists(world, sc_find_player(world, 1)); }

static void make_cave(sc_library *library) {
    static const char sketch[] = "###\n#P#\n###\n";
    sc_library_add_file(library, "cave.txt", &(sc_file){(const uint8_t *)sketch, sizeof sketch - 1});
}

static void restart_once(sc_world *world) {
    if (sc_now(world) == 500 && starts == 1) sc_restart(world);
}

TEST(a_session_runs_through_a_restart) {
    const sc_game game = {
        .make_assets = make_cave, .start = count_start, .systems = SC_SYSTEMS({.run = restart_once})};
    sc_error error;
#include "scoria/app.h.2"
    assert_int_equal(starts, 2);
}

TEST(the_pad_throws_as_fast_as_its_property_says) {
    const sc_part game = {.types = SC_TYPES(&pad_type), .systems = SC_SYSTEMS({.run = launch_on_enter})};
    open_yard(&game, ZONE("Pad", 0, "pad.launch = 15"));
    run(&yard, 62);
    assert_near(position_of(&yard, "Player").z, 15 - 9.81 / 2, 0.2);
    unload(&yard);
}

static int regrowths, tallies;
static void regrow(sc_world *world) { regrowths += sc_now(world) % 60 == 0; }
static void tally(sc_world *world) { tallies += sc_now(world) > 0; }

TEST(systems_run_when_they_are_listed_to) {
    sc_world *world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part),
#include "docs/world.md.2"
    });
    for (int tick = 0; tick < 120; tick++) sc_tick(world);
    assert_true(regrowths == 2 && tallies == 120);
    sc_world_destroy(world);
}

TEST(a_world_of_ones_own_ticks) {
#include "scoria/world/schedule.h.1"
    assert_int_equal(sc_now(world), 1);
    sc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_programs_play_a_level),
        cmocka_unit_test(a_session_runs_through_a_restart),
        cmocka_unit_test(the_pad_throws_as_fast_as_its_property_says),
        cmocka_unit_test(systems_run_when_they_are_listed_to),
        cmocka_unit_test(a_world_of_ones_own_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
