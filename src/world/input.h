// The players' commands are a singleton, so that they are hashed and saved with everything else.
#pragma once

#include <scoria/world.h>

typedef struct sc_seat {
    int32_t player;
    sc_command command;
} sc_seat;

// A button or axis that is not at rest.
typedef struct sc_button {
    sc_name action;
    int32_t player;
    float value, before;
} sc_button;

// Both lists are sorted, so that the order in which values were set leaves no trace in the state.
typedef struct sc_commands {
    sc_list seats, buttons;
} sc_commands;
SC_DECLARE_TYPE(sc_commands);

sc_commands sc_commands_in(const sc_world *world);

// At the end of a tick: what was pressed is from now on only held.
void sc_age_controls(sc_world *world);

// For a new world that takes over from another, as on a change of level: the count of ticks goes on, and
// the players' commands stay as they are, so that a held button is not pressed anew.
void sc_world_continue(sc_world *next, const sc_world *previous);
