// Jumps, falls, pushes, and a player's commands.
#include "playground.h"

static int count_jumps(playground *ground, int ticks) {
    int jumps = 0;
    for (int i = 0; i < ticks; i++) {
        run(ground, 1);
        SC_EVENTS(ground->world, jump, sc_jump) jumps++;
    }
    return jumps;
}

TEST(a_jump_is_a_parabola_of_the_set_height_under_any_gravity) {
    const float gravities[] = {1.6f, 9.81f, 30};
    for (size_t i = 0; i < SC_COUNT(gravities); i++) {
        playground ground = open_playground(0);
        sc_entity floor = add_floor(&ground), walker = add_walker(&ground, sc_splat(0));
        sc_singleton(ground.world, sc_level)->gravity = gravities[i];
        run(&ground, 2);
        character_of(&ground, walker)->wants_jump = true;
        float speed = sc_sqrt(2 * gravities[i] * 1.1f);
        for (float time = SC_TICK; follow(&ground, walker, 1).airborne; time += SC_TICK)
            assert_near(place_of(&ground, walker).z, speed * time - gravities[i] * time * time / 2, 0.001);

        int landings = 0;
        SC_EVENTS(ground.world, land, sc_land) {
            landings++;
            assert_true(sc_same(land->other, floor));
            assert_near(land->speed, speed, gravities[i] * SC_TICK);
        }
        assert_int_equal(landings, 1);
        close_playground(&ground);
    }
}

TEST(may_jump_for_a_tenth_of_a_second_after_an_edge) {
    for (int late = 0; late < 10; late++) {
        playground ground = open_playground(0);
        add_block(&ground, sc_v3(-9, -9, -9), sc_v3(9, 1, 0));
        sc_entity walker = add_walker(&ground, sc_splat(0));
        head_for(&ground, walker, sc_v3(0, 5, 0));
        while (follow(&ground, walker, 1).airborne == 0) {
        }
        run(&ground, late);
        character_of(&ground, walker)->wants_jump = true;
        assert_int_equal(count_jumps(&ground, 3), late < 6);
        character_of(&ground, walker)->wants_jump = true;
        assert_int_equal(count_jumps(&ground, 20), 0);
        close_playground(&ground);
    }
}

TEST(remembers_a_jump_for_a_tenth_of_a_second_before_landing) {
    for (int early = 1; early < 10; early++) {
        playground ground = open_playground(0);
        add_floor(&ground);
        sc_entity walker = add_walker(&ground, sc_v3(0, 0, 1.2f)); // it lands in tick 30, and can jump in 31
        run(&ground, 30 - early);
        character_of(&ground, walker)->wants_jump = true;
        assert_int_equal(count_jumps(&ground, 100), early <= 6);
        close_playground(&ground);
    }
}

TEST(a_ceiling_ends_a_jump_and_the_corner_of_one_does_not) {
    IN_EACH_PLACEMENT(ground) {
        add_floor(&ground);
        sc_entity ceiling = add_block(&ground, sc_v3(-4, -4, 2.1f), sc_v3(4, 4, 2.2f));
        sc_entity under = add_walker(&ground, sc_splat(0)), beside = add_walker(&ground, sc_v3(4.35f, 0, 0));
        run(&ground, 2);
        character_of(&ground, under)->wants_jump = character_of(&ground, beside)->wants_jump = true;
        run(&ground, 5);
        assert_true(sc_same(character_of(&ground, under)->ceiling, ceiling));
        assert_near(place_of(&ground, under).z, 0.3, ground.rounding);
        assert_near(follow(&ground, beside, 30).bounds.max.z, 1.1, 0.06);
        assert_true(character_of(&ground, under)->grounded);
    }
}

TEST(a_steep_slope_adds_no_height_at_any_speed) {
    IN_EACH_PLACEMENT(ground) {
        add_sheet(&ground, PROFILE({-9, 0}, {2, 0}, {12, 11}));
        sc_entity walker = add_walker(&ground, sc_splat(0));
        head_for(&ground, walker, sc_v3(0, 5 + 50 * (float)placement, 0));
        float highest = 0;
        for (int i = 0; i < 100; i++) {
            character_of(&ground, walker)->wants_jump = true;
            highest = sc_max(highest, follow(&ground, walker, 3).bounds.max.z);
        }
        assert_near(highest, 1.1, 0.02);
    }
}

TEST(no_speed_takes_it_through_a_sheet) {
    IN_EACH_PLACEMENT(ground) {
        add_sheet(&ground, PROFILE({-40, 0}, {40, 0}, {40, 900}));
        sc_entity walker = add_walker(&ground, sc_v3(0, 0, 800));
        character_of(&ground, walker)->radius = placement ? 0.4f : 0.02f;
        character_of(&ground, walker)->velocity.z = -200;
        head_for(&ground, walker, sc_v3(0, 700, 0));
        trip way = follow(&ground, walker, 300);
        assert_near(way.bounds.max.y, 40 - character_of(&ground, walker)->radius, ground.rounding);
        assert_near(way.bounds.min.z, 0, ground.rounding);
    }
}

// The walk and the push add up, as if each were alone.
TEST(walking_does_not_cancel_a_push) {
    float ends[2][2];
    for (int i = 0; i < 4; i++) {
        playground ground = open_playground(0);
        add_floor(&ground);
        sc_entity walker = add_walker(&ground, sc_splat(0));
        head_for(&ground, walker, sc_v3(0, i / 2 ? -5 : 0, 0));
        run(&ground, 2);
        if (i % 2) sc_push_character(ground.world, walker, sc_v3(0, 20, 0));
        ends[i / 2][i % 2] = follow(&ground, walker, 120).end.y;
        close_playground(&ground);
    }
    assert_between(ends[0][1], 3.6, 4);
    assert_near(ends[1][1] - ends[1][0], ends[0][1], 0.01);
}

TEST(a_wall_ends_a_push_and_an_upward_one_launches) {
    playground ground = open_playground(0);
    add_floor(&ground);
    add_block(&ground, sc_v3(-4, 1, 0), sc_v3(4, 2, 9));
    sc_entity walker = add_walker(&ground, sc_splat(0));
    run(&ground, 2);
    sc_push_character(ground.world, walker, sc_v3(0, 30, 9.81f));
    trip way = follow(&ground, walker, 130);
    assert_near(way.bounds.max.z, 9.81 / 2, 0.01);
    assert_vec3_near(way.end, sc_v3(0, 0.6f, 0), 0.002);
    close_playground(&ground);
}

TEST(a_player_obeys_commands_until_told_not_to) {
    playground ground = open_playground(0);
    add_floor(&ground);
    sc_entity player = add_walker(&ground, sc_splat(0));
    sc_add(ground.world, player, sc_player)->index = 2;
    sc_set_command(ground.world, 2, (sc_command){.move = {0.6f, 0.8f}, .yaw = 90});
    sc_set_control(ground.world, 2, "jump", 1);
    assert_int_equal(count_jumps(&ground, 150), 1);
    assert_vec3_near(character_of(&ground, player)->velocity, sc_v3(-4, 3, 0), 0.001);
    assert_near(sc_yaw_faced(sc_pose_of(ground.world, player).rotation), SC_PI / 2, 1e-4);
    assert_near(sc_eye_of(ground.world, player).z, 1.6, 1e-3);

    character_of(&ground, player)->ignores_commands = true;
    run(&ground, 15);
    assert_between(follow(&ground, player, 5).fastest, 0, 0);
    close_playground(&ground);
}

TEST(a_fall_puts_a_player_back_and_destroys_the_rest) {
    playground ground = open_playground(0);
    add_block(&ground, sc_v3(-1, -1, -2), sc_v3(1, 1, 0));
    sc_entity player = add_walker(&ground, sc_v3(5, 0, 0)), other = add_walker(&ground, sc_v3(9, 0, 0));
    sc_add(ground.world, player, sc_player)->spawn = sc_v3(0.5f, 0, 0);
    int falls = 0;
    for (int tick = 1; tick < 300; tick++) {
        run(&ground, 1);
        SC_EVENTS(ground.world, fall, sc_fall) {
            falls++;
            assert_int_equal(tick, sc_ceil(60 * sc_sqrt(2 * 32 / 9.81f)));
        }
    }
    assert_int_equal(falls, 2);
    assert_false(sc_exists(ground.world, other));
    assert_vec3_near(place_of(&ground, player), sc_v3(0.5f, 0, 0), 0.001);
    close_playground(&ground);
}

TEST(a_jump_in_a_lift_is_as_on_the_ground) {
    const sc_vec3 velocities[] = {{0, 0, 0}, {0, 0, -3}, {0, 0, 3}, {0, 0, -12}, {0, 0, 12}, {2, 0, 6}};
    float flight[70], landing = 0;
    for (size_t i = 0; i < SC_COUNT(velocities); i++) {
        playground ground = open_playground(1);
        sc_entity lift = add_block(&ground, sc_v3(-2, -2, -0.2f), sc_v3(2, 2, 0));
        *sc_add(ground.world, lift, sc_mover) =
            (sc_mover){.offset = sc_scaled(velocities[i], 2), .seconds = 2, .open = true};
        sc_entity walker = add_walker(&ground, sc_splat(0));
        run(&ground, 10);
        character_of(&ground, walker)->wants_jump = true;
        float landed = 0;
        for (size_t tick = 0; tick < SC_COUNT(flight); tick++) {
            run(&ground, 1);
            sc_vec3 seen = sc_minus(place_of(&ground, walker), place_of(&ground, lift));
            if (i == 0) flight[tick] = seen.z;
            assert_vec3_near(seen, sc_v3(0, 0, flight[tick]), 0.005);
            landed += character_of(&ground, walker)->landing_speed;
        }
        if (i == 0) landing = landed;
        assert_near(landed, landing, 0.01);
        assert_near(landed, sc_sqrt(2 * 9.81f * 1.1f), 0.2);
        close_playground(&ground);
    }
}

TEST(a_jump_from_a_sliding_body_lands_on_it_again) {
    playground ground = open_playground(0);
    add_floor(&ground);
    sc_entity sledge = add_block(&ground, sc_v3(-1, -1, 0), sc_v3(1, 1, 0.5f));
    sc_add(ground.world, sledge, sc_body)->velocity = sc_v3(0, 3, 0);
    sc_get(ground.world, sledge, sc_collider)->friction = 0;
    sc_entity walker = add_walker(&ground, sc_v3(0, 0, 0.5f));
    run(&ground, 10);
    character_of(&ground, walker)->wants_jump = true;
    trip way = follow(&ground, walker, 80);
    assert_near(way.bounds.max.z, 1.6, 0.02);
    assert_vec3_near(sc_minus(way.end, place_of(&ground, sledge)), sc_v3(0, 0, 0.25f), 0.12);
    close_playground(&ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_is_a_parabola_of_the_set_height_under_any_gravity),
        cmocka_unit_test(may_jump_for_a_tenth_of_a_second_after_an_edge),
        cmocka_unit_test(remembers_a_jump_for_a_tenth_of_a_second_before_landing),
        cmocka_unit_test(a_ceiling_ends_a_jump_and_the_corner_of_one_does_not),
        cmocka_unit_test(a_steep_slope_adds_no_height_at_any_speed),
        cmocka_unit_test(no_speed_takes_it_through_a_sheet),
        cmocka_unit_test(walking_does_not_cancel_a_push),
        cmocka_unit_test(a_wall_ends_a_push_and_an_upward_one_launches),
        cmocka_unit_test(a_player_obeys_commands_until_told_not_to),
        cmocka_unit_test(a_fall_puts_a_player_back_and_destroys_the_rest),
        cmocka_unit_test(a_jump_in_a_lift_is_as_on_the_ground),
        cmocka_unit_test(a_jump_from_a_sliding_body_lands_on_it_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
