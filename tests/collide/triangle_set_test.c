// The vector path for a capsule agrees with the general one, and gives the same bits at any width.
#include "collide/kernels.h"
#include "reference.h"

enum { SOUP = 203 };

static sc_capsule random_capsule(sc_random *random, int round) {
    sc_capsule capsule = {.center = sc_random_within(random, cube_of(6))};
    capsule.radius = sc_random_range(random, 0.05f, 0.6f);
    capsule.half_axis =
        round % 3 ? sc_random_within(random, cube_of(0.6f)) : sc_v3(0, 0, round % 2 ? 0.5f : 0);
    return capsule;
}

static sc_shape shape_of(sc_capsule capsule) {
    return (sc_shape){
        SC_SHAPE_CAPSULE, capsule.radius, {capsule.center, SC_NO_ROTATION}, {.half_axis = capsule.half_axis}};
}

static sc_triangle_set set_of(const sc_shape *shape) {
    sc_triangle_set set = {0};
    assert_true(sc_triangle_set_gather(&set, shape, cube_of(1e4f), 7));
    return set;
}

static void check_contacts(const sc_triangle_set *set, sc_capsule capsule, float reach) {
    sc_triangle_hit contacts[SOUP], *next = contacts;
    sc_triangle_hit *end = contacts + sc_triangle_set_contacts(set, capsule, reach, contacts);
    sc_shape shape = shape_of(capsule);
    for (uint32_t slot = 0; slot < set->owners.count; slot++) {
        sc_shape triangle = sc_triangle_shape(SC_NO_POSE, sc_triangle_set_get(set, slot));
        sc_shape_hit expected;
        bool is_listed = next < end && next->slot == slot;
        assert_int_equal(is_listed, sc_shape_closest(&shape, &triangle, reach, &expected));
        if (!is_listed) continue;
        const sc_triangle_hit *contact = next++;
        assert_near(gap_along(&shape, &triangle, contact->hit.normal), contact->hit.distance, 2e-3);
        assert_true(sc_dot(contact->face_normal, contact->hit.normal) >= 0);
        assert_int_equal(contact->owner, 7);
        if (expected.distance < -capsule.radius) continue;
        assert_near(contact->hit.distance, expected.distance, 1e-5);
        assert_vec3_near(contact->hit.point, expected.point, 1e-3);
    }
}

TEST(contacts_agree_with_the_general_method) {
    sc_random random = sc_random_seeded(1);
    sc_triangle_mesh *mesh = random_soup(&random, SOUP);
    sc_shape soup = sc_mesh_shape((sc_pose){{1, 0, 0}, sc_random_rotation(&random)}, mesh);
    sc_triangle_set set = set_of(&soup);
    assert_int_equal(set.owners.count, SOUP);
    for (int round = 0; round < 1500; round++) check_contacts(&set, random_capsule(&random, round), 0.3f);
    sc_triangle_set_release(&set);
    sc_triangle_mesh_destroy(mesh);
}

// An upright capsule is parallel to a box's upright faces and edges, so closest points are not unique.
TEST(the_gathered_faces_of_a_solid_are_as_far_from_a_capsule_as_the_solid) {
    sc_random random = sc_random_seeded(2);
    for (int round = 0; round < 6000; round++) {
        sc_shape solid = random_shape(&random, round % 5 ? SC_SHAPE_BOX : SC_SHAPE_HULL, sc_splat(0));
        solid.pose.rotation = sc_quat_about(SC_UP, (float)(round % 4));
        sc_triangle_set set = set_of(&solid);
        sc_capsule capsule = random_capsule(&random, round);
        sc_shape shape = shape_of(capsule);
        sc_shape_hit expected;
        if (!sc_shape_overlaps(&shape, &solid)) {
            sc_triangle_hit contacts[SOUP];
            assert_true(set.owners.count <= SOUP);
            uint32_t count = sc_triangle_set_contacts(&set, capsule, 100, contacts);
            float nearest = 100;
            for (uint32_t i = 0; i < count; i++) nearest = sc_min(nearest, contacts[i].hit.distance);
            assert_true(sc_shape_closest(&shape, &solid, 100, &expected));
            assert_near(nearest, expected.distance, 1e-4);
        }
        sc_triangle_set_release(&set);
        release_shape(&solid);
    }
}

TEST(both_widths_give_the_same_bits) {
    if (!sc_has_avx2()) skip();
    sc_random random = sc_random_seeded(3);
    sc_triangle_mesh *mesh = random_soup(&random, SOUP);
    sc_shape soup = sc_mesh_shape(SC_NO_POSE, mesh);
    sc_triangle_set set = set_of(&soup);
    for (int round = 0; round < 10000; round++) {
        sc_capsule capsule = random_capsule(&random, round);
        sc_ray ray = {capsule.center, sc_random_direction(&random), 6};
        struct {
            sc_shape_hit ray, sweep;
            sc_triangle_hit contacts[SOUP];
        } narrow = {0}, wide = {0};
        sc_mesh_raycast_baseline(mesh, &ray, &narrow.ray);
        sc_mesh_sweep_capsule_baseline(mesh, &capsule, ray.direction, ray.length, &narrow.sweep);
        sc_triangle_set_find_contacts_baseline(&set, &capsule, 0.5f, narrow.contacts);
        SC_KERNEL(sc_mesh_raycast)(mesh, &ray, &wide.ray);
        SC_KERNEL(sc_mesh_sweep_capsule)(mesh, &capsule, ray.direction, ray.length, &wide.sweep);
        SC_KERNEL(sc_triangle_set_find_contacts)(&set, &capsule, 0.5f, wide.contacts);
        assert_int_equal(memcmp(&narrow, &wide, sizeof narrow), 0);
    }
    sc_triangle_set_release(&set);
    sc_triangle_mesh_destroy(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contacts_agree_with_the_general_method),
        cmocka_unit_test(the_gathered_faces_of_a_solid_are_as_far_from_a_capsule_as_the_solid),
        cmocka_unit_test(both_widths_give_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
