// The cylinder collider, against closed forms.
#include "yard.h"

static sc_entity add_cylinder(sc_world *world, sc_vec3 position, sc_vec3 size) {
    sc_entity entity = add_body(world, BOX, position, size);
    collider_of(world, entity)->shape = SC_COLLIDER_CYLINDER;
    return entity;
}

// The signed distance from a point to a cylinder.
static float distance_to(const sc_shape *cylinder, sc_vec3 point) {
    sc_vec3 local = sc_to_local(cylinder->pose, point);
    float side = sc_length(sc_flat(local)) - cylinder->half_size.x,
          cap = sc_abs(local.z) - cylinder->half_size.z;
    return sc_min(sc_max(side, cap), 0) + sc_length(sc_v3(sc_max(side, 0), sc_max(cap, 0), 0));
}

TEST(queries_find_the_curved_surface) {
    sc_random random = sc_random_seeded(3);
    for (int i = 0; i < 500; i++) {
        sc_shape cylinder =
            sc_cylinder_shape((sc_pose){sc_random_direction(&random), sc_random_rotation(&random)},
                              sc_random_range(&random, 0.1f, 1), sc_random_range(&random, 0.01f, 1));
        sc_shape ball =
            sc_sphere_shape(sc_random_within(&random, (sc_bounds){sc_splat(-2), sc_splat(2)}), 0.2f);
        float apart = distance_to(&cylinder, ball.pose.position);
        sc_shape_hit hit;
        assert_true(sc_shape_closest(&ball, &cylinder, 9, &hit));
        assert_near(hit.distance, apart - 0.2f, 1e-3);

        sc_ray ray = sc_ray_between(ball.pose.position, cylinder.pose.position);
        assert_int_equal(sc_shape_raycast(&cylinder, ray, &hit), apart > 0);
        if (apart <= 0.2f) continue;
        assert_near(distance_to(&cylinder, hit.point), 0, 1e-5);
        assert_near(distance_to(&cylinder, sc_along(hit.point, hit.normal, 0.1f)), 0.1, 1e-4);
        assert_true(sc_bounds_contain(sc_bounds_grown(sc_shape_bounds(&cylinder), 1e-5f),
                                      (sc_bounds){hit.point, hit.point}));
        assert_true(sc_shape_sweep(&ball, ray.direction, 9, &cylinder, &hit));
        assert_near(distance_to(&cylinder, sc_along(ray.origin, ray.direction, hit.distance)), 0.2, 1e-3);
    }
}

// A solid cylinder that starts by sliding rolls on at two thirds of its speed.
TEST(it_rolls_smoothly_and_straight) {
    const form floors[] = {BOX, MESH};
    for (size_t i = 0; i < SC_COUNT(floors); i++) {
        sc_world *world = yard_create(1);
        add_floor(world, floors[i]);
        sc_entity log = add_cylinder(world, sc_v3(0, -5, 0.3f), sc_v3(1, 0.6f, 0.6f)); // it lies along X
        assert_near(sc_body_mass(world, log), 100 * SC_PI * 0.09f, 1e-3);
        body_of(world, log)->velocity.y = 3;
        run(world, 1);
        for (int tick = 0; tick < 300; tick++) {
            sc_tick(world);
            assert_near(position_of(world, log).z, 0.3, 0.001);
            assert_vec3_near(velocity_of(world, log), sc_v3(0, 2, 0), 0.02);
        }
        yard_destroy(world);
    }
}

TEST(it_rolls_down_a_slope_at_two_thirds_of_free_sliding) {
    sc_world *world = yard_create(1);
    sc_quat slope = sc_quat_about(sc_v3(1, 0, 0), 0.2f);
    set_rotation(world, add_fixture(world, MESH, sc_splat(0), sc_v3(40, 40, 1)), slope);
    sc_entity log = add_cylinder(world, sc_rotate(slope, sc_v3(0, 0, 0.8f)), sc_v3(1, 0.6f, 0.6f));
    run(world, 3);
    assert_near(sc_length(velocity_of(world, log)), 2 * GRAVITY * sc_sin(0.2f), 0.05);
    yard_destroy(world);
}

TEST(a_stack_stands_still_and_tossed_coins_settle) {
    sc_world *world = yard_create(1);
    add_floor(world, MESH);
    sc_entity top = {0}, coins[8];
    for (int i = 0; i < 4; i++) {
        top = add_cylinder(world, sc_v3(0.03f * (float)i, 0, 0.46f + 0.91f * (float)i),
                           sc_v3(0.6f, 0.6f, 0.9f));
        set_rotation(world, top, sc_quat_about(SC_UP, 0.3f * (float)i));
    }
    sc_random random = sc_random_seeded(5);
    for (size_t i = 0; i < SC_COUNT(coins); i++) {
        coins[i] = add_cylinder(world, sc_v3(20 + 5 * (float)i, 0, 1), sc_v3(0.2f, 0.2f, 0.015f));
        set_rotation(world, coins[i], sc_random_rotation(&random));
        body_of(world, coins[i])->spin = sc_scaled(sc_random_direction(&random), 500);
    }
    run(world, 10);
    assert_true(is_asleep(world, top));
    assert_vec3_near(position_of(world, top), sc_v3(0.09f, 0, 3.15f), 0.01);
    for (size_t i = 0; i < SC_COUNT(coins); i++) {
        assert_true(is_asleep(world, coins[i]));
        assert_near(position_of(world, coins[i]).z, 0.0075, 0.001);
    }
    yard_destroy(world);
}

TEST(a_character_steps_onto_a_low_one_and_stops_at_a_tall_one) {
    sc_world *world = yard_create(1);
    add_floor(world, MESH);
    sc_remove(world, add_cylinder(world, sc_v3(0, 4, 0.15f), sc_v3(6, 6, 0.3f)), sc_body);
    sc_remove(world, add_cylinder(world, sc_v3(0, 4, 1), sc_v3(2, 2, 2)), sc_body);
    sc_entity walker = sc_spawn_at(world, sc_splat(0));
    sc_add(world, walker, sc_character)->wish.y = 3;
    run(world, 1);
    assert_vec3_near(position_of(world, walker), sc_v3(0, 2.6f, 0.3f), 0.01);
    yard_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_find_the_curved_surface),
        cmocka_unit_test(it_rolls_smoothly_and_straight),
        cmocka_unit_test(it_rolls_down_a_slope_at_two_thirds_of_free_sliding),
        cmocka_unit_test(a_stack_stands_still_and_tossed_coins_settle),
        cmocka_unit_test(a_character_steps_onto_a_low_one_and_stops_at_a_tall_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
