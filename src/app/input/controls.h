// Folds what devices report, at any rate, into one command for each player and tick.
//
// A press and its release each get a tick of their own, however close together they came, so none is lost
// or doubled. The mouse's motion is added to the angles that the world holds, so that a level or a teleport
// can turn the view.
#pragma once

#include "app/input/action_map.h"
#include "stage/driver.h"

typedef struct sc_controls sc_controls;

// The map must outlive them. Its inputs may be rebound at any time.
sc_controls *sc_controls_create(const sc_action_map *map);
void sc_controls_destroy(sc_controls *controls);

// The pads are dealt out in turn among this many players, at first 1.
void sc_controls_set_players(sc_controls *controls, int32_t count);

// Multiplies how fast the view turns, sideways and upward. A negative `y` inverts it.
void sc_controls_set_sensitivity(sc_controls *controls, sc_vec2 sensitivity);

void sc_controls_handle(sc_controls *controls, const sc_device_event *event);

// Lets go of everything, and forgets the presses and motion that no tick has had.
void sc_controls_release(sc_controls *controls);

// Once a frame: lets the sticks turn the view for that long.
void sc_controls_advance(sc_controls *controls, float seconds);

// What the screen adds to a player's command.
typedef struct sc_pointing {
    bool fixed; // the view does not turn, and `yaw` is the direction that is up on the screen
    float yaw;
    sc_ray pointer;
} sc_pointing;

// Before each tick: sets the player's command, buttons and axes.
void sc_controls_command(sc_controls *controls, sc_world *world, int32_t player, const sc_pointing *pointing);

// Where the player is looking now, which the next command will say too.
sc_view_angles sc_controls_gaze(sc_controls *controls, const sc_world *world, int32_t player);
