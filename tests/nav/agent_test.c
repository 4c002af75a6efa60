// One agent at a time: chasing, noticing, patrolling, wandering and orders.
#include "field.h"

static const sc_agent *agent_of(const field *level, sc_entity entity) {
    return sc_read(level->world, entity, sc_agent);
}

static float gap_between(const field *level, sc_entity a, sc_entity b) {
    return sc_distance(place_of(level, a), place_of(level, b));
}

TEST(it_leaves_a_dead_end_without_losing_speed) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        field level = open_field(seed, 1);
        add_room(&level, 15, 15);
        add_block(&level, sc_v3(-5, 2, 0), sc_v3(5, 2.5f, 4));
        add_block(&level, sc_v3(-5, -5, 0), sc_v3(-4.5f, 2, 4));
        add_block(&level, sc_v3(4.5f, -5, 0), sc_v3(5, 2, 4));
        sc_entity prey = add_person(&level, "Prey", 0, 6), wolf = add_chaser(&level, "Prey", 0.5f, 1);
        run(&level, 0.25f);
        while (gap_between(&level, wolf, prey) > 2 && sc_now(level.world) < 600) {
            assert_between(sc_length(sc_read(level.world, wolf, sc_character)->velocity), 3.5, 5.01);
            sc_tick(level.world);
        }
        assert_between(sc_now(level.world) * SC_TICK, 4, 4.5); // by either side: they differ by under 3%
        close_field(&level);
    }
}

TEST(it_arrives_once_faces_its_target_and_stands_still) {
    field level = open_field(1, 1);
    add_floor(&level, 10, 10);
    sc_entity prey = add_person(&level, "Prey", 5, 0), wolf = add_chaser(&level, "Pr*", -5, 0);
    int notices = 0, arrivals = 0;
    for (int tick = 0; tick < 200; tick++) {
        sc_tick(level.world);
        SC_EVENTS(level.world, notice, sc_notice) notices += sc_same(notice->other, prey);
        SC_EVENTS(level.world, arrive, sc_arrive) arrivals += sc_same(arrive->entity, wolf);
    }
    assert_true(notices == 1 && arrivals == 1);
    assert_int_equal(agent_of(&level, wolf)->status, SC_AGENT_ARRIVED);
    assert_near(gap_between(&level, wolf, prey), 1.2, 0.05);
    assert_vec3_near(sc_rotate(sc_pose_of(level.world, wolf).rotation, sc_v3(0, -1, 0)),
                     sc_rotate(level.pose.rotation, sc_v3(1, 0, 0)), 0.02);
    assert_true(most_motion(&level, (sc_entity[]){wolf, prey}, 2, 1) == 0);
    close_field(&level);
}

TEST(it_keeps_pace_with_a_slower_target) {
    field level = open_field(2, 1);
    add_floor(&level, 5, 30);
    sc_entity prey = add_person(&level, "Prey", 0, -20), wolf = add_chaser(&level, "Prey", 0, -24);
    sc_get(level.world, prey, sc_character)->wish = sc_rotate(level.pose.rotation, sc_v3(0, 3, 0));
    run(&level, 3);
    for (int tick = 0; tick < 240; tick++) {
        sc_tick(level.world);
        assert_near(sc_length(sc_read(level.world, wolf, sc_character)->velocity), 3, 0.2);
        assert_between(gap_between(&level, wolf, prey), 1.2, 1.5);
    }
    close_field(&level);
}

TEST(it_waits_at_a_shut_door_and_goes_on_within_half_a_second) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        field level = open_field(seed, 1);
        add_divided_room(&level, 2);
        sc_entity door = add_block(&level, sc_v3(-1, -0.1f, 0), sc_v3(1, 0.1f, 3));
        if (seed % 2) sc_add(level.world, door, sc_mover);
        add_person(&level, "Prey", 0, 8);
        sc_entity wolf = add_chaser(&level, "Prey", 4, -8);
        run(&level, 3 + 0.05f * (float)seed);
        assert_int_equal(agent_of(&level, wolf)->status, SC_AGENT_OUT_OF_REACH);
        assert_vec3_near(place_of(&level, wolf), sc_v3(0, -0.6f, 0), 0.4);
        assert_true(most_motion(&level, &wolf, 1, 1) == 0);
        sc_destroy(level.world, door);
        run(&level, 0.5f);
        assert_int_equal(agent_of(&level, wolf)->status, SC_AGENT_ON_THE_WAY);
        assert_between(time_to_reach(&level, wolf, at(&level, 0, 8, 0), 1.5f, 5), 0, 1.6);
        close_field(&level);
    }
}

TEST(it_turns_to_the_next_when_its_target_dies_and_stops_when_it_dies_itself) {
    field level = open_field(3, 1);
    add_floor(&level, 20, 20);
    sc_entity near = add_person(&level, "Prey 1", 4, 0), far = add_person(&level, "Prey 2", -15, 0);
    sc_entity wolf = add_chaser(&level, "Prey*", 0, 0);
    sc_add(level.world, near, sc_health)->linger = sc_add(level.world, wolf, sc_health)->linger = 100;
    run(&level, 1);
    assert_true(sc_same(agent_of(&level, wolf)->target, near));
    sc_hurt(level.world, (sc_damage){.entity = near, .amount = 1000});
    run(&level, 0.5f);
    assert_true(sc_same(agent_of(&level, wolf)->target, far));

    sc_destroy(level.world, far);
    run(&level, 0.1f);
    assert_int_equal(agent_of(&level, wolf)->status, SC_AGENT_IDLE);
    add_person(&level, "Prey 3", 0, 18);
    assert_between(most_motion(&level, &wolf, 1, 1), 3, 5);
    sc_hurt(level.world, (sc_damage){.entity = wolf, .amount = 1000});
    run(&level, 0.3f);
    assert_true(most_motion(&level, &wolf, 1, 1) == 0);
    close_field(&level);
}

typedef struct health {
    bool dead;
} health;
SC_TYPE(health, "A game's own type, which hides the built-in one from levels",
        SC_FIELD(dead, "Its own flag"));

TEST(a_games_own_type_named_health_does_not_hide_the_dead) {
    field level = {.pose = SC_NO_POSE};
    level.world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part),
        .types = SC_TYPES(&health_type),
    });
    assert_ptr_equal(sc_find_type(level.world, "health"), &health_type);
    add_floor(&level, 20, 20);
    sc_entity near = add_person(&level, "Prey 1", 4, 0), far = add_person(&level, "Prey 2", -15, 0);
    sc_entity wolf = add_chaser(&level, "Prey*", 0, 0);
    sc_add(level.world, near, sc_health)->linger = 100;
    sc_add(level.world, far, health)->dead = true; // which means nothing to the engine
    run(&level, 0.5f);
    assert_true(sc_same(agent_of(&level, wolf)->target, near));

    sc_get(level.world, near, sc_health)->dead = true;
    sc_tick(level.world);
    assert_false(sc_same(agent_of(&level, wolf)->target, near));
    run(&level, 0.5f);
    assert_true(sc_same(agent_of(&level, wolf)->target, far));
    close_field(&level);
}

TEST(it_notices_by_range_and_sight_and_forgets) {
    field level = open_field(4, 1);
    add_floor(&level, 20, 20);
    sc_entity wall = add_block(&level, sc_v3(-2, 2, 0), sc_v3(2, 3, 3));
    sc_entity prey = add_person(&level, "Prey", 0, 6), wolf = add_chaser(&level, "Prey", 0, 0);
    add_person(&level, "Prey", 0, -9);
    sc_agent *agent = sc_get(level.world, wolf, sc_agent);
    agent->range = 8;
    agent->sight = true;
    agent->patience = 1;
    sc_get(level.world, wolf, sc_character)->speed = 0.1f;
    assert_true(most_motion(&level, &wolf, 1, 1) < 0.01f);
    sc_destroy(level.world, wall);
    run(&level, 0.3f);
    assert_true(sc_same(agent->target, prey));

    sc_teleport(level.world, prey, (sc_pose){at(&level, 0, 18, 0), SC_NO_ROTATION});
    run(&level, 0.7f);
    assert_true(sc_same(agent->target, prey));
    int forgotten = 0;
    for (int tick = 0; tick < 45; tick++) {
        sc_tick(level.world);
        SC_EVENTS(level.world, forget, sc_forget) forgotten += sc_same(forget->other, prey);
    }
    assert_int_equal(forgotten, 1);
    close_field(&level);
}

TEST(it_patrols_a_curve_round_and_round_or_to_and_fro) {
    for (int closed = 0; closed < 2; closed++) {
        field level = open_field(5, 1);
        add_floor(&level, 10, 10);
        const sc_vec3 corners[] = {{-5, -5, 0}, {5, -5, 0}, {5, 5, 0}, {-5, 5, 0}};
        sc_entity beat = sc_spawn_at(level.world, sc_splat(0)), guard = add_person(&level, "Guard", -4, -6);
        sc_curve *curve = sc_add(level.world, beat, sc_curve);
        curve->closed = closed;
        for (int i = 0; i < 4; i++)
            *sc_list_push(level.world, &curve->points, sc_vec3) = sc_to_world(level.pose, corners[i]);
        sc_add(level.world, guard, sc_agent)->patrol = beat;
        const int order[2][6] = {{1, 2, 3, 2, 1, 0}, {1, 2, 3, 0, 1, 2}};
        for (int i = 0; i < 6; i++) {
            assert_between(
                time_to_reach(&level, guard, sc_to_world(level.pose, corners[order[closed][i]]), 1.1f, 9), 3,
                4.5);
        }
        close_field(&level);
    }
}

TEST(it_wanders_near_home_and_stays_on_its_platform) {
    field level = open_field(6, 1);
    add_floor(&level, 2, 10);
    sc_entity sheep = add_person(&level, "Sheep", 0, 0);
    sc_add(level.world, sheep, sc_agent)->wander = 4;
    float walked = 0;
    for (int second = 0; second < 40; second++) {
        walked += most_motion(&level, &sheep, 1, 1);
        sc_vec3 place = place_of(&level, sheep);
        assert_true(sc_length(place) < 4.2f && sc_abs(place.x) < 2 && sc_abs(place.z) < 0.05f);
    }
    assert_between(walked, 15, 80);
    close_field(&level);
}

TEST(it_flees_until_it_is_safe) {
    field level = open_field(7, 1);
    add_room(&level, 20, 20);
    add_block(&level, sc_v3(-4, 5, 0), sc_v3(4, 6, 3));
    sc_entity wolf = add_person(&level, "Wolf", 0, 0), sheep = add_person(&level, "Sheep", 0, 3);
    sc_agent *agent = sc_add(level.world, sheep, sc_agent);
    agent->flee = sc_intern(level.world, "Wolf");
    agent->patience = 0;
    run(&level, 5);
    assert_between(gap_between(&level, wolf, sheep), 10, 12);
    assert_true(most_motion(&level, &sheep, 1, 1) == 0);
    close_field(&level);
}

TEST(it_keeps_a_firing_distance_with_a_clear_shot) {
    field level = open_field(8, 1);
    add_room(&level, 20, 20);
    add_block(&level, sc_v3(-2, -3, 0), sc_v3(2, -2, 3));
    sc_entity prey = add_person(&level, "Prey", 0, 0), archer = add_chaser(&level, "Prey", 0, -15);
    sc_get(level.world, archer, sc_agent)->keep = 6;
    run(&level, 5);
    assert_between(gap_between(&level, prey, archer), 4.2, 6.2);
    sc_ray shot = sc_ray_between(sc_eye_of(level.world, archer), sc_eye_of(level.world, prey));
    assert_false(sc_raycast(level.world, shot, &(sc_query_filter){.roles = SC_ROLE_STATIC}, NULL));
    assert_true(most_motion(&level, &archer, 1, 1) == 0);

    sc_teleport(level.world, prey,
                (sc_pose){sc_to_world(level.pose, sc_plus(place_of(&level, archer), sc_v3(0, -2, 0))),
                          SC_NO_ROTATION});
    run(&level, 3);
    assert_near(gap_between(&level, prey, archer), 6, 0.3);
    assert_true(most_motion(&level, &archer, 1, 1) == 0);
    close_field(&level);
}

TEST(a_click_sends_the_player_and_a_key_takes_it_back) {
    field level = open_field(9, 1);
    add_divided_room(&level, 1.2f);
    sc_entity player = add_person(&level, "Player", 5, -3);
    sc_add(level.world, player, sc_player);
    sc_add(level.world, player, sc_click_to_move);
    for (int click = 0; click < 2; click++) {
        sc_set_command(level.world, 1,
                       (sc_command){.pointer_origin = at(&level, 5, click ? -9 : 3, 9),
                                    .pointer_direction = {0, 0, -1}});
        sc_set_control(level.world, 1, "fire", 1);
        sc_tick(level.world);
        sc_set_control(level.world, 1, "fire", 0);
        run(&level, click ? 0.3f : 4);
        if (click) continue;
        assert_vec3_near(place_of(&level, player), sc_v3(5, 3, 0), 0.06);
        sc_vec3 front = sc_rotate(sc_pose_of(level.world, player).rotation, sc_v3(0, -1, 0));
        assert_vec3_near(sc_unrotate(level.pose.rotation, front), sc_normalized(sc_v3(4.8f, 2.4f, 0)), 0.1);
    }
    sc_set_command(level.world, 1, (sc_command){.move = {0, 1}});
    run(&level, 0.3f);
    assert_vec3_near(sc_read(level.world, player, sc_character)->velocity, sc_v3(0, 5, 0), 0.01);
    sc_set_command(level.world, 1, (sc_command){0});
    run(&level, 0.3f);
    assert_true(most_motion(&level, &player, 1, 1) == 0);
    close_field(&level);
}

TEST(it_rides_a_platform_and_steps_off_where_that_docks) {
    field level = open_field(10, 1);
    sc_entity ferry = add_block(&level, sc_v3(-1.5f, -1.5f, -0.3f), sc_v3(1.5f, 1.5f, 0));
    add_block(&level, sc_v3(-4, 13.5f, -1), sc_v3(4, 22, 0));
    sc_mover *mover = sc_add(level.world, ferry, sc_mover);
    mover->offset = sc_v3(0, 12, 0);
    mover->seconds = 4;
    mover->open = true;
    add_person(&level, "Prey", 0, 20);
    sc_entity wolf = add_chaser(&level, "Prey", 0, 0);
    while (sc_now(level.world) < 420) {
        sc_tick(level.world);
        assert_near(place_of(&level, wolf).z, 0, 0.1);
    }
    assert_int_equal(agent_of(&level, wolf)->status, SC_AGENT_ARRIVED);
    close_field(&level);
}

TEST(bad_starts_and_goals_do_no_harm) {
    field level = open_field(0, 1);
    add_floor(&level, 10, 10);
    add_block(&level, sc_v3(0, -5, 0), sc_v3(0.6f, 5, 3));
    add_person(&level, "Prey", 8, 0);
    sc_entity walled = add_chaser(&level, "Prey", 0.2f, 0), lost = add_chaser(&level, "Prey", 500, 0);
    sc_entity hopeful = add_person(&level, "Hopeful", -5, 0),
              confused = add_person(&level, "Confused", -5, 5);
    sc_go_to(level.world, hopeful, sc_v3(-5, -9000, 0));
    sc_go_to(level.world, confused, sc_splat(NAN));
    run(&level, 5);
    assert_int_equal(agent_of(&level, walled)->status, SC_AGENT_ARRIVED);
    assert_false(sc_exists(level.world, lost) && place_of(&level, lost).z > -10);
    assert_int_equal(agent_of(&level, hopeful)->status, SC_AGENT_OUT_OF_REACH);
    assert_near(place_of(&level, hopeful).y, -9.7, 0.25);
    assert_vec3_near(place_of(&level, confused), sc_v3(-5, 5, 0), 0.02);
    close_field(&level);
}

TEST(without_its_agent_a_character_stops) {
    field level = open_field(0, 1);
    add_floor(&level, 20, 20);
    sc_entity walker = sc_spawn_at(level.world, sc_splat(0));
    sc_go_to(level.world, walker, sc_v3(18, 0, 0));
    assert_between(most_motion(&level, &walker, 1, 1), 4.5, 5);
    sc_remove(level.world, walker, sc_agent);
    assert_between(most_motion(&level, &walker, 1, 1), 0, 0.5);
    assert_false(sc_read(level.world, walker, sc_character)->steered);
    close_field(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_leaves_a_dead_end_without_losing_speed),
        cmocka_unit_test(it_arrives_once_faces_its_target_and_stands_still),
        cmocka_unit_test(it_keeps_pace_with_a_slower_target),
        cmocka_unit_test(it_waits_at_a_shut_door_and_goes_on_within_half_a_second),
        cmocka_unit_test(it_turns_to_the_next_when_its_target_dies_and_stops_when_it_dies_itself),
        cmocka_unit_test(a_games_own_type_named_health_does_not_hide_the_dead),
        cmocka_unit_test(it_notices_by_range_and_sight_and_forgets),
        cmocka_unit_test(it_patrols_a_curve_round_and_round_or_to_and_fro),
        cmocka_unit_test(it_wanders_near_home_and_stays_on_its_platform),
        cmocka_unit_test(it_flees_until_it_is_safe),
        cmocka_unit_test(it_keeps_a_firing_distance_with_a_clear_shot),
        cmocka_unit_test(a_click_sends_the_player_and_a_key_takes_it_back),
        cmocka_unit_test(it_rides_a_platform_and_steps_off_where_that_docks),
        cmocka_unit_test(bad_starts_and_goals_do_no_harm),
        cmocka_unit_test(without_its_agent_a_character_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
