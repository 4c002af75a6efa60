// Slow motion and hit-stop, and the presses that are made in them or in a pause.
#include "support/test.h"
#include "world/time_scale.h"

struct tally {
    int32_t runs, slow_runs, presses, slow_presses, releases, holds, notes;
};
SC_TYPE(tally, "What the systems saw", SC_FIELD(runs, "Ticks"), SC_FIELD(slow_runs, "Every fourth"),
        SC_FIELD(presses, "Of jump"), SC_FIELD(slow_presses, "Seen in every fourth"),
        SC_FIELD(releases, "Of jump"), SC_FIELD(holds, "Ticks of jump"), SC_FIELD(notes, "Messages"));
struct note {
    int32_t number;
};
SC_TYPE(note, "A message", SC_FIELD(number, "Any"));

static void count(sc_world *world) {
    struct tally *tally = sc_singleton(world, tally);
    tally->runs++;
    tally->presses += sc_pressed(world, 1, "jump");
    tally->releases += sc_released(world, 1, "jump");
    tally->holds += sc_held(world, 1, "jump");
    SC_EVENTS(world, sent, note) tally->notes += sent->number;
    if (sc_pressed(world, 1, "talk")) sc_set_paused(world, true);
}

static void count_slowly(sc_world *world) {
    sc_singleton(world, tally)->slow_runs++;
    sc_singleton(world, tally)->slow_presses += sc_pressed(world, 1, "jump");
}

static void end_talk(sc_world *world) {
    if (sc_is_paused(world) && sc_pressed(world, 1, "talk")) sc_set_paused(world, false);
}

static sc_world *make_world(void) {
    return sc_world_create(&(sc_world_desc){
        .types = SC_TYPES(&tally_type),
        .events = SC_TYPES(&note_type),
        .systems = SC_SYSTEMS({.run = end_talk, .while_paused = true}, {.run = count},
                              {.run = count_slowly, .interval = 4}),
    });
}

static struct tally run(sc_world *world, int ticks) {
    for (int i = 0; i < ticks; i++) sc_tick(world);
    return *sc_singleton(world, tally);
}

static void tap(sc_world *world, const char *action) {
    sc_set_control(world, 1, action, 1);
    sc_tick(world);
    sc_set_control(world, 1, action, 0);
    sc_tick(world);
}

TEST(the_scale_is_the_share_of_ticks_that_run_and_drawn_time_is_even) {
    const float scales[] = {1, 0.75f, 0.5f, 1 / 3.0f, 0.3f, 0.1f, 0.01f};
    for (size_t i = 0; i < SC_COUNT(scales); i++) {
        sc_world *world = make_world();
        sc_set_time_scale(world, scales[i]);
        for (int tick = 0; tick < 1200; tick++) {
            sc_tick(world);
            double shown = sc_scaled_now(world) - 1.0 + sc_scaled_fraction(world, 0.25f);
            assert_near(shown, (tick + 0.25) * scales[i], 1e-3);
        }
        assert_near(run(world, 0).runs, 1200 * scales[i], 0.01);
        assert_near(run(world, 0).slow_runs, 300 * scales[i], 0.01);
        assert_int_equal(sc_now(world), 1200);
        sc_world_destroy(world);
    }
}

TEST(a_hit_stop_within_slow_motion_ends_by_itself_and_waits_out_a_pause) {
    sc_world *world = make_world();
    sc_slow_time(world, 0.5f, 1);
    sc_slow_time(world, 0, 0.1f);
    sc_slow_time(world, 0, 0.05f);
    assert_int_equal(run(world, 3).runs, 0);
    sc_set_paused(world, true);
    run(world, 100);
    sc_set_paused(world, false);
    assert_int_equal(run(world, 3).runs, 0);
    assert_near(sc_time_scale(world), 0.5, 0);
    assert_int_equal(run(world, 54).runs, 27);
    assert_int_equal(run(world, 10).runs, 37);
    sc_world_destroy(world);
}

TEST(a_lasting_scale_of_zero_warns_and_cannot_stop_the_world_for_ever) {
    sc_world *world = make_world();
    sc_set_time_scale(world, 0);
    assert_contains(sc_world_warnings(world)->items[0].message, "sc_set_time_scale");
    assert_int_equal(run(world, 200).runs, 2);
    sc_world_destroy(world);
}

TEST(no_press_or_message_is_lost_or_doubled_and_a_rollback_gives_the_same) {
    sc_world *world = make_world();
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_random random = sc_random_seeded(5);
    for (int i = 0; i < 300; i++) {
        float scale = i % 3 ? sc_random_range(&random, 0.05f, 1) : 0,
              seconds = sc_random_range(&random, 0, 0.3f);
        sc_snapshot_take(snapshot, world);
        uint64_t hashes[2];
        for (int pass = 0; pass < 2; pass++) {
            sc_snapshot_restore(snapshot, world);
            sc_slow_time(world, scale, seconds);
            sc_send(world, note, 1);
            tap(world, "jump");
            run(world, i % 7);
            hashes[pass] = sc_world_hash(world);
        }
        assert_true(hashes[0] == hashes[1]);
    }
    struct tally tally = run(world, 400);
    assert_int_equal(tally.presses, 300);
    assert_int_equal(tally.releases, 300);
    assert_int_equal(tally.notes, 300);
    assert_int_equal(tally.holds, 300);
    sc_snapshot_destroy(snapshot);
    sc_world_destroy(world);
}

TEST(a_system_with_an_interval_sees_each_press_once_in_slow_motion) {
    sc_world *world = make_world();
    sc_set_time_scale(world, 0.2f);
    for (int i = 0; i < 20; i++) tap(world, "jump"), run(world, 29);
    assert_int_equal(run(world, 0).slow_presses, 20);
    sc_world_destroy(world);
}

TEST(a_press_in_a_pause_counts_if_it_is_held_or_fresh) {
    sc_world *world = make_world();
    const struct {
        bool held;
        int wait, presses;
    } cases[] = {{false, 5, 1}, {false, 60, 1}, {true, 600, 2}};
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        sc_set_paused(world, true);
        tap(world, "jump");
        sc_set_control(world, 1, "jump", cases[i].held);
        run(world, cases[i].wait);
        sc_set_paused(world, false);
        assert_int_equal(run(world, 10).presses, cases[i].presses);
    }
    sc_world_destroy(world);
}

TEST(the_press_that_ends_a_pause_does_not_begin_it_again) {
    sc_world *world = make_world();
    tap(world, "talk");
    assert_true(sc_is_paused(world));
    tap(world, "talk");
    run(world, 5);
    assert_false(sc_is_paused(world));
    sc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scale_is_the_share_of_ticks_that_run_and_drawn_time_is_even),
        cmocka_unit_test(a_hit_stop_within_slow_motion_ends_by_itself_and_waits_out_a_pause),
        cmocka_unit_test(a_lasting_scale_of_zero_warns_and_cannot_stop_the_world_for_ever),
        cmocka_unit_test(no_press_or_message_is_lost_or_doubled_and_a_rollback_gives_the_same),
        cmocka_unit_test(a_system_with_an_interval_sees_each_press_once_in_slow_motion),
        cmocka_unit_test(a_press_in_a_pause_counts_if_it_is_held_or_fresh),
        cmocka_unit_test(the_press_that_ends_a_pause_does_not_begin_it_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
