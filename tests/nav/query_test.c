// Navmesh queries take a const world: they see doors as they stand, and change nothing in the game.
#include "field.h"

enum { AGENTS = 12, TICKS = 240, AGENTS_COME_AT = 45 };

static sc_entity add_door(field *level) {
    add_divided_room(level, 2);
    sc_entity door = add_block(level, sc_v3(-1, -0.2f, 0), sc_v3(1, 0.2f, 2));
    sc_add(level->world, door, sc_mover)->offset = sc_v3(0, 0, 3);
    return door;
}

// Calls every query, as a presenter could. Returns whether there is a route through the doorway.
static bool ask_everything(const field *level) {
    const sc_world *world = level->world;
    const sc_bounds doorway = sc_bounds_around(at(level, 0, 0, 0), sc_splat(3));
    sc_random random = sc_random_seeded(sc_now(world));
    sc_vec3 place;
    sc_prepare_walkable(world, NULL, doorway);
    assert_true(sc_nearest_walkable(world, NULL, at(level, 0, 0, 0), 3, &place));
    assert_true(sc_random_walkable(world, NULL, doorway, &random, &place));
    const sc_route_desc desc = {.from = at(level, 0, -3, 0), .to = at(level, 0, 3, 0)};
    return sc_find_route(world, &desc, NULL, 0).reached;
}

static void play_tick(field *level, sc_entity door, int tick) {
    if (tick == 20) sc_open_mover(level->world, door);
    if (tick == 170) sc_close_mover(level->world, door);
    if (tick == 70) sc_add(level->world, add_block(level, sc_v3(2, -2, 1), sc_v3(3, -1, 2)), sc_body);
    if (tick == AGENTS_COME_AT) {
        sc_entity agents[AGENTS];
        add_marker(level, "Goal", 5, 6, 0);
        add_squad(level, "Goal", 4, AGENTS / 4, -7, agents);
    }
    sc_tick(level->world);
}

TEST(queries_between_all_ticks_leave_every_hash_as_it_was) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        field quiet = open_field(seed, 1), asked = open_field(seed, 1);
        sc_entity quiet_door = add_door(&quiet), asked_door = add_door(&asked);
        int ticks_open = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            ticks_open += ask_everything(&asked);
            assert_true(sc_world_hash(asked.world) == sc_world_hash(quiet.world));
            play_tick(&quiet, quiet_door, tick);
            play_tick(&asked, asked_door, tick);
            assert_true(sc_world_hash(asked.world) == sc_world_hash(quiet.world));
        }
        assert_in_range(ticks_open, 30, TICKS - 30);
        close_field(&quiet);
        close_field(&asked);
    }
}

TEST(an_answer_does_not_depend_on_earlier_queries) {
    field level = open_field(1, 1);
    sc_entity door = add_door(&level);
    assert_false(ask_everything(&level));
    sc_get(level.world, door, sc_transform)->position.z += 3;
    assert_true(ask_everything(&level));
    close_field(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_between_all_ticks_leave_every_hash_as_it_was),
        cmocka_unit_test(an_answer_does_not_depend_on_earlier_queries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
