// Lock-on and shots, as the simulation sees them.
#include "arena.h"
#include "gameplay/cameras/cameras.h"
#include "world/input.h"

static const sc_lock_on *lock_of(const arena *level) {
    return sc_read(level->world, named(level, "Player"), sc_lock_on);
}
#define assert_target(level, name) \
    assert_string_equal(sc_name_of((level)->world, lock_of(level)->target), name)

static void turn(arena *level, float degrees_a_tick, int ticks) {
    for (int i = 0; i < ticks; i++) {
        sc_apply_input(level->world, &(sc_player_input){.player = 1, .turn = {degrees_a_tick, 0}});
        run(level, 1);
    }
}

TEST(lock_on_takes_the_foe_in_view_and_no_friend_partner_or_hidden_one) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PLAYER("lock_on | team.name = us"), PERSON("Ahead", 1, 8, "health"),
                 PERSON("Behind", 0, -2, "health"), PERSON("Friend", -0.7f, 3, "health | team.name = us"),
                 PERSON("Partner", 0, 2, "health | player.index = 2"), WALL(9),
                 PERSON("Hidden", 0, 10, "health")));
    look(&level, 0, 0);
    press(&level, "lock_on");
    assert_target(&level, "Ahead");
    press(&level, "lock_on");
    assert_target(&level, "");
    assert_int_equal(times_sent(&level, "retarget", "Player"), 2);
    unload(&level);
}

TEST(a_locked_player_circles_faces_and_hits_the_target) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("lock_on | weapon.kind = hitscan | player.faces = motion"),
                         PERSON("Orc", 0, 6, "health")));
    look(&level, 0, 0);
    press(&level, "lock_on");
    const sc_player_input strafe = {.player = 1, .fields = SC_INPUT_MOVE, .command = {.move = {1, 0}}};
    sc_apply_input(level.world, &strafe);
    run(&level, 120);
    sc_vec3 way = sc_minus(position_of(&level, "Orc"), position_of(&level, "Player"));
    assert_between(sc_length(way), 5.9, 7); // a straight line would have ended 11 m away
    float facing = sc_yaw_faced(sc_pose_of(level.world, named(&level, "Player")).rotation);
    assert_near(sc_yaw_change(sc_degrees(facing), sc_degrees(sc_yaw_of(way))), 0, 1);
    press(&level, "fire");
    assert_true(health_of(&level, "Orc") < 100);
    unload(&level);
}

TEST(a_flick_switches_to_that_side_and_a_drift_or_a_held_yaw_does_not) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("lock_on"), PERSON("Left", -4, 6, "health"),
                         PERSON("Middle", 1, 6, "health"), PERSON("Right", 6, 6, "health")));
    look(&level, 0, 0);
    press(&level, "lock_on");
    for (int i = 0; i < 60; i++) look(&level, 0, 0), run(&level, 1);
    turn(&level, 0.5f, 120);
    assert_target(&level, "Middle");
    turn(&level, -3, 10);
    assert_target(&level, "Right");
    run(&level, 30);
    assert_near(sc_command_of(level.world, 1).yaw, -45, 0.5);
    turn(&level, 20, 1);
    assert_target(&level, "Middle");
    unload(&level);
}

TEST(next_target_visits_every_foe_clockwise_with_a_view_that_does_not_turn) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("lock_on"), PERSON("West", -4, 0, "health"),
                         PERSON("North", 0, 3, "health"), PERSON("South", 0, -9, "health"),
                         PERSON("East", 5, 1, "health"), PERSON("Far", 20, 20, "health")));
    look(&level, 0, 0);
    press(&level, "next_target");
    assert_target(&level, "");
    press(&level, "lock_on");
    const char *const order[] = {"North", "East", "South", "West", "North"};
    for (size_t i = 0; i < SC_COUNT(order); i++) {
        for (int tick = 0; tick < 30; tick++) look(&level, 0, 0), run(&level, 1);
        assert_target(&level, order[i]);
        press(&level, "next_target");
    }
    unload(&level);
}

TEST(the_lock_moves_on_at_a_death_and_lets_go_of_the_far_and_the_hidden) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("lock_on.range = 8"), PERSON("First", 0, 4, "health"),
                         PERSON("Second", 4, 4, "health"), WALL(-3)));
    look(&level, 0, 0);
    press(&level, "lock_on");
    sc_hurt(level.world, (sc_damage){.entity = named(&level, "First"), .amount = 100});
    run(&level, 3);
    const struct {
        float y;
        int ticks;
        const char *target;
    } places[] = {{9.5f, 5, "Second"}, {-5, 50, "Second"}, {4, 5, "Second"}, {-5, 65, ""}};
    for (size_t i = 0; i < SC_COUNT(places); i++) {
        sc_teleport(level.world, named(&level, "Second"), (sc_pose){{0, places[i].y, 0}, SC_NO_ROTATION});
        run(&level, places[i].ticks);
        assert_target(&level, places[i].target);
    }
    sc_teleport(level.world, named(&level, "Second"), (sc_pose){{0, 10.5f, 0}, SC_NO_ROTATION});
    sc_get(level.world, named(&level, "Player"), sc_lock_on)->target = named(&level, "Second");
    run(&level, 3);
    assert_target(&level, "");
    unload(&level);
}

#define assert_shot(level, player, name) \
    assert_string_equal(sc_name_of((level)->world, sc_shot_for((level)->world, player)), name)

TEST(shots_chain_with_no_gap_and_hold_the_player) {
    arena level = {.scene = "on.begin = A: cut"};
    load(&level, OBJECTS(FLOOR, PLAYER(""),
                         EMPTY("A", "shot.seconds = 0.5 | shot.control = still | on.shot_end = B: blend"),
                         EMPTY("B", "shot.seconds = 0.5")));
    run(&level, 1);
    walk(&level, 0);
    for (int tick = 0; tick < 60; tick++) {
        assert_shot(&level, 1, tick < 30 ? "A" : "B");
        if (tick < 30) assert_near(position_of(&level, "Player").y, 0, 1e-4);
        run(&level, 1);
    }
    assert_shot(&level, 1, "");
    assert_true(position_of(&level, "Player").y > 1);
    assert_no_warnings(&level);
    unload(&level);
}

TEST(a_personal_shot_is_one_players_and_steers_by_the_picture) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), PERSON("Partner", 9, 9, "player.index = 2"),
                         ZONE("Room", 0, "on.enter = Fixed: cut | on.leave = Fixed: return"),
                         {"Fixed",
                          {-5, 0, 2},
                          .properties = "shot.seconds = 0 | shot.personal | "
                                        "shot.control = screen | shot.look_at = Room"}));
    run(&level, 2);
    assert_shot(&level, 1, "Fixed");
    assert_shot(&level, 2, "");
    walk(&level, 0);
    run(&level, 90);
    assert_near(position_of(&level, "Player").y, 0, 1e-3);
    assert_true(position_of(&level, "Player").x > 4);
    assert_shot(&level, 1, "");
    unload(&level);
}

TEST(a_hit_stop_changes_when_things_happen_and_not_what) {
    sc_vec3 ends[2];
    for (int stops = 0; stops < 2; stops++) {
        arena level = {.scene = stops ? "on.begin = self: slow 2; self: freeze 0.5 after 0.2" : NULL};
        load(&level,
             OBJECTS(FLOOR, PLAYER("health"), BOX("Low", 3, 0, 1, "body"), BOX("High", 3.6f, 0.2f, 3, "body"),
                     PERSON("Wolf", -9, 4, "agent.chase = Player")));
        while (sc_scaled_now(level.world) < 100) run(&level, 1);
        assert_true(stops ? sc_now(level.world) > 190 : sc_now(level.world) == 100);
        ends[stops] = sc_plus(position_of(&level, "High"), position_of(&level, "Wolf"));
        unload(&level);
    }
    assert_vec3_near(ends[1], ends[0], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lock_on_takes_the_foe_in_view_and_no_friend_partner_or_hidden_one),
        cmocka_unit_test(a_locked_player_circles_faces_and_hits_the_target),
        cmocka_unit_test(a_flick_switches_to_that_side_and_a_drift_or_a_held_yaw_does_not),
        cmocka_unit_test(next_target_visits_every_foe_clockwise_with_a_view_that_does_not_turn),
        cmocka_unit_test(the_lock_moves_on_at_a_death_and_lets_go_of_the_far_and_the_hidden),
        cmocka_unit_test(shots_chain_with_no_gap_and_hold_the_player),
        cmocka_unit_test(a_personal_shot_is_one_players_and_steers_by_the_picture),
        cmocka_unit_test(a_hit_stop_changes_when_things_happen_and_not_what),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
