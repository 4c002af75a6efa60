#include "app/play/pacer.h"
#include "support/test.h"

// The time that a frame shows, in ticks.
typedef struct timeline {
    sc_pacer pacer;
    uint32_t ticks;
    double shown;
} timeline;

// Returns how far the frame has moved on, in ticks.
static double frame_at(timeline *line, double clock, double speed) {
    sc_pace pace = sc_pace_frame(&line->pacer, clock, speed);
    assert_between(pace.fraction, 0, 1);
    double before = line->shown;
    line->ticks += pace.ticks;
    line->shown = line->ticks + (double)pace.fraction;
    return line->shown - before;
}

static const double rates[] = {20, 59.94, 60, 75, 144, 1000};

TEST(steady_motion_travels_evenly_at_any_frame_rate) {
    for (size_t i = 0; i < SC_COUNT(rates); i++) {
        timeline line = {0};
        frame_at(&line, 1e6, 1);
        for (int frame = 1; frame <= 10000; frame++) {
            assert_near(frame_at(&line, 1e6 + frame / rates[i], 1) * rates[i] / 60, 1, 1e-4);
        }
    }
}

TEST(a_clock_read_at_uneven_moments_still_gives_even_frames_and_keeps_time) {
    sc_random random = sc_random_seeded(1);
    for (size_t i = 0; i < SC_COUNT(rates); i++) {
        timeline line = {0};
        for (int frame = 0; frame <= 5000; frame++) {
            double travel = frame_at(&line, (frame + sc_random_range(&random, -0.06f, 0.06f)) / rates[i], 1);
            if (frame > 200) assert_near(travel * rates[i] / 60, 1, 0.01);
        }
        assert_near(line.shown * rates[i] / 60, 5000, 0.5);
    }
}

TEST(erratic_frames_lose_no_time_and_never_go_back) {
    sc_random random = sc_random_seeded(2);
    timeline line = {0};
    double clock = 0;
    for (int frame = 0; frame < 100000; frame++, clock += sc_random_range(&random, 0, 0.04f)) {
        assert_between(frame_at(&line, clock, 1), 0, SC_MOST_TICKS_A_FRAME);
        assert_near(line.shown, clock * 60, 3);
    }
}

TEST(after_two_minutes_away_at_most_five_ticks_catch_up) {
    timeline line = {0};
    for (int frame = 0; frame < 100; frame++) frame_at(&line, frame / 144.0, 1);
    uint32_t before = line.ticks;
    frame_at(&line, 120, 1);
    assert_between(line.ticks - before, 1, 5);
    for (int frame = 1; frame < 100; frame++)
        assert_near(frame_at(&line, 120 + frame / 144.0, 1), 60 / 144.0, 1e-4);
}

TEST(a_pause_holds_the_picture_still_and_owes_nothing) {
    timeline line = {0};
    int frame = 0;
    for (; frame < 100; frame++) frame_at(&line, frame / 75.0, 1);
    for (; frame < 200; frame++) assert_near(frame_at(&line, frame / 75.0, 0), 0, 0);
    for (; frame < 300; frame++) assert_near(frame_at(&line, frame / 75.0, 1), 60 / 75.0, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steady_motion_travels_evenly_at_any_frame_rate),
        cmocka_unit_test(a_clock_read_at_uneven_moments_still_gives_even_frames_and_keeps_time),
        cmocka_unit_test(erratic_frames_lose_no_time_and_never_go_back),
        cmocka_unit_test(after_two_minutes_away_at_most_five_ticks_catch_up),
        cmocka_unit_test(a_pause_holds_the_picture_still_and_owes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
