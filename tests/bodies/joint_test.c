// Each kind of joint against a closed form, and machines against what must not happen: stretching and gaining
// energy.
#include "rigging.h"

TEST(a_pendulum_keeps_its_period_and_its_swing) {
    const sc_joint_kind kinds[] = {SC_JOINT_HINGE, SC_JOINT_BALL, SC_JOINT_ROPE};
    for (size_t i = 0; i < SC_COUNT(kinds); i++) {
        sc_world *world = yard_create(1);
        const float angle = 1, length = 2;
        sc_entity bob = add_weight(world, sc_v3(length * sc_sin(angle), 0, -length * sc_cos(angle)), 5);
        sc_spawn_joint(world, kinds[i], bob, SC_NO_ENTITY, along_y(sc_splat(0)));
        float first = 0, last = 0, highest = -length, x = position_of(world, bob).x;
        int crossings = 0;
        for (int tick = 0; tick < 900; tick++) {
            sc_tick(world);
            sc_vec3 at = position_of(world, bob);
            if (x > 0 && at.x <= 0) last = (float)tick + x / (x - at.x), crossings++;
            if (crossings == 1) first = last;
            if (tick > 750) highest = sc_max(highest, at.z);
            x = at.x;
        }
        double period = 2 * SC_PI * sc_sqrt(length / GRAVITY) * 1.0663; // by the elliptic integral
        assert_near((last - first) / (float)(crossings - 1) * SC_TICK, period, 0.01 * period);
        assert_between(sc_acos(-highest / length), 0.94 * angle, angle);
        yard_destroy(world);
    }
}

TEST(a_chain_does_not_stretch_at_any_length_or_load) {
    const struct {
        sc_joint_kind kind;
        int links;
        float load;
    } cases[] = {{SC_JOINT_BALL, 20, 100},
                 {SC_JOINT_BALL, 150, 100},
                 {SC_JOINT_HINGE, 20, 1e4f},
                 {SC_JOINT_ROPE, 20, 1000}};
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        sc_world *world = yard_create(1);
        chain hung = add_chain(world, cases[i].kind, sc_splat(0), SC_DOWN, cases[i].links, cases[i].load);
        float length = -position_of(world, hung.load).z;
        run(world, 2);
        assert_near(-position_of(world, hung.load).z, length, 0.001 * length);
        float weight = GRAVITY * (cases[i].load + (float)cases[i].links - 1);
        assert_vec3_near(joint_of(world, hung.top)->force, sc_v3(0, 0, weight), 0.01 * weight);
        assert_true(is_asleep(world, hung.load));
        yard_destroy(world);
    }
}

// Let go level, it whips. Let go upright, it falls its whole length twice and snaps taut.
TEST(a_loaded_chain_that_is_dropped_holds_and_gains_no_energy) {
    const sc_vec3 directions[] = {{1, 0, 0}, {0.1f, 0.05f, 1}};
    const float loads[] = {1, 100, 2000};
    for (int i = 0; i < 12; i++) {
        sc_world *world = yard_create(1);
        float load = loads[i / 2 % 3];
        chain hung = add_chain(world, i < 6 ? SC_JOINT_BALL : SC_JOINT_ROPE, sc_splat(0),
                               sc_normalized(directions[i % 2]), 20, load);
        SC_EACH(world, link, &sc_body_type) collider_of(world, link)->mask = 0;
        float start = energy_of(world), longest = 0, most = start;
        for (int tick = 0; tick < 240; tick++) {
            sc_tick(world);
            longest = sc_max(longest, sc_length(position_of(world, hung.load)));
            most = sc_max(most, energy_of(world));
        }
        assert_between(longest, 4.5, 1.03 * 20 * LINK_LENGTH);
        assert_between((most - start) / ((load + 19) * GRAVITY), 0, 0.05); // as a height
        yard_destroy(world);
    }
}

TEST(a_bridge_carries_a_tonne) {
    sc_world *world = yard_create(1);
    sc_entity middle = add_bridge(world, 13, 5);
    sc_entity crate =
        add_body(world, BOX, sc_along(position_of(world, middle), SC_UP, 0.3f), sc_splat(0.44f));
    body_of(world, crate)->mass = 1000;
    run(world, 8);
    assert_between(position_of(world, crate).z, -0.1, 0.27);
    assert_between(widest_gap(world), 0, 0.005);
    assert_true(is_asleep(world, crate));
    yard_destroy(world);
}

TEST(a_welded_beam_holds_a_heavy_end) {
    sc_world *world = yard_create(1);
    chain beam = add_chain(world, SC_JOINT_FIXED, sc_splat(0), sc_v3(1, 0, 0), 10, 500);
    run(world, 2);
    assert_near(position_of(world, beam.load).z, 0, 0.005);
    float moment = GRAVITY * LINK_LENGTH * (500 * 9.5f + 40.5f);
    assert_vec3_near(joint_of(world, beam.top)->torque, sc_v3(0, -moment, 0), 0.01 * moment);
    yard_destroy(world);
}

TEST(a_net_too_large_to_factor_is_iterated) {
    sc_world *world = yard_create(1);
    add_net(world, 22);
    run(world, 2);
    assert_between(widest_gap(world), 0, 0.01);
    yard_destroy(world);
}

// ---- Limits, motors, friction and springs

// A 10 kg weight on an arm of 2 m along X, which takes 196 N·m to hold. Positive angles lower it.
static sc_entity add_arm(sc_world *world, sc_joint_kind kind) {
    return sc_spawn_joint(world, kind, add_weight(world, sc_v3(2, 0, 0), 10), SC_NO_ENTITY,
                          along_y(sc_splat(0)));
}

TEST(limits_hold_in_either_order) {
    for (int i = 0; i < 4; i++) {
        sc_world *world = yard_create(1);
        sc_entity arm = add_arm(world, i < 2 ? SC_JOINT_HINGE : SC_JOINT_BALL);
        joint_of(world, arm)->min = i % 2 ? 30 : -10;
        joint_of(world, arm)->max = i % 2 ? -10 : 30;
        joint_of(world, arm)->cone = 0;
        run(world, 2);
        assert_near(joint_of(world, arm)->position, 30, 0.05);
        assert_vec3_near(position_of(world, joint_of(world, arm)->a), sc_v3(sc_sqrt(3), 0, -1), 0.003);
        assert_int_equal(sc_world_warnings(world)->count, i % 2);
        yard_destroy(world);
    }
}

TEST(a_cone_and_a_twist_limit_hold_a_tumbling_pair) {
    sc_random random = sc_random_seeded(1);
    for (int i = 0; i < 8; i++) {
        sc_world *world = yard_create(1);
        sc_entity pair[2];
        for (int k = 0; k < 2; k++) {
            pair[k] = add_body(world, BOX, sc_v3(0, 0, k ? -0.25f : 0.25f), sc_v3(0.2f, 0.2f, 0.5f));
            body_of(world, pair[k])->spin = sc_scaled(sc_random_direction(&random), 400);
            body_of(world, pair[k])->mass = k && i % 2 ? 100 : 2; // both ways of solving
        }
        sc_joint *joint = joint_of(world, sc_spawn_joint(world, SC_JOINT_BALL, pair[0], pair[1], SC_NO_POSE));
        joint->cone = 40, joint->min = -10, joint->max = 20;
        for (int tick = 0; tick < 90; tick++) {
            sc_tick(world);
            sc_quat turn = sc_pose_to_local(sc_pose_of(world, pair[1]), sc_pose_of(world, pair[0])).rotation;
            assert_between(sc_degrees(sc_acos(sc_rotate(turn, SC_UP).z)), 0, 41.5);
            assert_between(sc_degrees(2 * sc_atan2(turn.w < 0 ? -turn.z : turn.z, sc_abs(turn.w))), -11.5,
                           21.5);
        }
        yard_destroy(world);
    }
}

TEST(a_motor_lifts_only_what_its_strength_allows_and_counts_whole_turns) {
    const float strengths[] = {0, 220, 170};
    for (size_t i = 0; i < SC_COUNT(strengths); i++) {
        sc_world *world = yard_create(1);
        sc_entity arm = add_arm(world, SC_JOINT_HINGE);
        joint_of(world, arm)->motor = i ? -20 : -200;
        joint_of(world, arm)->strength = strengths[i];
        joint_of(world, arm)->min = -500;
        run(world, i ? 1 : 4);
        float position = joint_of(world, arm)->position;
        if (i == 0) assert_near(position, -500, 0.1);
        if (i == 1) assert_between(position, -20, -12);
        if (i == 2) assert_between(position, 5, 30);
        joint_of(world, arm)->running = false;
        run(world, 1);
        if (i < 2) assert_true(is_asleep(world, joint_of(world, arm)->a));
        yard_destroy(world);
    }
}

TEST(friction_holds_a_slider_or_slows_it_by_its_force) {
    for (int slips = 0; slips < 2; slips++) {
        sc_world *world = yard_create(1);
        sc_entity ram = add_weight(world, sc_v3(1, 0, 0), 10);
        joint_of(world, sc_spawn_joint(world, SC_JOINT_SLIDER, ram, SC_NO_ENTITY, SC_NO_POSE))->friction =
            slips ? 60 : 100;
        run(world, 1);
        assert_vec3_near(velocity_of(world, ram), sc_v3(0, 0, slips ? 6 - GRAVITY : 0), 0.01);
        assert_near(position_of(world, ram).x, 1, 0.001);
        yard_destroy(world);
    }
}

TEST(a_spring_follows_hookes_law) {
    const sc_joint_kind kinds[] = {SC_JOINT_SPRING, SC_JOINT_SLIDER};
    for (size_t i = 0; i < SC_COUNT(kinds); i++) {
        sc_world *world = yard_create(1);
        sc_entity bob = add_weight(world, sc_v3(0, 0, -1), 10);
        sc_entity spring = sc_spawn_joint(world, kinds[i], bob, SC_NO_ENTITY, SC_NO_POSE);
        joint_of(world, spring)->stiffness = 10 * SC_PI * SC_PI; // a period of 2 s
        float sag = GRAVITY / (SC_PI * SC_PI);
        run(world, 1);
        assert_near(position_of(world, bob).z, -1 - 2 * sag, 0.03);
        joint_of(world, spring)->damping = 50;
        run(world, 4);
        assert_near(joint_of(world, spring)->position, i ? -sag : sag, 0.01);
        yard_destroy(world);
    }
}

TEST(a_rope_goes_slack_and_a_winch_winds_it_in) {
    sc_world *world = yard_create(1);
    sc_entity bob = add_weight(world, sc_v3(0, 0, -1), 10);
    sc_entity rope = sc_spawn_joint(world, SC_JOINT_ROPE, bob, SC_NO_ENTITY, SC_NO_POSE);
    joint_of(world, rope)->length = 4;
    run(world, 0.5f);
    assert_near(velocity_of(world, bob).z, -GRAVITY / 2, 0.001);
    run(world, 2);
    assert_near(position_of(world, bob).z, -4, 0.002);
    joint_of(world, rope)->motor = -1;
    joint_of(world, rope)->min = -2.5f;
    run(world, 1);
    assert_near(position_of(world, bob).z, -3, 0.1);
    run(world, 3);
    assert_near(position_of(world, bob).z, -1.5, 0.002);
    yard_destroy(world);
}

TEST(a_cart_of_a_tonne_rolls_on_light_driven_wheels) {
    sc_world *world = yard_create(1);
    add_floor(world, BOX);
    sc_entity cart = add_body(world, BOX, sc_v3(0, 0, 0.5f), sc_v3(2, 1, 0.3f));
    body_of(world, cart)->mass = 1000;
    for (int i = 0; i < 4; i++) {
        sc_vec3 hub = {i % 2 ? 0.8f : -0.8f, i / 2 ? 0.6f : -0.6f, 0.4f};
        sc_entity wheel = add_body(world, BALL, hub, sc_splat(0.8f));
        body_of(world, wheel)->mass = 1;
        joint_of(world, sc_spawn_joint(world, SC_JOINT_HINGE, wheel, cart, along_y(hub)))->motor =
            sc_degrees(5);
    }
    run(world, 3);
    assert_vec3_near(velocity_of(world, cart), sc_v3(2, 0, 0), 0.05);
    assert_near(position_of(world, cart).z, 0.5, 0.01);
    yard_destroy(world);
}

// ---- Mass properties

TEST(a_centre_and_an_inertia_that_are_set_give_a_pendulum_its_period) {
    sc_world *world = yard_create(1);
    sc_entity bob = add_weight(world, sc_splat(0), 2);
    body_of(world, bob)->center_shift = sc_v3(0.05f, 0, -1);
    body_of(world, bob)->inertia = sc_v3(5, 6, 7);
    assert_vec3_near(sc_body_center(world, bob), sc_v3(0.05f, 0, -1), 1e-6);
    assert_vec3_near(sc_body_inertia(world, bob).y, sc_v3(0, 6, 0), 1e-5);
    sc_spawn_joint(world, SC_JOINT_HINGE, bob, SC_NO_ENTITY, along_y(sc_splat(0)));
    run(world, SC_PI / 2 * sc_sqrt((6 + 2) / (2 * GRAVITY)));
    assert_near(sc_body_center(world, bob).x, 0, 0.001);
    assert_near(sc_body_inertia(world, bob).y.y, 6, 1e-4);
    yard_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_keeps_its_period_and_its_swing),
        cmocka_unit_test(a_chain_does_not_stretch_at_any_length_or_load),
        cmocka_unit_test(a_loaded_chain_that_is_dropped_holds_and_gains_no_energy),
        cmocka_unit_test(a_bridge_carries_a_tonne),
        cmocka_unit_test(a_welded_beam_holds_a_heavy_end),
        cmocka_unit_test(a_net_too_large_to_factor_is_iterated),
        cmocka_unit_test(limits_hold_in_either_order),
        cmocka_unit_test(a_cone_and_a_twist_limit_hold_a_tumbling_pair),
        cmocka_unit_test(a_motor_lifts_only_what_its_strength_allows_and_counts_whole_turns),
        cmocka_unit_test(friction_holds_a_slider_or_slows_it_by_its_force),
        cmocka_unit_test(a_spring_follows_hookes_law),
        cmocka_unit_test(a_rope_goes_slack_and_a_winch_winds_it_in),
        cmocka_unit_test(a_cart_of_a_tonne_rolls_on_light_driven_wheels),
        cmocka_unit_test(a_centre_and_an_inertia_that_are_set_give_a_pendulum_its_period),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
