// Floors, walls, corners and slopes. Where a capsule fits is worked out by hand.
#include "playground.h"

static const sc_vec3 onward = {0, 5, 0};

static float rise_over(float run, float degrees) { return run * sc_tan(sc_radians(degrees)); }

TEST(keeps_its_speed_over_seams_of_meshes_and_boxes) {
    IN_EACH_PLACEMENT(ground) {
        for (int i = -4; i < 60; i++) {
            sc_entity tile = add_block(&ground, sc_v3(-2, (float)i / 4, -1), sc_v3(2, (float)(i + 1) / 4, 0));
            if (i % 3 == 0) sc_get(ground.world, tile, sc_collider)->shape = SC_COLLIDER_BOX;
        }
        sc_entity walker = add_walker(&ground, sc_splat(0));
        character_of(&ground, walker)->slope = placement == 1 ? 0 : 45;
        head_for(&ground, walker, onward);
        run(&ground, 15);
        trip way = follow(&ground, walker, 140);
        assert_between(way.slowest, 4.94, 5.06);
        assert_between(way.fastest, 4.94, 5.06);
        assert_int_equal(way.airborne, 0);
        assert_near(way.bounds.max.z, 0, ground.rounding);
        assert_near(way.bounds.min.z, 0, ground.rounding);
    }
}

TEST(slides_along_small_bricks_without_climbing_them) {
    IN_EACH_PLACEMENT(ground) {
        add_floor(&ground);
        for (int i = 0; i < 300; i++) {
            int column = i / 10, row = i % 10;
            sc_vec3 low = {1, (float)column / 2 - 1, (float)row / 5};
            add_block(&ground, low, sc_plus(low, sc_v3(0.3f, 0.5f, 0.2f)));
        }
        sc_entity walker = add_walker(&ground, sc_splat(0));
        head_for(&ground, walker, sc_v3(3, 4, 0));
        run(&ground, 40);
        trip way = follow(&ground, walker, 80);
        assert_between(way.slowest, 3.9, 4.1);
        assert_near(way.bounds.max.x, 0.6, ground.rounding);
        assert_near(way.bounds.max.z, 0, ground.rounding);
        sc_vec3 normal = sc_unrotate(ground.frame.rotation, character_of(&ground, walker)->wall_normal);
        assert_vec3_near(normal, sc_v3(-1, 0, 0), 0.05);

        head_for(&ground, walker, sc_v3(0, 4, 0));
        assert_between(follow(&ground, walker, 20).slowest, 3.9, 4.1);

        head_for(&ground, walker, sc_v3(3, 3, 0));
        character_of(&ground, walker)->wants_jump = true;
        way = follow(&ground, walker, 70);
        assert_near(way.bounds.max.z, 1.1, 0.02);
        assert_near(way.end.z, 0, ground.rounding);
    }
}

TEST(rests_where_it_fits_in_any_corner) {
    const float angles[] = {8, 20, 60, 90, 140, 170};
    for (size_t i = 0; i < SC_COUNT(angles); i++) {
        IN_EACH_PLACEMENT(ground) {
            add_floor(&ground);
            float half = sc_radians(angles[i] / 2);
            sc_vec3 side = {30 * sc_sin(half), 9 - 30 * sc_cos(half), 0};
            const sc_vec3 walls[] = {{0, 9, -1}, {0, 9, 40}, side,
                                     {0, 9, -1}, {0, 9, 40}, {-side.x, side.y, 0}};
            add_triangles(&ground, walls, 2);
            sc_entity walker = add_walker(&ground, sc_v3(0.05f, 0, 0));
            head_for(&ground, walker, sc_v3(0.1f, 5, 0));
            run(&ground, 240);
            trip way = follow(&ground, walker, 60);
            assert_near(way.end.y, 9 - 0.4 / sc_sin(half), 2 * ground.rounding / sc_sin(half));
            assert_between(span_of(way), 0, 0.001);
        }
    }
}

TEST(passes_a_doorway_only_if_it_fits) {
    const float widths[] = {0.6f, 0.78f, 0.82f, 1};
    for (size_t i = 0; i < 2 * SC_COUNT(widths); i++) {
        IN_EACH_PLACEMENT(ground) {
            float half = widths[i / 2] / 2, speed = i % 2 ? 200 : 5;
            add_floor(&ground);
            add_block(&ground, sc_v3(-9, 3, 0), sc_v3(-half, 3.01f, 3));
            add_block(&ground, sc_v3(half, 3, 0), sc_v3(9, 3.01f, 3));
            add_block(&ground, sc_v3(-1, 3, 1.82f), sc_v3(1, 3.01f, 3));
            add_block(&ground, sc_v3(-9, 6, 0), sc_v3(9, 6.01f, 3));
            sc_entity walker = add_walker(&ground, sc_v3(0.1f, 0, 0));
            head_for(&ground, walker, sc_v3(0, speed, 0));
            run(&ground, 150);
            trip way = follow(&ground, walker, 30);
            assert_near(way.end.y, half > 0.4f ? 5.6 : 3 - sc_sqrt(0.16f - half * half), 0.02);
            assert_between(span_of(way), 0, 0.001);
        }
    }
}

TEST(stops_under_a_sloping_ceiling) {
    IN_EACH_PLACEMENT(ground) {
        add_floor(&ground);
        add_sheet(&ground, PROFILE({0, 3}, {10, 1}));
        sc_entity walker = add_walker(&ground, sc_splat(0));
        head_for(&ground, walker, onward);
        run(&ground, 120);
        trip way = follow(&ground, walker, 30);
        assert_near(way.end.y, (3 - 1.4 - 0.4 * sc_sqrt(1.04f)) / 0.2, 0.03);
        assert_near(way.end.z, 0, ground.rounding);
        assert_between(span_of(way), 0, 0.001);
    }
}

TEST(walks_over_a_hill_up_to_its_slope_and_no_steeper) {
    const float angles[] = {10, 30, 44, 45, 46, 48, 60};
    for (size_t i = 0; i < SC_COUNT(angles); i++) {
        IN_EACH_PLACEMENT(ground) {
            sc_vec2 profile[44] = {{-2, 0}, [42] = {30, 0}, {SC_HUGE, 0}};
            for (int k = 0; k <= 40; k++) // many narrow strips, none of whose edges may pass for a step
                profile[k + 1] =
                    sc_v2(2 + (float)k / 8, rise_over(2.5f - sc_abs((float)(k - 20)) / 8, angles[i]));
            add_sheet(&ground, profile);
            sc_entity walker = add_walker(&ground, sc_splat(0));
            head_for(&ground, walker, onward);
            run(&ground, 10);
            trip way = follow(&ground, walker, 120);
            assert_int_equal(way.airborne, 0);
            if (angles[i] <= 45)
                assert_between(way.slowest, 4.9, 5.1);
            else
                assert_near(way.bounds.max.z, 0, 0.01);
        }
    }
}

TEST(stands_still_on_a_slope_and_slides_down_a_cliff) {
    IN_EACH_PLACEMENT(ground) {
        add_sheet(&ground,
                  PROFILE({-9, 0}, {0, 0}, {3, rise_over(3, 60)}, {9, rise_over(3, 60) + rise_over(6, 40)}));
        sc_entity stander = add_walker(&ground, sc_v3(-2, 6, rise_over(3, 60) + rise_over(3, 40)));
        sc_entity slider = add_walker(&ground, sc_v3(2, 2, 4.2f));
        run(&ground, 120);
        trip way = follow(&ground, stander, 60);
        float lift = 0.4f / sc_cos(sc_radians(40)) - 0.4f;
        assert_vec3_near(way.end, sc_v3(-2, 6, rise_over(3, 60) + rise_over(3, 40) + lift),
                         2 * ground.rounding);
        assert_between(span_of(way), 0, 0);
        assert_near(place_of(&ground, slider).z, 0, ground.rounding);
    }
}

TEST(slides_down_a_slope_of_many_strips_that_is_only_just_too_steep) {
    IN_EACH_PLACEMENT(ground) {
        sc_vec2 profile[43] = {{-9, 0}, [42] = {SC_HUGE, 0}};
        for (int k = 0; k <= 40; k++) profile[k + 1] = sc_v2((float)k / 8, rise_over((float)k / 8, 47));
        add_sheet(&ground, profile);
        sc_entity walker = add_walker(&ground, sc_v3(0, 3, 4));
        character_of(&ground, walker)->radius = 0.2f;
        assert_near(follow(&ground, walker, 70).end.z, 0, ground.rounding);
    }
}

TEST(stays_on_the_ground_going_down_beside_a_cliff) {
    IN_EACH_PLACEMENT(ground) {
        add_sheet(&ground, PROFILE({-1, 0}, {2, 0}, {20, -9}));
        const sc_vec3 cliff[] = {{-4, -50, -12}, {-4, 80, -12}, {4, 10, 12}};
        add_triangles(&ground, cliff, 1);
        sc_entity walker = add_walker(&ground, sc_v3(-1, 0, 0));
        head_for(&ground, walker, sc_v3(3, 4, 0));
        run(&ground, 20);
        trip way = follow(&ground, walker, 150);
        assert_int_equal(way.airborne, 0);
        assert_between(way.end.y, 8, 12);
    }
}

TEST(walks_along_a_gully_and_can_jump_out) {
    IN_EACH_PLACEMENT(ground) {
        const sc_vec3 sides[] = {{0, -20, -2}, {0, 60, 6}, {-10, 0, 20},
                                 {0, -20, -2}, {0, 60, 6}, {10, 0, 20}};
        add_triangles(&ground, sides, 2);
        sc_entity walker = add_walker(&ground, sc_v3(0.3f, 0, 3));
        run(&ground, 90);
        trip way = follow(&ground, walker, 30);
        assert_int_equal(way.airborne, 0);
        assert_between(span_of(way), 0, ground.rounding);

        character_of(&ground, walker)->wants_jump = true;
        assert_near(follow(&ground, walker, 90).bounds.max.z, way.end.z + 1.1, 0.02);
        head_for(&ground, walker, onward);
        assert_between(follow(&ground, walker, 60).end.y, 3.5, 5.1);
        head_for(&ground, walker, sc_negated(onward));
        assert_between(follow(&ground, walker, 120).end.y, -6, -3);
    }
}

TEST(meets_round_colliders_where_their_surface_is) {
    const sc_collider_shape shapes[] = {SC_COLLIDER_SPHERE, SC_COLLIDER_CAPSULE, SC_COLLIDER_BOX,
                                        SC_COLLIDER_HULL};
    for (size_t i = 0; i < SC_COUNT(shapes); i++) {
        playground ground = open_playground(0);
        add_floor(&ground);
        sc_get(ground.world, add_block(&ground, sc_v3(-1, 3, 0), sc_v3(1, 5, 2)), sc_collider)->shape =
            shapes[i];
        sc_entity walker = add_walker(&ground, sc_splat(0));
        head_for(&ground, walker, onward);
        assert_vec3_near(follow(&ground, walker, 45).end, sc_v3(0, 2.6f, 0), 0.002);
        close_playground(&ground);
    }
}

TEST(gets_out_of_what_it_starts_in_and_keeps_still_if_it_cannot) {
    IN_EACH_PLACEMENT(ground) {
        add_floor(&ground);
        add_block(&ground, sc_v3(0.1f, -2, 0), sc_v3(2, 2, 3));
        sc_get(ground.world, add_block(&ground, sc_v3(10, -9, 0), sc_v3(14, 9, 9)), sc_collider)->shape =
            SC_COLLIDER_BOX;
        add_block(&ground, sc_v3(-22, -2, 1.6f), sc_v3(-18, 2, 4));
        sc_entity sunk = add_walker(&ground, sc_v3(0, 0, -0.6f));
        sc_entity buried = add_walker(&ground, sc_v3(11.5f, 0, 3));
        sc_entity squeezed = add_walker(&ground, sc_v3(-20, 0, 0));
        run(&ground, 90);
        assert_vec3_near(place_of(&ground, sunk), sc_v3(-0.3f, 0, 0), 2 * ground.rounding);
        assert_vec3_near(place_of(&ground, buried), sc_v3(9.6f, 0, 0), 2 * ground.rounding);
        assert_between(span_of(follow(&ground, squeezed, 30)), 0, 0.001);
        head_for(&ground, squeezed, onward);
        trip way = follow(&ground, squeezed, 60);
        assert_between(way.end.y, 4.5, 5.5);
        assert_near(way.end.z, 0, ground.rounding);
    }
}

TEST(notices_a_floor_or_a_wall_that_comes_or_goes_in_the_open) {
    playground ground = open_playground(1);
    sc_entity floor = add_floor(&ground);
    sc_entity walker = add_walker(&ground, sc_v3(20, 0, 0));
    head_for(&ground, walker, sc_v3(0, 1, 0));
    run(&ground, 30);
    assert_true(character_of(&ground, walker)->memory.has_clearing);
    add_block(&ground, sc_v3(15, 1.2f, 0), sc_v3(25, 2, 3));
    assert_near(follow(&ground, walker, 90).end.y, 0.8, 0.001);

    head_for(&ground, walker, sc_splat(0));
    run(&ground, 30);
    sc_set_enabled(ground.world, floor, false);
    assert_near(follow(&ground, walker, 30).end.z, -9.81 / 8, 0.01);
    close_playground(&ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_its_speed_over_seams_of_meshes_and_boxes),
        cmocka_unit_test(slides_along_small_bricks_without_climbing_them),
        cmocka_unit_test(rests_where_it_fits_in_any_corner),
        cmocka_unit_test(passes_a_doorway_only_if_it_fits),
        cmocka_unit_test(stops_under_a_sloping_ceiling),
        cmocka_unit_test(walks_over_a_hill_up_to_its_slope_and_no_steeper),
        cmocka_unit_test(stands_still_on_a_slope_and_slides_down_a_cliff),
        cmocka_unit_test(slides_down_a_slope_of_many_strips_that_is_only_just_too_steep),
        cmocka_unit_test(stays_on_the_ground_going_down_beside_a_cliff),
        cmocka_unit_test(walks_along_a_gully_and_can_jump_out),
        cmocka_unit_test(meets_round_colliders_where_their_surface_is),
        cmocka_unit_test(gets_out_of_what_it_starts_in_and_keeps_still_if_it_cannot),
        cmocka_unit_test(notices_a_floor_or_a_wall_that_comes_or_goes_in_the_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
