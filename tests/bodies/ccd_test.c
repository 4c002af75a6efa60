// Continuous collision detection (CCD): nothing tunnels, and nothing bumps on an internal edge.
#include "yard.h"

TEST(no_speed_gets_a_body_out_of_a_thin_room) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        sc_world *world = yard_create(1);
        sc_random random = sc_random_seeded(seed);
        sc_pose room = {sc_v3(300 * (float)seed, 0, 0), sc_random_rotation(&random)};
        set_rotation(world, add_fixture(world, MESH, room.position, sc_splat(10)), room.rotation);
        for (int i = 0; i < 40; i++) {
            sc_vec3 spot =
                sc_to_world(room, sc_random_within(&random, (sc_bounds){sc_splat(-4), sc_splat(4)}));
            sc_vec3 size = sc_random_within(&random, (sc_bounds){sc_splat(0.01f), sc_v3(1, 0.2f, 0.1f)});
            sc_entity shot = add_body(world, (form)(i % 4), spot, size);
            collider_of(world, shot)->bounce = 0.8f;
            body_of(world, shot)->velocity = sc_scaled(sc_random_direction(&random), i % 5 ? 200 : 5000);
            body_of(world, shot)->spin = sc_scaled(sc_random_direction(&random), 2000);
        }
        for (int tick = 0; tick < 120; tick++) {
            sc_tick(world);
            SC_EACH(world, shot, &sc_body_type) {
                sc_vec3 inside = sc_vec3_abs(sc_to_local(room, position_of(world, shot)));
                assert_between(sc_max(sc_max(inside.x, inside.y), inside.z), 0, 5);
            }
        }
        assert_int_equal(sc_count(world, &sc_body_type), 40);
        yard_destroy(world);
    }
}

static sc_entity add_bullet(sc_world *world, sc_vec3 position, sc_vec3 velocity) {
    sc_entity bullet = add_body(world, BALL, position, sc_splat(0.02f));
    body_of(world, bullet)->gravity = 0;
    body_of(world, bullet)->velocity = velocity;
    return bullet;
}

// Runs for some ticks, and returns how many hits the entity was sent. `last` is the last of them.
static int count_hits(sc_world *world, sc_entity entity, int ticks, sc_hit *last) {
    int count = 0;
    for (; ticks > 0; ticks--) {
        sc_tick(world);
        SC_EVENTS(world, hit, sc_hit) {
            if (!sc_same(hit->entity, entity)) continue;
            *last = *hit;
            count++;
        }
    }
    return count;
}

TEST(a_bullet_hits_characters_and_bodies_at_any_speed) {
    for (int i = 0; i < 12; i++) {
        sc_world *world = yard_create(1);
        add_floor(world, MESH);
        sc_entity target =
            i % 2 ? add_body(world, BOX, sc_v3(0, 0.6f, 1), sc_v3(2, 2, 2)) : sc_spawn_at(world, sc_splat(0));
        if (i % 2 == 0) sc_add(world, target, sc_character);
        float speed = 20 * sc_pow(3, (float)(i - i % 2) / 2);
        sc_entity bullet = add_bullet(world, sc_v3(0, -7.3f, 1), sc_v3(0, speed, 0));
        sc_hit hit = {0};
        assert_int_equal(count_hits(world, target, 40, &hit), 1);
        assert_true(sc_same(hit.other, bullet));
        assert_vec3_near(hit.point, sc_v3(0, -0.4f, 1), 0.02);
        assert_vec3_near(hit.normal, sc_v3(0, -1, 0), 0.01);
        assert_near(hit.speed, speed, 0.01 * speed);
        assert_between(position_of(world, bullet).y, -9, -0.3);
        yard_destroy(world);
    }
}

TEST(bullets_meet_in_mid_air) {
    sc_world *world = yard_create(1);
    sc_entity one = add_bullet(world, sc_v3(-2, 0, 0), sc_v3(300, 0, 0));
    add_bullet(world, sc_v3(0, -2, 0), sc_v3(0, 300, 0));
    sc_hit hit = {0};
    assert_int_equal(count_hits(world, one, 5, &hit), 1);
    assert_vec3_near(hit.point, sc_splat(0), 0.03);
    yard_destroy(world);
}

TEST(a_near_miss_is_a_miss) {
    for (int i = 0; i < 30; i++) {
        sc_world *world = yard_create(1);
        add_fixture(world, (form[]){BOX, BALL, MESH}[i % 3], sc_v3(0, 0, -0.5f), sc_splat(1));
        sc_vec3 velocity = {5 + 7.7f * (float)i, 0, 0};
        sc_entity ball = add_body(world, BALL, sc_v3(-3, 0, 0.255f), sc_splat(0.5f));
        body_of(world, ball)->gravity = 0;
        body_of(world, ball)->velocity = velocity;
        run(world, 1);
        assert_vec3_near(velocity_of(world, ball), velocity, 1e-3);
        yard_destroy(world);
    }
}

TEST(a_landing_is_one_hit_for_each_side_unless_filtered) {
    for (uint32_t layers = 1; layers <= 2; layers++) {
        sc_world *world = yard_create(1);
        sc_entity floor = add_floor(world, MESH);
        sc_entity crate = add_body(world, BOX, sc_v3(0, 0, 2.5f), sc_splat(1));
        body_of(world, crate)->hit_layers = layers;
        int hits = 0;
        for (int tick = 0; tick < 120; tick++) {
            sc_tick(world);
            SC_EVENTS(world, hit, sc_hit) {
                assert_true(sc_same(hit->entity, hits ? floor : crate) &&
                            sc_same(hit->other, hits ? crate : floor));
                assert_vec3_near(hit->normal, sc_v3(0, 0, hits ? 1 : -1), 1e-4);
                assert_vec3_near(hit->point, sc_splat(0), 0.02);
                assert_near(hit->speed, sc_sqrt(4 * GRAVITY), 0.05);
                hits++;
            }
        }
        assert_int_equal(hits, layers == 1 ? 2 : 0);
        yard_destroy(world);
    }
}

TEST(layers_that_do_not_meet_pass_through) {
    sc_world *world = yard_create(1);
    add_floor(world, BOX);
    collider_of(world, add_fixture(world, MESH, sc_v3(0, 0, 3), sc_splat(1)))->layers = 2;
    collider_of(world, add_body(world, BOX, sc_v3(0, 0, 0.5f), sc_splat(1)))->layers = 2;
    sc_entity ghost = add_body(world, BALL, sc_v3(0, 0, 30), sc_splat(0.2f));
    collider_of(world, ghost)->mask = 1;
    run(world, 4);
    assert_vec3_near(position_of(world, ghost), sc_v3(0, 0, 0.1f), 0.002);
    yard_destroy(world);
}

// Tiles of every kind in a row along Y, with their tops at 0, and a wall of them to the left.
static void add_tiles(sc_world *world, sc_pose frame, int count) {
    for (int i = -2; i < count; i++) {
        form kind = (form[]){BOX, BOX, MESH, MESH, HULL, MESH, BOX}[(i + 2) % 7];
        for (int x = -1; x <= 1; x++) {
            sc_vec3 spot = {(float)x, (float)i, x < 0 ? 0.5f : -0.5f};
            set_rotation(world, add_fixture(world, kind, sc_to_world(frame, spot), sc_splat(1)),
                         frame.rotation);
        }
    }
}

TEST(sliding_over_seams_is_like_sliding_over_one_floor) {
    for (int i = 0; i < 36; i++) {
        sc_world *world = yard_create(1);
        sc_pose frame = {sc_v3(3.0f * (float)i, -40, 7), sc_quat_about(SC_UP, 0.37f * (float)i)};
        add_tiles(world, frame, 32);
        float speed = (float[]){1, 6, 30}[i % 3], across = (float[]){0.5f, 0.2f, -0.25f}[i / 12];
        sc_entity slider = add_body(world, (form)(i % 4), sc_to_world(frame, sc_v3(across, 0, 0.25f)),
                                    sc_v3(0.5f, i % 4 == CAPSULE ? 1 : 0.5f, 0.5f));
        set_rotation(world, slider, frame.rotation);
        collider_of(world, slider)->friction = 0;
        sc_vec3 velocity = sc_rotate(frame.rotation, sc_v3(0, speed, 0));
        body_of(world, slider)->velocity = velocity;
        for (int tick = 0; tick < 240 && (float)tick * speed < 30 * 60; tick++) {
            if (across < 0) body_of(world, slider)->force = sc_rotate(frame.rotation, sc_v3(-50, 0, 0));
            sc_tick(world);
            assert_vec3_near(velocity_of(world, slider), velocity, 0.05);
            assert_near(position_of(world, slider).z, 7.25, 0.002);
        }
        yard_destroy(world);
    }
}

// A strip that is level up to y = 0 and rises from there.
static void add_ramp(sc_world *world, float rise) {
    sc_vec3 corners[6 * 16];
    for (int i = 0; i < 16; i++) {
        float near = (float)i - 6, far = near + 1, low = sc_max(near, 0) * rise, high = sc_max(far, 0) * rise;
        const sc_vec3 quad[6] = {{-2, near, low}, {2, near, low}, {2, far, high},
                                 {-2, near, low}, {2, far, high}, {-2, far, high}};
        for (int corner = 0; corner < 6; corner++) corners[6 * i + corner] = quad[corner];
    }
    add_mesh(world, corners, 32);
}

TEST(the_foot_of_a_ramp_does_not_trip_a_slider) {
    for (int i = 0; i < 20; i++) {
        sc_world *world = yard_create(1);
        add_ramp(world, 0.1f);
        sc_entity slider =
            add_body(world, (form)(i % 4), sc_v3(0.3f, -4 - 0.013f * (float)i, 0.25f), sc_splat(0.5f));
        collider_of(world, slider)->friction = 0;
        body_of(world, slider)->velocity.y = 6;
        run(world, 1.5f);
        sc_vec3 velocity = velocity_of(world, slider);
        float energy = sc_length_squared(velocity) / 2 + GRAVITY * (position_of(world, slider).z - 0.25f);
        assert_between(energy, 17.4, 18);
        assert_near(velocity.z / velocity.y, 0.1, 0.01);
        yard_destroy(world);
    }
}

TEST(a_real_step_still_stops_a_slider) {
    for (int i = 0; i < 2; i++) {
        sc_world *world = yard_create(1);
        add_floor(world, i ? BOX : MESH);
        add_fixture(world, i ? BOX : MESH, sc_v3(0, 3, 0), sc_v3(4, 2, 0.06f));
        sc_entity slab = add_body(world, BOX, sc_v3(0, 0, 0.05f), sc_v3(1, 1, 0.1f));
        collider_of(world, slab)->friction = 0;
        body_of(world, slab)->velocity.y = 3;
        run(world, 1);
        assert_vec3_near(position_of(world, slab), sc_v3(0, 1.5f, 0.05f), 0.02);
        yard_destroy(world);
    }
}

TEST(a_plank_tips_off_a_ledge_only_past_its_middle) {
    for (int i = 0; i < 4; i++) {
        sc_world *world = yard_create(1);
        add_fixture(world, i % 2 ? BOX : MESH, sc_v3(-2, 0, -2), sc_splat(4));
        sc_entity plank = add_body(world, BOX, sc_v3(i < 2 ? -0.05f : 0.05f, 0, 0.05f), sc_v3(2, 0.5f, 0.1f));
        run(world, 3);
        assert_int_equal(position_of(world, plank).z < -1, i >= 2);
        yard_destroy(world);
    }
}

TEST(what_is_struck_does_not_pass_through_a_thin_body_or_a_character) {
    sc_random random = sc_random_seeded(11);
    for (int i = 0; i < 48; i++) {
        sc_world *world = yard_create(1);
        float speed = sc_random_range(&random, 10, 120);
        sc_entity cue = add_body(world, BALL, sc_v3(-sc_random_range(&random, 1, 3), 0, 1), sc_splat(0.1f));
        sc_entity struck = add_body(world, i % 2 ? BALL : BOX, sc_v3(0, 0, 1), sc_splat(0.1f));
        sc_entity pane = sc_spawn_at(world, sc_v3(sc_random_range(&random, 0.2f, 0.5f), 0, i % 3 ? 1 : 0));
        if (i % 3) {
            sc_add(world, pane, sc_collider)->half_size = sc_v3(0.02f, 1, 1);
            sc_add(world, pane, sc_body)->mass = 2000;
            body_of(world, pane)->gravity = 0;
        } else {
            sc_add(world, pane, sc_character)->gravity = 0;
            sc_get(world, pane, sc_character)->radius = 0.1f;
        }
        body_of(world, cue)->velocity.x = speed;
        body_of(world, cue)->mass = 1;
        body_of(world, struck)->mass = 0.2f;
        body_of(world, cue)->gravity = body_of(world, struck)->gravity = 0;
        collider_of(world, struck)->bounce = i % 4 < 2 ? 0 : 0.9f;
        for (int tick = 0;
             tick < 24 &&
             sc_length(sc_minus(sc_on_plane(position_of(world, struck), sc_v3(1, 0, 0)), SC_UP)) < 0.05f;
             tick++) {
            assert_between(position_of(world, pane).x - position_of(world, struck).x, 0, 100);
            sc_tick(world);
        }
        yard_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_speed_gets_a_body_out_of_a_thin_room),
        cmocka_unit_test(a_bullet_hits_characters_and_bodies_at_any_speed),
        cmocka_unit_test(bullets_meet_in_mid_air),
        cmocka_unit_test(a_near_miss_is_a_miss),
        cmocka_unit_test(a_landing_is_one_hit_for_each_side_unless_filtered),
        cmocka_unit_test(layers_that_do_not_meet_pass_through),
        cmocka_unit_test(sliding_over_seams_is_like_sliding_over_one_floor),
        cmocka_unit_test(the_foot_of_a_ramp_does_not_trip_a_slider),
        cmocka_unit_test(a_real_step_still_stops_a_slider),
        cmocka_unit_test(a_plank_tips_off_a_ledge_only_past_its_middle),
        cmocka_unit_test(what_is_struck_does_not_pass_through_a_thin_body_or_a_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
