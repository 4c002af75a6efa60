// A player's input. One tick's input of one player is a plain value, which devices, scripts, recordings and
// bots all make, and which sc_apply_input alone brings into a world.
//
//     sc_player_input input = {.player = 1, .fields = SC_INPUT_MOVE, .command = {.move = {0, 1}}};
//     sc_input_set_control(&input, "jump", 1);
//     sc_apply_input(world, &input);
//     sc_player_input_release(&input);
//     sc_tick(world);
//
// The world holds the result in a singleton, so that it is hashed and saved with everything else.
#pragma once

#include "base/bytes.h"

#include <scoria/world.h>

// ---- Input as a value

// A bit for each field of sc_command, in their order.
enum {
    SC_INPUT_MOVE = 1 << 0,
    SC_INPUT_YAW = 1 << 1,
    SC_INPUT_PITCH = 1 << 2,
    SC_INPUT_POINTER = 3 << 3,
    SC_INPUT_WHOLE_COMMAND = (1 << 5) - 1,
};

// What the input leaves out keeps its value from the tick before.
typedef struct sc_player_input {
    int32_t player;
    uint32_t fields; // those of `command` that it sets
    sc_command command;

    // Degrees to add to the yaw and the pitch. A mouse or a stick turns the view by this, so its input does
    // not depend on where the world has the player looking, and a level or a system is free to turn the view
    // too.
    sc_vec2 turn;

    sc_bytes controls; // for each button or axis, the action's name and a float
    sc_bytes messages; // for each event, its tag and a section with its value
} sc_player_input;

void sc_input_set_control(sc_player_input *input, const char *action, float value);
void sc_input_add_message(sc_player_input *input, const sc_type *type, const void *event);

// Makes the world intern the text, for a name in a later message. It counts as a message whose tag is "".
enum { SC_MOST_INPUT_TEXT = 1024 }; // bytes, with the NUL
void sc_input_add_text(sc_player_input *input, const char *text);

void sc_player_input_release(sc_player_input *input);

// Call it between ticks. The input belongs to the next one.
void sc_apply_input(sc_world *world, const sc_player_input *input);

// The command with its view turned as sc_player_input.turn would turn it.
sc_command sc_command_turned(sc_command command, sc_vec2 turn);

// The input of all players for one tick, in order of player. Starts as {0}.
typedef SC_ARRAY(sc_player_input) sc_tick_input;

// Adds an empty input if the player has none. The pointer is good until the next call.
sc_player_input *sc_input_of(sc_tick_input *inputs, int32_t player);

// Applies each input, and leaves the list as {0}.
void sc_spend_inputs(sc_world *world, sc_tick_input *inputs);

// ---- Input in the world

typedef struct sc_seat {
    int32_t player;
    sc_command command;
} sc_seat;

// How systems are told of a button's presses, or of its releases.
typedef struct sc_control_edges {
    uint32_t waiting;  // how many came in skipped or paused ticks. Each tick that runs is given one
    uint32_t given_at; // by sc_scaled_now: the last finished tick that was given one, or 0
} sc_control_edges;

// A button or axis that is not at rest, or has been pressed at some time.
typedef struct sc_control_state {
    sc_name action;
    int32_t player;
    float value, before;
    uint32_t pressed_at, released_at; // the last finished ticks in which it was, or 0
    sc_control_edges presses, releases;
    bool answered; // in a paused tick: a system has read its press, which therefore will not wait
} sc_control_state;

// Both lists are sorted, so that the order in which values were set leaves no trace in the state.
typedef struct sc_commands {
    sc_list seats, buttons;
} sc_commands;
SC_DECLARE_TYPE(sc_commands);

sc_commands sc_commands_in(const sc_world *world);

// Tells the world that the game binds this action, so that reading one of nearly that name gives a warning.
void sc_declare_action(sc_world *world, const char *action);

// Ends a tick for the buttons: what was pressed is from now on only held.
void sc_age_controls(sc_world *world);

// Makes sc_pressed and sc_released also count the finished ticks after `tick`, for a reader that does not run
// in each one, such as a presenter. SC_NO_PAST_PRESSES ends that. It changes no state.
// Within a tick, `tick` is by sc_scaled_now.
#define SC_NO_PAST_PRESSES UINT32_MAX
void sc_count_presses_after(const sc_world *world, uint32_t tick);

// For a new world that takes over from another, as on a change of level: the count of ticks never goes back,
// and the players' commands stay as they are, so that a held button is not pressed anew.
void sc_world_continue(sc_world *next, const sc_world *previous);
