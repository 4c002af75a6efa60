// How the program drives the UI:
//
//     for each event: if (!sc_ui_handle(stage, &event)) it is the game's;
//     before each tick, after the devices' input: sc_ui_take_input(stage, &inputs);
//     lock the pointer only while !sc_ui_frees_pointer(stage)
#pragma once

#include "platform/device.h"
#include "world/input.h"

#include <scoria/stage.h>

typedef struct sc_ui_key {
    sc_input input;    // or SC_NO_INPUT
    const char *label; // it need last only until the next call
} sc_ui_key;

// The places in the ready menus where the program adds rows, such as Continue and Quit.
typedef enum sc_program_rows {
    SC_ROWS_ABOVE_TITLE,
    SC_ROWS_BELOW_TITLE,
    SC_ROWS_BELOW_ENDING
} sc_program_rows;

// Every field is optional.
typedef struct sc_ui_host {
    void *context;
    sc_ui_key (*key_for)(void *context, int32_t player, const char *action); // NULL asks for the pause key
    void (*pause)(void *context);
    void (*quit)(void *context);
    bool takes_messages; // otherwise sc_post does nothing

    const char *title; // the game's
    void (*add_rows)(void *context, sc_stage *stage, sc_program_rows rows);
    void (*open_slots)(void *context, bool to_save);
    void (*set_typing)(void *context, const sc_typing *typing); // in each frame, as sc_window_set_typing
    const char *(*name_of)(void *context, int32_t player);      // online; otherwise NULL or ""
    int32_t (*player_of)(void *context, const sc_device_event *event); // the index of the device's player
} sc_ui_host;

// Without a host, as in a replay, the UI is only shown.
void sc_ui_set_host(sc_stage *stage, const sc_ui_host *host);

// Returns whether the event is the UI's, and so not the game's.
bool sc_ui_handle(sc_stage *stage, const sc_device_event *event);

// Returns whether the finger is pressing the HUD. Any other is for the program to treat as a mouse, also in a
// menu. `looking` says that such a finger would turn the view.
bool sc_ui_handle_finger(sc_stage *stage, const sc_device_event *event, bool looking);

// Ends a press or a drag in a menu without choosing anything.
void sc_ui_cancel_drag(sc_stage *stage);

// How the last frame wants the action's touch button.
sc_touch_button sc_ui_touch_button(const sc_stage *stage, const char *action);

// Tells the UI that the pointer is locked, so it hovers over nothing until it next moves.
void sc_ui_hide_cursor(sc_stage *stage);

// Whether the last frame had a menu that stands between every local player and the game.
bool sc_ui_has_menu(const sc_stage *stage);

// Whether the last frame wants a free pointer, for a menu of any kind or by sc_show_pointer.
bool sc_ui_frees_pointer(const sc_stage *stage);

// Adds to a tick's input the actions of the panels that are pressed, and the messages that have been posted.
// Those count as the first local player's, unless their field `player` names another.
void sc_ui_take_input(sc_stage *stage, sc_tick_input *inputs);
