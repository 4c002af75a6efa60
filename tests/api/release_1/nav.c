// scoria/nav.h
#include "checks.h"

static void routes(void) {
    sc_world *world = LEVEL({.name = "Wall", BOX, .position = {0, 0, 2}, .scale = {10, 1, 4}},
                            {.name = "Island", BOX, .position = {30, 0, -0.5f}, .scale = {4, 4, 1}});
    const sc_bounds yard = {{-8, -8, -1}, {8, -4, 1}};
    sc_vec3 points[16], place;
    sc_tick(world);
    sc_prepare_walkable(world, NULL, yard);
    sc_route route = sc_find_route(
        world, &(sc_route_desc){.from = {0, -5, 0}, .to = {0, 5, 0}, .character = NULL}, points, 16);
    CHECK(route.reached && within(route.length, 15.5f, 1.5f) && route.point_count > 2);
    CHECK(about(points[0], 0, -5, 0) && about(points[route.point_count - 1], 0, 5, 0));

    sc_random random = sc_random_seeded(1);
    CHECK(sc_nearest_walkable(world, NULL, sc_v3(0, -5, 0.5f), 2, &place) && about(place, 0, -5, 0));
    CHECK(!sc_nearest_walkable(world, NULL, sc_v3(0, 60, 0), 2, &place));
    CHECK(sc_random_walkable(world, NULL, yard, &random, &place) && within(place.y, -6, 2));

    const sc_route_desc overseas = {.from = {15, 0, 0}, .to = {30, 0, 0}};
    CHECK(!sc_find_route(world, &overseas, points, 16).reached);
    const sc_crossing ways[] = {SC_CROSSING_WALK, SC_CROSSING_JUMP, SC_CROSSING_DROP, SC_CROSSING_TELEPORT};
    sc_entity landing = sc_spawn_at(world, sc_v3(30, 0, 0));
    *sc_add(world, sc_spawn_at(world, sc_v3(18, 0, 0)), sc_shortcut) =
        (sc_shortcut){.to = landing, .by = ways[3], .both_ways = true, .cost = 0};
    run(world, SC_TICKS_PER_SECOND);
    route = sc_find_route(world, &overseas, points, 16);
    CHECK(route.reached && within(route.length, 3, 0.5f));

    sc_entity mud = sc_spawn_at(world, sc_v3(0, 10, 0));
    sc_add(world, mud, sc_trigger);
    sc_add(world, mud, sc_avoid)->cost = 100;
    run(world, SC_TICKS_PER_SECOND);
    CHECK(sc_find_route(world, &(sc_route_desc){.from = {-3, 10, 0}, .to = {3, 10, 0}}, points, 16).length >
          6.3f);
    close_level(world);
}

static void check_usual(const sc_agent *usual) {
    CHECK(!usual->chase.hash && !usual->flee.hash && usual->range == 0 && !usual->sight &&
          usual->patience == 3);
    CHECK(near(usual->stop, 1.2f) && usual->keep == 0 && usual->patrol.generation == 0 && usual->wander == 0);
    CHECK(usual->pace == 0.5f && usual->priority == 0 && usual->turn == 720);
}

static void errands(void) {
    sc_world *world = LEVEL({.name = "Player", .position = {-9, -9, 0}, WITH({"player", "true"})},
                            {.name = "Guard", WITH({"agent", "true"})});
    sc_entity guard = sc_find(world, "Guard");
    const sc_agent *agent = sc_read(world, guard, sc_agent);
    const sc_agent_status at_first = agent->status;
    check_usual(agent);
    CHECK(at_first == SC_AGENT_IDLE);

    sc_go_to(world, guard, sc_v3(8, 0, 0));
    run(world, 30);
    CHECK(agent->status == SC_AGENT_ON_THE_WAY && about(agent->goal, 8, 0, 0) &&
          within(agent->remaining, 6, 2));
    CHECK(sc_same(AWAIT(world, sc_arrive).entity, guard) && within(position_of(world, guard).x, 8, 0.5f));

    sc_go_to(world, guard, sc_v3(60, 0, 0));
    run(world, 30);
    CHECK(agent->status == SC_AGENT_OUT_OF_REACH);
    sc_stop_going(world, guard);
    run(world, 30);
    CHECK(agent->status == SC_AGENT_IDLE && about(sc_read(world, guard, sc_character)->velocity, 0, 0, 0));
    close_level(world);
}

static void chasing(void) {
    sc_world *world = LEVEL({.name = "Player", WITH({"player", "true"})},
                            {.name = "Wolf",
                             .position = {8, 0, 0},
                             WITH({"agent.chase", "Player"}, {"agent.range", "4"}, {"agent.patience", "5"},
                                  {"surround", "true"})});
    sc_entity wolf = sc_find(world, "Wolf"), player = sc_find_player(world, 1);
    const sc_agent *agent = sc_read(world, wolf, sc_agent);
    const sc_surround *surround = sc_read(world, wolf, sc_surround);
    *sc_add(world, player, sc_slots) = (sc_slots){.count = 4, .radius = 2};
    sc_vec3 slot;
    run(world, 30);
    CHECK(agent->status != SC_AGENT_CROWDED_OUT);
    CHECK(!sc_exists(world, agent->target) && surround->slot == -1 && surround->room == 5 &&
          !sc_slot_position(world, wolf, &slot));

    sc_alert(world, wolf, player);
    CHECK(sc_same(AWAIT(world, sc_notice).other, player) && sc_same(agent->target, player));
    CHECK(sc_same(AWAIT(world, sc_arrive).other, player));
    CHECK(agent->status == SC_AGENT_ARRIVED);
    CHECK(surround->slot == 0 && sc_slot_position(world, wolf, &slot) && about(slot, 2, 0, 0));

    sc_set_enabled(world, player, false);
    CHECK(sc_same(AWAIT(world, sc_forget).entity, wolf));
    close_level(world);
}

static void clicking(void) {
    sc_world *world = LEVEL({.name = "Player", WITH({"player", "true"})});
    sc_entity player = sc_find_player(world, 1);
    sc_add(world, player, sc_click_to_move)->button = sc_intern(world, "walk");
    sc_set_command(world, 1, (sc_command){.pointer_origin = {4, 3, 10}, .pointer_direction = SC_DOWN});
    sc_set_control(world, 1, "walk", 1);
    run(world, 3 * SC_TICKS_PER_SECOND);
    CHECK(sc_distance(position_of(world, player), sc_v3(4, 3, 0)) < 0.5f);
    close_level(world);
}

void use_nav(void) {
    routes();
    errands();
    chasing();
    clicking();
}
