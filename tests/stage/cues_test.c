// Each cue is shown once, however often a rollback runs its tick, and again after a rewind or a load.
#include "stage/effects/effects.h"
#include "studio.h"

struct bang {
    sc_entity entity;
    float size;
};
SC_TYPE(bang, "Something went off", SC_FIELD(entity, "What did"), SC_FIELD(size, "How loudly"));

enum { MOST_SHOWN = 4096 };
static struct bang shown[MOST_SHOWN];
static uint32_t shown_count;
static sc_snapshot *start;
static sc_entity things[4];

static void note_bangs(const sc_world *world, sc_stage *stage) {
    (void)world;
    SC_CUES(stage, cue, bang) {
        assert_true(shown_count < MOST_SHOWN);
        shown[shown_count++] = *cue;
    }
}

static void begin(void) {
    studio.presenter = note_bangs;
    shown_count = 0;
    sc_stage_resize(studio.stage, 0, 0); // nothing needs drawing
    for (size_t i = 0; i < SC_COUNT(things); i++) things[i] = sc_spawn_at(studio.world, sc_splat(0));
    step();
    sc_snapshot_take(start, studio.world);
}

static void roll_back(void) {
    sc_snapshot_restore(start, studio.world);
    sc_stage_roll_back(studio.stage);
}

static void send_bang(uint32_t thing, float size) { sc_send(studio.world, bang, things[thing], size); }

static void run_frame(void) {
    step();
    draw(1, SC_TICK);
}

TEST(a_repeated_tick_shows_only_its_new_cues) {
    begin();
    send_bang(0, 1);
    step(); // no frame has shown the cue by the time of the first rollback
    for (int run = 0; run < 3; run++) {
        roll_back();
        send_bang(0, 1 + (float)run / 100);
        run_frame();
        assert_int_equal(shown_count, 1);
    }

    for (int run = 0; run < 2; run++) {
        roll_back();
        send_bang(1, 2);
        send_bang(0, 3);
        send_bang(0, 1);
        run_frame();
        assert_int_equal(shown_count, 3);
    }
    assert_true(shown[1].size == 2 && shown[2].size == 3);

    send_bang(0, 1); // the same event in another tick is another cue
    run_frame();
    assert_int_equal(shown_count, 4);
}

// However the runs of a tick differ, a thing's bangs are shown as often as any one run had them.
TEST(random_rollbacks_show_the_most_that_any_run_sent) {
    enum { TICKS = 12, RUNS = 20 };
    begin();
    sc_random random = sc_random_seeded(13);
    uint32_t most[TICKS][SC_COUNT(things)] = {0}, expected = 0;
    for (int run = 0; run < RUNS; run++) {
        roll_back();
        for (uint32_t tick = 0, end = 1 + sc_random_below(&random, TICKS); tick < end; tick++) {
            uint32_t sent[SC_COUNT(things)] = {0};
            for (uint32_t left = sc_random_below(&random, 6); left > 0; left--) {
                uint32_t thing = sc_random_below(&random, SC_COUNT(things));
                send_bang(thing, (float)sc_random_below(&random, 3));
                if (++sent[thing] <= most[tick][thing]) continue;
                most[tick][thing]++;
                expected++;
            }
            step();
        }
        draw(1, SC_TICK);
        assert_int_equal(shown_count, expected);
    }
}

TEST(a_rollback_beyond_the_log_repeats_nothing) {
    enum { TICKS = 300 };
    begin();
    for (int run = 0; run < 2; run++) {
        roll_back();
        for (int tick = 0; tick < TICKS; tick++) {
            send_bang(0, 1);
            step();
        }
        draw(1, SC_TICK);
        assert_int_equal(shown_count, TICKS);
    }
}

TEST(a_rollback_keeps_a_burst_and_the_effects_clock) {
    begin();
    const sc_effects *effects = sc_effects_of(studio.stage);
    for (int run = 0; run < 3; run++) {
        roll_back();
        sc_send(studio.world, sc_acted, things[0], .action = sc_intern(studio.world, "burst"));
        for (int tick = 0; tick < 5; tick++) step();
        draw(1, SC_TICK);
        assert_int_equal(effects->particles.count, sc_complete_particles(&(sc_particles){0}).count);
        assert_near(effects->now, 6 * SC_TICK, 1e-6);
    }
}

TEST(cues_are_shown_again_after_a_rewind_or_a_load) {
    begin();
    for (uint32_t run = 1; run <= 3; run++) {
        send_bang(0, 1);
        run_frame();
        assert_int_equal(shown_count, run);
        sc_snapshot_restore(start, studio.world);
        if (run == 1) sc_stage_rewind(studio.stage);
        if (run == 2) sc_stage_reset(studio.stage, studio.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_repeated_tick_shows_only_its_new_cues),
        STUDIO_TEST(random_rollbacks_show_the_most_that_any_run_sent),
        STUDIO_TEST(a_rollback_beyond_the_log_repeats_nothing),
        STUDIO_TEST(a_rollback_keeps_a_burst_and_the_effects_clock),
        STUDIO_TEST(cues_are_shown_again_after_a_rewind_or_a_load),
    };
    studio.events = (const sc_type *const[]){&bang_type, NULL};
    start = sc_snapshot_create();
    int failures = run_on_vulkan(tests);
    sc_snapshot_destroy(start);
    return failures;
}
