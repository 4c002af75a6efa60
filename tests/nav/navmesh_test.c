// The navmesh: where it lies, for which sizes of character, and how it follows the colliders.
#include "field.h"
#include "nav/mesh/navmesh_set.h"
#include "nav/nav.h"

#define EVERYWHERE sc_bounds_around(sc_splat(0), sc_splat(SC_HUGE))

static bool connects(field *level, sc_vec3 from, sc_vec3 to) {
    return route_between(level, from, to, 0.4f).reached;
}

TEST(a_metre_passes_and_less_than_the_width_does_not_at_any_angle) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        for (int is_wide = 0; is_wide < 2; is_wide++) {
            field level = open_field(seed, 1);
            float half = is_wide ? 0.5f : 0.38f, depth = seed % 2 ? 0.02f : 2;
            add_floor(&level, 3, 4);
            add_block(&level, sc_v3(-4, -depth, 0), sc_v3(-half, depth, 3));
            add_block(&level, sc_v3(half, -depth, 0), sc_v3(4, depth, 3));
            assert_int_equal(connects(&level, sc_v3(2, -3, 0), sc_v3(2, 3, 0)), is_wide);
            close_field(&level);
        }
    }
}

TEST(ground_ends_a_radius_from_a_wall) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        field level = open_field(seed, 1);
        add_floor(&level, 5, 5);
        add_block(&level, sc_v3(-1, -1, 0), sc_v3(1, 1, 3));
        sc_character character = {.radius = 0.2f + 0.2f * (float)seed,
                                  .height = 2.5f,
                                  .step = 0.3f,
                                  .slope = 45,
                                  .layers = 1,
                                  .mask = 1};
        for (int i = 0; i < 24; i++) {
            sc_vec3 way = sc_heading((float)i * SC_PI / 12, 0), place;
            assert_true(
                sc_nearest_walkable(level.world, &character, at(&level, way.x, way.y, 0), 2.9f, &place));
            sc_vec3 out = sc_vec3_max(sc_minus(sc_vec3_abs(sc_to_local(level.pose, place)), sc_v3(1, 1, 9)),
                                      sc_splat(0));
            assert_near(sc_length(out), character.radius, 0.1);
        }
        close_field(&level);
    }
}

TEST(no_random_place_lies_inside_a_closed_block) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        field level = open_field(seed, 1);
        add_floor(&level, 6, 6);
        add_block(&level, sc_v3(0, -5, 0.01f - 0.3f * (float)seed), sc_v3(5, 5, 4));
        sc_random random = sc_random_seeded(seed);
        int on_top = 0;
        for (int i = 0; i < 1000; i++) {
            sc_vec3 place;
            assert_true(sc_random_walkable(level.world, NULL, EVERYWHERE, &random, &place));
            place = sc_to_local(level.pose, place);
            on_top += place.z > 3.9f;
            assert_false(place.x > 0 && place.x < 5 && sc_abs(place.y) < 5 && place.z < 3.9f);
        }
        assert_between(on_top, 300, 450); // 4.4 by 9.4 m, of about 112 m² in all
        close_field(&level);
    }
}

TEST(steps_slopes_and_ceilings_go_by_the_characters_measures) {
    const struct {
        float step, tilt, ceiling;
        bool passes;
    } cases[] = {{0.33f, 0, 9, true}, {0.39f, 0, 9, false}, {0, 43, 9, true},
                 {0, 48, 9, false},   {0, 0, 1.85f, true},  {0, 0, 1.75f, false}};
    for (size_t i = 0; i < 3 * SC_COUNT(cases); i++) {
        size_t which = i % SC_COUNT(cases);
        field level = open_field(i, 1);
        add_block(&level, sc_v3(-2, -4, -1), sc_v3(2, 0, 0));
        add_block(&level, sc_v3(-3, -2, cases[which].ceiling), sc_v3(3, -1.9f, 10));

        // A slab whose top starts at the floor's edge.
        sc_quat tilt = sc_quat_about(sc_v3(1, 0, 0), sc_radians(cases[which].tilt));
        sc_vec3 foot = sc_v3(0, 0, cases[which].step),
                center = sc_plus(foot, sc_rotate(tilt, sc_v3(0, 2, -0.5f)));
        sc_entity slab =
            add_block(&level, sc_minus(center, sc_v3(2, 2, 0.5f)), sc_plus(center, sc_v3(2, 2, 0.5f)));
        sc_get(level.world, slab, sc_transform)->rotation = sc_quat_times(level.pose.rotation, tilt);
        assert_int_equal(connects(&level, sc_v3(0, -3, 0), sc_plus(foot, sc_rotate(tilt, sc_v3(0, 3, 0)))),
                         cases[which].passes);
        close_field(&level);
    }
}

TEST(round_things_are_in_the_way_too) {
    for (sc_collider_shape shape = SC_COLLIDER_SPHERE; shape <= SC_COLLIDER_CAPSULE; shape++) {
        field level = open_field(shape, 1);
        add_floor(&level, 6, 6);
        sc_entity thing =
            add_block(&level, sc_v3(-1, -1, 0), sc_v3(1, 1, shape == SC_COLLIDER_SPHERE ? 2 : 5));
        sc_get(level.world, thing, sc_collider)->shape = shape;
        // Two tangents to a circle of 1.4 m, and the arc between them.
        double best = 2 * sqrt(16 - 1.4 * 1.4) + 2 * 1.4 * asin(1.4 / 4);
        assert_near(route_between(&level, sc_v3(-4, 0, 0), sc_v3(4, 0, 0), 0.4f).length, best, 0.1);
        close_field(&level);
    }
}

TEST(it_follows_walls_doors_and_crates) {
    field level = open_field(3, 1);
    add_divided_room(&level, 1.5f);
    sc_vec3 south = {0, -3, 0}, north = {0, 3, 0};
    assert_true(connects(&level, south, north));

    sc_entity plug = add_block(&level, sc_v3(-0.7f, -0.2f, 0), sc_v3(0.7f, 0.2f, 2));
    assert_false(connects(&level, south, north));
    sc_set_enabled(level.world, plug, false);
    assert_true(connects(&level, south, north));
    sc_set_enabled(level.world, plug, true);
    sc_add(level.world, plug, sc_mover)->offset = sc_v3(0, 0, 3);
    run(&level, 0.25f);
    assert_false(connects(&level, south, north));
    sc_open_mover(level.world, plug);
    run(&level, 3);
    assert_true(connects(&level, south, north));

    sc_entity crate = add_block(&level, sc_v3(-0.5f, -0.5f, 0), sc_v3(0.5f, 0.5f, 1));
    sc_add(level.world, crate, sc_body);
    run(&level, 0.25f);
    assert_false(connects(&level, south, north));
    sc_get(level.world, crate, sc_body)->velocity = sc_rotate(level.pose.rotation, sc_v3(0, 8, 0));
    run(&level, 2);
    assert_true(connects(&level, south, sc_v3(3, 3, 0)));
    close_field(&level);
}

static void hash_piece(void *context, const sc_walkable *piece) {
    *(uint64_t *)context = sc_hash_bytes(*(uint64_t *)context, piece, sizeof *piece);
}

TEST(it_depends_on_the_colliders_and_not_on_their_history) {
    uint64_t hashes[2] = {0};
    for (int looks = 0; looks < 2; looks++) {
        field level = open_field(7, 1);
        add_floor(&level, 12, 12);
        sc_random random = sc_random_seeded(1);
        for (int i = 0; i < 30; i++) {
            sc_vec3 corner = sc_random_within(&random, (sc_bounds){{-10, -10, -1}, {10, 10, 1}});
            sc_entity block = add_block(&level, corner, sc_plus(corner, sc_v3(2, 3, 1.2f)));
            if (looks) sc_prepare_walkable(level.world, NULL, EVERYWHERE);
            if (i % 3 == 0) sc_destroy(level.world, block);
        }
        sc_update_colliders(level.world);
        uint64_t before = sc_world_hash(level.world);
        sc_visit_navmesh(level.world, NULL, EVERYWHERE, hash_piece, &hashes[looks]);
        assert_true(sc_world_hash(level.world) == before);
        close_field(&level);
    }
    assert_true(hashes[0] != 0 && hashes[0] == hashes[1]);
}

typedef struct swamp_check {
    const field *level;
    sc_vec3 center;
    float area; // m², of the costly ground
} swamp_check;

// A sample is costly if an agent on it comes within a sample of the swamp, which is 2 m square.
static void check_costs(void *context, const sc_walkable *piece) {
    swamp_check *check = context;
    sc_vec3 low = sc_vec3_min(piece->corners[0], piece->corners[2]),
            high = sc_vec3_max(piece->corners[0], piece->corners[2]);
    for (float y = low.y + SC_NAV_SAMPLE / 2; y < high.y; y += SC_NAV_SAMPLE) {
        for (float x = low.x + SC_NAV_SAMPLE / 2; x < high.x; x += SC_NAV_SAMPLE) {
            sc_vec3 way =
                sc_vec3_abs(sc_minus(sc_to_local(check->level->pose, sc_v3(x, y, high.z)), check->center));
            float gap =
                sc_length(sc_vec3_max(sc_minus(way, sc_v3(1, 1, 9)), sc_splat(0))) - 0.4f - SC_NAV_SAMPLE;
            if (sc_abs(gap) > 0.01f) assert_near(piece->cost, gap < 0 ? 10 : 1, 0);
            if (piece->cost > 1) check->area += SC_NAV_SAMPLE * SC_NAV_SAMPLE;
        }
    }
}

TEST(a_cost_area_that_moves_leaves_the_navmesh_of_one_that_was_always_there) {
    uint64_t hashes[2] = {0};
    for (int looks = 0; looks < 2; looks++) {
        field level = open_field(3, 1);
        add_floor(&level, 7, 7);
        sc_entity swamp = add_block(&level, sc_v3(-1, -1, -1), sc_v3(1, 1, 1));
        sc_add(level.world, swamp, sc_trigger);
        sc_add(level.world, swamp, sc_avoid);
        for (int i = 0; i < 8; i++) {
            swamp_check check = {&level, .center = {(float)i * 0.7f - 3, 2 - (float)i * 0.6f, 0}};
            sc_get(level.world, swamp, sc_transform)->position =
                at(&level, check.center.x, check.center.y, 0);
            run(&level, 0.25f);
            if (!looks) continue;
            sc_visit_navmesh(level.world, NULL, EVERYWHERE, check_costs, &check);
            assert_near(check.area, 4 + 8 * 0.525 + SC_PI * 0.525 * 0.525, 0.3);
        }
        sc_visit_navmesh(level.world, NULL, EVERYWHERE, hash_piece, &hashes[looks]);
        close_field(&level);
    }
    assert_true(hashes[0] != 0 && hashes[0] == hashes[1]);
}

static uint32_t tiles_built(const field *level) {
    uint32_t builds = 0;
    SC_ITEMS(navmesh, sc_navmesh_set_of(level->world)->by_size) {
        SC_ITEMS(tile, (*navmesh)->tiles) builds += (*tile)->builds;
    }
    return builds;
}

TEST(a_change_rebuilds_only_its_surroundings) {
    field level = open_field(0, 1);
    add_floor(&level, 30, 30);
    run(&level, 0.5f);
    assert_int_equal(tiles_built(&level), 0);
    sc_prepare_walkable(level.world, NULL, EVERYWHERE);
    uint32_t before = tiles_built(&level);
    add_block(&level, sc_v3(3, 3, 0), sc_v3(5, 5, 2));
    sc_prepare_walkable(level.world, NULL, EVERYWHERE);
    assert_int_equal(tiles_built(&level), before + 1);
    close_field(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_metre_passes_and_less_than_the_width_does_not_at_any_angle),
        cmocka_unit_test(ground_ends_a_radius_from_a_wall),
        cmocka_unit_test(no_random_place_lies_inside_a_closed_block),
        cmocka_unit_test(steps_slopes_and_ceilings_go_by_the_characters_measures),
        cmocka_unit_test(round_things_are_in_the_way_too),
        cmocka_unit_test(it_follows_walls_doors_and_crates),
        cmocka_unit_test(it_depends_on_the_colliders_and_not_on_their_history),
        cmocka_unit_test(a_cost_area_that_moves_leaves_the_navmesh_of_one_that_was_always_there),
        cmocka_unit_test(a_change_rebuilds_only_its_surroundings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
