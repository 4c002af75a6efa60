// Mouse and touch input for the HUD. Clicks are hit-tested against the panels of the last frame, which the
// player saw.
#pragma once

#include "base/memory.h"
#include "platform/device.h"
#include "stage/ui/rect.h"
#include "world/input.h"

typedef struct sc_hud_hotspot {
    sc_ui_rect rect;
    const char *action; // optional; it must outlive the input, and one action always has the same address
    int32_t player;
    bool is_button;
} sc_hud_hotspot;

// An action that panels hold down.
typedef struct sc_hud_hold {
    const char *action;
    int32_t player;
    uint32_t pointers; // a bit for each finger on it, and one for the mouse
    bool waiting;      // no tick has had the latest press yet
    bool given;        // the last tick held the action
} sc_hud_hold;

// Starts as {0}.
typedef struct sc_hud_input {
    SC_ARRAY(sc_hud_hotspot) hotspots;
    SC_ARRAY(sc_vec2) clicks; // since the last frame, on the hotspots
    SC_ARRAY(sc_hud_hold) holds;

    bool has_cursor; // false while the pointer is locked
    sc_vec2 cursor;
    bool holding;     // the mouse's button went down on a hotspot, and is still down
    uint32_t fingers; // a bit for each finger that did
} sc_hud_input;

void sc_hud_input_release(sc_hud_input *input);

// Returns whether the event is the HUD's, and so not the game's.
bool sc_hud_input_handle(sc_hud_input *input, const sc_device_event *event);

// Likewise for a finger. To it, a button or a panel with an action is at least `least_side` pixels wide and
// high. While fingers turn the view, `looking`, they pass through all other panels.
bool sc_hud_input_handle_finger(sc_hud_input *input, const sc_device_event *event, float least_side,
                                bool looking);

// Whether a click has fallen in the rectangle. One that is taken is not found again.
bool sc_hud_input_clicked(sc_hud_input *input, sc_ui_rect rect, bool take);

// Before each tick: holds down the actions of the panels that are pressed.
void sc_hud_take_input(sc_hud_input *input, sc_tick_input *inputs);
