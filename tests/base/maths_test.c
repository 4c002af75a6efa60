// The maths against the C library in double precision, and against identities.
#include "support/test.h"

enum { TRIES = 20000 };

static void assert_within_last_place(float value, double exact) {
    assert_near(value, exact, fabs(exact) * 0x1p-23 + 1e-12);
}

static void assert_same_rotation(sc_quat a, sc_quat b, double tolerance) {
    assert_vec3_near(sc_rotate(a, sc_v3(1, 0, 0)), sc_rotate(b, sc_v3(1, 0, 0)), tolerance);
    assert_vec3_near(sc_rotate(a, SC_UP), sc_rotate(b, SC_UP), tolerance);
}

TEST(functions_agree_with_libm) {
    sc_random random = sc_random_seeded(1);
    for (int i = 0; i < TRIES; i++) {
        float x = sc_random_range(&random, -80, 80), y = sc_random_range(&random, -1, 1);
        assert_within_last_place(sc_sin(x), sin((double)x));
        assert_within_last_place(sc_cos(x), cos((double)x));
        assert_within_last_place(sc_tan(y), tan((double)y));
        assert_within_last_place(sc_atan2(y * 50, x), atan2((double)(y * 50), x));
        assert_within_last_place(sc_exp(x), exp((double)x));
        assert_within_last_place(sc_log(sc_abs(x)), log((double)sc_abs(x)));
        assert_within_last_place(sc_pow(sc_abs(x), y * 8), pow((double)sc_abs(x), y * 8));
        assert_near(sc_asin(y), asin((double)y), 3e-7);
        assert_near(sc_acos(y), acos((double)y), 3e-7);
        assert_near(sc_wrap(x, 7), x - floor(x / 7.0) * 7, 1e-6);
        assert_int_equal(sc_floor(x), (int)floor((double)x));
        assert_int_equal(sc_ceil(x), (int)ceil((double)x));
    }
}

TEST(functions_are_defined_for_every_input) {
    assert_true(sc_atan2(0, 0) == 0 && sc_sin(NAN) == 0 && sc_cos(INFINITY) == 1 && sc_exp(-1e9f) == 0);
    assert_true(sc_is_finite(sc_exp(1e9f)) && sc_log(0) == -SC_HUGE && sc_pow(-2, 2) == 0 &&
                sc_pow(0, 0) == 1);
    assert_near(sc_asin(1.5f), SC_PI / 2, 1e-6);
    assert_true(sc_to_int(NAN) == -2000000000 && sc_to_int(1e20f) == 2000000000);
    assert_true(sc_wrap(-1e-20f, 360) == 0);
    assert_vec3_near(sc_normalized(sc_splat(0)), sc_splat(0), 0);
}

TEST(headings_follow_blenders_axes) {
    assert_vec3_near(sc_heading(0, 0), sc_v3(0, 1, 0), 1e-6);
    assert_vec3_near(sc_heading(SC_PI / 2, 0), sc_v3(-1, 0, 0), 1e-6);
    assert_vec3_near(sc_heading(1, SC_PI / 2), SC_UP, 1e-6);
    assert_near(sc_yaw_of(sc_heading(-2, 0.5f)), -2, 1e-6);
    assert_near(sc_pitch_of(sc_heading(-2, 0.5f)), 0.5, 1e-6);
    assert_vec3_near(sc_rotate(sc_facing(0.7f), sc_v3(0, -1, 0)), sc_heading(0.7f, 0), 1e-6);
    assert_near(sc_abs(sc_yaw_faced(SC_NO_ROTATION)), SC_PI, 1e-6);
}

TEST(euler_angles_turn_about_x_then_y_then_z) {
    sc_quat q = sc_quat_from_euler(sc_v3(SC_PI / 2, 0, SC_PI / 2));
    assert_vec3_near(sc_rotate(q, sc_v3(0, 1, 0)), SC_UP, 1e-6);
    assert_vec3_near(sc_rotate(q, sc_v3(1, 0, 0)), sc_v3(0, 1, 0), 1e-6);
    for (int side = -1; side <= 1; side += 2) {
        sc_quat locked = sc_quat_from_euler(sc_v3(0.4f, (float)side * SC_PI / 2, 1.1f));
        assert_same_rotation(sc_quat_from_euler(sc_quat_to_euler(locked)), locked, 1e-3);
    }
}

TEST(rotations_convert_there_and_back) {
    sc_random random = sc_random_seeded(2);
    for (int i = 0; i < TRIES; i++) {
        sc_quat a = sc_random_rotation(&random), b = sc_random_rotation(&random);
        sc_vec3 v = sc_random_direction(&random), w = sc_random_direction(&random);
        assert_vec3_near(sc_mat3_apply(sc_mat3_from_quat(a), v), sc_rotate(a, v), 1e-5);
        assert_vec3_near(sc_rotate(sc_quat_times(a, b), v), sc_rotate(a, sc_rotate(b, v)), 1e-5);
        assert_vec3_near(sc_rotate(sc_quat_between(v, w), v), w, 1e-3);
        assert_vec3_near(sc_rotate(sc_quat_between(v, sc_negated(v)), v), sc_negated(v), 1e-5);
        assert_same_rotation(sc_quat_from_mat3(sc_mat3_from_quat(a)), a, 1e-5);
        assert_same_rotation(sc_quat_from_euler(sc_quat_to_euler(a)), a, 1e-3);

        float angle = sc_random_range(&random, -3, 3), t = sc_random_range(&random, 0, 1);
        sc_quat end = sc_quat_times(a, sc_quat_about(v, angle));
        assert_same_rotation(sc_slerp(a, end, t), sc_quat_times(a, sc_quat_about(v, angle * t)), 1e-4);
    }
}

TEST(placements_have_inverses_and_bounds) {
    sc_random random = sc_random_seeded(3);
    const sc_bounds box = {{-1, 0, 2}, {3, 1, 5}};
    for (int i = 0; i < 1000; i++) {
        sc_pose pose = {.position = sc_random_within(&random, box)};
        pose.rotation = sc_random_rotation(&random);
        sc_vec3 point = sc_random_within(&random, box);
        sc_affine placement = sc_affine_from(pose, sc_v3(2, -0.5f, 3));
        assert_vec3_near(sc_to_local(pose, sc_to_world(pose, point)), point, 1e-5);
        assert_vec3_near(sc_affine_apply(sc_affine_inverse(placement), sc_affine_apply(placement, point)),
                         point, 1e-4);
        sc_vec3 placed = sc_affine_apply(placement, point);
        assert_true(sc_bounds_contain(sc_bounds_placed(box, placement), (sc_bounds){placed, placed}));
    }
}

TEST(random_numbers_are_even_and_keyed_ones_independent) {
    sc_random random = sc_random_seeded(4);
    int counts[10] = {0}, keyed_counts[10] = {0};
    double polar_cap = 0;
    for (int i = 0; i < TRIES; i++) {
        counts[sc_random_below(&random, 10)]++;
        sc_random keyed = sc_random_keyed(sc_random_seeded(4), (uint64_t)i);
        keyed_counts[sc_random_below(&keyed, 10)]++;
        polar_cap += sc_random_direction(&random).z > 0.8f;
    }
    for (int i = 0; i < 10; i++) {
        assert_near(counts[i], TRIES / 10.0, 200);
        assert_near(keyed_counts[i], TRIES / 10.0, 200);
    }
    assert_near(polar_cap / TRIES, 0.1, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_agree_with_libm),
        cmocka_unit_test(functions_are_defined_for_every_input),
        cmocka_unit_test(headings_follow_blenders_axes),
        cmocka_unit_test(euler_angles_turn_about_x_then_y_then_z),
        cmocka_unit_test(rotations_convert_there_and_back),
        cmocka_unit_test(placements_have_inverses_and_bounds),
        cmocka_unit_test(random_numbers_are_even_and_keyed_ones_independent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
