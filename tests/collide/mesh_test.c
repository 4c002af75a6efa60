// Queries against a mesh give what trying each of its triangles gives, also where floats are at their worst.
#include "reference.h"

enum { SOUP = 300 };

static const sc_vec3 down = {0, 0, -1};

static sc_shape triangle_of(const sc_shape *mesh, uint32_t index) {
    return sc_triangle_shape(mesh->pose, sc_triangle_mesh_get(mesh->mesh, index));
}

// Two triangles for each cell of a level square.
static sc_triangle_mesh *floor_of(uint32_t cells, float cell_size, sc_pose pose) {
    SC_ARRAY(sc_triangle) triangles = {0};
    for (uint32_t cell = 0; cell < cells * cells; cell++) {
        sc_vec3 corners[4];
        for (uint32_t i = 0; i < 4; i++) {
            uint32_t x = cell % cells + i % 2, y = cell / cells + i / 2;
            corners[i] =
                sc_to_world(pose, sc_scaled(sc_v3(x - cells / 2.0f, y - cells / 2.0f, 0), cell_size));
        }
        SC_PUSH(triangles, (sc_triangle){{corners[0], corners[1], corners[3]}});
        SC_PUSH(triangles, (sc_triangle){{corners[0], corners[3], corners[2]}});
    }
    sc_triangle_mesh *mesh = mesh_of(triangles.items, triangles.count);
    SC_RELEASE(triangles);
    return mesh;
}

TEST(rays_agree_with_brute_force_on_meshes_of_any_size) {
    sc_random random = sc_random_seeded(1);
    for (uint32_t count = 0; count < 3000; count += 1 + count / 2) {
        sc_triangle_mesh *mesh = random_soup(&random, count);
        sc_shape target = sc_mesh_shape((sc_pose){{1, 2, 3}, sc_random_rotation(&random)}, mesh);
        if (count % 2) target.pose.rotation = SC_NO_ROTATION;
        for (int round = 0; round < 300; round++) {
            sc_ray local = {.origin = sc_random_within(&random, cube_of(6)),
                            .length = round % 2 ? 4 : SC_HUGE};
            local.direction = round % 10 ? sc_random_direction(&random) : down;
            double nearest = INFINITY;
            for (uint32_t i = 0; i < count; i++) {
                sc_triangle triangle = sc_triangle_mesh_get(mesh, i);
                double distance = reference_ray_distance(local, &triangle);
                if (distance >= 0) nearest = fmin(nearest, distance);
            }
            sc_ray ray = {sc_to_world(target.pose, local.origin),
                          sc_rotate(target.pose.rotation, local.direction), local.length};
            sc_shape_hit hit;
            assert_int_equal(sc_shape_raycast(&target, ray, &hit), nearest < INFINITY);
            if (nearest == INFINITY) continue;
            sc_shape triangle = triangle_of(&target, hit.triangle), point = sc_sphere_shape(hit.point, 0);
            assert_near(hit.distance, nearest, 5e-4);
            assert_near(reference_distance(&point, &triangle), 0, 1e-5);
            assert_near(gap_along(&point, &triangle, hit.normal), 0, 1e-5);
            assert_true(sc_dot(hit.normal, ray.direction) < 0);
        }
        sc_triangle_mesh_destroy(mesh);
    }
}

static void check_sweep(const sc_shape *shape, sc_vec3 direction, const sc_shape *target) {
    sc_shape_hit hit, each;
    float nearest = SC_HUGE;
    for (uint32_t i = 0; i < SOUP; i++) {
        sc_shape triangle = triangle_of(target, i);
        if (sc_shape_sweep(shape, direction, 5, &triangle, &each)) nearest = sc_min(nearest, each.distance);
    }
    assert_int_equal(sc_shape_sweep(shape, direction, 5, target, &hit), nearest < SC_HUGE);
    if (nearest == SC_HUGE) return;
    assert_near(hit.distance, nearest, 1e-3);
    sc_shape stopped = moved(*shape, direction, hit.distance), triangle = triangle_of(target, hit.triangle);
    sc_shape point = sc_sphere_shape(hit.point, 0);
    assert_between(gap_along(&stopped, &triangle, hit.normal), -1e-3, 2e-4);
    assert_near(reference_distance(&point, &triangle), 0, 1e-5);
    assert_true(sc_shape_sweep(shape, direction, hit.distance, target, &each));
    assert_memory_equal(&hit, &each, sizeof hit);
}

static void check_closest(const sc_shape *shape, const sc_shape *target) {
    sc_shape_hit closest, each;
    float nearest = SC_HUGE;
    for (uint32_t i = 0; i < SOUP; i++) {
        sc_shape triangle = triangle_of(target, i);
        if (sc_shape_closest(shape, &triangle, nearest, &each)) nearest = each.distance;
    }
    assert_true(sc_shape_closest(shape, target, SC_HUGE, &closest));
    assert_near(closest.distance, nearest, 0);
    assert_int_equal(sc_shape_overlaps(shape, target), nearest <= 0);
}

TEST(sweeps_and_distances_agree_with_brute_force) {
    sc_random random = sc_random_seeded(2);
    sc_triangle_mesh *mesh = random_soup(&random, SOUP);
    sc_shape target = sc_mesh_shape((sc_pose){{1, 0, -1}, sc_random_rotation(&random)}, mesh);
    for (int i = 0; i < 1500; i++) {
        sc_vec3 center = sc_random_within(&random, cube_of(8));
        sc_shape shape = random_shape(&random, i % CONVEX_KINDS, center);
        check_closest(&shape, &target);
        if (!sc_shape_overlaps(&shape, &target)) check_sweep(&shape, sc_random_direction(&random), &target);
        release_shape(&shape);
    }
    sc_triangle_mesh_destroy(mesh);
}

TEST(no_ray_slips_through_an_edge_or_a_vertex) {
    sc_random random = sc_random_seeded(3);
    for (int round = 0; round < 12; round++) {
        sc_pose pose = {sc_splat(round % 2 ? 5000 : 0),
                        round < 4 ? SC_NO_ROTATION : sc_random_rotation(&random)};
        float cell_size = round % 4 < 2 ? 1 : 500;
        sc_triangle_mesh *mesh = floor_of(16, cell_size, pose);
        sc_shape target = sc_mesh_shape(SC_NO_POSE, mesh);
        for (int i = 0; i < 5000; i++) {
            uint32_t cell = (2 + i % 12) * 16 + 2 + i / 12 % 12;
            sc_triangle triangle = sc_triangle_mesh_get(mesh, 2 * cell);
            float along = i % 2 ? 0 : sc_random_range(&random, 0, 1);
            sc_vec3 aim = sc_vec3_lerp(triangle.corners[i % 3], triangle.corners[(i + 1) % 3], along);
            sc_vec3 offset = i % 5 ? sc_random_within(&random, (sc_bounds){{-3, -3, 1}, {3, 3, 5}}) : SC_UP;
            sc_ray ray = sc_ray_between(sc_plus(aim, sc_rotate(pose.rotation, offset)), aim);
            ray.length += 0.01f;
            sc_shape_hit hit;
            assert_true(sc_shape_raycast(&target, ray, &hit));
        }
        sc_triangle_mesh_destroy(mesh);
    }
}

TEST(nothing_snags_on_the_seams_of_a_floor_it_slides_over) {
    sc_triangle_mesh *mesh = floor_of(16, 1, SC_NO_POSE);
    sc_shape floor = sc_mesh_shape(SC_NO_POSE, mesh);
    const sc_shape sliders[] = {sc_sphere_shape(sc_v3(0, 0, 0.5f), 0.5f),
                                sc_capsule_shape(sc_v3(0.3f, 0, 0.4f), sc_v3(0.3f, 0, 1.4f), 0.4f),
                                sc_box_shape((sc_pose){{0, 0, 0.5f}, SC_NO_ROTATION}, sc_splat(0.5f))};
    for (int degrees = 0; degrees < 360; degrees += 5) {
        for (size_t i = 0; i < SC_COUNT(sliders); i++) {
            sc_shape_hit hit;
            assert_false(sc_shape_sweep(&sliders[i], sc_heading(sc_radians(degrees), 0), 6, &floor, &hit));
            assert_true(
                sc_shape_sweep(&sliders[i], sc_heading(sc_radians(degrees), -0.01f), 6, &floor, &hit));
            assert_near(hit.distance, 0, 1e-4);
        }
    }
    sc_triangle_mesh_destroy(mesh);
}

TEST(a_tilted_floor_ten_kilometres_wide_is_met_within_a_millimetre) {
    sc_random random = sc_random_seeded(4);
    sc_triangle_mesh *mesh = floor_of(1, 10000, (sc_pose){{0}, sc_quat_from_euler(sc_v3(0.2f, 0.3f, 0.4f))});
    sc_shape floor = sc_mesh_shape(SC_NO_POSE, mesh);
    for (int i = 0; i < 500; i++) {
        sc_ray ray = {sc_random_within(&random, (sc_bounds){{-5, -5, 6}, {5, 5, 9}}), down, 100};
        sc_shape_hit hit;
        assert_true(sc_shape_raycast(&floor, ray, &hit));
        sc_shape triangle = triangle_of(&floor, hit.triangle);
        assert_near(hit.distance, reference_ray_distance(ray, &triangle.triangle), 1e-5);

        sc_shape shape = random_shape(&random, i % CONVEX_KINDS, ray.origin);
        assert_true(sc_shape_sweep(&shape, down, 100, &floor, &hit));
        assert_vec3_near(hit.normal, sc_triangle_normal(&triangle.triangle), 2e-3);
        shape = moved(shape, down, hit.distance);
        assert_true(sc_shape_closest(&shape, &floor, 1, &hit));
        assert_near(hit.distance, 0, 1e-3);
        release_shape(&shape);
    }
    sc_triangle_mesh_destroy(mesh);
}

TEST(a_capsule_meets_a_long_sliver_only_where_it_is) {
    sc_random random = sc_random_seeded(5);
    for (int i = 0; i < 3000; i++) {
        sc_vec3 tip = sc_scaled(sc_random_direction(&random), 50), base = sc_negated(tip);
        sc_vec3 aside = sc_scaled(sc_random_direction(&random), sc_exp(-(float)(i % 14)));
        sc_triangle sliver;
        sliver.corners[i % 3] = tip;
        sliver.corners[(i + 1) % 3] = base;
        sliver.corners[(i + 2) % 3] = sc_plus(i % 2 ? base : sc_splat(0), aside);
        sc_triangle_mesh *mesh = mesh_of(&sliver, 1);
        sc_shape target = sc_mesh_shape(SC_NO_POSE, mesh), triangle = triangle_of(&target, 0);

        float along = sc_random_range(&random, 0.9f, 1.05f);
        sc_vec3 direction = sc_random_direction(&random);
        sc_shape capsule =
            random_shape(&random, SC_SHAPE_CAPSULE, sc_along(sc_scaled(tip, along), direction, -5));
        sc_shape_hit hit, expected;
        bool hits = sc_shape_sweep(&capsule, direction, 10, &target, &hit);
        if (!sc_shape_overlaps(&capsule, &triangle)) {
            assert_int_equal(hits, sc_shape_sweep(&capsule, direction, 10, &triangle, &expected));
            if (hits)
                assert_near((hit.distance - expected.distance) * sc_dot(expected.normal, direction), 0, 1e-4);
        }
        sc_triangle_mesh_destroy(mesh);
    }
}

TEST(copies_of_one_triangle_tie_by_index) {
    sc_triangle copies[500];
    for (size_t i = 0; i < SC_COUNT(copies); i++)
        copies[i] = (sc_triangle){{{-1, -1, 0}, {2, -1, 0}, {0, 2, 0}}};
    sc_triangle_mesh *mesh = mesh_of(copies, SC_COUNT(copies));
    sc_shape target = sc_mesh_shape(SC_NO_POSE, mesh), ball = sc_sphere_shape(SC_UP, 0.5f);
    sc_shape box = sc_box_shape(ball.pose, sc_splat(0.5f));
    sc_shape_hit hits[4];
    assert_true(sc_shape_raycast(&target, (sc_ray){SC_UP, down, 5}, &hits[0]));
    assert_true(sc_shape_sweep(&ball, down, 5, &target, &hits[1]));
    assert_true(sc_shape_sweep(&box, down, 5, &target, &hits[2]));
    assert_true(sc_shape_closest(&box, &target, 5, &hits[3]));
    for (int i = 0; i < 4; i++) assert_int_equal(hits[i].triangle, 0);
    sc_triangle_mesh_destroy(mesh);
}

TEST(a_shape_in_a_corner_is_moved_out_of_floor_and_wall) {
    const sc_triangle corner[] = {{{{0, -9, 0}, {9, 0, 0}, {0, 9, 0}}}, {{{0, -9, 0}, {0, 0, 9}, {0, 9, 0}}}};
    sc_triangle_mesh *mesh = mesh_of(corner, 2);
    sc_shape target = sc_mesh_shape(SC_NO_POSE, mesh), ball = sc_sphere_shape(sc_v3(0.3f, 0, 0.4f), 0.5f);
    assert_vec3_near(sc_shape_minimum_translation(&ball, &target), sc_v3(0.2f, 0, 0.1f), 1e-6);
    ball.pose.position = sc_splat(1);
    assert_vec3_near(sc_shape_minimum_translation(&ball, &target), sc_splat(0), 0);
    sc_triangle_mesh_destroy(mesh);
}

TEST(an_empty_mesh_and_an_empty_ray_meet_nothing) {
    sc_triangle_mesh *none = mesh_of(NULL, 0), *floor = floor_of(4, 1, SC_NO_POSE);
    sc_shape target = sc_mesh_shape(SC_NO_POSE, none), ball = sc_sphere_shape(sc_splat(0), 1);
    sc_shape_hit hit;
    assert_false(sc_shape_closest(&ball, &target, INFINITY, &hit));
    assert_false(sc_shape_sweep(&ball, down, INFINITY, &target, &hit));
    assert_false(sc_shape_raycast(&target, (sc_ray){SC_UP, down, INFINITY}, &hit));
    target.mesh = floor;
    assert_false(sc_shape_raycast(&target, sc_ray_between(sc_splat(0), sc_splat(0)), &hit));
    assert_false(sc_shape_sweep(&ball, sc_splat(0), 0, &target, &hit));
    for (int i = 0; i < 8; i++) {
        sc_vec3 broken = sc_v3(i & 1 ? NAN : 9, i & 2 ? NAN : 9, i & 4 ? NAN : 9);
        assert_false(sc_shape_raycast(&target, (sc_ray){broken, sc_splat(NAN), INFINITY}, &hit));
        assert_false(sc_shape_raycast(&target, (sc_ray){broken, down, INFINITY}, &hit));
    }
    sc_triangle_mesh_destroy(none);
    sc_triangle_mesh_destroy(floor);
}

static void build_out_of_range(void) {
    sc_triangle_mesh_create(&(sc_triangle_mesh_desc){&(sc_vec3){0}, 1, (uint32_t[]){0, 0, 7}, 1});
}
TEST(an_index_out_of_range_asserts) { assert_panics(build_out_of_range, "uses vertex 7 of 1"); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_brute_force_on_meshes_of_any_size),
        cmocka_unit_test(sweeps_and_distances_agree_with_brute_force),
        cmocka_unit_test(no_ray_slips_through_an_edge_or_a_vertex),
        cmocka_unit_test(nothing_snags_on_the_seams_of_a_floor_it_slides_over),
        cmocka_unit_test(a_tilted_floor_ten_kilometres_wide_is_met_within_a_millimetre),
        cmocka_unit_test(a_capsule_meets_a_long_sliver_only_where_it_is),
        cmocka_unit_test(copies_of_one_triangle_tie_by_index),
        cmocka_unit_test(a_shape_in_a_corner_is_moved_out_of_floor_and_wall),
        cmocka_unit_test(an_empty_mesh_and_an_empty_ray_meet_nothing),
        cmocka_unit_test(an_index_out_of_range_asserts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
