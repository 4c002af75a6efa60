// The separating axis test between hulls, against GJK and EPA.
#include "physics/bodies/manifold.h"
#include "support/test.h"

static sc_hull *random_hull(sc_random *random, uint32_t count) {
    sc_vec3 points[48], size = sc_random_within(random, (sc_bounds){sc_splat(0.1f), sc_splat(1)});
    for (uint32_t i = 0; i < count; i++) points[i] = sc_times(sc_random_direction(random), size);
    return sc_hull_create(&(sc_hull_desc){.points = points, .point_count = count});
}

// Overlap is measured exactly, but for the bias toward faces. A gap may be underestimated between corners.
static void check_separation(const sc_shape *shape, const sc_shape *other) {
    const float reach = 0.1f;
    sc_shape_hit closest;
    assert_true(sc_shape_closest(shape, other, 10, &closest));
    sc_time_of_impact toi = {0}, baseline = {0};
    SC_KERNEL(sc_separate_hulls)(shape, other, reach, &toi);
    sc_separate_hulls_baseline(shape, other, reach, &baseline);
    assert_memory_equal(&toi, &baseline, offsetof(sc_time_of_impact, has_point));
    if (closest.distance > reach) return;

    assert_between(toi.gap, sc_min(closest.distance, 0) - 0.0011, closest.distance + 0.0001);
    sc_vec3 between =
        sc_minus(sc_support_point(shape, sc_negated(toi.normal)), sc_support_point(other, toi.normal));
    assert_near(sc_dot(between, toi.normal), toi.gap, 0.0001);
}

TEST(hulls_are_as_far_apart_as_gjk_and_epa_find) {
    sc_random random = sc_random_seeded(1);
    for (uint32_t round = 0; round < 40; round++) {
        sc_hull *first = random_hull(&random, 4 + round), *second = random_hull(&random, 48 - round);
        for (int i = 0; i < 40; i++) {
            sc_pose pose = {sc_scaled(sc_random_direction(&random), 0.04f * (float)i),
                            sc_random_rotation(&random)};
            sc_pose other_pose = {sc_splat(0), sc_random_rotation(&random)};
            sc_shape shape = sc_hull_shape(pose, first);
            sc_shape other =
                i % 4 ? sc_hull_shape(other_pose, second) : sc_box_shape(other_pose, sc_v3(1, 0.5f, 0.2f));
            check_separation(&shape, &other);
        }
        sc_hull_destroy(first);
        sc_hull_destroy(second);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(hulls_are_as_far_apart_as_gjk_and_epa_find)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
