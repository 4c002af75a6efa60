// The debugger's control of time, and that watching a world changes nothing in it.
#include "app/debug/debugger.h"
#include "support/test.h"

#include <scoria/level.h>
#include <scoria/physics.h>

static void probe_the_floor(sc_world *world) {
    sc_debug_line(world, sc_splat(0), SC_UP, (sc_color){1, 1, 1, 1});
    sc_raycast(world, (sc_ray){{5, 0, 3}, {0, 0, -1}, 10}, NULL, NULL);
    sc_raycast(world, (sc_ray){{5, 0, 3}, SC_UP, 10}, NULL, NULL);
}

static sc_world *walk_on_a_floor(void) {
    sc_world *world = sc_world_create(&(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part),
                                                       .systems = SC_SYSTEMS({.run = probe_the_floor})});
    sc_add(world, sc_spawn_at(world, sc_v3(0, 0, -1)), sc_collider)->half_size = sc_v3(100, 100, 1);
    sc_add(world, sc_spawn_at(world, sc_splat(0)), sc_character)->wish = sc_v3(0, 1, 0);
    return world;
}

static sc_debug_outcome press(sc_debugger *debugger, int function_key) {
    return sc_debugger_press(debugger, (sc_input)(SC_KEY_F1 + function_key - 1));
}

TEST(it_rewinds_ten_seconds_to_the_states_of_an_unwatched_world) {
    sc_world *world = walk_on_a_floor(), *unwatched = walk_on_a_floor();
    sc_debugger *debugger = sc_debugger_create("contacts, times", &(sc_error){0});
    sc_debugger_watch(debugger, world);
    uint64_t hashes[701];
    for (uint32_t tick = 1; tick <= 700; tick++) {
        sc_tick(world);
        sc_debugger_tick(debugger, true);
        sc_tick(unwatched);
        hashes[tick] = sc_world_hash(unwatched);
    }
    for (uint32_t presses = 0; presses < 25; presses++) {
        assert_int_equal(press(debugger, 9), SC_DEBUG_REWOUND);
        assert_int_equal(sc_now(world), 690 - 30 * SC_MIN(presses, 19));
        assert_int_equal(sc_world_hash(world), hashes[sc_now(world)]);
    }
    assert_int_equal(press(debugger, 10), SC_DEBUG_STEP);
    assert_true(sc_debugger_is_frozen(debugger));
    press(debugger, 8);
    assert_false(sc_debugger_is_frozen(debugger));
    assert_int_equal(press(debugger, 11), SC_NOT_A_DEBUG_KEY);
    sc_debugger_destroy(debugger);
    sc_world_destroy(world);
    sc_world_destroy(unwatched);
}

TEST(rays_are_drawn_on_request_and_coloured_by_hit) {
    sc_world *world = walk_on_a_floor();
    sc_debugger *debugger = sc_debugger_create(NULL, &(sc_error){0});
    sc_debugger_watch(debugger, world);
    const sc_probe *probe = sc_probe_of(world);
    sc_tick(world);
    assert_int_equal(probe->line_count, 1);
    press(debugger, 3);
    sc_tick(world);
    assert_int_equal(probe->line_count, 3);
    assert_vec3_near(probe->lines[1].to, sc_v3(5, 0, 0), 1e-5);
    assert_true(probe->lines[1].color.r == 1 && probe->lines[2].color.g == 1);
    sc_debugger_destroy(debugger);
    sc_world_destroy(world);
}

TEST(an_unknown_view_is_named) {
    sc_error error;
    assert_null(sc_debugger_create("routes,collide", &error));
    assert_contains(error.message, "\"collide\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_rewinds_ten_seconds_to_the_states_of_an_unwatched_world),
        cmocka_unit_test(rays_are_drawn_on_request_and_coloured_by_hit),
        cmocka_unit_test(an_unknown_view_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
