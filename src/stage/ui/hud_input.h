// Pointer input for the HUD. Clicks are hit-tested against the panels of the last frame, which the player
// saw.
#pragma once

#include "base/memory.h"
#include "platform/device.h"
#include "stage/ui/rect.h"
#include "world/input.h"

typedef struct sc_hud_hotspot {
    sc_ui_rect rect;
    const char *action; // optional; it must outlive the input
    int32_t player;
} sc_hud_hotspot;

// Starts as {0}.
typedef struct sc_hud_input {
    SC_ARRAY(sc_hud_hotspot) hotspots;
    SC_ARRAY(sc_vec2) clicks; // since the last frame, on the hotspots

    bool has_cursor; // false while the pointer is locked
    sc_vec2 cursor;
    bool holding; // the button went down on a hotspot, and is still down

    sc_hud_hotspot pressed; // the latest with an action
    bool tapped;            // no tick has had that press yet
    sc_hud_hotspot given;   // whose action the last tick held
} sc_hud_input;

void sc_hud_input_release(sc_hud_input *input);

// Returns whether the event is the display's, and so not the game's.
bool sc_hud_input_handle(sc_hud_input *input, const sc_device_event *event);

// Whether a click has fallen in the rectangle. One that is taken is not found again.
bool sc_hud_input_clicked(sc_hud_input *input, sc_ui_rect rect, bool take);

// Before each tick: holds down the action of the panel that is pressed.
void sc_hud_take_input(sc_hud_input *input, sc_tick_input *inputs);
