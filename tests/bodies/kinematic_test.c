// Bodies among movers and characters.
#include "yard.h"

static sc_entity add_mover(sc_world *world, form kind, sc_vec3 position, sc_vec3 size, sc_vec3 offset,
                           float seconds) {
    sc_entity entity = add_fixture(world, kind, position, size);
    sc_mover *mover = sc_add(world, entity, sc_mover);
    mover->offset = offset;
    mover->seconds = seconds;
    return entity;
}

static sc_entity add_walker(sc_world *world, sc_vec3 feet, sc_vec3 wish) {
    sc_entity walker = sc_spawn_at(world, feet);
    sc_add(world, walker, sc_character)->wish = wish;
    return walker;
}

TEST(a_platform_carries_a_sleeping_crate_there_and_back) {
    for (int i = 0; i < 2; i++) {
        sc_world *world = yard_create(1);
        sc_entity platform =
            add_mover(world, i ? BOX : MESH, sc_v3(0, 0, -0.1f), sc_v3(4, 4, 0.2f), sc_v3(3, 0, 3), 5);
        sc_entity crate = add_body(world, BOX, sc_v3(0, 0, 0.25f), sc_v3(1, 1, 0.5f));
        for (int trip = 0; trip < 2; trip++) {
            run(world, 1.5f);
            assert_true(is_asleep(world, crate));
            sc_toggle_mover(world, platform);
            run(world, 2.5f);
            assert_vec3_near(velocity_of(world, crate), sc_scaled(sc_v3(0.6f, 0, 0.6f), trip ? -1 : 1),
                             0.002);
            assert_vec3_near(position_of(world, crate), sc_v3(1.5f, 0, 1.75f), 0.2); // it skids at each start
            run(world, 2.5f);
        }
        yard_destroy(world);
    }
}

TEST(a_turntable_keeps_a_crate_on_its_circle) {
    sc_world *world = yard_create(1);
    sc_entity table = add_fixture(world, MESH, sc_v3(0, 0, -0.1f), sc_v3(10, 10, 0.2f));
    sc_add(world, table, sc_mover)->spin = 45;
    sc_entity crate = add_body(world, BOX, sc_v3(3, 0, 0.25f), sc_v3(1, 1, 0.5f));
    run(world, 2);
    sc_vec3 seat = sc_to_local(sc_pose_of(world, table), position_of(world, crate));
    run(world, 20);
    assert_vec3_near(sc_to_local(sc_pose_of(world, table), position_of(world, crate)), seat, 0.02);
    assert_near(body_of(world, crate)->spin.z, 45, 0.1);
    yard_destroy(world);
}

TEST(a_thin_door_pushes_a_sleeping_pebble_at_any_speed) {
    for (int i = 0; i < 8; i++) {
        sc_world *world = yard_create(1);
        add_floor(world, BOX);
        float seconds = 10 / sc_pow(5, (float)(i - i % 2) / 2);
        sc_entity door = add_mover(world, i % 2 ? BOX : MESH, sc_v3(0, 0, 1), sc_v3(4, 0.02f, 3),
                                   sc_v3(0, 10, 0), seconds);
        sc_entity pebble = add_body(world, BOX, sc_v3(0, 3.3f, 0.05f), sc_splat(0.1f));
        run(world, 1);
        sc_open_mover(world, door);
        while (sc_read(world, door, sc_mover)->progress < 1) {
            sc_tick(world);
            assert_true(position_of(world, pebble).y > position_of(world, door).y + 0.04f);
        }
        yard_destroy(world);
    }
}

TEST(a_fast_paddle_bats_a_ball_away) {
    sc_world *world = yard_create(1);
    sc_entity paddle = add_fixture(world, BOX, sc_splat(0), sc_v3(6, 0.05f, 1));
    sc_add(world, paddle, sc_mover)->spin = 600;
    sc_entity ball = add_body(world, BALL, sc_v3(0, 2.5f, 0), sc_splat(0.1f));
    body_of(world, ball)->gravity = 0;
    run(world, 0.25f);
    assert_between(-velocity_of(world, ball).x, 0.9 * 2.5 * sc_radians(600), 1.3 * 2.5 * sc_radians(600));
    yard_destroy(world);
}

TEST(a_press_stops_on_a_body_of_any_shape) {
    for (form kind = BOX; kind <= HULL; kind++) {
        sc_world *world = yard_create(1);
        add_mesh(world, (sc_vec3[]){{-50, -50, 0}, {50, -50, 0}, {0, 80, 0}}, 1);
        sc_entity press = add_mover(world, BOX, sc_v3(0, 0, 3), sc_v3(4, 4, 2), sc_v3(0, 0, -2.5f), 1);
        sc_entity victim = add_body(world, kind, sc_v3(0, 0, 0.25f), sc_splat(0.5f));
        sc_open_mover(world, press);
        for (int tick = 0; tick < 120; tick++) {
            sc_tick(world);
            assert_between(position_of(world, victim).z, 0.24, 0.26);
            assert_between(position_of(world, press).z, 1.49, 3);
        }
        yard_destroy(world);
    }
}

TEST(a_door_waits_for_a_crate_that_props_it) {
    for (int i = 0; i < 4; i++) {
        sc_world *world = yard_create(1);
        add_floor(world, MESH);
        sc_entity door = add_mover(world, i % 2 ? BOX : MESH, sc_v3(0, 0, 4), sc_v3(4, 0.2f, 3),
                                   sc_v3(0, 0, -2.5f), i < 2 ? 3 : 0.8f);
        sc_entity crate = add_body(world, BOX, sc_v3(0, 0, 0.5f), sc_splat(1));
        sc_open_mover(world, door);
        int crushes = 0;
        for (int tick = 0; tick < 300; tick++) {
            sc_tick(world);
            SC_EVENTS(world, crush, sc_crush) crushes += sc_same(crush->other, crate);
        }
        assert_int_equal(crushes, 1);
        assert_between(position_of(world, door).z - 1.5f, 0.99, 1);
        assert_vec3_near(position_of(world, crate), sc_v3(0, 0, 0.5f), 0.01);

        sc_destroy(world, crate);
        run(world, 3);
        assert_near(position_of(world, door).z, 1.5, 1e-4);
        yard_destroy(world);
    }
}

TEST(a_character_pushes_what_is_light_and_not_what_is_heavy) {
    for (int i = 0; i < 4; i++) {
        sc_world *world = yard_create(1);
        add_floor(world, MESH);
        sc_entity crate = add_body(world, BOX, sc_v3(0, 2, 0.5f), sc_v3(2, 1, 1));
        body_of(world, crate)->mass = (float[]){0.001f, 1, 50, 10000}[i];
        sc_entity walker = add_walker(world, sc_splat(0), sc_v3(0, 2, 0));
        for (int tick = 0; tick < 240; tick++) {
            sc_tick(world);
            assert_between(sc_length(velocity_of(world, crate)), 0, 2.2);
        }
        assert_between(position_of(world, crate).y, i < 3 ? 6 : 1.999, i < 3 ? 9 : 2.001);
        assert_near(position_of(world, crate).z, 0.5, 0.01);
        assert_between(position_of(world, crate).y - position_of(world, walker).y, 0.89, 1.1);
        yard_destroy(world);
    }
}

TEST(a_character_stands_on_any_crate_without_being_flung) {
    for (int i = 0; i < 3; i++) {
        sc_world *world = yard_create(1);
        add_floor(world, MESH);
        sc_entity crate = add_body(world, BOX, sc_v3(0, 0, 0.5f), sc_splat(1));
        body_of(world, crate)->mass = (float[]){0.001f, 5, 10000}[i];
        sc_entity walker = add_walker(world, sc_v3(0.3f, 0.2f, 3), sc_splat(0));
        run(world, 4);
        assert_vec3_near(position_of(world, walker), sc_v3(0.3f, 0.2f, 1), 0.03);
        assert_vec3_near(position_of(world, crate), sc_v3(0, 0, 0.5f), 0.01);
        assert_true(sc_read(world, walker, sc_character)->grounded);
        yard_destroy(world);
    }
}

TEST(a_lift_raises_a_crate_with_a_character_on_it) {
    sc_world *world = yard_create(1);
    sc_entity lift = add_mover(world, BOX, sc_v3(0, 0, -0.1f), sc_v3(4, 4, 0.2f), sc_v3(0, 0, 4), 3);
    sc_entity crate = add_body(world, BOX, sc_v3(0, 0, 0.5f), sc_splat(1));
    sc_entity rider = add_walker(world, sc_v3(0, 0, 1.05f), sc_splat(0));
    run(world, 1);
    sc_open_mover(world, lift);
    run(world, 4);
    assert_vec3_near(position_of(world, crate), sc_v3(0, 0, 4.5f), 0.02);
    assert_vec3_near(position_of(world, rider), sc_v3(0, 0, 5), 0.04);
    yard_destroy(world);
}

TEST(a_character_s_weight_tips_a_seesaw) {
    sc_world *world = yard_create(1);
    add_floor(world, BOX);
    add_fixture(world, BOX, sc_v3(0, 0, 0.2f), sc_v3(0.2f, 2, 0.4f));
    sc_entity plank = add_body(world, BOX, sc_v3(0, 0, 0.45f), sc_v3(5, 1, 0.1f));
    run(world, 1);
    add_walker(world, sc_v3(2, 0, 0.55f), sc_splat(0));
    run(world, 3);
    assert_between(sc_to_world(sc_pose_of(world, plank), sc_v3(2.5f, 0, -0.05f)).z, -0.01, 0.01);
    yard_destroy(world);
}

TEST(a_crate_falls_when_the_character_under_it_goes) {
    sc_world *world = yard_create(1);
    add_floor(world, BOX);
    sc_entity bearer = add_walker(world, sc_splat(0), sc_splat(0));
    sc_entity crate = add_body(world, BOX, sc_v3(0, 0, 2.5f), sc_splat(1));
    body_of(world, crate)->lock_spin_x = body_of(world, crate)->lock_spin_y = true;
    run(world, 2);
    assert_near(position_of(world, crate).z, 2.3, 0.03);
    sc_destroy(world, bearer);
    run(world, 2);
    assert_near(position_of(world, crate).z, 0.5, 0.01);
    yard_destroy(world);
}

static int count_crushes(sc_world *world, int ticks) {
    int crushes = 0;
    for (int tick = 0; tick < ticks; tick++) {
        sc_tick(world);
        SC_EVENTS(world, crush, sc_crush) crushes++;
    }
    return crushes;
}

TEST(a_ram_pushes_a_row_of_crates_to_the_wall_and_waits_there) {
    const float seconds[] = {10, 2, 0.4f};
    for (size_t i = 0; i < 2 * SC_COUNT(seconds); i++) {
        sc_world *world = yard_create(1);
        add_floor(world, MESH);
        add_fixture(world, MESH, sc_v3(0, 5.05f, 2), sc_v3(9, 0.1f, 4));
        sc_entity ram = add_mover(world, i % 2 ? BOX : MESH, sc_v3(0, -0.1f, 1), sc_v3(4, 0.2f, 2),
                                  sc_v3(0, 6, 0), seconds[i / 2]);
        sc_entity crates[3];
        for (int k = 0; k < 3; k++)
            crates[k] = add_body(world, BOX, sc_v3(0, 1 + 1.1f * (float)k, 0.5f), sc_splat(1));
        sc_open_mover(world, ram);
        assert_int_equal(count_crushes(world, 300), 1);
        assert_near(position_of(world, ram).y, 1.9, 0.02);
        for (int k = 0; k < 3; k++)
            assert_vec3_near(position_of(world, crates[k]), sc_v3(0, 2.5f + (float)k, 0.5f), 0.1);
        sc_close_mover(world, ram);
        run(world, 4);
        assert_near(position_of(world, ram).y, -0.1, 1e-4);
        yard_destroy(world);
    }
}

TEST(a_lift_waits_under_a_ceiling_for_a_crate_and_for_one_who_stands_on_it) {
    for (int ridden = 0; ridden < 2; ridden++) {
        sc_world *world = yard_create(1);
        add_fixture(world, MESH, sc_v3(0, 0, 4.5f), sc_v3(9, 9, 1));
        sc_entity lift = add_mover(world, MESH, sc_v3(0, 0, -0.1f), sc_v3(4, 4, 0.2f), sc_v3(0, 0, 4), 2);
        sc_entity crate = add_body(world, BOX, sc_v3(0, 0, 0.5f), sc_splat(1));
        if (ridden) add_walker(world, sc_v3(0, 0, 1), sc_splat(0));
        run(world, 0.5f);
        sc_open_mover(world, lift);
        assert_int_equal(count_crushes(world, 180), 1);
        assert_near(position_of(world, crate).z, ridden ? 1.7 : 3.5, 0.04);
        assert_near(position_of(world, crate).z - position_of(world, lift).z, 0.6, 0.01);
        yard_destroy(world);
    }
}

TEST(a_swinging_door_waits_for_a_crate_behind_it) {
    sc_world *world = yard_create(1);
    add_floor(world, MESH);
    add_fixture(world, MESH, sc_v3(-0.15f, 2, 2), sc_v3(0.1f, 9, 4));
    sc_entity door = sc_spawn_at(world, sc_v3(0, 0, 1));
    sc_add(world, door, sc_collider)->half_size = sc_v3(1, 0.05f, 1);
    collider_of(world, door)->center.x = 1;
    sc_add(world, door, sc_mover)->turn = 90;
    sc_entity crate = add_body(world, BOX, sc_v3(0.2f, 1.5f, 0.3f), sc_splat(0.6f));
    sc_open_mover(world, door);
    for (int tick = 0; tick < 180; tick++) {
        sc_tick(world);
        sc_shape leaf, box;
        sc_shape_hit nearest;
        assert_true(sc_shape_of(world, door, &leaf) && sc_shape_of(world, crate, &box));
        assert_false(sc_shape_closest(&box, &leaf, -0.02f, &nearest));
        assert_between(position_of(world, crate).x, 0.18, 0.4);
    }
    assert_true(sc_read(world, door, sc_mover)->blocked);
    yard_destroy(world);
}

// A rod that overhangs its pivot by a, with a mass m at r beyond the pivot, starts to turn at
// g (m r + M a) / (m r² + M (L² / 12 + a²)).
TEST(a_plank_tips_under_a_character_as_fast_as_their_masses_say) {
    const float masses[] = {13, 60};
    for (size_t i = 0; i < SC_COUNT(masses); i++) {
        sc_world *world = yard_create(1);
        add_fixture(world, BOX, sc_v3(0, -5, -1), sc_v3(9, 10, 2));
        sc_entity plank = add_body(world, BOX, sc_v3(0, -0.3f, 0.025f), sc_v3(0.6f, 4, 0.05f));
        body_of(world, plank)->mass = masses[i];
        sc_entity walker = add_walker(world, sc_v3(0, 1.2f, 0.05f), sc_splat(0));
        float turning =
            GRAVITY * (80 * 1.2f - masses[i] * 0.3f) / (80 * 1.44f + masses[i] * (16.0f / 12 + 0.09f));
        float expected = 1.2f * turning * 0.4f * 0.4f / 2;
        run(world, 0.4f);
        assert_between(0.05f - position_of(world, walker).z, 0.7 * expected, 1.1 * expected);
        yard_destroy(world);
    }
}

TEST(a_character_outweighs_a_lighter_counterweight_and_not_a_heavier) {
    for (int heavier = 0; heavier < 2; heavier++) {
        sc_world *world = yard_create(1);
        add_floor(world, BOX);
        add_fixture(world, BOX, sc_v3(0, 0, 0.2f), sc_v3(0.1f, 2, 0.4f));
        body_of(world, add_body(world, BOX, sc_v3(0, 0, 0.45f), sc_v3(5, 1, 0.1f)))->mass = 50;
        body_of(world, add_body(world, BOX, sc_v3(-2, 0, 0.7f), sc_splat(0.4f)))->mass = heavier ? 100 : 60;
        sc_entity walker = add_walker(world, sc_v3(2, 0, 0.5f), sc_splat(0));
        run(world, 5);
        assert_near(position_of(world, walker).z, heavier ? 0.83 : 0.17, 0.06);
        yard_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_platform_carries_a_sleeping_crate_there_and_back),
        cmocka_unit_test(a_turntable_keeps_a_crate_on_its_circle),
        cmocka_unit_test(a_thin_door_pushes_a_sleeping_pebble_at_any_speed),
        cmocka_unit_test(a_door_waits_for_a_crate_that_props_it),
        cmocka_unit_test(a_fast_paddle_bats_a_ball_away),
        cmocka_unit_test(a_press_stops_on_a_body_of_any_shape),
        cmocka_unit_test(a_character_pushes_what_is_light_and_not_what_is_heavy),
        cmocka_unit_test(a_character_stands_on_any_crate_without_being_flung),
        cmocka_unit_test(a_lift_raises_a_crate_with_a_character_on_it),
        cmocka_unit_test(a_character_s_weight_tips_a_seesaw),
        cmocka_unit_test(a_crate_falls_when_the_character_under_it_goes),
        cmocka_unit_test(a_ram_pushes_a_row_of_crates_to_the_wall_and_waits_there),
        cmocka_unit_test(a_lift_waits_under_a_ceiling_for_a_crate_and_for_one_who_stands_on_it),
        cmocka_unit_test(a_swinging_door_waits_for_a_crate_behind_it),
        cmocka_unit_test(a_plank_tips_under_a_character_as_fast_as_their_masses_say),
        cmocka_unit_test(a_character_outweighs_a_lighter_counterweight_and_not_a_heavier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
