// Bodies against the closed forms of mechanics.
#include "yard.h"

static sc_entity add_floating(sc_world *world, form kind, sc_vec3 position, sc_vec3 size, float mass) {
    sc_entity entity = add_body(world, kind, position, size);
    body_of(world, entity)->gravity = 0;
    body_of(world, entity)->mass = mass;
    return entity;
}

// Measured by a couple of impulses, about the centre of mass.
static float inertia_about(sc_world *world, sc_entity body, sc_vec3 axis) {
    sc_vec3 center = sc_body_center(world, body), arm = sc_perpendicular(axis), push = sc_cross(axis, arm);
    body_of(world, body)->spin = sc_splat(0);
    sc_apply_impulse(world, body, push, sc_plus(center, arm));
    sc_apply_impulse(world, body, sc_negated(push), center);
    return 1 / sc_dot(spin_of(world, body), axis);
}

TEST(mass_and_inertia_follow_the_shape) {
    sc_world *world = yard_create(1);
    for (form kind = BOX; kind <= HULL; kind += HULL - BOX) {
        sc_entity box = add_body(world, kind, sc_v3(5, 0, 0), sc_v3(1, 2, 3));
        assert_near(sc_body_mass(world, box), 600, 0.01);
        assert_near(inertia_about(world, box, sc_v3(1, 0, 0)), 600 * (4 + 9) / 12.0, 0.1);
        assert_near(inertia_about(world, box, SC_UP), 600 * (1 + 4) / 12.0, 0.1);
    }
    sc_entity ball = add_body(world, BALL, sc_splat(0), sc_splat(2));
    body_of(world, ball)->density = 3;
    assert_near(sc_body_mass(world, ball), 4 * SC_PI, 1e-3);
    assert_near(inertia_about(world, ball, SC_UP), 0.4 * 4 * SC_PI, 1e-3);

    sc_entity capsule = add_body(world, CAPSULE, sc_splat(0), sc_v3(2, 2, 6));
    double tube = 100 * SC_PI * 4, ends = 100 * SC_PI * 4 / 3;
    assert_near(sc_body_mass(world, capsule), tube + ends, 0.1);
    assert_near(inertia_about(world, capsule, SC_UP), tube / 2 + ends * 0.4, 0.1);
    assert_near(inertia_about(world, capsule, sc_v3(1, 0, 0)),
                tube * (0.25 + 16 / 12.0) + ends * (0.4 + 4 + 1.5), 1);
    yard_destroy(world);
}

static void add_part(sc_world *world, sc_entity body, form kind, sc_vec3 position, sc_vec3 size) {
    sc_attach(world, add_fixture(world, kind, position, size), body);
}

TEST(overlapping_colliders_count_their_shared_volume_once) {
    sc_world *world = yard_create(1);
    sc_entity bar = add_body(world, BOX, sc_splat(0), sc_v3(2, 1, 1)); // from -1 to 2 along X, in the end
    add_part(world, bar, HULL, sc_v3(1.15f, 0, 0), sc_v3(1.7f, 1, 1));
    add_part(world, bar, BOX, sc_v3(1, 0, 0), sc_splat(1));
    add_part(world, bar, BOX, sc_splat(0), sc_v3(2, 1, 1));
    add_part(world, bar, BALL, sc_v3(-0.3f, 0, 0), sc_splat(0.8f));
    assert_near(sc_body_mass(world, bar), 300, 1);
    assert_vec3_near(sc_body_center(world, bar), sc_v3(0.5f, 0, 0), 0.005);
    assert_near(inertia_about(world, bar, SC_UP), 300 * (9 + 1) / 12.0, 2);

    // Two unit balls, a radius apart, share a lens of 5π/12.
    sc_entity pair = add_body(world, BALL, sc_v3(0, 9, 0), sc_splat(2));
    add_part(world, pair, BALL, sc_v3(0.6f, 9, 0.8f), sc_splat(2));
    assert_near(sc_body_mass(world, pair), 100 * SC_PI * (8 / 3.0 - 5 / 12.0), 3);
    assert_vec3_near(sc_body_center(world, pair), sc_v3(0.3f, 9, 0.4f), 0.005);
    yard_destroy(world);
}

TEST(a_hull_balances_about_its_centroid) {
    sc_world *world = yard_create(1);
    const sc_vec3 corners[] = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {2, 0, 0}, {0, 2, 0}};
    sc_entity wedge = add_mesh(world, corners, 2);
    sc_add(world, wedge, sc_body);
    assert_near(sc_body_mass(world, wedge), 100 * 8 / 6.0, 0.01);
    assert_vec3_near(sc_body_center(world, wedge), sc_splat(0.5f), 1e-5);
    yard_destroy(world);
}

TEST(a_compound_is_the_sum_of_its_parts) {
    sc_world *world = yard_create(1);
    sc_entity whole = sc_spawn_at(world, sc_v3(10, 0, 0));
    sc_add(world, whole, sc_body)->gravity = 0;
    sc_attach(world, add_fixture(world, BOX, sc_v3(11, 0, 0), sc_splat(1)), whole);
    sc_entity far = add_fixture(world, BOX, sc_v3(15, 0, 0), sc_splat(1));
    sc_attach(world, far, whole);
    assert_near(sc_body_mass(world, whole), 200, 0.01);
    assert_near(inertia_about(world, whole, SC_UP), 200 * (1 / 6.0 + 4), 0.1);

    body_of(world, whole)->spin = sc_v3(0, 0, 180);
    run(world, 1);
    assert_vec3_near(sc_body_center(world, whole), sc_v3(13, 0, 0), 1e-3);
    assert_vec3_near(position_of(world, far), sc_v3(11, 0, 0), 1e-3);

    sc_destroy(world, far);
    sc_tick(world);
    assert_near(sc_body_mass(world, whole), 100, 0.01);
    yard_destroy(world);
}

TEST(a_thrown_body_follows_a_parabola_whatever_its_mass) {
    sc_world *world = yard_create(1);
    for (int i = 0; i < 3; i++) {
        sc_entity stone = add_body(world, BOX, sc_v3(0, 9.0f * (float)i, 0), sc_splat(1));
        body_of(world, stone)->mass = (float[]){0.001f, 1, 10000}[i];
        body_of(world, stone)->velocity = sc_v3(3, 0, 10);
    }
    run(world, 2);
    SC_EACH(world, stone, &sc_body_type) {
        assert_vec3_near(velocity_of(world, stone), sc_v3(3, 0, 10 - 2 * GRAVITY), 1e-3);
        assert_near(position_of(world, stone).x, 6, 1e-3);
        assert_near(position_of(world, stone).z, 20 - 2 * GRAVITY, 0.05);
    }
    yard_destroy(world);
}

TEST(forces_act_for_one_tick_and_drag_decays_speed) {
    sc_world *world = yard_create(1);
    sc_entity cube = add_floating(world, BOX, sc_splat(0), sc_splat(1), 6);
    sc_apply_force(world, cube, sc_v3(0, 60, 0), sc_v3(1, 0, 0));
    run(world, 0.1f);
    assert_vec3_near(velocity_of(world, cube), sc_v3(0, 1 / 6.0f, 0), 1e-5);
    assert_vec3_near(spin_of(world, cube), sc_v3(0, 0, 1), 1e-4);

    *body_of(world, cube) = (sc_body){
        .mass = 6, .density = 1, .velocity = {10, 0, 0}, .spin = {0, 0, 90}, .drag = 0.5f, .spin_drag = 1};
    run(world, 2);
    assert_near(velocity_of(world, cube).x, 10 * exp(-1), 1e-3);
    assert_near(body_of(world, cube)->spin.z, 90 * exp(-2), 0.01);
    yard_destroy(world);
}

static sc_vec3 angular_momentum_of_box(sc_world *world, sc_entity box, sc_vec3 size) {
    sc_vec3 squares = sc_times(size, size);
    sc_vec3 inertia = sc_minus(sc_splat(squares.x + squares.y + squares.z), squares);
    sc_quat rotation = sc_pose_of(world, box).rotation;
    sc_vec3 own = sc_rotate(rotation, sc_times(inertia, sc_unrotate(rotation, spin_of(world, box))));
    return sc_scaled(own, sc_body_mass(world, box) / 12);
}

TEST(a_tumbling_box_keeps_its_energy_and_angular_momentum) {
    sc_world *world = yard_create(1);
    const sc_vec3 size = {1, 2, 0.3f};
    sc_entity box = add_floating(world, BOX, sc_splat(0), size, 12);
    body_of(world, box)->spin = sc_v3(100, 120, 40);
    sc_vec3 before = angular_momentum_of_box(world, box, size);
    float energy = sc_dot(before, spin_of(world, box));
    run(world, 5);
    sc_vec3 after = angular_momentum_of_box(world, box, size);
    assert_vec3_near(after, before, 0.05 * sc_length(before));
    assert_between(sc_dot(after, spin_of(world, box)) / energy, 0.98, 1.001);
    yard_destroy(world);
}

TEST(balls_part_as_momentum_and_bounce_dictate) {
    for (int i = 0; i < 6; i++) {
        float bounce = 0.5f * (float)(i % 3), speed = i < 3 ? 4 : 400;
        sc_world *world = yard_create(1);
        sc_entity light = add_floating(world, BALL, sc_v3(-2.03f, 0, 0), sc_splat(0.2f), 1);
        sc_entity heavy = add_floating(world, BALL, sc_splat(0), sc_splat(0.2f), 3);
        collider_of(world, light)->bounce = bounce;
        body_of(world, light)->velocity.x = speed;
        run(world, 1);
        assert_near(velocity_of(world, light).x, speed * (1 - 3 * bounce) / 4, 0.005 * speed);
        assert_near(velocity_of(world, heavy).x, speed * (1 + bounce) / 4, 0.005 * speed);
        yard_destroy(world);
    }
}

typedef struct totals {
    sc_vec3 momentum, angular_momentum;
    float energy;
} totals;

static totals totals_of_cubes(sc_world *world) {
    totals sum = {0};
    SC_EACH(world, cube, &sc_body_type) {
        sc_vec3 momentum = sc_scaled(velocity_of(world, cube), sc_body_mass(world, cube));
        sc_vec3 own = angular_momentum_of_box(world, cube, sc_splat(1));
        sum.momentum = sc_plus(sum.momentum, momentum);
        sum.angular_momentum =
            sc_plus(sum.angular_momentum, sc_plus(own, sc_cross(position_of(world, cube), momentum)));
        sum.energy += (sc_dot(momentum, velocity_of(world, cube)) + sc_dot(own, spin_of(world, cube))) / 2;
    }
    return sum;
}

TEST(a_crash_keeps_momentum_and_gains_no_energy) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        sc_world *world = yard_create(1);
        sc_random random = sc_random_seeded(seed);
        for (int i = 0; i < 8; i++) {
            sc_vec3 corner = {i & 1 ? 2 : -2, i & 2 ? 2 : -2, i & 4 ? 2 : -2};
            sc_entity cube = add_floating(world, i % 2 ? BOX : HULL, corner, sc_splat(1), (float)i + 1);
            set_rotation(world, cube, sc_random_rotation(&random));
            body_of(world, cube)->velocity = sc_along(sc_random_direction(&random), corner, -2);
            body_of(world, cube)->can_sleep = false;
        }
        totals before = totals_of_cubes(world);
        run(world, 2);
        totals after = totals_of_cubes(world);
        assert_vec3_near(after.momentum, before.momentum, 0.01);
        assert_vec3_near(after.angular_momentum, before.angular_momentum, 5); // of some 900 in all
        assert_between(after.energy / before.energy, 0.01, 0.9);
        yard_destroy(world);
    }
}

TEST(a_bounce_reaches_the_square_of_its_share) {
    for (int i = 0; i < 24; i++) {
        float bounce = (float[]){0.3f, 0.7f, 1}[i % 3], height = 1 + 0.37f * (float)i;
        sc_world *world = yard_create(1);
        add_floor(world, i % 4 < 2 ? BOX : MESH);
        sc_entity dropped = add_body(world, i % 2 ? BALL : BOX, sc_v3(3, 0, height + 0.25f), sc_splat(0.5f));
        collider_of(world, dropped)->bounce = bounce;
        while (velocity_of(world, dropped).z <= 0 && sc_now(world) < 200) sc_tick(world);
        while (velocity_of(world, dropped).z > 0) sc_tick(world);
        float expected = bounce * bounce * height;
        assert_near(position_of(world, dropped).z - 0.25f, expected, 0.02 * expected + 0.01);
        yard_destroy(world);
    }
}

TEST(a_sliding_plank_stops_where_coulomb_says_and_goes_straight) {
    for (int degrees = 0; degrees < 90; degrees += 20) {
        sc_world *world = yard_create(1);
        collider_of(world, add_floor(world, MESH))->friction = 0.8f;
        sc_entity plank = add_body(world, BOX, sc_v3(0, 0, 0.1f), sc_v3(2, 1, 0.2f));
        collider_of(world, plank)->friction = 0.2f;
        sc_vec3 heading = sc_heading(sc_radians((float)degrees), 0);
        body_of(world, plank)->velocity = sc_scaled(heading, 6);
        run(world, 2);
        assert_vec3_near(sc_flat(position_of(world, plank)), sc_scaled(heading, 36 / (2 * 0.4f * GRAVITY)),
                         0.05);
        yard_destroy(world);
    }
}

// How far a body that starts at rest on a slope goes in two seconds.
static float slide_down(form kind, float degrees) {
    sc_world *world = yard_create(1);
    sc_quat tilt = sc_quat_about(sc_v3(1, 0, 0), sc_radians(degrees));
    set_rotation(world, add_fixture(world, MESH, sc_splat(0), sc_v3(10, 60, 1)), tilt);
    sc_vec3 start = sc_rotate(tilt, sc_v3(0, 0, kind == BALL ? 1 : 0.75f));
    sc_entity body = add_body(world, kind, start, sc_v3(1, 1, 0.5f));
    set_rotation(world, body, tilt);
    run(world, 2);
    float distance = sc_distance(position_of(world, body), start);
    yard_destroy(world);
    return distance;
}

TEST(a_slope_holds_a_crate_up_to_the_angle_of_friction) {
    assert_between(slide_down(BOX, 30), 0, 0.005); // atan(0.6) is 31°
    float expected = 2 * GRAVITY * (sc_sin(sc_radians(35)) - 0.6f * sc_cos(sc_radians(35)));
    assert_near(slide_down(BOX, 35), expected, 0.02 * expected);
}

TEST(a_ball_rolls_down_at_five_sevenths_of_the_pull) {
    float expected = 2 * GRAVITY * sc_sin(sc_radians(20)) * 5 / 7;
    assert_near(slide_down(BALL, 20), expected, 0.01 * expected);
}

TEST(friction_stops_a_twisting_crate) {
    sc_world *world = yard_create(1);
    add_floor(world, BOX);
    sc_entity crate = add_body(world, BOX, sc_v3(0, 0, 0.5f), sc_splat(1));
    body_of(world, crate)->spin.z = sc_degrees(10);
    run(world, 0.2f);
    float braking = 0.6f * GRAVITY * sc_sqrt(0.5f) * 6; // it stands on its four corners
    assert_near(spin_of(world, crate).z, 10 - 0.2f * braking, 0.3);
    yard_destroy(world);
}

TEST(locked_axes_keep_a_game_flat) {
    sc_world *world = yard_create(1);
    add_floor(world, MESH);
    sc_random random = sc_random_seeded(1);
    for (int i = 0; i < 12; i++) {
        sc_vec3 spot = sc_scaled(sc_heading((float)i * SC_PI / 6, 0), 4);
        sc_entity piece =
            add_body(world, (form)(i % 4), sc_along(spot, SC_UP, 0.45f + 0.02f * (float)i), sc_splat(1));
        sc_body *body = body_of(world, piece);
        body->lock_z = body->lock_spin_x = body->lock_spin_y = true;
        body->velocity = sc_along(sc_random_direction(&random), spot, -2);
    }
    run(world, 2);
    int i = 0, turned = 0;
    SC_EACH(world, piece, &sc_body_type) {
        sc_pose pose = sc_pose_of(world, piece);
        assert_near(pose.position.z, 0.45f + 0.02f * (float)i++, 1e-6);
        assert_true(pose.rotation.x == 0 && pose.rotation.y == 0);
        assert_between(sc_length(velocity_of(world, piece)), 0, 12);
        turned += sc_abs(pose.rotation.z) > 0.01f;
    }
    assert_true(turned > 6);
    yard_destroy(world);
}

TEST(a_block_on_a_rail_only_slides) {
    sc_world *world = yard_create(1);
    sc_entity block = add_floating(world, BOX, sc_splat(0), sc_splat(1), 1);
    sc_body *body = body_of(world, block);
    body->lock_y = body->lock_z = body->lock_spin_x = body->lock_spin_y = body->lock_spin_z = true;
    sc_entity ball = add_floating(world, BALL, sc_v3(-1.6f, -0.8f, 0.3f), sc_splat(0.2f), 1);
    collider_of(world, ball)->friction = 0;
    body_of(world, ball)->velocity = sc_v3(4, 4, 0);
    run(world, 1);
    assert_vec3_near(velocity_of(world, block), sc_v3(2, 0, 0), 0.02);
    assert_vec3_near(spin_of(world, block), sc_splat(0), 0);
    yard_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mass_and_inertia_follow_the_shape),
        cmocka_unit_test(overlapping_colliders_count_their_shared_volume_once),
        cmocka_unit_test(a_hull_balances_about_its_centroid),
        cmocka_unit_test(a_compound_is_the_sum_of_its_parts),
        cmocka_unit_test(a_thrown_body_follows_a_parabola_whatever_its_mass),
        cmocka_unit_test(forces_act_for_one_tick_and_drag_decays_speed),
        cmocka_unit_test(a_tumbling_box_keeps_its_energy_and_angular_momentum),
        cmocka_unit_test(balls_part_as_momentum_and_bounce_dictate),
        cmocka_unit_test(a_crash_keeps_momentum_and_gains_no_energy),
        cmocka_unit_test(a_bounce_reaches_the_square_of_its_share),
        cmocka_unit_test(a_sliding_plank_stops_where_coulomb_says_and_goes_straight),
        cmocka_unit_test(a_slope_holds_a_crate_up_to_the_angle_of_friction),
        cmocka_unit_test(a_ball_rolls_down_at_five_sevenths_of_the_pull),
        cmocka_unit_test(friction_stops_a_twisting_crate),
        cmocka_unit_test(locked_axes_keep_a_game_flat),
        cmocka_unit_test(a_block_on_a_rail_only_slides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
