// The debug views and the control of time that a game has on its function keys while it is being made.
#pragma once

#include "platform/device.h"
#include "world/probe.h"

#include <scoria/app.h>

typedef struct sc_debugger sc_debugger;

// `views` names those to start with, separated by commas, or is NULL. Fails for an unknown name.
sc_debugger *sc_debugger_create(const char *views, sc_error *error);
void sc_debugger_destroy(sc_debugger *debugger);

// At the start, and for each new world. It drops the history.
void sc_debugger_watch(sc_debugger *debugger, sc_world *world);

typedef enum sc_debug_outcome {
    SC_NOT_A_DEBUG_KEY,
    SC_DEBUG_DONE,
    SC_DEBUG_STEP,    // the caller is to run one tick
    SC_DEBUG_REWOUND, // the world was restored
} sc_debug_outcome;

sc_debug_outcome sc_debugger_press(sc_debugger *debugger, sc_input key);
bool sc_debugger_is_frozen(const sc_debugger *debugger);

// After each tick. Only with `keep_history` can it rewind.
void sc_debugger_tick(sc_debugger *debugger, bool keep_history);

// In a frame. `pointer` is the pixel at which the player points or looks.
void sc_debugger_draw(sc_debugger *debugger, sc_stage *stage, sc_vec2 pointer);

// `play` calls the larger functions through this table, so that a page which does not name sc_debug_keys is
// linked without them.
struct sc_debug_tools {
    __typeof__(sc_debugger_create) *create;
    __typeof__(sc_debugger_press) *press;
    __typeof__(sc_debugger_tick) *tick;
    __typeof__(sc_debugger_draw) *draw;
};

// ---- panels.c

void sc_draw_debug_panel(sc_stage *stage, sc_vec2 anchor, const char *left_column, const char *right_column);
void sc_draw_system_times(sc_stage *stage, const sc_system_time *times, uint32_t count);
void sc_draw_fields_at(sc_stage *stage, sc_vec2 pixel);
