// Joints among everything else: what the game does to their ends, movers, characters, CCD and snapshots.
#include "rigging.h"

static float fastest_speed(const sc_world *world) {
    float fastest = 0;
    SC_EACH(world, body, &sc_body_type) fastest = sc_max(fastest, sc_length(velocity_of(world, body)));
    return fastest;
}

static void teleport_to(sc_world *world, sc_entity entity, sc_vec3 position) {
    sc_teleport(
        world, entity,
        (sc_pose){position, sc_quat_times(sc_quat_about(SC_UP, 1), sc_pose_of(world, entity).rotation)});
}

TEST(a_sleeping_chain_falls_when_anything_lets_go) {
    for (int way = 0; way < 7; way++) {
        sc_world *world = yard_create(1);
        chain hung = add_chain(world, SC_JOINT_BALL, sc_splat(0), SC_DOWN, 4, 10);
        sc_entity hook = sc_spawn_at(world, sc_splat(0));
        joint_of(world, hung.top)->b = hook;
        joint_of(world, hung.top)->placed = false;
        run(world, 1);
        assert_true(is_asleep(world, hung.load));
        if (way == 0) sc_destroy(world, hung.first);
        if (way == 1) sc_set_enabled(world, hung.first, false);
        if (way == 2) sc_destroy(world, hung.top);
        if (way == 3) sc_set_enabled(world, hung.top, false);
        if (way == 4) sc_break_joint(world, hung.top);
        if (way == 5) sc_destroy(world, hook);
        if (way == 6) sc_set_enabled(world, hook, false);
        run(world, 0.5f);
        assert_near(velocity_of(world, hung.load).z, -GRAVITY / 2, 0.05);
        assert_int_equal(sc_exists(world, hung.top), way == 1 || way == 3 || way == 6);
        yard_destroy(world);
    }
}

TEST(a_joint_that_is_enabled_again_closes_gently) {
    sc_world *world = yard_create(1);
    add_floor(world, BOX);
    chain hung = add_chain(world, SC_JOINT_BALL, sc_v3(0, 0, 5), SC_DOWN, 4, 10);
    sc_set_enabled(world, hung.top, false);
    run(world, 2);
    sc_set_enabled(world, hung.top, true);
    for (int tick = 0; tick < 180; tick++) {
        sc_tick(world);
        assert_between(fastest_speed(world), 0, 8);
    }
    assert_between(widest_gap(world), 0, 0.001);
    yard_destroy(world);
}

TEST(a_joint_snaps_once_and_only_above_its_strength) {
    for (int snaps = 0; snaps < 2; snaps++) {
        sc_world *world = yard_create(1);
        chain hung = add_chain(world, SC_JOINT_BALL, sc_splat(0), SC_DOWN, 5, 96);
        joint_of(world, hung.top)->breaks = snaps ? 950 : 1150;
        int count = 0;
        for (int tick = 0; tick < 60; tick++) {
            sc_tick(world);
            SC_EVENTS(world, snap, sc_snap)
                count += sc_same(snap->entity, hung.top) && sc_same(snap->other, hung.first);
        }
        assert_int_equal(count, snaps);
        assert_int_equal(position_of(world, hung.load).z < -3, snaps);
        yard_destroy(world);
    }
}

TEST(a_teleport_takes_a_free_machine_along_and_leaves_a_tied_one) {
    for (int way = 0; way < 3; way++) {
        sc_world *world = yard_create(1);
        chain hung = add_chain(world, SC_JOINT_HINGE, sc_splat(0), SC_DOWN, 6, 10);
        if (way == 0) sc_break_joint(world, hung.top);
        run(world, 0.2f);
        teleport_to(world, way == 1 ? hung.top : hung.load, sc_v3(50, 0, 0));
        sc_tick(world);
        assert_near(position_of(world, hung.first).x, way < 2 ? 50 : 0, 0.01);
        assert_between(widest_gap(world), 0, 0.001);
        assert_between(fastest_speed(world), 0, 2.5);
        assert_int_equal(sc_world_warnings(world)->count, way == 2);
        yard_destroy(world);
    }
}

TEST(a_carried_body_takes_a_free_machine_along_and_snaps_off_a_tied_one) {
    for (int is_tied = 0; is_tied < 2; is_tied++) {
        sc_world *world = yard_create(1);
        chain hung = add_chain(world, SC_JOINT_BALL, sc_splat(0), SC_DOWN, 4, 1);
        sc_entity hand = sc_spawn_at(world, sc_v3(2, 0, 0));
        if (!is_tied) sc_break_joint(world, hung.top);
        sc_tick(world);
        sc_remove(world, hung.load, sc_body);
        teleport_to(world, hung.load, sc_v3(2, 0, 0));
        sc_attach(world, hung.load, hand);
        for (int tick = 0; tick < 120; tick++) {
            sc_get(world, hand, sc_transform)->position.x += 4 * SC_TICK;
            sc_tick(world);
        }
        assert_near(position_of(world, hung.first).x, is_tied ? 0 : 10, 1);
        assert_int_equal(sc_count(world, &sc_joint_type), 3);
        assert_between(widest_gap(world), 0, 0.002);
        yard_destroy(world);
    }
}

TEST(a_mover_carries_what_is_joined_to_it_and_is_not_jammed_by_it) {
    sc_world *world = yard_create(1);
    sc_entity crane = add_fixture(world, BOX, sc_splat(0), sc_splat(1));
    sc_mover *mover = sc_add(world, crane, sc_mover);
    mover->offset = sc_v3(6, 0, 0), mover->turn = 90, mover->seconds = 2;
    sc_entity jib = add_body(world, BOX, sc_v3(1, 0, 0), sc_v3(2, 0.3f, 0.3f)); // partly inside it
    sc_spawn_joint(world, SC_JOINT_FIXED, jib, crane, SC_NO_POSE);
    run(world, 1);
    assert_true(is_asleep(world, jib));
    sc_open_mover(world, crane);
    for (int tick = 0; tick < 130; tick++) {
        sc_tick(world);
        assert_between(widest_gap(world), 0, 0.005);
    }
    assert_vec3_near(position_of(world, jib), sc_v3(6, 1, 0), 0.002);
    yard_destroy(world);
}

TEST(a_copy_of_a_prefab_swings_from_its_own_pivot) {
    sc_world *world = yard_create(1);
    sc_entity bob = add_weight(world, sc_v3(1, 0, 0), 1), pivot = sc_spawn_at(world, sc_splat(0));
    sc_add(world, pivot, sc_joint)->a = bob;
    joint_of(world, pivot)->kind = SC_JOINT_BALL;
    sc_attach(world, pivot, bob);
    sc_make_prefab(world, bob);
    run(world, 0.1f);
    sc_entity copy = sc_instantiate(world, bob, (sc_pose){{10, 1, 0}, sc_quat_about(SC_UP, SC_PI / 2)});
    run(world, 0.6f);
    assert_vec3_near(position_of(world, copy), sc_v3(10, 0, -1), 0.1);
    yard_destroy(world);
}

TEST(a_loop_that_cannot_be_met_stays_quiet) {
    sc_random random = sc_random_seeded(2);
    for (int trial = 0; trial < 24; trial++) {
        sc_world *world = yard_create(1);
        sc_entity bodies[5] = {0};
        for (int i = 1; i < 5; i++)
            bodies[i] =
                add_weight(world, sc_random_direction(&random), sc_exp(sc_random_range(&random, -2, 5)));
        for (int i = 0; i < 7; i++) {
            sc_pose pivot = {sc_random_direction(&random), sc_random_rotation(&random)};
            sc_joint_kind kind = (sc_joint_kind)sc_to_int(sc_random_range(&random, 0, 4.99f));
            sc_joint *joint = joint_of(world, sc_spawn_joint(world, kind, bodies[i % 4 + 1],
                                                             bodies[i < 4 ? i : (i + 2) % 4 + 1], pivot));
            joint->frame_a.position = sc_along(joint->frame_a.position, sc_random_direction(&random), 0.3f);
            if (i % 3 == 0) joint->min = 0.5f, joint->max = 0.6f;
        }
        run(world, 2);
        assert_between(fastest_speed(world), 0, 10);
        yard_destroy(world);
    }
}

TEST(a_chain_shot_at_a_thin_wall_neither_passes_nor_tears) {
    sc_random random = sc_random_seeded(3);
    for (int trial = 0; trial < 12; trial++) {
        sc_world *world = yard_create(1);
        add_fixture(world, MESH, sc_v3(10, 0, 0), sc_v3(0.01f, 400, 400));
        chain shot =
            add_chain(world, SC_JOINT_BALL, sc_splat(0), sc_random_direction(&random), 8, trial % 2 ? 50 : 1);
        sc_break_joint(world, shot.top);
        SC_EACH(world, link, &sc_body_type)
            body_of(world, link)->velocity = sc_v3(trial < 6 ? 30 : 200, 0, 0);
        float widest = 0;
        for (int tick = 0; tick < 45; tick++) {
            sc_tick(world);
            widest = sc_max(widest, widest_gap(world));
            SC_EACH(world, link, &sc_body_type) assert_true(position_of(world, link).x < 10);
        }
        assert_between(widest, 0, trial < 6 ? 0.1 : 0.6);
        assert_between(widest_gap(world), 0, 0.02);
        yard_destroy(world);
    }
}

// ---- Characters

static sc_entity add_person(sc_world *world, sc_vec3 feet) {
    sc_entity person = sc_spawn_at(world, feet);
    sc_add(world, person, sc_character);
    return person;
}

TEST(a_character_weighs_what_it_should_on_a_light_see_saw) {
    sc_world *world = yard_create(1);
    sc_entity plank = add_body(world, BOX, sc_v3(0, 0, -0.05f), sc_v3(6, 1, 0.1f));
    body_of(world, plank)->mass = 2;
    sc_entity hinge =
        sc_spawn_joint(world, SC_JOINT_HINGE, plank, SC_NO_ENTITY, along_y(sc_v3(0, 0, -0.05f)));
    joint_of(world, hinge)->stiffness = 20000, joint_of(world, hinge)->damping = 3000;
    sc_entity person = add_person(world, sc_v3(2.5f, 0, 0.01f));
    run(world, 3);
    assert_near(joint_of(world, hinge)->force.z, 82 * GRAVITY, 5);
    assert_near(sc_radians(joint_of(world, hinge)->position),
                80 * GRAVITY * position_of(world, person).x / 20000, 0.003);
    assert_near(position_of(world, person).x, 2.5, 0.1);
    yard_destroy(world);
}

TEST(a_character_stays_on_its_feet_across_a_bridge_of_any_weight) {
    const float masses[] = {0.5f, 8, 100};
    for (size_t i = 0; i < SC_COUNT(masses); i++) {
        sc_world *world = yard_create(1);
        add_bridge(world, 24, masses[i]);
        sc_entity person = add_person(world, sc_v3(0.6f, 0.3f, 0));
        run(world, 0.5f);
        sc_get(world, person, sc_character)->wish = sc_v3(0, 4, 0);
        int airborne = 0;
        for (int tick = 0; tick < 165; tick++) {
            sc_tick(world);
            airborne += !sc_read(world, person, sc_character)->grounded;
            assert_between(position_of(world, person).z, -0.4, 0.1);
        }
        assert_between(airborne, 0, 2);
        assert_near(position_of(world, person).y, 11.1, 0.3);
        yard_destroy(world);
    }
}

TEST(a_door_that_is_modelled_a_little_inside_its_frame_opens_and_stops_at_the_jamb) {
    for (int kind = 0; kind < 2; kind++) {
        sc_world *world = yard_create(1);
        add_floor(world, kind ? MESH : BOX);
        add_fixture(world, kind ? MESH : BOX, sc_v3(-1, 0, 1), sc_v3(2.02f, 0.2f, 2));
        add_fixture(world, kind ? MESH : BOX, sc_v3(2.4f, 0, 1), sc_v3(2.02f, 0.2f, 2));
        sc_entity door = add_body(world, BOX, sc_v3(0.7f, 0, 1.03f), sc_v3(1.4f, 0.06f, 2.1f));
        body_of(world, door)->mass = 25;
        sc_entity hinge =
            sc_spawn_joint(world, SC_JOINT_HINGE, door, SC_NO_ENTITY, (sc_pose){{0, 0, 1}, SC_NO_ROTATION});
        run(world, 1);
        assert_true(is_asleep(world, door));
        assert_near(sc_length(joint_of(world, hinge)->force), 25 * GRAVITY, 1);
        sc_entity person = add_person(world, sc_v3(0.9f, -1, 0));
        sc_get(world, person, sc_character)->wish = sc_v3(0, 3, 0);
        float widest = 0;
        for (int tick = 0; tick < 120; tick++) {
            sc_tick(world);
            widest = sc_max(widest, joint_of(world, hinge)->position);
        }
        assert_between(position_of(world, person).y, 3, 5);
        assert_between(widest, 65, 80); // its face meets the corner of the jamb at 67°
        yard_destroy(world);
    }
}

TEST(a_mover_waits_for_a_joined_body_that_is_caught) {
    const sc_joint_kind kinds[] = {SC_JOINT_FIXED, SC_JOINT_BALL, SC_JOINT_ROPE};
    for (size_t i = 0; i < SC_COUNT(kinds); i++) {
        sc_world *world = yard_create(1);
        sc_entity wall = add_fixture(world, MESH, sc_v3(2, 0, -2), sc_v3(0.1f, 40, 3));
        if (i > 0)
            add_fixture(world, BOX, sc_v3(2, 0, -1.3f), sc_v3(2, 40, 0.2f)); // so that it cannot ride up
        sc_entity crane = i == 2 ? sc_spawn_at(world, sc_v3(0, 0, -2))
                                 : add_fixture(world, BOX, sc_v3(0, 0, 1), sc_splat(0.5f));
        sc_entity crate = add_body(world, BOX, sc_v3(0, 0, -2), sc_splat(1));
        body_of(world, crate)->gravity = i == 2 ? 0 : 1;
        *sc_add(world, crane, sc_mover) = (sc_mover){.offset = {6, 0, 0}, .seconds = 3, .open = true};
        sc_entity joint =
            sc_spawn_joint(world, kinds[i], crate, crane, (sc_pose){{0, 0, i ? -2 : 0}, SC_NO_ROTATION});
        if (i == 2) joint_of(world, joint)->length = 1;
        int crushes = 0;
        for (int tick = 0; tick < 240; tick++) {
            sc_tick(world);
            SC_EVENTS(world, crush, sc_crush) crushes += sc_same(crush->other, crate);
        }
        assert_between(position_of(world, crate).x, 1.44, 1.45 + 2 * 2 * SC_TICK); // two ticks at 2 m/s
        assert_near(position_of(world, crane).x, i == 2 ? 2.5 : 1.5, 0.15);
        assert_true(sc_read(world, crane, sc_mover)->blocked);
        assert_int_equal(crushes, 1);

        if (i == 0) sc_close_mover(world, crane);
        if (i > 0) sc_destroy(world, wall);
        run(world, 3);
        assert_near(position_of(world, crane).x, i ? 6 : 0, 1e-3);
        yard_destroy(world);
    }
}

// ---- State

static sc_world *busy_world(uint32_t threads) {
    sc_world *world = yard_create(threads);
    add_fixture(world, BOX, sc_v3(0, 0, -4), sc_v3(100, 100, 1));
    add_net(world, 16);
    for (int i = 0; i < 12; i++) {
        chain hung = add_chain(world, (sc_joint_kind)(i % 6), sc_v3(-3, (float)i, 0),
                               i < 6 ? sc_v3(-1, 0, 0) : SC_DOWN, 4, 8);
        joint_of(world, hung.top)->breaks = i % 4 ? 0 : 200;
        joint_of(world, hung.top)->motor = i == 4 ? -0.2f : 0;
        joint_of(world, hung.top)->min = -1;
    }
    return world;
}

TEST(threads_and_rollback_change_no_bit) {
    sc_world *plain = busy_world(1), *rolled = busy_world(2);
    for (int tick = 0; tick < 80; tick++) {
        if (tick % 3 == 0) {
            sc_snapshot *snapshot = sc_snapshot_create();
            sc_snapshot_take(snapshot, rolled);
            sc_tick(rolled);
            SC_EACH(rolled, joint, &sc_joint_type) {
                if (joint.index % 80 == (uint32_t)tick) sc_break_joint(rolled, joint);
            }
            sc_tick(rolled);
            sc_snapshot_restore(snapshot, rolled);
            sc_snapshot_destroy(snapshot);
        }
        sc_tick(plain);
        sc_tick(rolled);
        assert_int_equal(sc_world_hash(plain), sc_world_hash(rolled));
    }
    yard_destroy(plain);
    yard_destroy(rolled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleeping_chain_falls_when_anything_lets_go),
        cmocka_unit_test(a_joint_that_is_enabled_again_closes_gently),
        cmocka_unit_test(a_joint_snaps_once_and_only_above_its_strength),
        cmocka_unit_test(a_teleport_takes_a_free_machine_along_and_leaves_a_tied_one),
        cmocka_unit_test(a_carried_body_takes_a_free_machine_along_and_snaps_off_a_tied_one),
        cmocka_unit_test(a_mover_carries_what_is_joined_to_it_and_is_not_jammed_by_it),
        cmocka_unit_test(a_copy_of_a_prefab_swings_from_its_own_pivot),
        cmocka_unit_test(a_loop_that_cannot_be_met_stays_quiet),
        cmocka_unit_test(a_chain_shot_at_a_thin_wall_neither_passes_nor_tears),
        cmocka_unit_test(a_character_weighs_what_it_should_on_a_light_see_saw),
        cmocka_unit_test(a_character_stays_on_its_feet_across_a_bridge_of_any_weight),
        cmocka_unit_test(a_door_that_is_modelled_a_little_inside_its_frame_opens_and_stops_at_the_jamb),
        cmocka_unit_test(a_mover_waits_for_a_joined_body_that_is_caught),
        cmocka_unit_test(threads_and_rollback_change_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
