// A vehicle is an sc_body that its wheels carry: children with sc_wheel, placed as they stand at rest. Its
// front is its -Y. A player's commands drive a vehicle that has sc_player, or in which that player is the
// driver. Drive any other by its controls:
//
//     sc_steer_toward(world, kart, next_gate);
//     sc_get(world, kart, sc_vehicle)->throttle = 1;
//
// The springs and the engine scale with the body's mass, so the defaults suit a kart as well as a lorry.
#pragma once

#include <scoria/world.h>

// A vehicle's settings, its controls, and how it is moving.
typedef struct sc_vehicle {
    float speed;                 // its top speed, in m/s. In reverse it reaches 40% of that
    float acceleration, braking; // m/s², as far as the tyres grip. With no braking it rolls freely
    float turn;                  // degrees by which the wheels steer at full lock

    // The controls, which hold until changed.
    float throttle; // from -1 to 1, of its top speed. With none, it brakes gently to a stand
    float steering; // from -1, left, to 1: the tightest turn that the lock and the tyres allow at this speed
    float brake;    // from 0 to 1. Any braking cuts the throttle

    float forward_speed; // m/s over its ground; negative in reverse
    bool grounded;       // a wheel bears some of its weight
    sc_entity driver;    // the character who drives it, or none

    // The engine's own.
    float steered;        // `steering`, as far as the wheels have followed it
    float most_curvature; // of its path at full steering, in 1/m
    uint32_t righting;    // ticks for which it goes on rolling back onto its wheels
} sc_vehicle;
SC_DECLARE_TYPE(sc_vehicle);

// Whether a wheel steers. By default those in the vehicle's front half do.
typedef enum sc_wheel_steering { SC_WHEEL_AUTO, SC_WHEEL_STEERED, SC_WHEEL_FIXED } sc_wheel_steering;

// A wheel with its suspension. Its axle is the vehicle's X, through the middle of its meshes. It needs no
// collider, and the engine poses it.
typedef struct sc_wheel {
    float radius;  // metres; 0 takes it from its meshes, or from an empty's scale
    float travel;  // metres that it can rise from rest; 0 is 40% of its radius. Less makes the spring stiffer
    float damping; // the damping ratio of the spring
    float grip;    // the tyre's friction, which combines with the ground's by their geometric mean
    sc_wheel_steering steering;
    bool driven;

    sc_entity ground; // the collider that it stands on, or none
    float load;       // N with which it presses on that
    float slip;       // m/s at which it skids sideways

    // The engine's own.
    bool measured;
    sc_pose rest; // in the vehicle's axes, like `hub`
    sc_vec3 hub;
    float width;
    float lift, angle, roll, rolling_speed;
    float side_force, drive_force, stop_force, wall_force;
    uint64_t ground_stamp;
} sc_wheel;
SC_DECLARE_TYPE(sc_wheel);

// Sets the vehicle's steering for the arc that leads to a point. Call it in each tick.
void sc_steer_toward(sc_world *world, sc_entity vehicle, sc_vec3 point);

// ---- Riding

// Marks a child of a vehicle as a place for a character's feet. A vehicle with none has one seat, on top.
typedef struct sc_vehicle_seat {
    bool passenger; // whoever sits here does not drive
} sc_vehicle_seat;
SC_DECLARE_TYPE(sc_vehicle_seat);

// A character has this while it rides in a vehicle. Teleporting the character takes it out.
typedef struct sc_seated {
    sc_entity vehicle;
    sc_entity seat; // or none

    // The engine's own.
    uint32_t teleports, vehicle_teleports;
    sc_vec3 place;
} sc_seated;
SC_DECLARE_TYPE(sc_seated);

// What `use` does. sc_get_in takes the driver's seat if that is free, from any distance, and returns false if
// no seat is. sc_get_out puts the character beside the vehicle, and returns false if there is no room.
bool sc_get_in(sc_world *world, sc_entity character, sc_entity vehicle);
bool sc_get_out(sc_world *world, sc_entity character);
bool sc_can_get_in(const sc_world *world, sc_entity character, sc_entity vehicle); // only asks

// The entity itself if it is a vehicle, or the vehicle that it sits in; or none.
sc_entity sc_vehicle_of(const sc_world *world, sc_entity entity);

// The yaw in degrees along which a player looks and aims. It is the command's, but a driver's turns with the
// vehicle.
float sc_gaze_yaw(const sc_world *world, sc_entity player);

// A character has got into a vehicle.
typedef struct sc_board {
    sc_entity entity, other; // the vehicle, and the character
} sc_board;
SC_DECLARE_TYPE(sc_board);

// A character has left a vehicle.
typedef struct sc_alight {
    sc_entity entity, other; // the vehicle, and the character
} sc_alight;
SC_DECLARE_TYPE(sc_alight);
