// The work that navigation does: the budget for tiles, the reachability probe, and what a change costs.
#include "field.h"
#include "nav/crowd/crowd.h"

// The prices of all tiles that have really been built.
static int64_t work_on_tiles(const field *level) {
    int64_t work = 0;
    const sc_navmesh_set *navmeshes = sc_store_of(level->world, &sc_navmesh_set_store);
    SC_ITEMS(navmesh, navmeshes->by_size) {
        SC_ITEMS(tile, (*navmesh)->tiles) work += (int64_t)(*tile)->builds * (*tile)->price;
    }
    return work;
}

// Monsters of several sizes among houses, with a door that rises. Their prey stands on a block.
static field open_town(void) {
    field level = open_field(5, 1);
    add_floor(&level, 24, 24);
    sc_random random = sc_random_seeded(1);
    for (int i = 0; i < 24; i++) {
        sc_vec3 corner = sc_random_within(&random, (sc_bounds){{-18, -14, 0}, {16, 12, 0}});
        sc_entity house = add_block(&level, corner, sc_plus(corner, sc_splat(2.5f)));
        if (i > 0) continue;
        sc_add(level.world, house, sc_mover)->offset = sc_v3(0, 0, 3);
        sc_open_mover(level.world, house);
    }
    add_block(&level, sc_v3(-1, 18, 0), sc_v3(1, 20, 1));
    add_marker(&level, "Prey", 0, 19, 1);
    for (int i = 0; i < 13; i++) {
        sc_entity imp = add_chaser(&level, "Prey", 2 * (float)i - 12, -20);
        sc_get(level.world, imp, sc_character)->height = 1.5f + 0.1f * (float)SC_MIN(i, 3);
    }
    return level;
}

TEST(tiles_keep_to_a_budget_that_is_the_same_with_cold_and_warm_caches) {
    enum { TICKS = 90, DEAREST_TILE = 2000 };
    field cold = open_town(), warm = open_town();
    SC_EACH(warm.world, imp, &sc_agent_type) {
        sc_prepare_walkable(warm.world, sc_read(warm.world, imp, sc_character),
                            sc_bounds_around(sc_splat(0), sc_splat(200)));
    }
    sc_snapshot *snapshot = sc_snapshot_create();
    uint64_t hashes[TICKS];
    int ticks_at_the_limit = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == 3) sc_snapshot_take(snapshot, cold.world);
        int64_t before = work_on_tiles(&cold);
        sc_tick(cold.world);
        sc_tick(warm.world);
        hashes[tick] = sc_world_hash(cold.world);
        assert_true(hashes[tick] == sc_world_hash(warm.world));
        assert_true(work_on_tiles(&cold) - before < SC_TILE_BUDGET - SC_RESERVE_OF_FOOTING + DEAREST_TILE);
        ticks_at_the_limit += work_on_tiles(&cold) - before >= SC_TILE_BUDGET;
    }
    assert_true(ticks_at_the_limit > 3);

    // One joins late with nothing built, and one goes back with more built than was paid for.
    field late = open_town();
    field *const restored[] = {&late, &warm};
    for (size_t i = 0; i < SC_COUNT(restored); i++) {
        sc_snapshot_restore(snapshot, restored[i]->world);
        for (int tick = 3; tick < TICKS; tick++) {
            sc_tick(restored[i]->world);
            assert_true(sc_world_hash(restored[i]->world) == hashes[tick]);
        }
        close_field(restored[i]);
    }
    SC_EACH(cold.world, imp, &sc_agent_type)
        assert_int_equal(sc_read(cold.world, imp, sc_agent)->status, SC_AGENT_OUT_OF_REACH);
    sc_snapshot_destroy(snapshot);
    close_field(&cold);
}

TEST(a_goal_on_a_rock_in_a_wide_plain_is_soon_known_to_be_out_of_reach) {
    field level = open_field(2, 1);
    add_floor(&level, 1000, 1000);
    add_block(&level, sc_v3(-2, 8, 0), sc_v3(2, 14, 2.5f));
    sc_route route = route_between(&level, sc_v3(0, -10, 0), sc_v3(0, 9, 2.5f), 0.4f);
    assert_false(route.reached);
    assert_in_range(sc_navmesh_set_of(level.world)->by_size.items[0]->tiles.count, 1, 200); // of 62,500
    close_field(&level);
}

// The least distance to the goal from any polygon that a search with no goal settles.
static float least_gap_by_flooding(const field *level, sc_vec3 from, sc_vec3 goal) {
    sc_nav_view view = {.navmesh = sc_navmesh_set_of(level->world)->by_size.items[0]};
    sc_nav_search flood = {0};
    sc_nav_search_start(&flood, view.navmesh,
                        &(sc_nav_search_desc){sc_navmesh_locate_start(&view, from), .backward = true});
    sc_nav_search_run(&flood, &view, UINT32_MAX);
    sc_nav_point target = sc_navmesh_locate_goal(&view, goal);
    if (target.polygon) goal = target.position;
    float least = SC_HUGE;
    SC_ITEMS(node, flood.nodes)
        least = sc_min(least, sc_distance(sc_nav_point_in(node->polygon, sc_xy(goal)).position, goal));
    sc_nav_search_release(&flood);
    return least;
}

TEST(a_route_ends_as_near_as_a_flood_of_all_the_ground_gets) {
    field level = open_field(4, 1);
    add_floor(&level, 20, 20);
    sc_random random = sc_random_seeded(4);
    for (int i = 0; i < 60; i++) {
        sc_vec3 corner = sc_random_within(&random, (sc_bounds){{-22, -22, 0}, {18, 18, 0}});
        add_block(
            &level, corner,
            sc_plus(corner, i % 3 ? sc_v3(i % 2 ? 12 : 0.3f, i % 2 ? 0.3f : 12, 2) : sc_v3(4, 4, 2.5f)));
    }
    int unreached = 0;
    for (int i = 0; i < 150; i++) {
        sc_route_desc desc = {.to = at(&level, sc_random_range(&random, -30, 30),
                                       sc_random_range(&random, -20, 20), (float)(i % 4))};
        assert_true(sc_random_walkable(
            level.world, NULL, sc_bounds_around(level.pose.position, sc_v3(40, 40, 1)), &random, &desc.from));
        sc_vec3 points[256];
        sc_route route = sc_find_route(level.world, &desc, points, SC_COUNT(points));
        sc_vec3 goal = sc_navmesh_set_of(level.world)->search.asked.target.position;
        if (!sc_navmesh_set_of(level.world)->search.asked.target.polygon) goal = desc.to;
        assert_near(sc_distance(points[route.point_count - 1], goal),
                    least_gap_by_flooding(&level, desc.from, desc.to), 0.001);
        unreached += !route.reached;
    }
    assert_in_range(unreached, 50, 145);
    close_field(&level);
}

// The game moves a static collider in every tick, high overhead or at the height of a knee.
TEST(a_swaying_lantern_rebuilds_nothing_and_a_low_one_only_at_each_refresh) {
    for (int is_low = 0; is_low < 2; is_low++) {
        field level = open_field(0, 1);
        add_floor(&level, 20, 20);
        sc_entity lantern = add_block(&level, sc_splat(0), sc_splat(0.3f));
        add_marker(&level, "Prey", 4, 18, 0);
        sc_get(level.world, add_chaser(&level, "Prey", 4, 1), sc_character)->speed = 0.5f;
        uint32_t builds = 0;
        for (int tick = 0; tick < 90; tick++) {
            sc_get(level.world, lantern, sc_transform)->position =
                sc_v3(3 + 0.02f * (float)tick, 5, is_low ? 0.5f : 3.5f);
            sc_tick(level.world);
            if (tick != 29 && tick != 89) continue;
            sc_nav_view view = {.navmesh = sc_navmesh_set_of(level.world)->by_size.items[0]};
            builds = sc_navmesh_tile(&view, 0, 0)->builds - builds;
        }
        assert_int_equal(builds, is_low ? 5 : 0);
        close_field(&level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_keep_to_a_budget_that_is_the_same_with_cold_and_warm_caches),
        cmocka_unit_test(a_goal_on_a_rock_in_a_wide_plain_is_soon_known_to_be_out_of_reach),
        cmocka_unit_test(a_route_ends_as_near_as_a_flood_of_all_the_ground_gets),
        cmocka_unit_test(a_swaying_lantern_rebuilds_nothing_and_a_low_one_only_at_each_refresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
