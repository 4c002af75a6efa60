// Commands: all that players can do to the world. Devices, scripts, recordings and bots set them between
// ticks, each value holds until it is set again, and systems read them.
//
//     if (sc_pressed(world, 1, "fire")) shoot(world, sc_command_of(world, 1).yaw);
//
// Players count from 1. A message, such as a choice from a menu, is an event sent between ticks.
#pragma once

#include <scoria/world/entity.h>

// Where a player moves, looks and points.
typedef struct sc_command {
    sc_vec2 move;                              // right and forward of the yaw; at most 1 long
    float yaw, pitch;                          // degrees
    sc_vec3 pointer_origin, pointer_direction; // the ray under the cursor or finger; zero without one
} sc_command;
SC_DECLARE_TYPE(sc_command);

// A player whose command was never set has one of all zero.
sc_command sc_command_of(const sc_world *world, int32_t player);
void sc_set_command(sc_world *world, int32_t player, sc_command command);

// Buttons and axes go by the name of their action. A button is an axis that is held from 0.5 up.
float sc_control(const sc_world *world, int32_t player, const char *action);
void sc_set_control(sc_world *world, int32_t player, const char *action, float value);
bool sc_held(const sc_world *world, int32_t player, const char *action);

// Whether the button has gone down, or up, since the caller last ran: in this tick for most systems, in the
// last `interval` ticks for a system that has one, and since the last frame for a presenter.
bool sc_pressed(const sc_world *world, int32_t player, const char *action);
bool sc_released(const sc_world *world, int32_t player, const char *action);
