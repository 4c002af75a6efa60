// Vehicles, as the rest of the engine sees them.
//
//     vehicle.c         the components, the controls, and what a vehicle does before and after bodies move
//     wheel_contacts.c  steering, and the shape casts that find each wheel's ground
//     wheel_solver.c    suspension and tyres, as constraints in the solver's sub-steps
//     ramming.c         knocking characters aside
//     glance.c          where a driver looks
//     seats.c           characters that ride
#pragma once

#include "base/memory.h"
#include "world/store.h"

#include <scoria/physics.h>

// Makes a level's vehicles bodies, and their wheels unsolid.
void sc_prepare_vehicles(sc_world *world, const sc_entity *entities, uint32_t count);

// The systems, in the order in which they run.
void sc_command_vehicles(sc_world *world);
void sc_ready_vehicles(sc_world *world); // before characters and bodies move
void sc_pose_wheels(sc_world *world);    // after
void sc_carry_riders(sc_world *world);

void sc_knock_characters_aside(sc_world *world, sc_entity vehicle); // part of sc_ready_vehicles

// ---- Where a driver looks. The view turns with the vehicle, and the command's yaw only glances aside from
// that

// On a player who drives.
typedef struct sc_glance {
    sc_entity vehicle;
    uint32_t teleports; // the vehicle's
    float yaw;          // degrees from the vehicle's heading
    float returned;     // degrees by which it swung back in the last tick
    float command_yaw;  // as of that tick
} sc_glance;
SC_DECLARE_TYPE(sc_glance);

void sc_update_glances(sc_world *world); // a system

// The vehicle that the player is or drives, or none.
sc_entity sc_driven_by(const sc_world *world, sc_entity player);

// Degrees by which a driver whose command has this yaw looks aside, at a share of the last tick.
float sc_glance_of(const sc_world *world, sc_entity player, float command_yaw, float fraction);

// ---- Wheels

// The enabled wheels that belong to a vehicle.
#define SC_WHEELS(world, wheel, vehicle) \
    SC_FAMILY(world, wheel, vehicle)     \
        if (sc_is_wheel_of(world, wheel, vehicle))
bool sc_is_wheel_of(const sc_world *world, sc_entity wheel, sc_entity vehicle);

// How far a wheel can rise from rest, and how far it hangs down with no load.
static inline float sc_wheel_travel(const sc_wheel *wheel) {
    return wheel->travel > 0 ? wheel->travel : 0.4f * wheel->radius;
}
static inline float sc_wheel_sag(const sc_wheel *wheel) { return 0.7f * sc_wheel_travel(wheel); }

// ---- Within the bodies' step

struct sc_bodies;
extern const sc_store sc_wheels_store;

// Finds the awake vehicles' ground, and hands the solver their wheels. Call it before finding contacts.
void sc_find_wheel_contacts(struct sc_bodies *bodies);

// Writes what the solver found to the wheels' components.
void sc_store_wheel_forces(struct sc_bodies *bodies);
