// Steps, stairs, kerbs and ledges.
#include "playground.h"

static void add_stairs(playground *ground, float rise, float run, int count) {
    add_floor(ground);
    for (int i = 0; i < count; i++)
        add_block(ground, sc_v3(-60, 2 + (float)i * run, (float)i * rise),
                  sc_v3(60, 30, (float)(i + 1) * rise));
}

TEST(takes_stairs_up_and_down_at_full_speed_and_on_the_ground) {
    const sc_vec2 sizes[] = {{0.18f, 0.28f}, {0.35f, 0.4f}, {0.3f, 0.2f}, {0.05f, 0.06f}};
    const float speeds[] = {1, 5, 20};
    for (size_t i = 0; i < SC_COUNT(sizes) * SC_COUNT(speeds); i++) {
        IN_EACH_PLACEMENT(ground) {
            sc_vec2 size = sizes[i % SC_COUNT(sizes)];
            float speed = speeds[i / SC_COUNT(sizes)];
            add_stairs(&ground, size.x, size.y, 8);
            sc_entity walker = add_walker(&ground, sc_v3(0, 1, 0));
            character_of(&ground, walker)->response = 0;
            run(&ground, 1);
            for (int way = 1; way >= -1; way -= 2) {
                head_for(&ground, walker, sc_v3(0, speed * (float)way, 0));
                trip flight = follow(&ground, walker, sc_round(360 / speed));
                assert_near(flight.end.z, way > 0 ? 8 * size.x : 0, ground.rounding);
                assert_int_equal(flight.airborne, 0);
                assert_near(flight.slowest, speed, 0.02 * speed + 20 * ground.rounding);
                assert_near(flight.fastest, speed, 0.02 * speed + 20 * ground.rounding);
            }
        }
    }
}

// Whatever the capsule's radius, and so whatever the normal at the edge.
TEST(a_step_is_judged_by_its_tread) {
    const float radii[] = {0.1f, 0.25f, 0.4f, 1.5f};
    const sc_vec3 wishes[] = {{0, 5, 0}, {0.4f, 0.25f, 0}, {4.9f, 0.8f, 0}};
    for (size_t i = 0; i < 2 * SC_COUNT(radii) * SC_COUNT(wishes); i++) {
        IN_EACH_PLACEMENT(ground) {
            float height = i % 2 ? 0.36f : 0.35f, radius = radii[i / 2 % SC_COUNT(radii)];
            sc_vec3 wish = wishes[i / 2 / SC_COUNT(radii)];
            add_stairs(&ground, height, 1, 1);
            sc_entity walker = add_walker(&ground, sc_v3(0, 1.9f - radius, 0));
            character_of(&ground, walker)->radius = radius;
            head_for(&ground, walker, wish);
            trip way = follow(&ground, walker, sc_round(60 * (radius + 1) / wish.y));
            assert_near(way.bounds.max.z, i % 2 ? 0 : height, ground.rounding);
            assert_int_equal(way.airborne, 0);
        }
    }
}

TEST(stands_on_the_edge_of_a_step) {
    IN_EACH_PLACEMENT(ground) {
        add_stairs(&ground, 0.33f, 1, 1);
        sc_entity walker = add_walker(&ground, sc_v3(0, 2 - 0.36f, 0.5f));
        run(&ground, 40);
        trip way = follow(&ground, walker, 60);
        assert_vec3_near(way.end, sc_v3(0, 2 - 0.36f, 0.33f + sc_sqrt(0.16f - 0.36f * 0.36f) - 0.4f), 0.01);
        assert_int_equal(way.airborne, 0);
        assert_between(span_of(way), 0, 0.001);
    }
}

TEST(crosses_kerbs_of_any_profile) {
    const sc_vec2 *kerbs[] = {
        PROFILE({2, 0}, {2.17f, 0.3f}, {3, 0.3f}, {3.17f, 0}),         // sides of 60°
        PROFILE({2, 0}, {2, 0.25f}, {2.02f, 0.3f}, {3, 0.3f}, {3, 0}), // bevelled
        PROFILE({2, 0}, {2, 0.3f}),                                    // of no thickness
        PROFILE({2, 0}, {2.1f, 0.3f}, {2.2f, 0}),                      // a ridge
        PROFILE({2, 0.25f}, {3, 0.25f}),                               // afloat
        PROFILE({1, 0}, {2, 0.4f}, {2, 0.72f}, {3, 0.72f}, {6, 0}),    // at the top of a ramp
    };
    for (size_t i = 0; i < 2 * SC_COUNT(kerbs); i++) {
        IN_EACH_PLACEMENT(ground) {
            add_floor(&ground);
            add_sheet(&ground, kerbs[i / 2]);
            sc_entity walker = add_walker(&ground, sc_splat(0));
            head_for(&ground, walker, sc_v3(0, i % 2 ? 5 : 0.5f, 0));
            trip way = follow(&ground, walker, i % 2 ? 90 : 900);
            assert_between(way.end.y, 7, 7.6);
            assert_int_equal(way.airborne, 0);
        }
    }
}

TEST(climbs_a_threshold_under_a_low_lintel) {
    IN_EACH_PLACEMENT(ground) {
        add_floor(&ground);
        add_block(&ground, sc_v3(-4, 2, 0), sc_v3(4, 2.3f, 0.2f));
        add_block(&ground, sc_v3(-4, 2, 2.02f), sc_v3(4, 2.3f, 3));
        sc_entity walker = add_walker(&ground, sc_splat(0));
        head_for(&ground, walker, sc_v3(0, 5, 0));
        run(&ground, 10);
        assert_between(follow(&ground, walker, 50).slowest, 4.9, 5.1);
    }
}

TEST(steps_onto_a_ramp_from_the_side) {
    IN_EACH_PLACEMENT(ground) {
        add_floor(&ground);
        add_sheet(&ground, PROFILE({0, 0}, {4, 2.3f}));
        sc_entity walker = add_walker(&ground, sc_v3(-5, 0.35f, 0));
        head_for(&ground, walker, sc_v3(2, 0, 0));
        trip way = follow(&ground, walker, 90);
        assert_between(way.end.x, -2.5, -2);
        assert_between(way.end.z, 0.1, 0.4);
    }
}

TEST(cannot_climb_a_wall_by_its_narrow_ledges) {
    IN_EACH_PLACEMENT(ground) {
        add_stairs(&ground, 0.25f, 0.03f, 20);
        sc_entity walker = add_walker(&ground, sc_splat(0));
        head_for(&ground, walker, sc_v3(0, 5, 0));
        float highest = 0;
        for (int i = 0; i < 60; i++) {
            character_of(&ground, walker)->wants_jump = true;
            highest = sc_max(highest, follow(&ground, walker, 5).bounds.max.z);
        }
        assert_near(highest, 1.1, 0.02);
    }
}

TEST(is_not_dragged_down_round_the_edge_of_a_cliff) {
    IN_EACH_PLACEMENT(ground) {
        add_block(&ground, sc_v3(-9, -9, -9), sc_v3(9, 2, 0));
        sc_entity walker = add_walker(&ground, sc_splat(0));
        head_for(&ground, walker, sc_v3(0, 5, 0));
        while (follow(&ground, walker, 1).airborne == 0)
            assert_between(place_of(&ground, walker).z, -0.12, 0.01);
        assert_between(place_of(&ground, walker).y, 2.25, 2.4);
    }
}

TEST(is_not_carried_up_the_side_of_stairs_that_it_brushes) {
    for (int lane = 0; lane < 4; lane++) {
        IN_EACH_PLACEMENT(ground) {
            add_floor(&ground);
            for (int stair = 0; stair < 50; stair++) {
                float height = 0.125f * (float)(stair + 1);
                add_block(&ground, sc_v3(0, 2 + height, 0), sc_v3(4, 9, height));
            }
            sc_entity walker = add_walker(&ground, sc_v3(4 + 0.03f * (float)lane, 0, 0));
            run(&ground, 5);
            head_for(&ground, walker, sc_v3(0.35f, 5, 0));
            for (int tick = 0; tick < 120; tick++) {
                sc_vec3 before = place_of(&ground, walker), feet = follow(&ground, walker, 1).end;
                if (feet.x > 4.37f) assert_between(feet.z, -0.01, before.z + 0.001);
            }
        }
    }
}

TEST(keeps_its_pace_where_the_ground_drops) {
    sc_random random = sc_random_seeded(1);
    for (int trial = 0; trial < 1000; trial++) {
        float drop = sc_random_range(&random, 0.02f, 0.7f), gap = sc_random_range(&random, 0, 0.4f);
        float speed = sc_random_range(&random, 2, 12), fall = sc_random_range(&random, -2, 4);
        sc_vec3 heading = sc_normalized(sc_v3(sc_random_range(&random, 0, 0.8f), 1, 0));
        playground ground = open_playground(trial % 2);
        add_sheet(&ground, PROFILE({-1, 0}, {2, 0}, {trial % 4 < 2 ? 2 : 2 + gap, -drop}));
        add_sheet(&ground, PROFILE({2 + gap, -drop}, {12, -drop - fall}));
        sc_entity walker = add_walker(&ground, sc_splat(0));
        run(&ground, 5);
        head_for(&ground, walker, sc_scaled(heading, speed));
        trip way = follow(&ground, walker, sc_round(4 * SC_TICKS_PER_SECOND / speed));
        assert_between(way.fastest, 0, 1.02 * speed);
        close_playground(&ground);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_stairs_up_and_down_at_full_speed_and_on_the_ground),
        cmocka_unit_test(a_step_is_judged_by_its_tread),
        cmocka_unit_test(stands_on_the_edge_of_a_step),
        cmocka_unit_test(crosses_kerbs_of_any_profile),
        cmocka_unit_test(climbs_a_threshold_under_a_low_lintel),
        cmocka_unit_test(steps_onto_a_ramp_from_the_side),
        cmocka_unit_test(cannot_climb_a_wall_by_its_narrow_ledges),
        cmocka_unit_test(is_not_dragged_down_round_the_edge_of_a_cliff),
        cmocka_unit_test(is_not_carried_up_the_side_of_stairs_that_it_brushes),
        cmocka_unit_test(keeps_its_pace_where_the_ground_drops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
