// Routes: how long they are, where they end, and what costs and shortcuts do to them.
#include "field.h"
#include "world/store.h"

enum { MOST_POINTS = 256, POSTS = 14, NODES = 4 * POSTS + 2 };

TEST(a_route_round_a_wall_is_taut) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        field level = open_field(seed, 1);
        add_room(&level, 15, 15);
        add_block(&level, sc_v3(-15, -0.1f, 0), sc_v3(8, 0.1f, 4));
        sc_route route = route_between(&level, sc_v3(0, -6, 0), sc_v3(0, 6, 0), 0.4f);
        double to_corner = hypot(8, 5.9), arc = atan2(8, 5.9) + asin(0.4 / to_corner);
        assert_true(route.reached);
        assert_near(route.length, 2 * (sqrt(to_corner * to_corner - 0.16) + 0.4 * arc) + 0.2, 0.25);
        assert_in_range(route.point_count, 3, 7);
        close_field(&level);
    }
}

static bool crosses_any(const sc_shape *posts, sc_vec3 from, sc_vec3 to, float radius) {
    sc_shape line = sc_capsule_shape(from, to, radius);
    for (int i = 0; i < POSTS; i++) {
        if (sc_shape_overlaps(&line, &posts[i])) return true;
    }
    return false;
}

// The shortest way by the corners of the posts, grown square by 0.42 m: Bellman and Ford on all that is in
// view.
static float by_visibility(const sc_shape *posts, sc_vec3 from, sc_vec3 to) {
    sc_vec3 nodes[NODES] = {from, to};
    float lengths[NODES], edges[NODES][NODES];
    for (int i = 0; i < 4 * POSTS; i++) {
        sc_vec3 corner = sc_times(sc_plus(posts[i / 4].half_size, sc_splat(0.42f)),
                                  sc_v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, 0));
        nodes[i + 2] = sc_flat(sc_plus(posts[i / 4].pose.position, corner));
    }
    for (int i = 0; i < NODES; i++) {
        lengths[i] = i ? SC_HUGE : 0;
        for (int j = 0; j <= i; j++) {
            edges[i][j] = edges[j][i] =
                crosses_any(posts, nodes[i], nodes[j], 0.41f) ? SC_HUGE : sc_distance(nodes[i], nodes[j]);
        }
    }
    for (int round = 0; round < NODES; round++) {
        for (int i = 0; i < NODES * NODES; i++)
            lengths[i / NODES] = sc_min(lengths[i / NODES], lengths[i % NODES] + edges[i / NODES][i % NODES]);
    }
    return lengths[1];
}

static sc_vec3 whole(sc_vec3 a) { return sc_v3(roundf(a.x), roundf(a.y), roundf(a.z)); }

TEST(routes_keep_clear_and_are_as_short_as_a_visibility_graphs) {
    double ours = 0, theirs = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        field level = open_field(seed, 1);
        add_floor(&level, 22, 22);
        sc_random random = sc_random_seeded(seed);
        sc_shape posts[POSTS];
        for (int i = 0; i < POSTS; i++) {
            // In whole metres, so that no gap is too narrow to be sure of.
            sc_vec3 center = whole(sc_random_within(&random, (sc_bounds){{-11, -11, 1}, {11, 11, 1}}));
            sc_vec3 half = whole(sc_random_within(&random, (sc_bounds){{0.6f, 0.6f, 2}, {2.8f, 2.8f, 2}}));
            posts[i] = sc_box_shape((sc_pose){center, SC_NO_ROTATION}, half);
            add_block(&level, sc_minus(center, half), sc_plus(center, half));
        }
        sc_vec3 from = {-17, -6, 0}, to = {17, 9, 0}, points[MOST_POINTS];
        const sc_route_desc desc = {.from = sc_to_world(level.pose, from), .to = sc_to_world(level.pose, to)};
        sc_route route = sc_find_route(level.world, &desc, points, MOST_POINTS);
        assert_true(route.reached);
        for (uint32_t i = 1; i < route.point_count; i++) {
            assert_false(crosses_any(posts, sc_to_local(level.pose, points[i - 1]),
                                     sc_to_local(level.pose, points[i]), 0.3f));
        }
        float best = by_visibility(posts, from, to);
        assert_between(route.length / best, 0.95, 1.04);
        ours += route.length;
        theirs += best;
        close_field(&level);
    }
    assert_between(ours / theirs, 0.98, 1.005);
}

TEST(a_corridor_serves_only_those_that_fit) {
    field level = open_field(2, 1);
    add_floor(&level, 4, 8);
    add_block(&level, sc_v3(-5, -3, 0), sc_v3(-0.6f, 3, 3));
    add_block(&level, sc_v3(0.6f, -3, 0), sc_v3(5, 3, 3));
    add_marker(&level, "Goal", 0, 6, 0);
    sc_entity slim = add_chaser(&level, "Goal", -2, -6), stout = add_chaser(&level, "Goal", 3, -7);
    sc_get(level.world, stout, sc_character)->radius = 0.7f;
    sc_get(level.world, stout, sc_character)->speed = 1;
    run(&level, 8);
    assert_int_equal(sc_read(level.world, slim, sc_agent)->status, SC_AGENT_ARRIVED);
    assert_int_equal(sc_read(level.world, stout, sc_agent)->status, SC_AGENT_OUT_OF_REACH);
    assert_near(place_of(&level, stout).y, -3.5, 0.3);
    assert_false(route_between(&level, sc_v3(0, -6, 0), sc_v3(0, 6, 0), 0.7f).reached);
    close_field(&level);
}

TEST(a_route_to_a_balcony_climbs_the_stairs) {
    field level = open_field(4, 1);
    add_room(&level, 15, 15);
    add_block(&level, sc_v3(-3, 5, 2.8f), sc_v3(3, 12, 3));
    for (int i = 0; i < 12; i++)
        add_block(&level, sc_v3(-1, 0.2f + 0.4f * (float)i, 0), sc_v3(1, 5, 0.25f * (float)(i + 1)));
    sc_vec3 points[MOST_POINTS];
    sc_route route =
        sc_find_route(level.world, &(sc_route_desc){.from = at(&level, 0, 9, 0), .to = at(&level, 0, 9, 3)},
                      points, MOST_POINTS);
    assert_true(route.reached);
    assert_between(route.length, 18, 21);

    // The last stretch is level, from the top of the stairs.
    assert_vec3_near(points[route.point_count - 1], at(&level, 0, 9, 3), 0.01);
    assert_near(sc_to_local(level.pose, points[route.point_count - 2]).z, 3, 0.01);
    close_field(&level);
}

TEST(odd_ends_get_sensible_answers) {
    field level = open_field(0, 1);
    add_floor(&level, 5, 5);
    sc_vec3 points[2];
    sc_route route = sc_find_route(level.world, &(sc_route_desc){.to = {900, 0, 0}}, points, 2);
    assert_false(route.reached);
    assert_vec3_near(points[1], sc_v3(4.7f, 0, 0), 0.15);

    assert_int_equal(route_between(&level, sc_v3(90, 0, 0), sc_splat(0), 0.4f).point_count, 0);
    assert_int_equal(route_between(&level, sc_splat(NAN), sc_splat(0), 0.4f).point_count, 0);
    assert_false(route_between(&level, sc_splat(0), sc_splat(INFINITY), 0.4f).reached);
    assert_false(route_between(&level, sc_splat(0), sc_v3(1, 1, 0), 30).reached);
    route = route_between(&level, sc_v3(1, 1, 5), sc_v3(1, 1, 1), 0.4f);
    assert_true(route.reached && route.length == 0);
    close_field(&level);
}

TEST(costly_ground_is_gone_round_while_that_is_cheaper) {
    field level = open_field(5, 1);
    add_floor(&level, 12, 12);
    sc_entity swamp = add_block(&level, sc_v3(-6, -1, 0), sc_v3(6, 1, 1));
    sc_add(level.world, swamp, sc_trigger);
    sc_add(level.world, swamp, sc_avoid)->cost = 1.5f;
    assert_near(route_between(&level, sc_v3(0, -5, 0), sc_v3(0, 5, 0), 0.4f).length, 10, 0.2);
    sc_get(level.world, swamp, sc_avoid)->cost = 10;
    run(&level, 0.25f);
    assert_near(route_between(&level, sc_v3(0, -5, 0), sc_v3(0, 5, 0), 0.4f).length,
                2 * hypot(6.5, 3.8) + 2.4, 0.5);

    sc_entity walker = add_person(&level, "Walker", 0, -5);
    sc_go_to(level.world, walker, at(&level, 0, 5, 0));
    for (int tick = 0; tick < 300; tick++) {
        sc_tick(level.world);
        SC_EVENTS(level.world, enter, sc_enter) fail_msg("it walks into the swamp");
    }
    assert_vec3_near(place_of(&level, walker), sc_v3(0, 5, 0), 0.1);
    close_field(&level);
}

TEST(hazards_are_costly_by_themselves) {
    field level = open_field(1, 1);
    add_floor(&level, 12, 12);
    sc_entity fire = add_block(&level, sc_v3(-2, -1, 0), sc_v3(2, 1, 1));
    sc_add(level.world, fire, sc_hazard)->rate = 10;
    sc_add(level.world, fire, sc_trigger);
    assert_true(sc_prepare_entities(level.world, &fire, 1, &(sc_error){0}));
    assert_between(route_between(&level, sc_v3(0, -5, 0), sc_v3(0, 5, 0), 0.4f).length, 11, 12);
    close_field(&level);
}

TEST(shortcuts_lead_one_way_or_both_and_are_crossed) {
    const struct {
        sc_crossing by;
        sc_vec3 end;
    } cases[] = {{SC_CROSSING_JUMP, {0, 3.5f, 1}},
                 {SC_CROSSING_DROP, {0, 0.8f, -4}},
                 {SC_CROSSING_TELEPORT, {30, 20, 5}}};
    for (size_t i = 0; i < 2 * SC_COUNT(cases); i++) {
        field level = open_field(i, 1);
        sc_vec3 end = cases[i / 2].end, goal = sc_plus(end, sc_v3(3, 5, 0));
        add_block(&level, sc_v3(-6, -12, -1), sc_v3(6, 0, 0));
        add_block(&level, sc_plus(end, sc_v3(-6, -0.7f, -1)), sc_plus(end, sc_v3(6, 12, 0)));
        sc_shortcut *shortcut = sc_add(level.world, add_marker(&level, "Start", 0, -0.5f, 0), sc_shortcut);
        *shortcut = (sc_shortcut){
            .to = add_marker(&level, "End", end.x, end.y, end.z), .by = cases[i / 2].by, .both_ways = i % 2};
        assert_int_equal(route_between(&level, goal, sc_v3(0, -5, 0), 0.4f).reached, i % 2);

        // One searches for itself, and many share a field.
        int rows = i % 2 ? 3 : 1;
        sc_entity agents[12];
        add_marker(&level, "Goal", goal.x, goal.y, goal.z);
        add_squad(&level, "Goal", rows + 1, rows, -8, agents);
        run(&level, 12);
        for (int k = 0; k < rows * (rows + 1); k++)
            assert_between(sc_distance(place_of(&level, agents[k]), goal), 0, 4.5);
        assert_between(closest_pair(&level, agents, rows * (rows + 1)), 0.72, 2);
        close_field(&level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_route_round_a_wall_is_taut),
        cmocka_unit_test(routes_keep_clear_and_are_as_short_as_a_visibility_graphs),
        cmocka_unit_test(a_corridor_serves_only_those_that_fit),
        cmocka_unit_test(a_route_to_a_balcony_climbs_the_stairs),
        cmocka_unit_test(odd_ends_get_sensible_answers),
        cmocka_unit_test(costly_ground_is_gone_round_while_that_is_cheaper),
        cmocka_unit_test(hazards_are_costly_by_themselves),
        cmocka_unit_test(shortcuts_lead_one_way_or_both_and_are_crossed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
