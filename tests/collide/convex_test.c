// GJK, EPA and shape casts: every query between every pair of convex shapes.
#include "reference.h"

static const sc_vec3 down = {0, 0, -1}, east = {1, 0, 0};

typedef void pair_check(sc_random *random, const sc_shape *shape, const sc_shape *target);

static void for_random_pairs(pair_check *check, int rounds, sc_vec3 center, float spread) {
    sc_random random = sc_random_seeded(1);
    for (int i = 0; i < rounds * CONVEX_KINDS * CONVEX_KINDS; i++) {
        sc_vec3 nearby = sc_plus(center, sc_random_within(&random, cube_of(spread)));
        sc_shape shape = random_shape(&random, i % CONVEX_KINDS, nearby);
        sc_shape target = random_shape(&random, i / CONVEX_KINDS % CONVEX_KINDS, center);
        check(&random, &shape, &target);
        release_shape(&shape);
        release_shape(&target);
    }
}

static void check_distance(sc_random *random, const sc_shape *shape, const sc_shape *target) {
    (void)random;
    double expected = reference_distance(shape, target);
    sc_shape_hit closest;
    assert_true(sc_shape_closest(shape, target, SC_HUGE, &closest));
    assert_near(closest.distance, expected, 1e-5);
    assert_near(gap_along(shape, target, closest.normal), expected, 1e-5);
    assert_int_equal(sc_shape_overlaps(shape, target), expected <= 0);
    assert_near(sc_length(sc_shape_minimum_translation(shape, target)), fmax(0, -expected), 1e-5);
    assert_false(sc_shape_closest(shape, target, closest.distance - 1e-3f, &closest));

    double rounding = 1e-5 + 3e-7 * sc_length(closest.point);
    sc_shape on_target = sc_sphere_shape(closest.point, 0);
    sc_shape on_shape = moved(on_target, closest.normal, closest.distance);
    assert_near(reference_distance(&on_target, target), 0, rounding);
    assert_near(reference_distance(&on_shape, shape), 0, rounding);
}

TEST(distances_and_depths_agree_with_brute_force) {
    for_random_pairs(check_distance, 100, sc_splat(0), 1.3f);
}
TEST(distances_are_as_precise_five_kilometres_out) {
    for_random_pairs(check_distance, 20, sc_splat(5000), 1.3f);
}

// Flush faces and parallel edges make every tie that the methods can meet.
TEST(boxes_and_capsules_on_a_grid_agree_with_brute_force) {
    sc_shape target = sc_box_shape(SC_NO_POSE, sc_splat(0.5f));
    for (int i = 0; i < 7 * 7 * 7; i++) {
        int x = i % 7 - 3, y = i / 7 % 7 - 3, z = i / 49 - 3;
        sc_vec3 center = sc_scaled(sc_v3(x, y, z), 0.5f);
        const sc_shape shapes[] = {sc_box_shape((sc_pose){center, SC_NO_ROTATION}, sc_splat(0.5f)),
                                   sc_capsule_shape(center, sc_plus(center, SC_UP), 0.25f),
                                   sc_sphere_shape(center, 0.25f)};
        for (size_t j = 0; j < SC_COUNT(shapes); j++) check_distance(NULL, &shapes[j], &target);
    }
}

// As in a settled stack, where faces differ from parallel by little more than rounding.
TEST(nearly_flush_boxes_agree_with_brute_force) {
    sc_random random = sc_random_seeded(4);
    for (int i = 0; i < 500; i++) {
        sc_pose pose = {.rotation = i % 2 ? SC_NO_ROTATION : sc_random_rotation(&random)};
        sc_pose offset = {
            .position = sc_random_within(&random, (sc_bounds){{-0.5f, -0.5f, 0.9f}, {0.5f, 0.5f, 1.01f}})};
        offset.rotation = sc_quat_about(sc_random_direction(&random), sc_exp(-(float)(i % 25)));
        sc_shape lower = sc_box_shape(pose, sc_splat(0.5f));
        sc_shape upper = sc_box_shape(sc_pose_to_world(pose, offset), sc_splat(0.5f));
        check_distance(NULL, &upper, &lower);
    }
}

// The distance is convex along the path, so a search by thirds finds its least value.
static double least_distance_along(const sc_shape *shape, sc_ray path, const sc_shape *target) {
    float low = 0, high = path.length;
    sc_shape_hit early, late;
    for (int i = 0; i < 35; i++) {
        float third = (high - low) / 3;
        sc_shape first = moved(*shape, path.direction, low + third),
                 second = moved(*shape, path.direction, high - third);
        sc_shape_closest(&first, target, SC_HUGE, &early);
        sc_shape_closest(&second, target, SC_HUGE, &late);
        if (early.distance < late.distance) {
            high -= third;
        } else {
            low += third;
        }
    }
    return early.distance;
}

static sc_ray path_toward(sc_random *random, sc_vec3 origin) {
    sc_ray path = sc_ray_between(origin, sc_random_within(random, cube_of(1.2f)));
    path.length = sc_random_range(random, 1, 8);
    return path;
}

static void check_sweep(sc_random *random, const sc_shape *shape, const sc_shape *target) {
    if (sc_shape_overlaps(shape, target)) return;
    sc_ray path = path_toward(random, shape->pose.position);
    sc_shape_hit hit, again;
    if (!sc_shape_sweep(shape, path.direction, path.length, target, &hit)) {
        assert_between(least_distance_along(shape, path, target), -1e-4, 10);
        return;
    }
    sc_shape stopped = moved(*shape, path.direction, hit.distance), point = sc_sphere_shape(hit.point, 0);
    assert_between(reference_distance(&stopped, target), -1e-5, 2e-4);
    assert_between(gap_along(&stopped, target, hit.normal), -1e-3, 2e-4);
    assert_near(reference_distance(&point, target), 0, 1e-5);
    assert_true(sc_dot(hit.normal, path.direction) < 0);
    assert_true(sc_shape_sweep(shape, path.direction, hit.distance, target, &again));
    assert_memory_equal(&hit, &again, sizeof hit);
}

TEST(sweeps_stop_at_first_touch_and_miss_nothing) { for_random_pairs(check_sweep, 100, sc_splat(0), 4); }

static void check_ray(sc_random *random, const sc_shape *shape, const sc_shape *target) {
    sc_ray ray = path_toward(random, shape->pose.position);
    sc_shape point = sc_sphere_shape(ray.origin, 0);
    sc_shape_hit hit;
    bool hits = sc_shape_raycast(target, ray, &hit);
    if (sc_shape_overlaps(&point, target)) {
        assert_false(hits);
    } else if (hits) {
        point.pose.position = hit.point;
        assert_vec3_near(hit.point, sc_along(ray.origin, ray.direction, hit.distance), 1e-5);
        assert_near(reference_distance(&point, target), 0, 5e-5);
        assert_near(gap_along(&point, target, hit.normal), 0, 5e-5);
        assert_true(sc_dot(hit.normal, ray.direction) < 0);
    } else {
        assert_between(least_distance_along(&point, ray, target),
                       target->kind == SC_SHAPE_TRIANGLE ? 1e-5 : -1e-4, 10);
    }
}

TEST(rays_hit_where_they_enter) { for_random_pairs(check_ray, 100, sc_splat(0), 3); }

TEST(a_ball_lands_on_a_table) {
    sc_shape ball = sc_sphere_shape(sc_v3(0, 0, 5), 0.5f),
             table = sc_box_shape(SC_NO_POSE, sc_v3(2, 1, 0.1f));
    sc_shape_hit hit;
    assert_true(sc_shape_sweep(&ball, down, SC_HUGE, &table, &hit));
    assert_near(hit.distance, 4.4, 1e-6);
    assert_vec3_near(hit.point, sc_v3(0, 0, 0.1f), 1e-6);
    assert_vec3_near(hit.normal, SC_UP, 1e-6);
    assert_false(sc_shape_sweep(&ball, down, 4.39f, &table, &hit));
}

TEST(what_overlaps_may_move_along_or_out_but_not_in) {
    sc_shape floor = sc_box_shape(SC_NO_POSE, sc_v3(10, 10, 1));
    sc_shape crate = sc_box_shape((sc_pose){{0, 0, 1.4f}, SC_NO_ROTATION}, sc_splat(0.5f));
    sc_shape_hit hit;
    assert_false(sc_shape_sweep(&crate, east, 5, &floor, &hit));
    assert_false(sc_shape_sweep(&crate, SC_UP, 5, &floor, &hit));
    assert_true(sc_shape_sweep(&crate, down, 5, &floor, &hit));
    assert_near(hit.distance, 0, 0);
    assert_vec3_near(sc_shape_minimum_translation(&crate, &floor), sc_v3(0, 0, 0.1f), 1e-6);
}

TEST(a_ray_of_no_length_or_direction_hits_nothing) {
    sc_random random = sc_random_seeded(2);
    for (int kind = 0; kind < CONVEX_KINDS; kind++) {
        sc_shape target = random_shape(&random, kind, sc_splat(0));
        sc_shape_hit hit;
        assert_false(sc_shape_raycast(&target, sc_ray_between(sc_splat(3), sc_splat(3)), &hit));
        assert_false(sc_shape_raycast(&target, sc_ray_between(sc_splat(0), sc_splat(0)), &hit));
        release_shape(&target);
    }
}

TEST(bounds_are_tight_around_all_but_hulls) {
    sc_random random = sc_random_seeded(3);
    sc_shape origin = sc_sphere_shape(sc_splat(0), 0);
    for (int i = 0; i < 100; i++) {
        sc_shape shape = random_shape(&random, i % CONVEX_KINDS, sc_v3(1, 2, 3));
        sc_bounds bounds = sc_shape_bounds(&shape);
        double slack = shape.kind == SC_SHAPE_HULL ? 2 : 1e-5;
        assert_between(gap_along(&shape, &origin, east) - bounds.min.x, -1e-5, slack);
        assert_between(gap_along(&shape, &origin, down) + bounds.max.z, -1e-5, slack);
        release_shape(&shape);
    }
}

TEST(layers_meet_only_if_both_agree) {
    sc_layer_filter player = {.layers = 1, .mask = SC_ALL_LAYERS}, ghost = {.layers = 2, .mask = ~1u};
    assert_true(sc_layers_meet(player, player));
    assert_false(sc_layers_meet(player, ghost));
    assert_false(sc_layers_meet(ghost, player));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_and_depths_agree_with_brute_force),
        cmocka_unit_test(distances_are_as_precise_five_kilometres_out),
        cmocka_unit_test(boxes_and_capsules_on_a_grid_agree_with_brute_force),
        cmocka_unit_test(nearly_flush_boxes_agree_with_brute_force),
        cmocka_unit_test(sweeps_stop_at_first_touch_and_miss_nothing),
        cmocka_unit_test(rays_hit_where_they_enter),
        cmocka_unit_test(a_ball_lands_on_a_table),
        cmocka_unit_test(what_overlaps_may_move_along_or_out_but_not_in),
        cmocka_unit_test(a_ray_of_no_length_or_direction_hits_nothing),
        cmocka_unit_test(bounds_are_tight_around_all_but_hulls),
        cmocka_unit_test(layers_meet_only_if_both_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
