// Floating bodies, against closed forms.
#include "playground.h"

#include "asset/catalogue.h"

#include <scoria/world/snapshot.h>

// Its surface is at 0, and its bed at -4.
static sc_entity add_pond(playground *ground) {
    add_block(ground, sc_v3(-50, -50, -5), sc_v3(50, 50, -4));
    sc_entity pond = add_block(ground, sc_v3(-50, -50, -4), sc_v3(50, 50, 0));
    sc_add(ground->world, pond, sc_water);
    return pond;
}

static sc_entity add_float(playground *ground, sc_collider_shape shape, sc_vec3 center, sc_vec3 half,
                           float density) {
    sc_entity body = add_block(ground, sc_minus(center, half), sc_plus(center, half));
    sc_get(ground->world, body, sc_collider)->shape = shape;
    sc_add(ground->world, body, sc_body)->density = density;
    return body;
}

static void tilt(playground *ground, sc_entity body, sc_vec3 axis, float degrees) {
    sc_quat *rotation = &sc_get(ground->world, body, sc_transform)->rotation;
    *rotation = sc_quat_times(*rotation, sc_quat_about(axis, sc_radians(degrees)));
}

static float uprightness(const playground *ground, sc_entity body, sc_vec3 axis) {
    return sc_abs(sc_rotate(sc_pose_of(ground->world, body).rotation, axis).z);
}

static bool is_asleep(const playground *ground, sc_entity body) {
    return sc_read(ground->world, body, sc_body)->asleep;
}

// The share of a ball, and of a lying cylinder, that is under water when its centre is this many radii above.
static float ball_under(float height) { return sc_square(1 - height) * (2 + height) / 4; }
static float disc_under(float height) {
    return (sc_acos(height) - height * sc_sqrt(1 - height * height)) / SC_PI;
}

TEST(each_shape_sleeps_at_the_draught_that_archimedes_gives) {
    const float above = 0.4f,
                capsule = (2 * 3 * disc_under(above) + 4.0f / 3 * ball_under(above)) / (2 * 3 + 4.0f / 3);
    const struct {
        sc_collider_shape shape;
        sc_vec3 half;
        float share;
    } floats[] = {
        {SC_COLLIDER_BOX, {1, 1, 0.25f}, (1 - above) / 2},
        {SC_COLLIDER_HULL, {1, 1, 0.25f}, (1 - above) / 2},
        {SC_COLLIDER_CYLINDER, {1, 1, 0.25f}, (1 - above) / 2},
        {SC_COLLIDER_CYLINDER, {1, 0.25f, 0.25f}, disc_under(above)},
        {SC_COLLIDER_SPHERE, {0.25f, 0.25f, 0.25f}, ball_under(above)},
        {SC_COLLIDER_CAPSULE, {1, 0.25f, 0.25f}, capsule},
    };
    IN_EACH_PLACEMENT(ground) {
        add_pond(&ground);
        sc_entity bodies[SC_COUNT(floats)];
        for (size_t i = 0; i < SC_COUNT(floats); i++) {
            bodies[i] = add_float(&ground, floats[i].shape, sc_v3(4 * (float)i, 0, 1), floats[i].half,
                                  1000 * floats[i].share);
            tilt(&ground, bodies[i], sc_v3(0, 1, 0), 20);
        }
        run(&ground, 600);
        for (size_t i = 0; i < SC_COUNT(floats); i++) {
            assert_near(place_of(&ground, bodies[i]).z, 0.25f * above, 0.004);
            assert_true(is_asleep(&ground, bodies[i]));
        }
    }
}

TEST(a_hollow_body_displaces_the_volume_that_gave_it_its_mass) {
    playground ground = open_playground(0);
    add_pond(&ground);
    sc_vec3 corners[72]; // two pontoons, 0.5 m high, in one mesh
    const sc_mesh *box = sc_library_mesh(ground.library, sc_asset_named(SC_BOX_MESH));
    for (uint32_t i = 0; i < 72; i++)
        corners[i] = sc_plus(sc_times(box->positions[box->indices[i % 36]], sc_v3(0.5f, 3, 0.5f)),
                             sc_v3(i < 36 ? -1 : 1, 0, 0));
    sc_entity boat = add_triangles(&ground, corners, 24);
    sc_get(ground.world, boat, sc_collider)->shape = SC_COLLIDER_MESH;
    sc_add(ground.world, boat, sc_body)->mass = 300; // a fifth of 1.5 m³
    run(&ground, 400);
    assert_near(place_of(&ground, boat).z, 0.15, 0.005);
    close_playground(&ground);
}

TEST(a_raft_of_overlapping_colliders_floats_level_at_its_draught) {
    playground ground = open_playground(0);
    add_pond(&ground);
    sc_entity raft = add_float(&ground, SC_COLLIDER_BOX, sc_splat(0), sc_v3(2, 1, 0.25f), 400);
    sc_attach(ground.world, add_block(&ground, sc_v3(1, -1, -0.25f), sc_v3(3, 1, 0.25f)), raft);
    run(&ground, 600);
    assert_near(sc_rotate(sc_pose_of(ground.world, raft).rotation, SC_UP).x, 0, 0.003);
    assert_near(place_of(&ground, raft).z, 0.05, 0.005);
    close_playground(&ground);
}

TEST(a_plank_rights_itself_and_a_square_beam_of_half_the_density_floats_on_its_edge) {
    playground ground = open_playground(1);
    add_pond(&ground);
    sc_entity plank = add_float(&ground, SC_COLLIDER_BOX, sc_v3(0, 0, 0), sc_v3(1, 0.2f, 0.025f), 500);
    sc_entity beam = add_float(&ground, SC_COLLIDER_BOX, sc_v3(5, 0, 0), sc_v3(1, 0.2f, 0.2f), 500);
    tilt(&ground, plank, sc_v3(1, 0, 0), 80);
    tilt(&ground, beam, sc_v3(1, 0, 0), 10);
    run(&ground, 900);
    assert_true(uprightness(&ground, plank, SC_UP) > sc_cos(sc_radians(1)));
    assert_near(sc_degrees(sc_acos(uprightness(&ground, beam, SC_UP))), 45, 5);
    close_playground(&ground);
}

TEST(foam_of_any_thickness_comes_to_rest_from_above_and_from_below) {
    playground ground = open_playground(0);
    add_pond(&ground);
    sc_random random = sc_random_seeded(5);
    sc_entity sheets[12];
    for (int i = 0; i < 12; i++) {
        sc_vec3 half = {0.5f, sc_random_range(&random, 0.3f, 1),
                        0.001f * sc_pow(200, sc_random_range(&random, 0, 1))};
        sheets[i] = add_float(&ground, SC_COLLIDER_BOX, sc_v3(6 * (float)i - 36, 0, i % 2 ? 6 : -3), half, 5);
        tilt(&ground, sheets[i], sc_v3(0.6f, 0.8f, 0), sc_random_range(&random, 0, 90));
    }
    run(&ground, 1200);
    for (int i = 0; i < 12; i++) {
        assert_between(place_of(&ground, sheets[i]).z, -0.002, 0.2);
        assert_true(is_asleep(&ground, sheets[i]));
    }
    close_playground(&ground);
}

TEST(a_raft_sinks_by_the_weight_of_a_crate_or_a_character) {
    playground ground = open_playground(0);
    add_pond(&ground);
    sc_entity rafts[2];
    for (int i = 0; i < 2; i++)
        rafts[i] = add_float(&ground, SC_COLLIDER_BOX, sc_v3(9 * (float)i, 0, 0.1f), sc_v3(1, 1, 0.2f), 250);
    add_float(&ground, SC_COLLIDER_BOX, sc_v3(0, 0, 0.55f), sc_splat(0.25f), 640);
    add_walker(&ground, sc_v3(9, 0, 0.3f));
    run(&ground, 400);
    for (int i = 0; i < 2; i++) assert_near(place_of(&ground, rafts[i]).z, 0.1 - 80.0 / 4000, 0.002);
    close_playground(&ground);
}

TEST(sleepers_wake_when_the_water_flows_falls_or_goes) {
    playground ground = open_playground(1);
    sc_entity pond = add_pond(&ground);
    sc_entity raft = add_float(&ground, SC_COLLIDER_BOX, sc_v3(0, 0, 0), sc_v3(1, 1, 0.2f), 500);
    run(&ground, 120);
    assert_true(is_asleep(&ground, raft));
    sc_get(ground.world, pond, sc_transform)->position.z -= 1;
    run(&ground, 400);
    assert_near(place_of(&ground, raft).z, -1, 0.004);
    assert_true(is_asleep(&ground, raft));

    sc_get(ground.world, pond, sc_water)->current = sc_v3(0, 2, 0);
    run(&ground, 900);
    assert_vec3_near(sc_unrotate(ground.frame.rotation, sc_read(ground.world, raft, sc_body)->velocity),
                     sc_v3(0, 2, 0), 0.02);
    sc_get(ground.world, pond, sc_water)->current = sc_splat(0);
    run(&ground, 900);
    assert_true(is_asleep(&ground, raft));
    sc_destroy(ground.world, pond);
    run(&ground, 120);
    assert_near(place_of(&ground, raft).z, -3.8, 0.01);
    close_playground(&ground);
}

TEST(a_splash_is_one_enter_and_plays_alike_on_threads_and_after_a_restore) {
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        playground ground = open_playground_with(1, 1 + 2 * i);
        sc_entity pond = add_pond(&ground);
        for (int n = 0; n < 100; n++)
            add_float(&ground, SC_COLLIDER_BOX + n % 3, sc_v3((float)(n % 10), (float)(n / 10 % 10), 1),
                      sc_splat(0.2f), 600);
        sc_snapshot *snapshot = sc_snapshot_create();
        int splashes = 0;
        for (int tick = 0; tick < 150; tick++) {
            run(&ground, 1);
            SC_EVENTS(ground.world, enter, sc_enter) splashes += sc_same(enter->entity, pond);
            if (tick == 40) sc_snapshot_take(snapshot, ground.world);
        }
        assert_int_equal(splashes, 100);
        if (i) sc_snapshot_restore(snapshot, ground.world);
        run(&ground, 150 - (int)sc_now(ground.world));
        hashes[i] = sc_world_hash(ground.world);
        sc_snapshot_destroy(snapshot);
        close_playground(&ground);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_sleeps_at_the_draught_that_archimedes_gives),
        cmocka_unit_test(a_hollow_body_displaces_the_volume_that_gave_it_its_mass),
        cmocka_unit_test(a_raft_of_overlapping_colliders_floats_level_at_its_draught),
        cmocka_unit_test(a_plank_rights_itself_and_a_square_beam_of_half_the_density_floats_on_its_edge),
        cmocka_unit_test(foam_of_any_thickness_comes_to_rest_from_above_and_from_below),
        cmocka_unit_test(a_raft_sinks_by_the_weight_of_a_crate_or_a_character),
        cmocka_unit_test(sleepers_wake_when_the_water_flows_falls_or_goes),
        cmocka_unit_test(a_splash_is_one_enter_and_plays_alike_on_threads_and_after_a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
