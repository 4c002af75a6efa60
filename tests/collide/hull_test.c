// Hulls are closed, convex and tight, whatever points they are given.
#include "reference.h"

enum { MOST_POINTS = 2000 };

static sc_hull *hull_of(const sc_vec3 *points, uint32_t count, uint32_t most_vertices) {
    return sc_hull_create(&(sc_hull_desc){points, count, most_vertices});
}

static bool runs_along(const sc_hull *hull, uint32_t index, uint16_t from, uint16_t to) {
    const sc_hull_face *face = &hull->faces[index];
    const uint16_t *corners = hull->corners + face->first;
    for (uint32_t i = 0; i < face->count; i++) {
        if (corners[i] == from && corners[(i + 1) % face->count] == to) return true;
    }
    return false;
}

static void check_face(const sc_hull *hull, const sc_hull_face *face, double tolerance) {
    assert_in_range(face->count, 3, hull->vertex_count);
    assert_near(sc_length(face->normal), 1, 1e-6);
    const uint16_t *corners = hull->corners + face->first;
    for (uint32_t i = 0; i < face->count; i++) {
        sc_vec3 from = hull->vertices[corners[i]], to = hull->vertices[corners[(i + 1) % face->count]];
        sc_vec3 inward = sc_normalized(sc_cross(face->normal, sc_minus(to, from)));
        assert_near(sc_dot(face->normal, from), face->offset, tolerance);
        assert_between(sc_dot(inward, sc_minus(hull->vertices[corners[(i + 2) % face->count]], to)),
                       -tolerance, SC_HUGE);
    }
}

static void check_structure(const sc_hull *hull, double tolerance) {
    assert_int_equal(hull->vertex_count + hull->face_count, hull->edge_count + 2);
    for (uint32_t i = 0; i < hull->face_count; i++) check_face(hull, &hull->faces[i], tolerance);
    for (const sc_hull_edge *edge = hull->edges; edge < hull->edges + hull->edge_count; edge++) {
        assert_true(runs_along(hull, edge->faces[0], edge->vertices[0], edge->vertices[1]));
        assert_true(runs_along(hull, edge->faces[1], edge->vertices[1], edge->vertices[0]));
    }
}

// Checks the hull of the points, and returns its counts of vertices, edges and faces.
static sc_vec3 checked_counts(const sc_vec3 *points, uint32_t count, uint32_t most_vertices,
                              float tolerance) {
    sc_hull *hull = hull_of(points, count, most_vertices);
    if (hull->vertex_count > 2) check_structure(hull, tolerance);
    sc_shape shape = sc_hull_shape(SC_NO_POSE, hull);
    for (uint32_t i = 0; i < count; i++) {
        sc_shape point = sc_sphere_shape(points[i], tolerance);
        assert_true(sc_shape_overlaps(&point, &shape));
    }
    sc_vec3 counts = sc_v3(hull->vertex_count, hull->edge_count, hull->face_count);
    sc_hull_destroy(hull);
    return counts;
}

// Turns, moves and shuffles the points.
static void disguise(sc_random *random, sc_vec3 *points, uint32_t count, float distance) {
    sc_pose pose = {.position = sc_random_within(random, cube_of(distance))};
    pose.rotation = sc_random_rotation(random);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = sc_random_below(random, i + 1);
        points[i] = sc_to_world(pose, points[i]);
        SC_SWAP(points[i], points[other]);
    }
}

static uint32_t lattice(sc_vec3 *points, int wide, int deep, int high) {
    for (int i = 0; i < wide * deep * high; i++) {
        int x = i % wide, y = i / wide % deep, z = i / (wide * deep);
        points[i] = sc_v3(x, y, z);
    }
    return (uint32_t)(wide * deep * high);
}

TEST(a_lattice_gives_a_box_a_square_a_line_or_a_point) {
    const struct {
        int wide, deep, high;
        sc_vec3 counts;
    } cases[] = {{5, 4, 3, {8, 12, 6}}, {5, 5, 1, {4, 4, 2}}, {9, 1, 1, {2, 0, 0}}, {1, 1, 1, {1, 0, 0}}};
    sc_random random = sc_random_seeded(1);
    for (int round = 0; round < 800; round++) {
        sc_vec3 points[MOST_POINTS];
        uint32_t count = lattice(points, cases[round % 4].wide, cases[round % 4].deep, cases[round % 4].high);
        float distance = round % 8 < 4 ? 1 : 1000;
        if (round >= 4) disguise(&random, points, count, distance);
        assert_vec3_near(checked_counts(points, count, 0, 5e-5f + 2e-6f * distance), cases[round % 4].counts,
                         0);
    }
}

TEST(a_cylinder_has_two_caps_and_a_face_for_each_side) {
    sc_random random = sc_random_seeded(2);
    for (uint32_t round = 0; round < 124; round++) {
        uint32_t sides = 3 + round % 62;
        sc_vec3 points[MOST_POINTS];
        for (uint32_t i = 0; i < 3 * sides; i++) {
            uint32_t ring = i / sides;
            points[i] = sc_along(sc_heading(2 * SC_PI * (i % sides) / sides, 0), SC_UP, ring);
        }
        disguise(&random, points, 3 * sides, 1);
        assert_vec3_near(checked_counts(points, 3 * sides, 255, 2e-5f),
                         sc_v3(2 * sides, 3 * sides, sides + 2), 0);
    }
}

TEST(clouds_of_any_proportions_are_enclosed) {
    sc_random random = sc_random_seeded(3);
    for (int round = 0; round < 3000; round++) {
        sc_vec3 powers = sc_random_within(&random, (sc_bounds){{0, -8, -16}, {0, 0, 0}});
        if (round % 3 == 0) powers.y = powers.z;
        sc_vec3 half_size = sc_v3(1, sc_exp(powers.y), sc_exp(powers.z)), points[MOST_POINTS];
        uint32_t count = 1 + sc_random_below(&random, 60);
        for (uint32_t i = 0; i < count; i++)
            points[i] = sc_random_within(&random, sc_bounds_around(sc_splat(0), half_size));
        disguise(&random, points, count, 1);
        checked_counts(points, count, 0, 1e-3f);
    }
}

TEST(a_ball_and_a_disc_are_simplified_evenly) {
    sc_random random = sc_random_seeded(4);
    sc_vec3 points[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; i++) points[i] = sc_random_direction(&random);
    assert_near(checked_counts(points, MOST_POINTS, 0, 0.08f).x, 64, 0);
    assert_near(checked_counts(points, MOST_POINTS, 100000, 0.02f).x, SC_MOST_HULL_VERTICES, 0);
    assert_near(checked_counts(points, MOST_POINTS, 1, 1).x, 4, 0);
    for (int i = 0; i < MOST_POINTS; i++) points[i] = sc_normalized(sc_flat(points[i]));
    assert_near(checked_counts(points, MOST_POINTS, 32, 0.01f).x, 32, 0);
}

TEST(boxes_and_triangles_can_be_seen_as_hulls) {
    sc_random random = sc_random_seeded(5);
    sc_shape box = random_shape(&random, SC_SHAPE_BOX, sc_splat(0));
    sc_shape triangle = random_shape(&random, SC_SHAPE_TRIANGLE, sc_splat(0));
    sc_hull_storage storage;
    check_structure(sc_shape_as_hull(&box, &storage), 1e-6);
    check_structure(sc_shape_as_hull(&triangle, &storage), 1e-6);
}

static void build_from_nan(void) { hull_of(&(sc_vec3){NAN, 0, 0}, 1, 0); }
TEST(a_point_that_is_not_finite_asserts) { assert_panics(build_from_nan, "not finite"); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lattice_gives_a_box_a_square_a_line_or_a_point),
        cmocka_unit_test(a_cylinder_has_two_caps_and_a_face_for_each_side),
        cmocka_unit_test(clouds_of_any_proportions_are_enclosed),
        cmocka_unit_test(a_ball_and_a_disc_are_simplified_evenly),
        cmocka_unit_test(boxes_and_triangles_can_be_seen_as_hulls),
        cmocka_unit_test(a_point_that_is_not_finite_asserts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
