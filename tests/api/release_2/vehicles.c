// Vehicles, seats, conveyors, and the movers' easing.
#include "checks.h"

static sc_entity add_cart(sc_world *world) {
    sc_entity cart = sc_spawn_at(world, sc_v3(0, 0, 1.5f));
    sc_add(world, cart, sc_collider);
    sc_add(world, cart, sc_body);
    *sc_add(world, cart, sc_vehicle) = (sc_vehicle){.speed = 4, .acceleration = 5, .braking = 9, .turn = 30};
    const sc_wheel_steering kinds[] = {SC_WHEEL_AUTO, SC_WHEEL_STEERED, SC_WHEEL_FIXED, SC_WHEEL_AUTO};
    for (int i = 0; i < 4; i++) {
        sc_entity wheel = sc_spawn_at(world, sc_v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, 0.4f));
        *sc_add(world, wheel, sc_wheel) = (sc_wheel){
            .radius = 0.4f, .travel = 0.1f, .damping = 0.7f, .grip = 2, .steering = kinds[i], .driven = true};
        sc_attach(world, wheel, cart);
    }
    return cart;
}

void use_vehicles(void) {
    sc_world *world = sc_world_create(&(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part)});
    sc_entity floor = sc_spawn_at(world, sc_v3(0, 0, -1)), cart = add_cart(world);
    sc_add(world, floor, sc_collider)->half_size = sc_v3(50, 50, 1);
    sc_get(world, floor, sc_collider)->conveyor = sc_v3(0, 1, 0);
    sc_entity seat = sc_spawn_at(world, sc_v3(0, 0, 2)), rider = sc_spawn_at(world, sc_v3(5, 0, 0));
    sc_add(world, seat, sc_vehicle_seat)->passenger = false;
    sc_attach(world, seat, cart);
    sc_add(world, rider, sc_character);

    CHECK(sc_can_get_in(world, rider, cart));
    CHECK(sc_get_in(world, rider, cart) && sc_same(sc_vehicle_of(world, rider), cart));
    CHECK(sc_abs(sc_abs(sc_gaze_yaw(world, rider)) - 180) < 1); // the cart faces -Y
    const sc_seated *seated = sc_read(world, rider, sc_seated);
    CHECK(sc_same(seated->vehicle, cart) && sc_same(seated->seat, seat));
    sc_get(world, cart, sc_vehicle)->throttle = 1;
    int events = 0;
    for (int tick = 0; tick < 90; tick++) {
        sc_steer_toward(world, cart, sc_v3(-30, -30, 0));
        sc_tick(world);
        SC_EVENTS(world, event, sc_board)
            events += sc_same(event->entity, cart) && sc_same(event->other, rider);
    }
    const sc_vehicle *vehicle = sc_read(world, cart, sc_vehicle);
    CHECK(vehicle->grounded && vehicle->forward_speed > 3.8f && vehicle->steering > 0 && vehicle->brake == 0);
    CHECK(sc_same(vehicle->driver, rider));
    const sc_wheel *wheel = sc_read(world, sc_first_child(world, cart), sc_wheel);
    CHECK(sc_same(wheel->ground, floor) && wheel->load > 0 && wheel->slip < 0.5f);

    CHECK(sc_get_out(world, rider));
    sc_tick(world);
    SC_EVENTS(world, event, sc_alight) events += sc_same(event->entity, cart) && sc_same(event->other, rider);
    CHECK(events == 2);

    sc_entity blade = sc_spawn_at(world, sc_v3(0, 0, 9));
    *sc_add(world, blade, sc_mover) =
        (sc_mover){.swing = 30, .seconds = 1, .ease = true, .faces_along = true};
    for (int tick = 0; tick < 30; tick++) sc_tick(world);
    CHECK(sc_abs(sc_quat_to_euler(sc_pose_of(world, blade).rotation).z - sc_radians(30)) < 1e-3f);
    sc_world_destroy(world);
}
