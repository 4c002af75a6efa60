// Where a driver looks: ahead, but for a glance aside that ends as the vehicle moves on. It is world state,
// because weapons aim by it.
#include "physics/vehicles/vehicles.h"

#include <scoria/scene.h>

#define RETURN_RATE 0.25f // for each metre driven, at which a glance ends

// clang-format off
SC_TYPE(sc_glance, "How far a player who drives looks aside",
    SC_FIELD(vehicle, "What it drives"),
    SC_FIELD(teleports, "That one's count, as last seen"),
    SC_FIELD(yaw, "In degrees from the vehicle's heading"),
    SC_FIELD(returned, "Degrees by which it swung back in the last tick"),
    SC_FIELD(command_yaw, "As of that tick"));
// clang-format on

sc_entity sc_driven_by(const sc_world *world, sc_entity player) {
    sc_entity entity = sc_vehicle_of(world, player);
    const sc_vehicle *vehicle = sc_read(world, entity, sc_vehicle);
    bool drives = vehicle && (sc_same(entity, player) || sc_same(vehicle->driver, player));
    return drives && sc_has(world, entity, sc_transform) ? entity : SC_NO_ENTITY;
}

// NULL if the player has since changed vehicles, or been teleported.
static const sc_glance *present_glance(const sc_world *world, sc_entity player) {
    const sc_glance *glance = sc_read(world, player, sc_glance);
    sc_entity vehicle = sc_driven_by(world, player);
    bool holds = glance && vehicle.generation && sc_same(glance->vehicle, vehicle) &&
                 glance->teleports == sc_read(world, vehicle, sc_transform)->teleports;
    return holds ? glance : NULL;
}

float sc_glance_of(const sc_world *world, sc_entity player, float command_yaw, float fraction) {
    const sc_glance *glance = present_glance(world, player);
    if (!glance) return 0;
    float yaw = glance->yaw + glance->returned * (1 - fraction) + (command_yaw - glance->command_yaw);
    return sc_wrap(yaw + 180, 360) - 180;
}

float sc_gaze_yaw(const sc_world *world, sc_entity player) {
    const sc_player *self = sc_read(world, player, sc_player);
    float yaw = self ? sc_command_of(world, self->index).yaw : 0;
    sc_entity vehicle = sc_driven_by(world, player);
    if (!vehicle.generation) return yaw;
    return sc_degrees(sc_yaw_faced(sc_pose_of(world, vehicle).rotation)) +
           sc_glance_of(world, player, yaw, 1);
}

static void update_glance(sc_world *world, sc_entity player, sc_entity vehicle) {
    sc_command command = sc_command_of(world, sc_read(world, player, sc_player)->index);
    float yaw = sc_glance_of(world, player, command.yaw, 1);
    float driven = sc_abs(sc_read(world, vehicle, sc_vehicle)->forward_speed) * SC_TICK;
    float kept = yaw * sc_exp(-RETURN_RATE * driven);
    *sc_add(world, player, sc_glance) =
        (sc_glance){vehicle, sc_read(world, vehicle, sc_transform)->teleports, kept, yaw - kept, command.yaw};
}

void sc_update_glances(sc_world *world) {
    SC_EACH(world, player, &sc_glance_type) {
        if (!present_glance(world, player)) sc_remove(world, player, sc_glance);
    }
    SC_EACH(world, vehicle, &sc_vehicle_type, &sc_transform_type) {
        sc_entity driver =
            sc_has(world, vehicle, sc_player) ? vehicle : sc_read(world, vehicle, sc_vehicle)->driver;
        if (sc_has(world, driver, sc_player)) update_glance(world, driver, vehicle);
    }
}
