// Doors, lifts and turntables, and what they do to characters.
#include "playground.h"

static sc_entity add_mover(playground *ground, sc_vec3 low, sc_vec3 high, sc_mover settings) {
    sc_entity entity = add_block(ground, low, high);
    *sc_add(ground->world, entity, sc_mover) = settings;
    return entity;
}

typedef struct tally {
    int opened, closed, crushes;
} tally;

static tally count_events(playground *ground, int ticks) {
    tally seen = {0};
    for (int i = 0; i < ticks; i++) {
        run(ground, 1);
        SC_EVENTS(ground->world, event, sc_opened) seen.opened++;
        SC_EVENTS(ground->world, event, sc_closed) seen.closed++;
        SC_EVENTS(ground->world, event, sc_crush) seen.crushes++;
    }
    return seen;
}

TEST(travels_in_its_own_axes_at_constant_speed_with_its_children) {
    playground ground = open_playground(1);
    sc_entity door = add_mover(&ground, sc_splat(-1), sc_splat(1),
                               (sc_mover){.offset = {3, 0, 0}, .turn = 90, .seconds = 0.5f});
    sc_entity knob = add_block(&ground, sc_v3(1.9f, -0.1f, -0.1f), sc_v3(2.1f, 0.1f, 0.1f));
    sc_attach(ground.world, knob, door);
    run(&ground, 5);
    sc_toggle_mover(ground.world, door);
    assert_int_equal(count_events(&ground, 29).opened, 0);
    assert_vec3_near(place_of(&ground, door), sc_v3(2.9f, 0, 0), 0.001);
    assert_int_equal(count_events(&ground, 1).opened, 1);
    assert_vec3_near(place_of(&ground, knob), sc_v3(3, 2, 0), 0.001);

    sc_query_hit hit;
    assert_true(sc_raycast(ground.world, (sc_ray){sc_to_world(ground.frame, sc_v3(3, 2, 5)), {0, 0, -1}, 9},
                           NULL, &hit));
    assert_true(sc_same(hit.entity, knob) && sc_same(hit.owner, door));

    sc_teleport(ground.world, door,
                sc_pose_to_world((sc_pose){{0, 0, 7}, SC_NO_ROTATION}, sc_pose_of(ground.world, door)));
    sc_close_mover(ground.world, door);
    assert_int_equal(count_events(&ground, 60).closed, 1);
    assert_vec3_near(place_of(&ground, knob), sc_v3(2, 0, 7), 0.001);
    close_playground(&ground);
}

TEST(a_loop_keeps_time) {
    playground ground = open_playground(0);
    sc_entity shuttle = add_mover(&ground, sc_splat(-1), sc_splat(1),
                                  (sc_mover){.offset = {0, 7, 0}, .seconds = 0.37f, .loop = true});
    tally seen = count_events(&ground, 600);
    assert_int_equal(seen.opened, 14);
    assert_int_equal(seen.closed, 13);
    assert_near(place_of(&ground, shuttle).y, 7 * (28 - 10 / 0.37), 0.005);
    close_playground(&ground);
}

TEST(goes_round_a_closed_curve_at_even_speed_from_where_it_stands) {
    playground ground = open_playground(0);
    sc_entity route = sc_spawn_at(ground.world, sc_splat(0));
    sc_curve *curve = sc_add(ground.world, route, sc_curve);
    curve->closed = true;
    for (int i = 0; i < 100; i++) // unevenly spaced
        *sc_list_push(ground.world, &curve->points, sc_vec3) =
            sc_scaled(sc_heading(2 * SC_PI * sc_square((float)i / 100), 0), 5);
    sc_entity platform = add_mover(&ground, sc_v3(4, -1, -0.2f), sc_v3(6, 1, 0.2f),
                                   (sc_mover){.curve = route, .seconds = 4, .loop = true});
    sc_entity rider = add_walker(&ground, sc_v3(5, 0, 0.2f));
    run(&ground, 1);
    trip way = follow(&ground, rider, 479);
    assert_near(way.slowest, 2 * SC_PI * 5 / 4, 0.08);
    assert_near(way.fastest, 2 * SC_PI * 5 / 4, 0.08);
    assert_vec3_near(place_of(&ground, platform), sc_v3(5, 0, 0), 0.02);
    close_playground(&ground);
}

TEST(faces_along_a_curve_uphill_and_round_bends) {
    playground ground = open_playground(0);
    sc_entity route = sc_spawn_at(ground.world, sc_splat(0));
    sc_curve *curve = sc_add(ground.world, route, sc_curve);
    for (int i = 0; i <= 100; i++) // a helix that rises 1 m in 5
        *sc_list_push(ground.world, &curve->points, sc_vec3) =
            sc_along(sc_scaled(sc_heading(0.05f * (float)i, 0), 5), SC_UP, 0.05f * (float)i);
    sc_entity tram = add_mover(&ground, sc_splat(-1), sc_splat(1),
                               (sc_mover){.curve = route, .seconds = 2, .faces_along = true, .open = true});
    run(&ground, 10);
    for (int tick = 0; tick < 100; tick++) {
        sc_pose before = sc_pose_of(ground.world, tram);
        run(&ground, 1);
        sc_vec3 way = sc_normalized(sc_minus(place_of(&ground, tram), before.position));
        assert_vec3_near(sc_rotate(before.rotation, sc_v3(0, -1, 0)), way, 0.04);
        assert_near(sc_rotate(before.rotation, sc_v3(1, 0, 0)).z, 0, 1e-4);
    }
    close_playground(&ground);
}

TEST(eases_and_swings_in_simple_harmonic_motion) {
    playground ground = open_playground(0);
    sc_entity lift = add_mover(&ground, sc_splat(-1), sc_splat(1),
                               (sc_mover){.offset = {0, 0, 4}, .seconds = 1.5f, .loop = true, .ease = true});
    sc_entity blade =
        add_mover(&ground, sc_v3(8, -1, -1), sc_v3(10, 1, 1), (sc_mover){.swing = 40, .seconds = 1.5f});
    for (int tick = 1; tick <= 300; tick++) {
        run(&ground, 1);
        float phase = SC_PI * (float)tick * SC_TICK / 1.5f;
        assert_near(place_of(&ground, lift).z, 2 - 2 * sc_cos(phase), 0.002);
        assert_near(sc_degrees(sc_quat_to_euler(sc_pose_of(ground.world, blade).rotation).z),
                    40 * sc_sin(phase), 0.02);
    }
    close_playground(&ground);
}

TEST(a_conveyor_carries_a_character_also_through_a_jump_and_off_its_end) {
    IN_EACH_PLACEMENT(ground) {
        add_block(&ground, sc_v3(-9, 8, -1), sc_v3(9, 30, 0));
        sc_entity belt = add_block(&ground, sc_v3(-9, -9, -1), sc_v3(9, 8, 0)),
                  rider = add_walker(&ground, sc_splat(0));
        run(&ground, 30);
        sc_get(ground.world, belt, sc_collider)->conveyor = sc_v3(0, 2, 0);
        run(&ground, 60);
        assert_vec3_near(place_of(&ground, rider), sc_v3(0, 2, 0), 0.05);
        character_of(&ground, rider)->wants_jump = true;
        run(&ground, 120);
        assert_vec3_near(place_of(&ground, rider), sc_v3(0, 6, 0), 0.1);
        run(&ground, 180);
        assert_between(place_of(&ground, rider).y, 7.95, 8.45);
    }
}

TEST(carries_riders_exactly) {
    const sc_mover kinds[] = {
        {.offset = {0, 0, 40}, .seconds = 1, .loop = true},
        {.offset = {30, 10, -9}, .seconds = 0.7f, .loop = true},
        {.spin = 200},
        {.offset = {5, 0, 3}, .turn = 170, .seconds = 1, .loop = true},
    };
    for (size_t i = 0; i < SC_COUNT(kinds); i++) {
        IN_EACH_PLACEMENT(ground) {
            sc_entity deck = add_mover(&ground, sc_v3(-4, -4, -0.1f), sc_v3(4, 4, 0), kinds[i]);
            sc_entity riders[] = {add_walker(&ground, sc_v3(2, 0, 0)),
                                  add_walker(&ground, sc_v3(2, 0.85f, 0))};
            for (int tick = 0; tick < 300; tick++) {
                run(&ground, 1);
                for (int k = 0; k < 2; k++) {
                    sc_vec3 aboard = sc_to_local(sc_pose_of(ground.world, deck),
                                                 sc_pose_of(ground.world, riders[k]).position);
                    assert_vec3_near(aboard, sc_v3(2, 0.85f * (float)k, 0.05f), 10 * ground.rounding);
                    assert_true(character_of(&ground, riders[k])->grounded);
                }
            }
        }
    }
}

TEST(a_jump_on_a_moving_platform_comes_down_on_the_same_spot) {
    playground ground = open_playground(1);
    sc_entity deck = add_mover(&ground, sc_v3(-1, -1, -1), sc_v3(1, 1, 0),
                               (sc_mover){.offset = {80, 0, 20}, .seconds = 10, .open = true});
    sc_entity rider = add_walker(&ground, sc_splat(0));
    run(&ground, 10);
    character_of(&ground, rider)->wants_jump = true;
    assert_between(follow(&ground, rider, 90).airborne, 50, 60);
    assert_vec3_near(sc_minus(place_of(&ground, rider), place_of(&ground, deck)), sc_v3(0, 0, 0.5f), 0.15);
    close_playground(&ground);
}

TEST(a_floor_that_the_game_moves_carries_too) {
    playground ground = open_playground(0);
    sc_entity floor = add_floor(&ground), rider = add_walker(&ground, sc_v3(20, 0, 0));
    run(&ground, 20);
    for (int tick = 0; tick < 60; tick++) {
        sc_transform *transform = sc_get(ground.world, floor, sc_transform);
        transform->position = sc_plus(transform->position, sc_v3(0, 0.05f, 0.02f));
        run(&ground, 1);
    }
    assert_vec3_near(place_of(&ground, rider), sc_v3(20, 3, 1.2f), 0.002);
    close_playground(&ground);
}

TEST(pushes_a_character_up_to_a_wall_and_waits_until_it_leaves) {
    const float times[] = {3, 0.1f};
    for (size_t i = 0; i < SC_COUNT(times); i++) {
        IN_EACH_PLACEMENT(ground) {
            add_floor(&ground);
            add_sheet(&ground, PROFILE({5, 0}, {5, 4}));
            sc_entity ram = add_mover(&ground, sc_v3(-1, -0.01f, 0), sc_v3(1, 0.01f, 3),
                                      (sc_mover){.offset = {0, 4.9f, 0}, .seconds = times[i], .open = true});
            sc_entity walker = add_walker(&ground, sc_v3(0, 2, 0));
            assert_int_equal(count_events(&ground, 240).crushes, 1);
            float stride = 4.9f / times[i] / 60;
            assert_between(place_of(&ground, walker).y, 4.6 - stride, 4.605);
            assert_near(place_of(&ground, walker).y - place_of(&ground, ram).y, 0.41,
                        0.003 + ground.rounding);
            assert_true(sc_read(ground.world, ram, sc_mover)->blocked);

            head_for(&ground, walker, sc_v3(3, 0, 0));
            assert_int_equal(count_events(&ground, 70).opened, 1);
            assert_between(place_of(&ground, walker).y, 3, 4.605);
        }
    }
}

TEST(a_lift_waits_under_a_ceiling_and_goes_back_when_told) {
    IN_EACH_PLACEMENT(ground) {
        add_sheet(&ground, PROFILE({-4, 4}, {4, 4}));
        sc_entity lift = add_mover(&ground, sc_v3(-2, -2, -0.1f), sc_v3(2, 2, 0),
                                   (sc_mover){.offset = {0, 0, 3.5f}, .seconds = 1, .open = true});
        sc_entity rider = add_walker(&ground, sc_splat(0));
        run(&ground, 60);
        trip way = follow(&ground, rider, 30);
        assert_between(way.end.z, 2.14, 2.205);
        assert_between(span_of(way), 0, 0.001);
        sc_close_mover(ground.world, lift);
        assert_near(follow(&ground, rider, 60).end.z, 0, ground.rounding);
    }
}

TEST(a_swinging_door_sweeps_a_character_aside) {
    IN_EACH_PLACEMENT(ground) {
        add_floor(&ground);
        sc_entity hinge = add_mover(&ground, sc_v3(-0.05f, -0.05f, 0), sc_v3(0.05f, 0.05f, 2),
                                    (sc_mover){.turn = 90, .seconds = 0.25f, .open = true});
        sc_attach(ground.world, add_block(&ground, sc_v3(0, -0.02f, 0), sc_v3(3, 0.02f, 2)), hinge);
        sc_entity walker = add_walker(&ground, sc_v3(1, 1, 0));
        tally seen = count_events(&ground, 30);
        assert_true(seen.opened == 1 && seen.crushes == 0);
        assert_near(place_of(&ground, walker).x, -0.42, 0.01);
        assert_near(place_of(&ground, walker).z, 0, ground.rounding);
    }
}

TEST(a_mover_on_a_mover_goes_with_it) {
    playground ground = open_playground(1);
    sc_entity ship =
        add_mover(&ground, sc_v3(-4, -4, -1), sc_v3(4, 4, 0), (sc_mover){.offset = {0, 9, 0}, .seconds = 1});
    sc_entity lift = add_mover(&ground, sc_v3(-1, -1, 0), sc_v3(1, 1, 0.2f),
                               (sc_mover){.offset = {0, 0, 2}, .seconds = 0.5f});
    sc_attach(ground.world, lift, ship);
    sc_entity rider = add_walker(&ground, sc_v3(0, 0, 0.2f));
    run(&ground, 2);
    sc_open_mover(ground.world, ship);
    sc_open_mover(ground.world, lift);
    assert_vec3_near(follow(&ground, rider, 70).end, sc_v3(0, 9, 2.2f), 0.005);
    close_playground(&ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(travels_in_its_own_axes_at_constant_speed_with_its_children),
        cmocka_unit_test(a_loop_keeps_time),
        cmocka_unit_test(goes_round_a_closed_curve_at_even_speed_from_where_it_stands),
        cmocka_unit_test(faces_along_a_curve_uphill_and_round_bends),
        cmocka_unit_test(eases_and_swings_in_simple_harmonic_motion),
        cmocka_unit_test(a_conveyor_carries_a_character_also_through_a_jump_and_off_its_end),
        cmocka_unit_test(carries_riders_exactly),
        cmocka_unit_test(a_jump_on_a_moving_platform_comes_down_on_the_same_spot),
        cmocka_unit_test(a_floor_that_the_game_moves_carries_too),
        cmocka_unit_test(pushes_a_character_up_to_a_wall_and_waits_until_it_leaves),
        cmocka_unit_test(a_lift_waits_under_a_ceiling_and_goes_back_when_told),
        cmocka_unit_test(a_swinging_door_sweeps_a_character_aside),
        cmocka_unit_test(a_mover_on_a_mover_goes_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
