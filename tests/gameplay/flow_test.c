#include "arena.h"
#include "gameplay/flow/carry_over.h"

static void request(arena *level, sc_request what) {
    sc_send(level->world, sc_flow_request, what);
    run(level, 1);
}

TEST(nothing_moves_at_the_title_or_in_a_pause) {
    arena level = {.scene = "flow.state = title | on.begin = Lock: add after 1"};
    load(&level, OBJECTS(FLOOR, PLAYER(""), EMPTY("Lock", "counter")));
    walk(&level, 0);
    run(&level, 99);
    request(&level, SC_REQUEST_RESUME);
    assert_int_equal(sc_state_of(level.world), SC_STATE_PLAYING);
    assert_near(position_of(&level, "Player").y, 0, 0);

    run(&level, 29);
    request(&level, SC_REQUEST_PAUSE);
    sc_vec3 paused_at = position_of(&level, "Player");
    assert_true(paused_at.y > 1);
    run(&level, 199);
    request(&level, SC_REQUEST_RESUME);
    assert_vec3_near(position_of(&level, "Player"), paused_at, 0);
    run(&level, 60);
    assert_int_equal(tick_sent(&level, "reach", "Lock", 1), 100 + 200 + 61);
    unload(&level);
}

TEST(an_exit_is_for_players_and_with_no_level_wins) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("health"), {"Exit", {0, 4, 1}, {6, 1, 2}, .properties = "exit"},
                         PERSON("Dog", 2, 4, ""), ZONE("Pit", 8, "on.enter = other: kill")));
    run(&level, 10);
    assert_int_equal(times_sent(&level, "finish", "Exit"), 0);
    walk(&level, 0);
    run(&level, 150);
    assert_int_equal(times_sent(&level, "finish", "Exit"), 1);
    assert_int_equal(tick_sent(&level, "win", "", 1), tick_sent(&level, "finish", "Exit", 1));
    assert_int_equal(times_sent(&level, "death", "Player"), 1);
    assert_int_equal(sc_state_of(level.world), SC_STATE_WON);
    unload(&level);
}

TEST(a_player_comes_back_at_the_checkpoint_until_its_lives_are_spent) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("health | respawn.lives = 2 | respawn.seconds = 0.5"),
                         {"Flag", {0.5f, 4, 0}, .properties = "checkpoint"},
                         ZONE("Pit", 8, "on.enter = other: kill")));
    walk(&level, 0);
    while (!times_sent(&level, "revive", "Player") && sc_now(level.world) < 300) run(&level, 1);
    assert_int_equal(sc_now(level.world), tick_sent(&level, "death", "Player", 1) + 30);
    assert_vec3_near(position_of(&level, "Player"), sc_v3(0.5f, 4, 0), 0);
    assert_near(health_of(&level, "Player"), 100, 0);

    for (int tick = 0; tick < 400; tick++) {
        walk(&level, 0); // a respawn turns the view
        run(&level, 1);
    }
    assert_int_equal(times_sent(&level, "death", "Player"), 3);
    assert_int_equal(times_sent(&level, "lose", ""), 1);
    assert_int_equal(tick_sent(&level, "lose", "", 1), tick_sent(&level, "death", "Player", 3));
    unload(&level);
}

struct purse {
    int32_t gold;
    sc_name title;
    sc_list trophies;
    sc_entity patron;
};
SC_DECLARE_TYPE(purse);
SC_TYPE(purse, "What a game carries", SC_FIELD(gold, "Coins"), SC_FIELD(title, "Earned"),
        SC_FIELD_LIST(trophies, sc_name, "Won"), SC_FIELD(patron, "Somebody in the old level"));

static const sc_part game = {.name = "game", .types = SC_TYPES(&purse_type)};

#define GUN \
    { "Gun", .properties = "weapon.ammo = 9 | enabled = false", .parent = "Player" }

static void play_to_the_exit(arena *first) {
    *first = (arena){.game = &game};
    load(
        first,
        OBJECTS(
            FLOOR, PLAYER("health"), GUN,
            ZONE("Shrine", 2, "on.enter = other: damage 30; Gun: enable; Gun: attack; self: remember dash"),
            {"Exit", {0, 4, 1}, {6, 1, 2}, .properties = "exit.level = cave.glb | exit.spawn = North gate"}));
    struct purse *purse = sc_add(first->world, named(first, "Player"), purse);
    *purse =
        (struct purse){.gold = 7, .title = sc_intern(first->world, "Sir"), .patron = named(first, "Shrine")};
    *sc_list_push(first->world, &purse->trophies, sc_name) = sc_intern(first->world, "Horn");
    sc_singleton(first->world, purse)->gold = 500;
    walk(first, 0);
    run(first, 60);
}

static void load_next(arena *second, const arena *first) {
    *second = (arena){.game = &game, .scene = "flow.state = title"};
    load(second, OBJECTS(FLOOR, EMPTY("Ability", "memory.of = dash"), EMPTY("Secret", "memory.of = fly"),
                         PLAYER("health"), GUN));
    sc_carry_over(second->world, first->world, SC_TYPES(&purse_type));
    run(second, 5);
    assert_int_equal(times_sent(second, "recall", "Ability"), 1);
    assert_int_equal(times_sent(second, "recall", "Secret"), 0);
}

static void assert_carried(arena *level) {
    assert_near(health_of(level, "Player"), 70, 0);
    assert_true(sc_is_enabled(level->world, named(level, "Gun")));
    assert_int_equal(sc_read(level->world, named(level, "Gun"), sc_weapon)->ammo, 8);
    const struct purse *purse = sc_read(level->world, named(level, "Player"), purse);
    assert_int_equal(purse->gold, 7);
    assert_string_equal(sc_text(level->world, purse->title), "Sir");
    assert_string_equal(sc_text(level->world, sc_list_read(level->world, purse->trophies, sc_name)[0]),
                        "Horn");
    assert_false(purse->patron.generation);
    assert_int_equal(sc_read(level->world, SC_WORLD_ENTITY, purse)->gold, 500);
}

TEST(a_change_of_level_carries_the_player_and_the_progress) {
    arena first, second;
    play_to_the_exit(&first);
    const sc_flow *flow = sc_read(first.world, SC_WORLD_ENTITY, sc_flow);
    assert_true(flow->changing && sc_name_is(flow->next_level, "cave.glb") &&
                sc_name_is(flow->next_spawn, "North gate"));
    load_next(&second, &first);
    unload(&first);

    assert_carried(&second);
    unload(&second);
}

TEST(a_restart_returns_to_the_state_in_which_the_level_was_entered) {
    arena levels[4];
    play_to_the_exit(&levels[0]);
    load_next(&levels[1], &levels[0]);
    for (arena *level = &levels[1]; level < &levels[3]; level++) {
        sc_entity player = named(level, "Player");
        sc_get(level->world, player, purse)->gold = 99;
        sc_get(level->world, player, purse)->trophies.count = 0;
        sc_singleton(level->world, purse)->gold = 0;
        sc_get(level->world, named(level, "Gun"), sc_weapon)->ammo = 0;
        sc_set_enabled(level->world, named(level, "Gun"), false);
        sc_set_progress(level->world, "deaths", sc_progress_of(level->world, "deaths") + 1);
        sc_hurt(level->world, (sc_damage){.entity = player, .amount = 1000});
        request(level, SC_REQUEST_RESTART);
        load_next(level + 1, level);
        assert_carried(level + 1);
    }
    assert_near(sc_progress_of(levels[3].world, "deaths"), 2, 0);
    for (size_t i = 0; i < SC_COUNT(levels); i++) unload(&levels[i]);
}

TEST(a_respawn_faces_the_way_the_spawn_does) {
    const char *ends[] = {"trigger | on.enter = other: kill", "trigger | on.enter = other: teleport Abyss"};
    for (size_t i = 0; i < SC_COUNT(ends); i++) {
        arena level = {0};
        load(&level, OBJECTS(FLOOR, PLAYER("health | respawn.seconds = 0.1"),
                             {"Pit", {0, 8, 1}, {6, 1, 2}, .properties = ends[i]},
                             {.name = "Abyss", .position = {0, 0, -500}}));
        sc_entity player = named(&level, "Player");
        sc_get(level.world, player, sc_player)->spawn_rotation = sc_facing(sc_radians(40));
        sc_set_command(level.world, 1, (sc_command){.yaw = -120, .pitch = -70});
        sc_teleport(level.world, player, (sc_pose){{0, 8, 0}, sc_facing(0)});
        run(&level, 30);
        assert_int_equal(times_sent(&level, i ? "fall" : "revive", "Player"), 1);
        assert_near(sc_command_of(level.world, 1).yaw, 40, 0.01);
        assert_near(sc_command_of(level.world, 1).pitch, 0, 0);
        assert_near(sc_degrees(sc_yaw_faced(sc_pose_of(level.world, player).rotation)), 40, 0.01);
        unload(&level);
    }
}

TEST(a_change_of_level_afresh_carries_only_the_progress) {
    arena first, second;
    play_to_the_exit(&first);
    sc_change_level(first.world, &(sc_level_change){.afresh = true});
    load_next(&second, &first);
    assert_near(health_of(&second, "Player"), 100, 0);
    assert_false(sc_has(second.world, named(&second, "Player"), purse));
    unload(&first);
    unload(&second);
}

TEST(the_revision_of_the_progress_tells_of_real_changes) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR));
    const float values[] = {3, 3, 4, 0};
    for (size_t i = 0; i < SC_COUNT(values); i++) {
        sc_set_progress(level.world, "best", values[i]);
        assert_near(sc_progress_of(level.world, "best"), values[i], 0);
    }
    assert_int_equal(sc_read(level.world, SC_WORLD_ENTITY, sc_progress)->revision, 3);
    unload(&level);
}

TEST(a_live_title_lets_the_world_run_and_nothing_hurts_a_winner) {
    arena level = {.scene = "flow.state = title | flow.live_title | on.begin = self: win after 1"};
    load(&level, OBJECTS(FLOOR, PLAYER("health")));
    run(&level, 30);
    assert_int_equal(sc_state_of(level.world), SC_STATE_TITLE);
    run(&level, 40);
    assert_int_equal(sc_state_of(level.world), SC_STATE_WON);
    assert_near(sc_hurt(level.world, (sc_damage){.entity = named(&level, "Player"), .amount = 5}), 0, 0);
    unload(&level);
}

TEST(a_player_that_is_a_body_arrives_on_its_underside) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, BOX("Player", 0, 0, 0.5f, "player | body"), {.name = "Mark", .position = {9, 0, 0}},
                 {"Flag", {0.5f, 0, 0}, .properties = "checkpoint"}));
    run(&level, 2);
    sc_entity player = named(&level, "Player");
    assert_vec3_near(sc_read(level.world, player, sc_player)->spawn, sc_v3(0.5f, 0, 0.5f), 1e-5);
    sc_act(level.world, "teleport", (sc_call){.target = player, .object = named(&level, "Mark")}, 0);
    assert_vec3_near(position_of(&level, "Player"), sc_v3(9, 0, 0.5f), 1e-5);
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_moves_at_the_title_or_in_a_pause),
        cmocka_unit_test(an_exit_is_for_players_and_with_no_level_wins),
        cmocka_unit_test(a_player_comes_back_at_the_checkpoint_until_its_lives_are_spent),
        cmocka_unit_test(a_change_of_level_carries_the_player_and_the_progress),
        cmocka_unit_test(a_restart_returns_to_the_state_in_which_the_level_was_entered),
        cmocka_unit_test(a_respawn_faces_the_way_the_spawn_does),
        cmocka_unit_test(a_change_of_level_afresh_carries_only_the_progress),
        cmocka_unit_test(the_revision_of_the_progress_tells_of_real_changes),
        cmocka_unit_test(a_live_title_lets_the_world_run_and_nothing_hurts_a_winner),
        cmocka_unit_test(a_player_that_is_a_body_arrives_on_its_underside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
