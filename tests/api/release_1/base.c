// scoria/base.h
#include "checks.h"

static void numbers(void) {
    CHECK(sc_min(1, 2) == 1 && sc_max(1, 2) == 2 && sc_abs(-3) == 3 && sc_clamp(5, 0, 2) == 2);
    CHECK(sc_sqrt(9) == 3 && sc_square(3) == 9 && sc_lerp(2, 4, 0.25f) == 2.5f && sc_approach(1, 9, 2) == 3);
    CHECK(near(sc_radians(180), SC_PI) && near(sc_degrees(SC_PI / 2), 90));
    CHECK(sc_is_finite(SC_HUGE) && !sc_is_finite(sc_square(SC_HUGE)));
    CHECK(sc_to_int(-1.7f) == -1 && sc_to_int(SC_HUGE) == 2000000000);
    CHECK(sc_floor(-1.2f) == -2 && sc_ceil(1.2f) == 2 && sc_round(1.5f) == 2 && near(sc_wrap(-30, 360), 330));
    CHECK(near(sc_sin(SC_PI / 6), 0.5f) && near(sc_cos(SC_PI / 3), 0.5f) && near(sc_tan(SC_PI / 4), 1));
    CHECK(near(sc_atan2(1, 0), SC_PI / 2) && near(sc_asin(2), SC_PI / 2) && near(sc_acos(-1), SC_PI));
    CHECK(near(sc_exp(1), 2.71828f) && near(sc_log(sc_exp(3)), 3) && near(sc_pow(2, 3), 8));
}

static void vectors(void) {
    const sc_vec3 a = {.x = 3, .y = 0, .z = 4}, b = sc_v3(1, 2, -2);
    CHECK(at(sc_plus(a, b), 4, 2, 2) && at(sc_minus(a, b), 2, -2, 6) && at(sc_times(a, b), 3, 0, -8));
    CHECK(at(sc_scaled(a, 2), 6, 0, 8) && at(sc_negated(SC_UP), 0, 0, -1) && at(sc_flat(b), 1, 2, 0));
    CHECK(sc_axis(b, 1) == 2 && sc_dot(a, b) == -5 && at(sc_cross(sc_v3(1, 0, 0), sc_v3(0, 1, 0)), 0, 0, 1));
    CHECK(sc_length(a) == 5 && sc_length_squared(b) == 9 && sc_distance(a, sc_splat(0)) == 5);
    CHECK(at(sc_along(a, SC_DOWN, 4), 3, 0, 0) && at(sc_on_plane(a, SC_UP), 3, 0, 0));
    CHECK(at(sc_normalized(a), 0.6f, 0, 0.8f) && at(sc_normalized(sc_splat(0)), 0, 0, 0));
    CHECK(at(sc_limited(a, 2.5f), 1.5f, 0, 2) && sc_vec3_equal(sc_limited(a, 6), a));
    CHECK(at(sc_vec3_lerp(a, b, 0.5f), 2, 1, 1) && at(sc_vec3_abs(b), 1, 2, 2) && sc_vec3_is_finite(a));
    CHECK(at(sc_vec3_min(a, b), 1, 0, -2) && at(sc_vec3_max(a, b), 3, 2, 4));
    CHECK(near(sc_dot(sc_perpendicular(b), b), 0) && near(sc_length(sc_perpendicular(b)), 1));
    CHECK(at(sc_heading(0, 0), 0, 1, 0) && at(sc_heading(SC_PI / 2, 0), -1, 0, 0));
    CHECK(near(sc_yaw_of(sc_heading(1, 0.5f)), 1) && near(sc_pitch_of(sc_heading(1, 0.5f)), 0.5f));

    const sc_vec2 c = sc_v2(3, 4), d = sc_xy(b);
    CHECK(sc_vec2_plus(c, d).x == 4 && sc_vec2_minus(c, d).y == 2 && sc_vec2_scaled(c, 2).y == 8);
    CHECK(sc_vec2_dot(c, d) == 11 && sc_vec2_cross(c, d) == 2 && sc_vec2_length(c) == 5);

    const sc_vec4 four = {1, 2, 3, 4};
    const sc_color color = {1, 2, 3, 4};
    CHECK(four.x == color.r && four.y == color.g && four.z == color.b && four.w == color.a);
}

static bool same_turn(sc_quat a, sc_quat b) { return near(sc_abs(sc_quat_dot(a, b)), 1); }

static void rotations(void) {
    const sc_vec3 east = {1, 0, 0}, north = {0, 1, 0};
    const sc_quat left = sc_quat_about(SC_UP, SC_PI / 2), roll = sc_quat_about(east, SC_PI / 2);
    CHECK(at(sc_rotate(left, east), 0, 1, 0) && at(sc_unrotate(left, north), 1, 0, 0));
    CHECK(at(sc_rotate(sc_quat_times(roll, left), east), 0, 0, 1));
    CHECK(same_turn(sc_quat_times(left, sc_quat_inverse(left)), SC_NO_ROTATION));
    CHECK(same_turn(sc_quat_normalized((sc_quat){.z = 3, .w = 3}), left));
    CHECK(same_turn(sc_quat_between(east, north), left));
    CHECK(same_turn(sc_slerp(SC_NO_ROTATION, left, 0.5f), sc_quat_about(SC_UP, SC_PI / 4)));
    CHECK(same_turn(sc_quat_from_euler(sc_v3(SC_PI / 2, 0, SC_PI / 2)), sc_quat_times(left, roll)));
    CHECK(at(sc_quat_to_euler(left), 0, 0, SC_PI / 2));
    CHECK(at(sc_rotate(sc_facing(0), sc_negated(north)), 0, 1, 0) && near(sc_yaw_faced(sc_facing(1)), 1));

    const sc_pose pose = {.position = {5, 0, 0}, .rotation = left};
    CHECK(at(sc_to_world(pose, east), 5, 1, 0) && at(sc_to_local(pose, sc_v3(5, 1, 0)), 1, 0, 0));
    CHECK(at(sc_pose_to_world(pose, pose).position, 5, 5, 0));
    CHECK(at(sc_pose_to_local(pose, SC_NO_POSE).position, 0, 5, 0));
}

static void matrices_and_bounds(void) {
    const sc_quat left = sc_quat_about(SC_UP, SC_PI / 2);
    const sc_mat3 turn = sc_mat3_from_quat(left), stretch = {{2, 0, 0}, {0, 3, 0}, {0, 0, 4}};
    CHECK(at(turn.x, 0, 1, 0) && at(sc_mat3_transposed(turn).y, 1, 0, 0) &&
          same_turn(sc_quat_from_mat3(turn), left));
    CHECK(at(sc_mat3_apply(sc_mat3_times(turn, stretch), sc_splat(1)), -3, 2, 4));
    CHECK(sc_mat3_determinant(stretch) == 24 && at(sc_mat3_inverse(stretch).z, 0, 0, 0.25f));

    const sc_affine placed = sc_affine_from((sc_pose){{5, 0, 0}, left}, sc_v3(2, 1, 1));
    CHECK(at(sc_affine_apply(placed, sc_v3(1, 0, 0)), 5, 2, 0) && at(SC_NO_AFFINE.linear.x, 1, 0, 0));
    CHECK(at(sc_affine_times(sc_affine_inverse(placed), placed).position, 0, 0, 0));

    const sc_bounds cube = sc_bounds_around(sc_splat(0), sc_splat(1)), larger = sc_bounds_grown(cube, 1);
    const sc_bounds moved = sc_bounds_placed(cube, placed);
    CHECK(at(sc_bounds_center(moved), 5, 0, 0) && at(sc_bounds_half_size(moved), 1, 2, 1));
    CHECK(at(sc_bounds_union(cube, moved).max, 6, 2, 1) &&
          at(sc_bounds_with(SC_NO_BOUNDS, SC_UP).min, 0, 0, 1));
    CHECK(sc_bounds_are_empty(SC_NO_BOUNDS) && !sc_bounds_are_empty(cube));
    CHECK(sc_bounds_overlap(cube, larger) && !sc_bounds_overlap(cube, moved));
    CHECK(sc_bounds_contain(larger, cube) && !sc_bounds_contain(cube, larger));
}

static void random_numbers(void) {
    sc_random random = sc_random_seeded(42), twin = random;
    sc_random keyed = sc_random_keyed(random, 1);
    uint64_t first = sc_random_bits(&random);
    CHECK(first == sc_random_bits(&twin) && first != sc_random_bits(&keyed));
    CHECK(first == 0x989B3F130A063869u); // a level that is made from a seed must stay the same level

    const sc_bounds box = {{1, 2, 3}, {2, 3, 4}};
    for (int i = 0; i < 100; i++) {
        CHECK(sc_random_below(&random, 6) < 6 && within(sc_random_range(&random, 1, 3), 2, 1));
        CHECK(sc_random_chance(&random, 1) && !sc_random_chance(&random, 0));
        sc_vec3 point = sc_random_within(&random, box);
        CHECK(sc_bounds_contain(box, (sc_bounds){point, point}));
        CHECK(near(sc_length(sc_random_direction(&random)), 1));
        CHECK(near(sc_length(sc_rotate(sc_random_rotation(&random), SC_UP)), 1));
    }
}

static void names(void) {
    const sc_asset asset = sc_asset_named("key");
    const sc_name none = {0};
    CHECK(sc_name_is(asset.name, "key") && !sc_name_is(asset.name, "Key") && asset.name.hash != 0);
    CHECK(sc_name_is(none, "") && !sc_same_name(asset.name, none));
    CHECK(sc_matches("Door*", "Door.001") && !sc_matches("Door", "Door.001"));
}

static void complain(const char *format, ...) SC_PRINTF(1);
static void complain(const char *format, ...) { sc_panic(__FILE__, __LINE__, "%s", format); }

static void errors(void) {
    sc_error error;
    CHECK(!sc_fail(&error, "%d is too many", 3) && !sc_fail_in(&error, "line %d", 7));
    CHECK(same_text(error.message, "line 7: 3 is too many"));

    sc_warnings warnings = {0};
    sc_warn(NULL, "lost", "", "unheard");
    sc_warn(&warnings, "wiring", "Door", "%s", "stuck");
    const sc_warning *warning = &warnings.items[0];
    CHECK(warnings.count == 1 && same_text(warning->kind, "wiring") && same_text(warning->object, "Door"));
    CHECK(same_text(warning->message, "stuck"));
    sc_warnings_clear(&warnings);
    if (warnings.count) complain("the warnings were not cleared");
}

void use_base(void) {
    const char letters[3] = {0};
    CHECK(SC_COUNT(letters) == 3 && strchr(sc_version(), '.'));
    numbers();
    vectors();
    rotations();
    matrices_and_bounds();
    random_numbers();
    names();
    errors();
}
