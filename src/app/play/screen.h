// A stage, in a window or without one, and the pace of its frames: what `play` and `replay` share.
#pragma once

#include "app/cli/options.h"
#include "app/play/pacer.h"
#include "app/play/quality.h"
#include "platform/window.h"
#include "stage/driver.h"

#include <scoria/app.h>

typedef struct sc_screen {
    sc_window *window; // NULL with --headless
    sc_stage *stage;
    sc_size_option size; // zero while the window cannot be seen
    sc_pacer pacer;
    double next_refresh; // by sc_clock, where presenting does not wait for it
    sc_quality quality;  // heeded only in a window
    sc_governor governor;
    bool stays_awake; // frames keep their rate while the window is hidden, as an online game needs
} sc_screen;

// Heeds --headless, --size and --renderer. After a failure there is nothing to close.
bool sc_screen_open(sc_screen *screen, const sc_game *game, const sc_options *options, sc_error *error);
void sc_screen_close(sc_screen *screen);

bool sc_screen_poll(sc_screen *screen, sc_device_event *event); // false when none is waiting

// Starts a frame. With no window, each is one tick long. While the window cannot be seen, this sleeps a
// moment, and no tick is due.
sc_pace sc_screen_begin_frame(sc_screen *screen, double speed);

// How long a frame of `seconds` may work on bounced light. The frame of a screenshot waits for all of it, and
// other frames that nobody sees spend nothing.
float sc_screen_light_seconds(const sc_screen *screen, const sc_options *options, float seconds,
                              bool is_last);

// Draws an error in a band across the top of the screen. Call it from an overlay.
void sc_draw_problem(sc_stage *stage, const sc_error *problem);

// Heeds --screenshot.
bool sc_screen_finish(sc_screen *screen, const sc_options *options, sc_error *error);
