// What a rollback has moved is eased to its new place.
#include "studio.h"

static sc_entity thing;
static sc_pose shown;

static void note_pose(const sc_world *world, sc_stage *stage) {
    (void)world;
    shown = sc_shown_pose(stage, thing);
}

static void move_on(float metres) {
    sc_get(studio.world, thing, sc_transform)->position.x += metres;
    step();
}

// The thing was predicted to stand for four ticks, but turns out to have moved this far in each.
static void mispredict(float metres) {
    studio.presenter = note_pose;
    sc_stage_resize(studio.stage, 0, 0);
    thing = sc_spawn_at(studio.world, sc_splat(0));
    step();
    sc_snapshot *start = sc_snapshot_create();
    sc_snapshot_take(start, studio.world);
    for (int i = 0; i < 4; i++) step();
    draw(1, SC_TICK);

    sc_snapshot_restore(start, studio.world);
    sc_stage_roll_back(studio.stage);
    for (int i = 0; i < 4; i++) move_on(metres);
    sc_snapshot_destroy(start);
    draw(1, SC_TICK);
}

TEST(a_small_correction_is_spread_over_a_fifth_of_a_second) {
    mispredict(0.1f);
    assert_near(shown.position.x, 0, 0);
    for (int tick = 1; tick <= 60; tick++) {
        const float before = shown.position.x;
        move_on(0);
        draw(1, SC_TICK);
        assert_between(shown.position.x - before, 0, 0.08);
        if (tick == 12) assert_near(shown.position.x, 0.4, 0.04);
    }
    assert_near(shown.position.x, sc_pose_of(studio.world, thing).position.x, 0);
}

TEST(a_teleport_or_a_long_way_is_not_slid) {
    mispredict(3);
    assert_near(shown.position.x, 12, 0);

    mispredict(0.1f);
    sc_teleport(studio.world, thing, (sc_pose){{1, 0, 0}, SC_NO_ROTATION});
    step();
    draw(0, SC_TICK);
    assert_near(shown.position.x, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_small_correction_is_spread_over_a_fifth_of_a_second),
        STUDIO_TEST(a_teleport_or_a_long_way_is_not_slid),
    };
    return run_on_vulkan(tests);
}
