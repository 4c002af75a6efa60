// Characters among other characters and bodies.
#include "playground.h"

static sc_entity add_crate(playground *ground, sc_vec3 low, sc_vec3 high, float mass) {
    sc_entity crate = add_block(ground, low, high);
    sc_add(ground->world, crate, sc_body)->mass = mass;
    return crate;
}

static float apart(const playground *ground, sc_entity a, sc_entity b) {
    return sc_distance(place_of(ground, a), place_of(ground, b));
}

TEST(two_that_meet_head_on_do_not_pass_at_any_speed) {
    const float speeds[] = {1, 5, 200};
    for (size_t i = 0; i < SC_COUNT(speeds); i++) {
        IN_EACH_PLACEMENT(ground) {
            add_floor(&ground);
            add_block(&ground, sc_v3(-1, -30, 0), sc_v3(-0.5f, 30, 3));
            add_block(&ground, sc_v3(0.5f, -30, 0), sc_v3(1, 30, 3));
            float start = sc_min(speeds[i], 25);
            sc_entity south = add_walker(&ground, sc_v3(0, -start, 0)),
                      north = add_walker(&ground, sc_v3(0.02f, start, 0));
            head_for(&ground, south, sc_v3(0, speeds[i], 0));
            head_for(&ground, north, sc_v3(0, -speeds[i], 0));
            for (int tick = 0; tick < 200; tick++) {
                run(&ground, 1);
                assert_true(place_of(&ground, north).y - place_of(&ground, south).y > 0.74f);
            }
            assert_near(apart(&ground, north, south), 0.8, 0.015);
            assert_between(span_of(follow(&ground, south, 30)), 0, 0.002);
        }
    }
}

TEST(two_whose_ways_cross_meet_at_any_speed) {
    const float speeds[] = {5, 40, 120, 300, 900};
    for (size_t i = 0; i < SC_COUNT(speeds); i++) {
        IN_EACH_PLACEMENT(ground) {
            add_floor(&ground);
            float start = 1 + 1.5f * speeds[i] * SC_TICK;
            const sc_vec3 headings[2] = {{1, 0, 0}, {0, 1, 0}};
            sc_entity pair[2];
            for (int k = 0; k < 2; k++) {
                pair[k] = add_walker(&ground, sc_scaled(headings[k], -start));
                character_of(&ground, pair[k])->response = 0;
            }
            run(&ground, 5);
            for (int k = 0; k < 2; k++) head_for(&ground, pair[k], sc_scaled(headings[k], speeds[i]));
            for (int tick = 0; tick < 30 && !character_of(&ground, pair[0])->wall.generation; tick++)
                run(&ground, 1);
            for (int k = 0; k < 2; k++)
                assert_true(sc_same(character_of(&ground, pair[k])->wall, pair[1 - k]));
            assert_between(apart(&ground, pair[0], pair[1]), 0.7, 100);
        }
    }
}

TEST(those_on_one_spot_part_but_leave_a_player_where_it_is) {
    playground ground = open_playground(1);
    add_floor(&ground);
    sc_entity crowd[12];
    for (size_t i = 0; i < SC_COUNT(crowd); i++) crowd[i] = add_walker(&ground, sc_splat(0));
    sc_add(ground.world, crowd[3], sc_player);
    run(&ground, 300);
    for (size_t i = 0; i < SC_COUNT(crowd); i++) {
        assert_near(place_of(&ground, crowd[i]).z, 0, 0.001);
        for (size_t k = 0; k < i; k++) assert_between(apart(&ground, crowd[i], crowd[k]), 0.78, 9);
    }
    assert_vec3_near(place_of(&ground, crowd[3]), sc_splat(0), 0.001);
    close_playground(&ground);
}

TEST(layers_and_steering_decide_who_blocks_whom) {
    for (int kind = 0; kind < 4; kind++) {
        playground ground = open_playground(0);
        add_floor(&ground);
        sc_entity walker = add_walker(&ground, sc_splat(0)), other = add_walker(&ground, sc_v3(0, 2, 0));
        character_of(&ground, walker)->steered = kind >= 2;
        character_of(&ground, other)->steered = kind == 3;
        if (kind == 1) character_of(&ground, walker)->layers = 2, character_of(&ground, other)->mask = 1;
        head_for(&ground, walker, sc_v3(0, 5, 0));
        assert_int_equal(follow(&ground, walker, 60).end.y > 2, kind % 2);
        assert_vec3_near(place_of(&ground, other), sc_v3(0, 2, 0), 0.001);
        close_playground(&ground);
    }
}

TEST(pushes_a_light_crate_along_and_not_a_heavy_one) {
    for (int heavy = 0; heavy < 2; heavy++) {
        playground ground = open_playground(1);
        add_floor(&ground);
        sc_entity crate = add_crate(&ground, sc_v3(-1.5f, 1, 0), sc_v3(1.5f, 2, 1), heavy ? 2000 : 10);
        sc_entity walker = add_walker(&ground, sc_splat(0));
        head_for(&ground, walker, sc_v3(0, 2, 0));
        run(&ground, 60);
        trip way = follow(&ground, walker, 60);
        assert_near(way.slowest, heavy ? 0 : 2, heavy ? 0.05 : 0.5);
        assert_near(place_of(&ground, crate).y - way.end.y, 0.9, 0.1);
        assert_near(way.bounds.max.z, 0, 0.001);
        close_playground(&ground);
    }
}

TEST(stands_on_a_body_of_any_mass_without_being_flung) {
    const float masses[] = {0.01f, 1, 50, 5000};
    for (size_t i = 0; i < SC_COUNT(masses); i++) {
        playground ground = open_playground(1);
        add_floor(&ground);
        add_crate(&ground, sc_v3(-0.5f, -0.5f, 0), sc_v3(0.5f, 0.5f, 0.5f), masses[i]);
        sc_entity walker = add_walker(&ground, sc_v3(0.3f, 0.2f, 2));
        run(&ground, 60);
        trip way = follow(&ground, walker, 240);
        assert_vec3_near(way.end, sc_v3(0.3f, 0.2f, 0.5f), 0.03);
        assert_between(span_of(way), 0, 0.01);
        assert_int_equal(way.airborne, 0);
        close_playground(&ground);
    }
}

TEST(goes_along_on_a_sliding_body) {
    playground ground = open_playground(0);
    add_floor(&ground);
    sc_entity sledge = add_crate(&ground, sc_v3(-1, -1, 0), sc_v3(1, 1, 0.5f), 200);
    sc_get(ground.world, sledge, sc_collider)->friction = 0;
    sc_entity walker = add_walker(&ground, sc_v3(0, 0, 0.5f));
    run(&ground, 10);
    sc_get(ground.world, sledge, sc_body)->velocity = sc_v3(0, 3, 0);
    trip way = follow(&ground, walker, 120);
    assert_near(place_of(&ground, sledge).y, 6, 0.3);
    assert_near(way.end.y, place_of(&ground, sledge).y, 0.1);
    close_playground(&ground);
}

TEST(rides_a_lift_on_top_of_a_crate) {
    playground ground = open_playground(1);
    sc_entity lift = add_block(&ground, sc_v3(-2, -2, -0.2f), sc_v3(2, 2, 0));
    sc_mover *mover = sc_add(ground.world, lift, sc_mover);
    mover->offset = sc_v3(0, 0, 4);
    mover->seconds = 2;
    sc_entity crate = add_crate(&ground, sc_v3(-0.5f, -0.5f, 0), sc_v3(0.5f, 0.5f, 1), 20);
    sc_entity walker = add_walker(&ground, sc_v3(0, 0, 1));
    run(&ground, 30);
    sc_open_mover(ground.world, lift);
    for (int tick = 0; tick < 115; tick++) {
        run(&ground, 1);
        assert_near(place_of(&ground, walker).z - place_of(&ground, lift).z, 1.1, 0.06);
    }
    run(&ground, 90);
    assert_vec3_near(place_of(&ground, crate), sc_v3(0, 0, 4.5f), 0.05);
    assert_vec3_near(place_of(&ground, walker), sc_v3(0, 0, 5), 0.05);
    close_playground(&ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_that_meet_head_on_do_not_pass_at_any_speed),
        cmocka_unit_test(two_whose_ways_cross_meet_at_any_speed),
        cmocka_unit_test(those_on_one_spot_part_but_leave_a_player_where_it_is),
        cmocka_unit_test(layers_and_steering_decide_who_blocks_whom),
        cmocka_unit_test(pushes_a_light_crate_along_and_not_a_heavy_one),
        cmocka_unit_test(stands_on_a_body_of_any_mass_without_being_flung),
        cmocka_unit_test(goes_along_on_a_sliding_body),
        cmocka_unit_test(rides_a_lift_on_top_of_a_crate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
