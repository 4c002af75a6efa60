// Crouching, ladders and swimming.
#include "playground.h"

static const sc_vec3 FORWARD = {0, 5, 0}, BACK = {0, -5, 0}, STILL = {0, 0, 0};

// ---- Crouching

static sc_entity add_croucher(playground *ground) {
    sc_entity walker = add_walker(ground, sc_splat(0));
    character_of(ground, walker)->crouch = 1;
    character_of(ground, walker)->wants_crouch = true;
    return walker;
}

TEST(stands_up_only_where_there_is_room_and_a_wall_is_no_roof) {
    IN_EACH_PLACEMENT(ground) {
        add_floor(&ground);
        add_sheet(&ground, PROFILE({2, 1.05f}, {4, 1.05f}, {5, 1.75f}, {6, 1.75f}));
        add_block(&ground, sc_v3(0.4f, -9, 0), sc_v3(1, 20, 3));
        sc_entity walker = add_croucher(&ground);
        head_for(&ground, walker, sc_v3(1, 5, 0));
        run(&ground, 60);
        character_of(&ground, walker)->wants_crouch = false;
        while (character_of(&ground, walker)->crouching && sc_now(ground.world) < 300) {
            trip way = follow(&ground, walker, 1);
            assert_near(way.end.z, 0, 2 * ground.rounding);
            assert_true(way.fastest < (character_of(&ground, walker)->crouching ? 2.3f : 5));
        }
        assert_between(place_of(&ground, walker).y, 6.1, 6.35); // its round head clears the edge after 0.19 m
    }
}

TEST(the_eye_sinks_smoothly_and_crouching_in_the_air_leaves_the_jump_as_it_is) {
    playground ground = open_playground(0);
    add_floor(&ground);
    sc_entity walker = add_walker(&ground, sc_splat(0));
    character_of(&ground, walker)->crouch = 1;
    run(&ground, 2);
    character_of(&ground, walker)->wants_jump = true;
    run(&ground, 5);
    character_of(&ground, walker)->wants_crouch = true;
    float eye = 1.6f, highest = 0;
    for (int tick = 0; tick < 60; tick++) {
        float feet = follow(&ground, walker, 1).end.z, next = sc_eye_of(ground.world, walker).z - feet;
        assert_between(eye - next, -1e-5, 0.17);
        eye = next;
        highest = sc_max(highest, feet);
    }
    assert_near(eye, 0.8, 1e-4);
    assert_near(highest, 1.1, 0.002);
    close_playground(&ground);
}

TEST(a_closing_door_waits_above_a_croucher_who_cannot_stand_under_it) {
    playground ground = open_playground(1);
    add_floor(&ground);
    sc_entity door = add_block(&ground, sc_v3(-2, -0.1f, 2), sc_v3(2, 0.1f, 4)),
              walker = add_croucher(&ground);
    sc_add(ground.world, door, sc_mover)->offset = sc_v3(0, 0, -2);
    sc_get(ground.world, door, sc_mover)->open = true;
    run(&ground, 25);
    character_of(&ground, walker)->wants_crouch = false;
    assert_true(span_of(follow(&ground, walker, 90)) < 0.005f);
    assert_true(character_of(&ground, walker)->crouching);
    assert_near(place_of(&ground, door).z, 2, 0.04);
    close_playground(&ground);
}

// ---- Ladders

static sc_entity add_ladder(playground *ground, sc_vec3 low, sc_vec3 high) {
    sc_entity ladder = add_block(ground, low, high);
    sc_add(ground->world, ladder, sc_ladder);
    return ladder;
}

// A tower 4 m high, whose face is at y = 2.
static sc_entity add_tower(playground *ground) {
    add_floor(ground);
    return add_block(ground, sc_v3(-4, 2, 0), sc_v3(4, 40, 4));
}

static void walk_until_climbing(playground *ground, sc_entity walker, sc_vec3 velocity) {
    head_for(ground, walker, velocity);
    for (int tick = 0; !character_of(ground, walker)->climbing; tick++) {
        assert_true(tick < 400);
        run(ground, 1);
    }
}

// Climbs from the origin onto the top, 4 m up, and back down, never in the air for more than a tick.
static void climb_up_and_down(playground *ground, float pace, float aslant) {
    sc_entity walker = add_walker(ground, sc_v3(-1.4f * aslant, 0, 0));
    run(ground, 2);
    for (int down = 0; down < 2; down++) {
        walk_until_climbing(ground, walker, sc_scaled(down ? BACK : sc_v3(5 * aslant, 5, 0), pace));
        for (int tick = 0; character_of(ground, walker)->climbing; tick++) {
            assert_true(tick < 900 && follow(ground, walker, 1).end.z < 4.02f);
        }
        assert_true(character_of(ground, walker)->grounded);
        head_for(ground, walker, down ? BACK : FORWARD);
        trip way = follow(ground, walker, 20);
        assert_int_equal(way.airborne, 0);
        assert_near(way.end.z, down ? 0 : 4, 0.005);
        assert_true(down ? way.end.y < 1 : way.end.y > 3);
    }
}

TEST(climbs_any_ladder_against_a_wall_up_and_down) {
    sc_random random = sc_random_seeded(18);
    for (int i = 0; i < 60; i++) {
        playground ground = open_playground(i % PLACEMENTS);
        add_tower(&ground);
        float width = sc_random_range(&random, 0.25f, 1), front = sc_random_range(&random, 0.02f, 0.8f);
        float back = sc_random_range(&random, -0.01f, 0.5f), top = sc_random_range(&random, 3.7f, 5.2f);
        add_ladder(&ground, sc_v3(-width, 2 - front, sc_random_range(&random, -0.5f, 0.8f)),
                   sc_v3(width, 2 + back, top));
        float pace = sc_random_range(&random, 0.3f, 1), aslant = sc_random_range(&random, -0.3f, 0.3f);
        climb_up_and_down(&ground, pace, aslant);
        close_playground(&ground);
    }
}

TEST(climbs_ladders_that_stand_free_lean_or_come_in_pieces) {
    for (int kind = 0; kind < 3; kind++) {
        IN_EACH_PLACEMENT(ground) {
            add_floor(&ground);
            add_block(&ground, sc_v3(-4, 2, kind == 0 ? 3.9f : 0), sc_v3(4, 40, 4));
            if (kind == 0) add_ladder(&ground, sc_v3(-0.3f, 1.9f, 0), sc_v3(0.3f, 2, 5));
            if (kind == 1) {
                sc_entity ladder = add_ladder(&ground, sc_v3(-0.3f, 1.45f, -0.1f), sc_v3(0.3f, 1.5f, 4.1f));
                sc_quat *rotation = &sc_get(ground.world, ladder, sc_transform)->rotation;
                *rotation = sc_quat_times(*rotation, sc_quat_about(sc_v3(1, 0, 0), sc_radians(-14)));
            }
            for (int piece = 0; piece < 4 && kind == 2; piece++)
                add_ladder(&ground, sc_v3(-0.3f, 1.9f, (float)piece), sc_v3(0.3f, 2, (float)piece + 1));
            climb_up_and_down(&ground, 1, 0);
        }
    }
}

TEST(walking_past_a_ladder_or_away_from_it_does_not_climb) {
    playground ground = open_playground(1);
    add_tower(&ground);
    add_ladder(&ground, sc_v3(-0.4f, 1.2f, 0), sc_v3(0.4f, 2, 4));
    sc_entity passer = add_walker(&ground, sc_v3(-3, 1.59f, 0));
    head_for(&ground, passer, sc_v3(5, 0.5f, 0));
    assert_near(follow(&ground, passer, 80).bounds.max.z, 0, 0.002);
    sc_entity leaver = add_walker(&ground, sc_v3(0, 1.59f, 0));
    head_for(&ground, leaver, BACK);
    assert_near(follow(&ground, leaver, 30).bounds.max.z, 0, 0.002);
    close_playground(&ground);
}

TEST(hangs_still_on_a_ladder_that_a_mover_carries) {
    const sc_vec3 ways[] = {{0, -6, 0}, {0, 6, 0}, {6, 0, 0}, {0, 0, 6}};
    for (size_t i = 0; i < SC_COUNT(ways); i++) {
        playground ground = open_playground(1);
        sc_entity tower = add_tower(&ground), walker = add_walker(&ground, sc_splat(0));
        sc_attach(ground.world, add_ladder(&ground, sc_v3(-0.4f, 1.8f, 0), sc_v3(0.4f, 2, 4)), tower);
        sc_mover *mover = sc_add(ground.world, tower, sc_mover);
        mover->offset = ways[i];
        mover->turn = i == 2 ? 10 : 0;
        mover->seconds = 2;
        walk_until_climbing(&ground, walker, FORWARD);
        run(&ground, 40);
        head_for(&ground, walker, STILL);
        assert_true(span_of(follow(&ground, walker, 30)) < 0.001f);
        sc_vec3 grip =
            sc_to_local(sc_pose_of(ground.world, tower), sc_pose_of(ground.world, walker).position);
        sc_get(ground.world, tower, sc_mover)->open = true;
        run(&ground, 130);
        assert_vec3_near(
            sc_to_local(sc_pose_of(ground.world, tower), sc_pose_of(ground.world, walker).position), grip,
            0.03);
        assert_true(character_of(&ground, walker)->climbing);
        close_playground(&ground);
    }
}

TEST(a_jump_a_push_or_the_loss_of_the_ladder_lets_go) {
    for (int cause = 0; cause < 3; cause++) {
        playground ground = open_playground(1);
        add_tower(&ground);
        sc_entity ladder = add_ladder(&ground, sc_v3(-0.4f, 1.8f, 0), sc_v3(0.4f, 2, 4));
        sc_entity walker = add_walker(&ground, sc_splat(0));
        walk_until_climbing(&ground, walker, FORWARD);
        assert_near(follow(&ground, walker, 60).end.z, 2.5, 0.1);
        head_for(&ground, walker, STILL);
        if (cause == 0) character_of(&ground, walker)->wants_jump = true;
        if (cause == 1) sc_push_character(ground.world, walker, sc_rotate(ground.frame.rotation, BACK));
        if (cause == 2) sc_destroy(ground.world, ladder);
        trip way = follow(&ground, walker, 90);
        assert_near(way.end.z, 0, 0.002);
        assert_true(cause == 2 || way.end.y < 1.4f);
        close_playground(&ground);
    }
}

// ---- Water

#define DRAUGHT (0.72 * 1.8)

// Its surface is at 0.
static sc_entity add_pool(playground *ground, float depth) {
    add_block(ground, sc_v3(-50, -50, -depth - 1), sc_v3(50, 50, -depth));
    sc_entity pool = add_block(ground, sc_v3(-50, -50, -depth), sc_v3(50, 50, 0));
    sc_add(ground->world, pool, sc_water);
    return pool;
}

TEST(a_dive_from_any_height_ends_still_with_the_head_out) {
    const float heights[] = {-7, 0, 3, 40};
    for (size_t i = 0; i < SC_COUNT(heights); i++) {
        IN_EACH_PLACEMENT(ground) {
            add_pool(&ground, 8);
            sc_entity diver = add_walker(&ground, sc_v3(0, 0, heights[i]));
            trip way = follow(&ground, diver, 420);
            assert_int_equal(way.airborne, 420);
            assert_true(heights[i] < 0 ? way.bounds.max.z < -1.25f : way.bounds.min.z > -4);
            assert_near(way.end.z, -DRAUGHT, 0.005);
            assert_true(span_of(follow(&ground, diver, 30)) == 0 && character_of(&ground, diver)->swimming);
        }
    }
}

TEST(swims_at_its_pace_and_drifts_with_the_current) {
    playground ground = open_playground(1);
    sc_entity pool = add_pool(&ground, 8), swimmer = add_walker(&ground, sc_v3(0, 0, -1.3f));
    sc_get(ground.world, pool, sc_water)->current = sc_v3(2, 0, 0);
    head_for(&ground, swimmer, FORWARD);
    sc_vec3 start = follow(&ground, swimmer, 90).end;
    assert_vec3_near(sc_minus(follow(&ground, swimmer, 60).end, start), sc_v3(2, 3, 0), 0.01);
    close_playground(&ground);
}

TEST(wades_in_and_out_by_a_shore_or_by_stairs) {
    for (int stairs = 0; stairs < 2; stairs++) {
        IN_EACH_PLACEMENT(ground) {
            add_pool(&ground, 3);
            if (!stairs) add_sheet(&ground, PROFILE({2, -3}, {7, 0.3f}, {40, 0.3f}));
            for (int i = 0; i < 11 && stairs; i++)
                add_block(&ground, sc_v3(-4, 2 + 0.4f * (float)i, -3), sc_v3(4, 40, -2.7f + 0.3f * (float)i));
            sc_entity swimmer = add_walker(&ground, sc_v3(0, 0, -1.3f));
            int changes = 0;
            for (int tick = 0; tick < 420; tick++) {
                bool swam = character_of(&ground, swimmer)->swimming;
                head_for(&ground, swimmer, tick < 180 ? FORWARD : BACK);
                trip way = follow(&ground, swimmer, 1);
                changes += swam != character_of(&ground, swimmer)->swimming;
                if (tick == 179) assert_near(way.end.z, 0.3, 0.005);
            }
            assert_int_equal(changes, 3);
        }
    }
}

TEST(a_jump_gets_onto_a_bank_of_half_a_metre_from_any_depth_and_no_higher) {
    const float depths[] = {0.8f, 1.2f, 5}, banks[] = {-0.5f, 0.1f, 0.5f, 0.75f};
    for (size_t i = 0; i < SC_COUNT(depths) * SC_COUNT(banks); i++) {
        playground ground = open_playground((int)i % 2);
        float depth = depths[i / SC_COUNT(banks)], bank = banks[i % SC_COUNT(banks)];
        add_pool(&ground, depth);
        add_block(&ground, sc_v3(-9, 2, -6), sc_v3(9, 50, bank));
        sc_entity swimmer = add_walker(&ground, sc_v3(0, 0, -0.5f));
        head_for(&ground, swimmer, FORWARD);
        run(&ground, 120);
        character_of(&ground, swimmer)->wants_jump = true;
        assert_int_equal(follow(&ground, swimmer, 120).end.y > 3, bank <= 0.5f);
        close_playground(&ground);
    }
}

TEST(a_ladder_leads_out_of_water_and_back_in) {
    playground ground = open_playground(1);
    add_pool(&ground, 5);
    add_block(&ground, sc_v3(-9, 2, -5), sc_v3(9, 50, 2));
    add_ladder(&ground, sc_v3(-0.4f, 1.8f, -4), sc_v3(0.4f, 2, 2));
    sc_entity swimmer = add_walker(&ground, sc_v3(0, 0, -1.3f));
    head_for(&ground, swimmer, FORWARD);
    assert_near(follow(&ground, swimmer, 160).end.z, 2, 0.002);
    head_for(&ground, swimmer, BACK);
    trip way = follow(&ground, swimmer, 240);
    assert_true(way.end.y < 0 && way.bounds.min.z > -1.5f && character_of(&ground, swimmer)->swimming);
    close_playground(&ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stands_up_only_where_there_is_room_and_a_wall_is_no_roof),
        cmocka_unit_test(the_eye_sinks_smoothly_and_crouching_in_the_air_leaves_the_jump_as_it_is),
        cmocka_unit_test(a_closing_door_waits_above_a_croucher_who_cannot_stand_under_it),
        cmocka_unit_test(climbs_any_ladder_against_a_wall_up_and_down),
        cmocka_unit_test(climbs_ladders_that_stand_free_lean_or_come_in_pieces),
        cmocka_unit_test(walking_past_a_ladder_or_away_from_it_does_not_climb),
        cmocka_unit_test(hangs_still_on_a_ladder_that_a_mover_carries),
        cmocka_unit_test(a_jump_a_push_or_the_loss_of_the_ladder_lets_go),
        cmocka_unit_test(a_dive_from_any_height_ends_still_with_the_head_out),
        cmocka_unit_test(swims_at_its_pace_and_drifts_with_the_current),
        cmocka_unit_test(wades_in_and_out_by_a_shore_or_by_stairs),
        cmocka_unit_test(a_jump_gets_onto_a_bank_of_half_a_metre_from_any_depth_and_no_higher),
        cmocka_unit_test(a_ladder_leads_out_of_water_and_back_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
