// Vehicles from a toy to a lorry, against what their settings promise and what friction allows.
#include "yard.h"

#include <scoria/level.h>

typedef struct model {
    float mass;
    sc_vec3 size; // of the chassis, whose underside is at the height of the axles
    float radius, speed;
    int wheels; // 2 and 3 have one in front; more come in pairs
} model;

static const model TOY = {0.5f, {0.15f, 0.3f, 0.06f}, 0.03f, 5, 4};
static const model KART = {120, {1.1f, 1.8f, 0.3f}, 0.14f, 25, 4};
static const model CAR = {1200, {1.7f, 4, 0.9f}, 0.35f, 20, 4};
static const model RACER = {700, {1.8f, 4.5f, 0.5f}, 0.33f, 60, 4};
static const model TOWER = {900, {0.9f, 2, 2.5f}, 0.3f, 15, 4};
static const model TRIKE = {300, {1.2f, 2.2f, 1}, 0.25f, 15, 3};
static const model BIKE = {200, {0.4f, 2, 0.8f}, 0.32f, 30, 2};
static const model LORRY = {18000, {2.5f, 9, 3}, 0.55f, 25, 6};
static const model CARRIER = {40000, {3, 12, 2.5f}, 0.7f, 20, 8};
static const model *const MODELS[] = {&TOY, &KART, &CAR, &RACER, &TOWER, &TRIKE, &BIKE, &LORRY, &CARRIER};
#define EACH_MODEL(kind) for (const model *const *kind = MODELS; kind < MODELS + SC_COUNT(MODELS); kind++)

static void add_wheel(sc_world *world, sc_entity vehicle, sc_vec3 hub, float radius) {
    sc_entity wheel = sc_spawn_at(world, hub);
    sc_add(world, wheel, sc_wheel)->radius = radius;
    sc_attach(world, wheel, vehicle);
}

// It stands on the plane z = 0 of `ground`, and faces its -Y.
static sc_entity add_vehicle(sc_world *world, const model *kind, sc_pose ground) {
    sc_vec3 middle = {0, 0, kind->radius + kind->size.z / 2};
    sc_entity vehicle = add_body(world, BOX, middle, kind->size);
    body_of(world, vehicle)->mass = kind->mass;
    sc_add(world, vehicle, sc_vehicle)->speed = kind->speed;
    int axles = kind->wheels < 4 ? 2 : kind->wheels / 2;
    for (int axle = 0; axle < axles; axle++) {
        float y = kind->size.y * (0.75f * (float)axle / (float)(axles - 1) - 0.35f);
        bool is_single = kind->wheels == 2 || (kind->wheels == 3 && axle == 0);
        add_wheel(world, vehicle, sc_v3(is_single ? 0 : kind->size.x / 2, y, kind->radius), kind->radius);
        if (!is_single) add_wheel(world, vehicle, sc_v3(-kind->size.x / 2, y, kind->radius), kind->radius);
    }
    sc_teleport(world, vehicle, sc_pose_to_world(ground, sc_pose_of(world, vehicle)));
    return vehicle;
}

static sc_entity add_plain(sc_world *world, sc_quat tilt) {
    sc_entity plain = add_fixture(world, MESH, sc_rotate(tilt, sc_v3(0, 0, -0.5f)), sc_v3(4000, 4000, 1));
    set_rotation(world, plain, tilt);
    return plain;
}

static sc_vehicle *vehicle_of(sc_world *world, sc_entity entity) { return sc_get(world, entity, sc_vehicle); }
static float speed_of(const sc_world *world, sc_entity entity) {
    return sc_length(velocity_of(world, entity));
}
static float uprightness(const sc_world *world, sc_entity entity) {
    return sc_rotate(sc_pose_of(world, entity).rotation, SC_UP).z;
}

TEST(stands_as_placed_on_wheels_that_bear_its_weight_and_sleeps) {
    EACH_MODEL(kind) {
        sc_world *world = yard_create(1);
        add_floor(world, BOX);
        sc_entity car = add_vehicle(world, *kind, SC_NO_POSE);
        sc_vec3 start = position_of(world, car);
        run(world, 1.5f);
        assert_vec3_near(position_of(world, car), start, 0.002);
        assert_true(is_asleep(world, car) && vehicle_of(world, car)->grounded);
        float load = 0;
        SC_CHILDREN(world, wheel, car) load += sc_read(world, wheel, sc_wheel)->load;
        assert_near(load / ((*kind)->mass * GRAVITY), 1, 0.01);
        yard_destroy(world);
    }
}

TEST(accelerates_cruises_and_brakes_as_set) {
    EACH_MODEL(kind) {
        sc_world *world = yard_create(1);
        add_plain(world, SC_NO_ROTATION);
        sc_entity car = add_vehicle(world, *kind, SC_NO_POSE);
        vehicle_of(world, car)->throttle = 1;
        run(world, 0.5f);
        assert_near(speed_of(world, car), 3, 0.15);
        run(world, (*kind)->speed / 6);
        assert_vec3_near(velocity_of(world, car), sc_v3(0, -(*kind)->speed, 0), 0.1);

        float start = position_of(world, car).y, distance = sc_square((*kind)->speed) / 2 / 8;
        *vehicle_of(world, car) = (sc_vehicle){.braking = 8, .brake = 1};
        run(world, (*kind)->speed / 8 + 2.5f);
        assert_near((start - position_of(world, car).y) / distance, 1, 0.05);
        assert_true(is_asleep(world, car));
        yard_destroy(world);
    }
}

// Full steering asks for 80% of the grip, which is sqrt(2 × 0.6) g.
TEST(corners_swerves_and_brakes_at_top_speed_without_tipping_or_spinning) {
    EACH_MODEL(kind) {
        sc_world *world = yard_create(1);
        add_plain(world, SC_NO_ROTATION);
        sc_entity car = add_vehicle(world, *kind, SC_NO_POSE);
        body_of(world, car)->velocity.y = -(*kind)->speed;
        vehicle_of(world, car)->throttle = 1;
        for (int tick = 0; tick < 420; tick++) {
            vehicle_of(world, car)->steering = tick < 180 || tick / 40 % 2 ? 1 : -1;
            vehicle_of(world, car)->brake = tick > 340;
            sc_tick(world);
            assert_between(uprightness(world, car), *kind == &BIKE ? 0.85 : 0.98, 1.001);
            sc_vec3 own = sc_unrotate(sc_pose_of(world, car).rotation, velocity_of(world, car));
            if (own.y < -5) assert_between(sc_abs(own.x / own.y), 0, 0.3);
            if (tick != 179) continue;
            float cornering = -spin_of(world, car).z * speed_of(world, car) / (sc_sqrt(1.2f) * GRAVITY);
            assert_between(cornering, 0.55, 0.9);
            assert_between(speed_of(world, car) / (*kind)->speed, 0.95, 1.05);
        }
        yard_destroy(world);
    }
}

TEST(at_a_crawl_it_turns_by_its_lock_and_its_wheels_show_it) {
    sc_world *world = yard_create(1);
    add_floor(world, BOX);
    sc_entity car = add_vehicle(world, &CAR, SC_NO_POSE), left_front = sc_first_child(world, car);
    vehicle_of(world, car)->throttle = 0.1f;
    vehicle_of(world, car)->steering = -1;
    run(world, 2);
    float radius = 0.75f * CAR.size.y / sc_tan(sc_radians(35));
    assert_near(spin_of(world, car).z, 2 / radius, 0.02);

    sc_quat before = sc_pose_to_local(sc_pose_of(world, car), sc_pose_of(world, left_front)).rotation;
    float angle = sc_atan2(0.75f * CAR.size.y, radius - CAR.size.x / 2);
    assert_vec3_near(sc_rotate(before, sc_v3(1, 0, 0)), sc_v3(sc_cos(angle), sc_sin(angle), 0), 0.01);
    sc_tick(world);
    sc_quat after = sc_pose_to_local(sc_pose_of(world, car), sc_pose_of(world, left_front)).rotation;
    sc_quat rolled = sc_quat_times(sc_quat_inverse(before), after);
    float rim_speed = 2 * rolled.x / rolled.w / SC_TICK * CAR.radius;
    assert_near(rim_speed, sc_length(sc_body_velocity_at(world, car, position_of(world, left_front))), 0.05);
    yard_destroy(world);
}

TEST(parks_on_a_steep_slope_either_way_and_drives_up_it) {
    EACH_MODEL(kind) {
        for (int across = 0; across < 2; across++) {
            sc_world *world = yard_create(1);
            sc_quat tilt = sc_quat_about(sc_v3(1, 0, 0), sc_radians(-25));
            add_plain(world, tilt);
            sc_quat heading = sc_quat_times(tilt, sc_quat_about(SC_UP, (float)across * SC_PI / 2));
            sc_entity car = add_vehicle(world, *kind, (sc_pose){.rotation = heading});
            body_of(world, car)->can_sleep = false;
            run(world, 2);
            sc_vec3 parked = position_of(world, car);
            run(world, 2);
            assert_vec3_near(position_of(world, car), parked, 0.002);
            vehicle_of(world, car)->throttle = 1;
            run(world, 1);
            assert_between(sc_dot(velocity_of(world, car), sc_rotate(heading, sc_v3(0, -1, 0))), 3.5, 6.2);
            yard_destroy(world);
        }
    }
}

TEST(grip_follows_the_friction_of_the_ground) {
    const float frictions[] = {0, 0.01f, 0.1f};
    for (size_t i = 0; i < SC_COUNT(frictions); i++) {
        sc_world *world = yard_create(1);
        collider_of(world, add_floor(world, BOX))->friction = frictions[i];
        sc_entity car = add_vehicle(world, &CAR, SC_NO_POSE);
        vehicle_of(world, car)->throttle = 1;
        run(world, 2);
        float most = sc_sqrt(2 * frictions[i]) * GRAVITY * 2;
        assert_near(speed_of(world, car), most, 0.03 * most + 0.001);
        yard_destroy(world);
    }
}

static void add_hills(sc_world *world) {
    enum { SIDE = 40 };
    static sc_vec3 corners[SIDE * SIDE * 6];
    static const int quad[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < SIDE * SIDE * 6; i++) {
        int column = i / 6 % SIDE + quad[i % 6][0], row = i / 6 / SIDE + quad[i % 6][1];
        float x = 3 * (float)column - 60, y = 3 * (float)row - 60;
        corners[i] = sc_v3(x, y, 0.8f * sc_sin(0.15f * x) * sc_sin(0.12f * y));
    }
    add_mesh(world, corners, SIDE * SIDE * 2);
}

// Returns how many of the gates round a square it has passed.
static int drive_laps(sc_world *world, sc_entity car, int ticks) {
    const sc_vec3 gates[] = {{25, -25, 0}, {25, 25, 0}, {-25, 25, 0}, {-25, -25, 0}};
    int passed = 0;
    for (int tick = 0; tick < ticks; tick++) {
        passed += sc_length(sc_flat(sc_minus(position_of(world, car), gates[passed % 4]))) < 6;
        sc_steer_toward(world, car, gates[passed % 4]);
        vehicle_of(world, car)->throttle = 11 / vehicle_of(world, car)->speed;
        sc_tick(world);
        assert_between(uprightness(world, car), 0.8, 1.001);
    }
    return passed;
}

TEST(code_drives_it_round_hills) {
    const model *const kinds[] = {&KART, &BIKE, &LORRY};
    for (size_t i = 0; i < SC_COUNT(kinds); i++) {
        sc_world *world = yard_create(1);
        add_hills(world);
        sc_entity car = add_vehicle(world, kinds[i], (sc_pose){{0, 0, 0.2f}, SC_NO_ROTATION});
        assert_between(drive_laps(world, car, 1300), 4, 5);
        yard_destroy(world);
    }
}

TEST(a_snapshot_goes_on_with_the_same_bits_on_any_threads) {
    uint64_t hashes[2];
    for (uint32_t threads = 1; threads <= 2; threads++) {
        sc_world *world = yard_create(threads);
        add_hills(world);
        sc_entity car = add_vehicle(world, &CAR, (sc_pose){{0, 0, 0.3f}, SC_NO_ROTATION});
        run(world, 3);
        assert_true(is_asleep(world, car));
        sc_snapshot *snapshot = sc_snapshot_create();
        for (int leg = 0; leg < 3; leg++) {
            sc_snapshot_take(snapshot, world);
            drive_laps(world, car, 50);
            hashes[threads - 1] = sc_world_hash(world);
            sc_snapshot_restore(snapshot, world);
            drive_laps(world, car, 50);
            assert_int_equal(sc_world_hash(world), hashes[threads - 1]);
        }
        sc_snapshot_destroy(snapshot);
        yard_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(rides_a_mover_and_a_conveyor_that_start_while_it_sleeps_and_falls_when_they_go) {
    sc_world *world = yard_create(1);
    sc_entity deck = add_floor(world, BOX), car = add_vehicle(world, &CAR, SC_NO_POSE);
    *sc_add(world, deck, sc_mover) = (sc_mover){.offset = {3, 4, 5}, .seconds = 3, .ease = true};
    sc_vec3 start = position_of(world, car);
    run(world, 1);
    assert_true(is_asleep(world, car));
    sc_open_mover(world, deck);
    run(world, 5);
    assert_vec3_near(position_of(world, car), sc_plus(start, sc_v3(3, 4, 5)), 0.02);
    assert_true(is_asleep(world, car));

    collider_of(world, deck)->conveyor = sc_v3(1, 2, 0);
    run(world, 2);
    assert_vec3_near(velocity_of(world, car), sc_v3(1, 2, 0), 0.01);
    assert_near(vehicle_of(world, car)->forward_speed, 0, 0.01);
    collider_of(world, deck)->conveyor = sc_splat(0);
    run(world, 3);
    assert_true(is_asleep(world, car));
    sc_destroy(world, deck);
    run(world, 1);
    assert_near(velocity_of(world, car).z, -GRAVITY, 0.01);
    yard_destroy(world);
}

TEST(a_mover_pushes_it_up_to_a_wall_with_or_without_a_rider) {
    for (int has_rider = 0; has_rider < 2; has_rider++) {
        sc_world *world = yard_create(1);
        add_floor(world, BOX);
        add_fixture(world, BOX, sc_v3(4.5f, 0, 2), sc_v3(1, 10, 4));
        sc_entity sledge = add_body(world, BOX, sc_v3(0, 0, 1), sc_splat(2));
        sc_entity ram = add_fixture(world, BOX, sc_v3(-2, 0, 1.1f), sc_v3(1, 4, 2));
        *sc_add(world, ram, sc_mover) = (sc_mover){.offset = {6, 0, 0}, .seconds = 3, .open = true};
        sc_add(world, sledge, sc_vehicle);
        sc_entity seat = sc_spawn_at(world, sc_v3(0.55f, 0, 0.1f)),
                  rider = sc_spawn_at(world, sc_v3(0, 9, 0));
        sc_add(world, seat, sc_vehicle_seat);
        sc_attach(world, seat, sledge);
        sc_add(world, rider, sc_character);
        if (has_rider) assert_true(sc_get_in(world, rider, sledge));
        run(world, 3);
        assert_near(position_of(world, ram).x, 1.5, 0.02);
        yard_destroy(world);
    }
}

TEST(pushes_back_on_a_body_that_it_drives_on_and_sleeps_with_it) {
    sc_world *world = yard_create(1);
    collider_of(world, add_floor(world, BOX))->friction = 0;
    sc_entity raft = add_body(world, BOX, sc_v3(0, 0, 0.25f), sc_v3(6, 30, 0.5f));
    body_of(world, raft)->mass = 2 * CAR.mass;
    sc_entity car = add_vehicle(world, &CAR, (sc_pose){{0, 0, 0.5f}, SC_NO_ROTATION});
    run(world, 2);
    assert_true(is_asleep(world, car) && is_asleep(world, raft));
    vehicle_of(world, car)->throttle = 0.15f;
    run(world, 1.5f);
    assert_near(velocity_of(world, car).y, -2, 0.02);
    assert_near(velocity_of(world, raft).y, 1, 0.02);
    yard_destroy(world);
}

TEST(a_lorry_crosses_light_planks_without_pressing_them_through_the_floor) {
    sc_world *world = yard_create(1);
    add_floor(world, MESH);
    sc_entity lorry = add_vehicle(world, &LORRY, SC_NO_POSE), planks[6];
    for (int i = 0; i < 6; i++) {
        planks[i] = add_body(world, BOX, sc_v3(0, -6 - (float)i, 0.03f), sc_v3(4, 0.5f, 0.06f));
        body_of(world, planks[i])->mass = 2;
    }
    vehicle_of(world, lorry)->throttle = 0.15f;
    run(world, 6);
    assert_between(position_of(world, lorry).y, -23, -19);
    for (int i = 0; i < 6; i++) assert_near(position_of(world, planks[i]).z, 0.03, 0.01);
    yard_destroy(world);
}

TEST(tows_a_trailer_over_a_hanging_bridge_and_sleeps_with_it) {
    sc_world *world = yard_create(1);
    add_fixture(world, MESH, sc_v3(0, 0, -0.5f), sc_v3(20, 20, 1));
    add_fixture(world, MESH, sc_v3(0, -36, -0.5f), sc_v3(20, 40, 1));
    sc_entity last = SC_NO_ENTITY;
    for (int i = 0; i <= 12; i++) {
        float y = -10 - 0.5f * (float)i;
        sc_entity plank = SC_NO_ENTITY;
        if (i < 12) plank = add_body(world, BOX, sc_v3(0, y - 0.25f, -0.04f), sc_v3(2, 0.46f, 0.08f));
        for (int side = -1; side <= 1; side += 2) {
            sc_pose knot = {{0.9f * (float)side, y, -0.04f}, SC_NO_ROTATION};
            sc_spawn_joint(world, SC_JOINT_BALL, i < 12 ? plank : last, i < 12 ? last : SC_NO_ENTITY, knot);
        }
        last = plank;
    }
    const model cart = {300, {1.1f, 1.8f, 0.4f}, 0.3f, 4, 4};
    sc_entity tractor = add_vehicle(world, &cart, SC_NO_POSE);
    sc_entity trailer = add_vehicle(world, &cart, (sc_pose){{0, 2.5f, 0}, SC_NO_ROTATION});
    vehicle_of(world, trailer)->braking = 0;
    sc_spawn_joint(world, SC_JOINT_BALL, trailer, tractor, (sc_pose){{0, 1.2f, 0.5f}, SC_NO_ROTATION});
    run(world, 2);
    assert_true(is_asleep(world, tractor) && is_asleep(world, trailer));

    vehicle_of(world, tractor)->throttle = 1;
    for (int tick = 0; tick < 420; tick++) {
        sc_tick(world);
        assert_between(position_of(world, trailer).z, 0.1, 0.7);
    }
    assert_vec3_near(position_of(world, tractor), sc_v3(0, -25.5f, 0.5f), 1);
    vehicle_of(world, tractor)->throttle = 0;
    run(world, 4);
    assert_true(is_asleep(world, tractor) && is_asleep(world, trailer));
    yard_destroy(world);
}

TEST(climbs_a_kerb_but_not_a_ledge_above_its_axles) {
    for (int is_ledge = 0; is_ledge < 2; is_ledge++) {
        sc_world *world = yard_create(1);
        add_floor(world, BOX);
        float height = is_ledge ? 0.33f : 0.15f;
        add_fixture(world, MESH, sc_v3(0, -25, height / 2), sc_v3(10, 40, height));
        sc_entity car = add_vehicle(world, &CAR, SC_NO_POSE);
        vehicle_of(world, car)->throttle = 0.15f;
        run(world, 4);
        if (is_ledge) assert_near(position_of(world, car).y, -5 + 0.35f * CAR.size.y + CAR.radius, 0.05);
        if (!is_ledge) assert_vec3_near(position_of(world, car), sc_v3(0, -11, 0.95f), 0.5);
        yard_destroy(world);
    }
}

TEST(lands_from_a_height_and_rights_itself_on_throttle) {
    EACH_MODEL(kind) {
        sc_world *world = yard_create(1);
        add_floor(world, MESH);
        sc_entity car = add_vehicle(world, *kind, (sc_pose){{0, 0, 4}, SC_NO_ROTATION});
        run(world, 5);
        assert_near(position_of(world, car).z, (*kind)->radius + (*kind)->size.z / 2, 0.005);
        assert_true(is_asleep(world, car));

        sc_teleport(world, car, (sc_pose){{0, 0, (*kind)->size.z / 2}, sc_quat_about(sc_v3(0, 1, 0), SC_PI)});
        run(world, 1);
        assert_near(uprightness(world, car), -1, 0.01);
        vehicle_of(world, car)->throttle = 0.1f;
        for (int tick = 0; tick < 180; tick++) {
            sc_tick(world);
            assert_between(position_of(world, car).z, 0, 1.5f * ((*kind)->size.z + (*kind)->size.x));
        }
        assert_near(uprightness(world, car), 1, 0.01);
        yard_destroy(world);
    }
}

TEST(knocks_a_character_aside_and_goes_on) {
    sc_world *world = yard_create(1);
    add_floor(world, MESH);
    sc_entity car = add_vehicle(world, &CAR, SC_NO_POSE), walker = sc_spawn_at(world, sc_v3(0.3f, -15, 0));
    sc_add(world, walker, sc_character);
    vehicle_of(world, car)->throttle = 0.5f;
    int hits = 0;
    for (int tick = 0; tick < 180; tick++) {
        sc_tick(world);
        SC_EVENTS(world, hit, sc_hit) hits += sc_same(hit->entity, walker) && hit->speed > 9;
        if (tick > 110) assert_between(speed_of(world, car), 8, 10.1);
    }
    assert_int_equal(hits, 1);
    yard_destroy(world);
}

TEST(bad_values_warn_and_do_no_harm) {
    sc_world *world = yard_create(1);
    add_floor(world, BOX);
    sc_entity car = add_vehicle(world, &CAR, SC_NO_POSE);
    vehicle_of(world, car)->steering = NAN;
    sc_get(world, sc_first_child(world, car), sc_wheel)->grip = -1;
    run(world, 1);
    assert_vec3_near(position_of(world, car), sc_v3(0, 0, 0.8f), 0.002);
    assert_between(sc_world_warnings(world)->count, 1, 2);
    yard_destroy(world);
}

// Friction speeds a crate up at μ g, so it slips by v² / (2 μ g).
TEST(a_conveyor_takes_a_crate_along_and_holds_it_against_a_wall) {
    sc_world *world = yard_create(1);
    sc_entity belt = add_floor(world, MESH), crate = add_body(world, BOX, sc_v3(0, 0, 0.25f), sc_splat(0.5f));
    sc_entity wall = add_fixture(world, BOX, sc_v3(0, 6, 1), sc_v3(4, 1, 1.8f));
    set_rotation(world, belt, sc_quat_about(SC_UP, SC_PI / 2));
    run(world, 1);
    collider_of(world, belt)->conveyor.x = 2;
    run(world, 2);
    assert_vec3_near(position_of(world, crate), sc_v3(0, 4 - 2 / (0.6f * GRAVITY), 0.25f), 0.02);
    run(world, 3);
    assert_near(position_of(world, crate).y, 5.25, 0.01);
    sc_destroy(world, wall);
    run(world, 1);
    assert_near(velocity_of(world, crate).y, 2, 0.01);
    yard_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stands_as_placed_on_wheels_that_bear_its_weight_and_sleeps),
        cmocka_unit_test(accelerates_cruises_and_brakes_as_set),
        cmocka_unit_test(corners_swerves_and_brakes_at_top_speed_without_tipping_or_spinning),
        cmocka_unit_test(at_a_crawl_it_turns_by_its_lock_and_its_wheels_show_it),
        cmocka_unit_test(parks_on_a_steep_slope_either_way_and_drives_up_it),
        cmocka_unit_test(grip_follows_the_friction_of_the_ground),
        cmocka_unit_test(code_drives_it_round_hills),
        cmocka_unit_test(a_snapshot_goes_on_with_the_same_bits_on_any_threads),
        cmocka_unit_test(rides_a_mover_and_a_conveyor_that_start_while_it_sleeps_and_falls_when_they_go),
        cmocka_unit_test(a_mover_pushes_it_up_to_a_wall_with_or_without_a_rider),
        cmocka_unit_test(pushes_back_on_a_body_that_it_drives_on_and_sleeps_with_it),
        cmocka_unit_test(a_lorry_crosses_light_planks_without_pressing_them_through_the_floor),
        cmocka_unit_test(tows_a_trailer_over_a_hanging_bridge_and_sleeps_with_it),
        cmocka_unit_test(climbs_a_kerb_but_not_a_ledge_above_its_axles),
        cmocka_unit_test(lands_from_a_height_and_rights_itself_on_throttle),
        cmocka_unit_test(knocks_a_character_aside_and_goes_on),
        cmocka_unit_test(bad_values_warn_and_do_no_harm),
        cmocka_unit_test(a_conveyor_takes_a_crate_along_and_holds_it_against_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
