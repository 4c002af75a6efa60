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

TEST(a_press_never_forces_a_body_through_the_floor) {
    for (form kind = BOX; kind <= HULL; kind++) {
        sc_world *world = yard_create(1);
        add_mesh(world, (sc_vec3[]){{-50, -50, 0}, {50, -50, 0}, {0, 80, 0}}, 1);
        sc_entity press = add_mover(world, BOX, sc_v3(0, 0, 3), sc_v3(4, 4, 2), sc_v3(0, 0, -2.5f), 1);
        sc_entity victim = add_body(world, kind, sc_v3(0, 0, 0.25f), sc_splat(0.5f));
        sc_open_mover(world, press);
        for (int tick = 0; tick < 120; tick++) {
            sc_tick(world);
            assert_between(position_of(world, victim).z, 0, 3);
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
        sc_get(world, door, sc_mover)->waits_for_bodies = true;
        sc_open_mover(world, door);
        int crushes = 0;
        for (int tick = 0; tick < 300; tick++) {
            sc_tick(world);
            SC_EVENTS(world, crush, sc_crush) crushes += sc_same(crush->other, crate);
        }
        assert_int_equal(crushes, 1);
        assert_between(position_of(world, door).z - 1.5f, 0.85, 1);
        assert_vec3_near(position_of(world, crate), sc_v3(0, 0, 0.5f), 0.08);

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_platform_carries_a_sleeping_crate_there_and_back),
        cmocka_unit_test(a_turntable_keeps_a_crate_on_its_circle),
        cmocka_unit_test(a_thin_door_pushes_a_sleeping_pebble_at_any_speed),
        cmocka_unit_test(a_door_waits_for_a_crate_that_props_it),
        cmocka_unit_test(a_fast_paddle_bats_a_ball_away),
        cmocka_unit_test(a_press_never_forces_a_body_through_the_floor),
        cmocka_unit_test(a_character_pushes_what_is_light_and_not_what_is_heavy),
        cmocka_unit_test(a_character_stands_on_any_crate_without_being_flung),
        cmocka_unit_test(a_lift_raises_a_crate_with_a_character_on_it),
        cmocka_unit_test(a_character_s_weight_tips_a_seesaw),
        cmocka_unit_test(a_crate_falls_when_the_character_under_it_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
