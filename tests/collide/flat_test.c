// A circle among segments in a plane is the flat case of the same code.
#include "reference.h"

#define RADIUS 0.4f

enum { WALLS = 12 };

static const sc_bounds yard = {{-5, -5, 0}, {5, 5, 0}};

static double distance_to_end(sc_ray path, sc_vec3 end) {
    sc_dvec3 offset = sc_dvec3_between(path.origin, end), direction = sc_dvec3_from(path.direction);
    double ahead = sc_dvec3_dot(offset, direction), aside = sc_dvec3_cross(offset, direction).z;
    return ahead > 0 && fabs(aside) < RADIUS ? ahead - sqrt(RADIUS * RADIUS - aside * aside) : INFINITY;
}

// In closed form: the circle meets one of the ends, or the side.
static double distance_to_wall(sc_ray path, sc_vec3 from, sc_vec3 to) {
    sc_dvec3 along = sc_dvec3_normalized(sc_dvec3_between(from, to)), across = {-along.y, along.x, 0};
    sc_dvec3 offset = sc_dvec3_between(from, path.origin), direction = sc_dvec3_from(path.direction);
    double height = sc_dvec3_dot(offset, across);
    double side = (copysign(RADIUS, height) - height) / sc_dvec3_dot(direction, across);
    double place = sc_dvec3_dot(sc_dvec3_along(offset, direction, side), along);
    if (side < 0 || place < 0 || place > sc_distance(from, to)) side = INFINITY;
    return fmin(side, fmin(distance_to_end(path, from), distance_to_end(path, to)));
}

static void check_sweep(sc_ray path, const sc_shape *target, double expected) {
    sc_shape circle = sc_sphere_shape(path.origin, RADIUS);
    sc_shape_hit hit;
    assert_int_equal(sc_shape_sweep(&circle, path.direction, SC_HUGE, target, &hit), expected < INFINITY);
    if (expected == INFINITY) return;
    assert_near(hit.distance, expected, 5e-4);
    assert_near(hit.normal.z, 0, 0);
    assert_near(hit.point.z, 0, 0);
}

TEST(a_circle_meets_segments_where_the_closed_form_says) {
    sc_random random = sc_random_seeded(1);
    sc_triangle walls[WALLS];
    for (int i = 0; i < WALLS; i++) {
        walls[i].corners[0] = sc_random_within(&random, yard);
        walls[i].corners[1] = walls[i].corners[2] = sc_random_within(&random, yard);
    }
    sc_triangle_mesh *mesh = mesh_of(walls, WALLS);
    sc_shape all = sc_mesh_shape(SC_NO_POSE, mesh);
    for (int round = 0; round < 500; round++) {
        sc_shape circle = sc_sphere_shape(sc_random_within(&random, yard), RADIUS);
        if (sc_shape_overlaps(&circle, &all)) continue;
        sc_ray path = sc_ray_between(circle.pose.position, sc_random_within(&random, yard));
        double nearest = INFINITY;
        for (int i = 0; i < WALLS; i++) {
            sc_shape wall = sc_capsule_shape(walls[i].corners[0], walls[i].corners[1], 0);
            double expected = distance_to_wall(path, walls[i].corners[0], walls[i].corners[1]);
            check_sweep(path, &wall, expected);
            nearest = fmin(nearest, expected);
        }
        check_sweep(path, &all, nearest);
    }
    sc_triangle_mesh_destroy(mesh);
}

TEST(a_circle_centred_on_a_segment_leaves_within_the_plane) {
    sc_shape wall = sc_capsule_shape(sc_v3(-1, 0, 0), sc_v3(1, 0, 0), 0);
    sc_shape circle = sc_sphere_shape(sc_v3(0.5f, 0, 0), RADIUS);
    assert_vec3_near(sc_vec3_abs(sc_shape_minimum_translation(&circle, &wall)), sc_v3(0, RADIUS, 0), 1e-6);
    sc_vec3 apart = sc_shape_minimum_translation(&circle, &circle);
    assert_near(sc_length(sc_flat(apart)), 2 * RADIUS, 1e-6);
}

TEST(a_ray_in_the_plane_hits_a_bare_segment) {
    sc_shape wall = sc_capsule_shape(sc_v3(3, -1, 0), sc_v3(3, 1, 0), 0);
    sc_shape_hit hit;
    assert_true(sc_shape_raycast(&wall, sc_ray_between(sc_splat(0), sc_v3(6, 1, 0)), &hit));
    assert_vec3_near(hit.point, sc_v3(3, 0.5f, 0), 1e-6);
    assert_vec3_near(hit.normal, sc_v3(-1, 0, 0), 1e-6);
    assert_false(sc_shape_raycast(&wall, sc_ray_between(sc_splat(0), sc_v3(6, 2.1f, 0)), &hit));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circle_meets_segments_where_the_closed_form_says),
        cmocka_unit_test(a_circle_centred_on_a_segment_leaves_within_the_plane),
        cmocka_unit_test(a_ray_in_the_plane_hits_a_bare_segment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
