// A probe watches a world's ticks from outside. The world only ever writes to it, so it changes no result.
#pragma once

#include "base/memory.h"

#include <scoria/world.h>

enum { SC_MOST_DEBUG_LINES = 16384 }; // in a tick; the rest are dropped

typedef struct sc_line {
    sc_vec3 from, to;
    sc_color color;
} sc_line;

typedef struct sc_system_time {
    const char *name; // or NULL
    int32_t phase;
    double seconds; // the sum over ticks, until the watcher clears it
} sc_system_time;

typedef struct sc_probe {
    bool wants_casts;      // the physics draws each ray and sweep
    double (*clock)(void); // if set, systems are timed
    SC_ARRAY(sc_system_time) times;
    _Atomic uint32_t line_count; // of the last tick; it counts the dropped ones too
    sc_line lines[SC_MOST_DEBUG_LINES];
} sc_probe;

void sc_set_probe(sc_world *world, sc_probe *probe); // or NULL
const sc_probe *sc_probe_of(const sc_world *world);
