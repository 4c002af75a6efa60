// A player's input from the keyboard, mouse and pads: what they report, at any rate, is folded into one
// sc_player_input for each player and tick.
//
// A press and its release each get a tick of their own, however close together they came, so none is lost
// or doubled.
#pragma once

#include "app/input/action_map.h"
#include "world/input.h"

#include <scoria/collide.h>

typedef struct sc_controls sc_controls;

// The map must outlive them. Its inputs may be rebound at any time.
sc_controls *sc_controls_create(const sc_action_map *map);
void sc_controls_destroy(sc_controls *controls);

// ---- Devices and players. The keyboard with the mouse is one device, and each pad is another. When first
// used, a device goes to a player who has none, or else joins as a new player, or else shares a player.

// How many players sit at this machine, at first 1.
void sc_controls_set_players(sc_controls *controls, int32_t count);

// Lets devices join until there are this many. The wanted count is above the present one once a device has.
void sc_controls_allow_joining(sc_controls *controls, int32_t most);
int32_t sc_controls_wanted_players(const sc_controls *controls);

// The player whom an event's device works. For a device that may yet join, that is the first.
int32_t sc_controls_player_of(const sc_controls *controls, const sc_device_event *event);

// The player whose device it will be once this press has claimed it, who may have yet to join.
int32_t sc_controls_presser_of(const sc_controls *controls, const sc_device_event *event);

// The pad that the player used last, or SC_ABSENT if that was the keyboard.
uint32_t sc_controls_pad_of(const sc_controls *controls, int32_t player);

// ---- Input

// Multiplies how fast the view turns, sideways and upward. A negative `y` inverts it.
void sc_controls_set_sensitivity(sc_controls *controls, sc_vec2 sensitivity);

void sc_controls_handle(sc_controls *controls, const sc_device_event *event);

// Lets go of everything, and forgets the presses and motion that no tick has had.
void sc_controls_release(sc_controls *controls);

// Once a frame: lets the sticks turn the view for that long.
void sc_controls_advance(sc_controls *controls, float seconds);

// Turns the player's view as their mouse would, by degrees counter-clockwise.
void sc_controls_add_yaw(sc_controls *controls, int32_t player, float degrees);

// What the screen adds to a player's command.
typedef struct sc_pointing {
    bool fixed; // the view does not turn, and `yaw` is the direction that is up on the screen
    float yaw;
    sc_ray pointer;
} sc_pointing;

// Before each tick: adds what the devices have done to the input of its player.
void sc_controls_take_input(sc_controls *controls, const sc_pointing *pointing, sc_player_input *input);

// The degrees of yaw and pitch that the player has turned since then, for drawing the view ahead of the next
// tick.
sc_vec2 sc_controls_pending_turn(const sc_controls *controls, int32_t player);
