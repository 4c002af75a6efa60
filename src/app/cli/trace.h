// Traces: a line of JSON after each tick, with its hash, its events and the entities that are watched.
#pragma once

#include "base/bytes.h"

#include <scoria/world.h>

typedef struct sc_trace sc_trace;

// `watch` is names or patterns, separated by commas; or NULL.
sc_trace *sc_trace_create(const char *watch);
void sc_trace_destroy(sc_trace *trace);

// Describes the last tick. The line, which ends in a line break, is good until the next call.
const sc_bytes *sc_trace_tick(sc_trace *trace, sc_world *world);

// Call this when the next tick is that of another world.
void sc_trace_forget_world(sc_trace *trace);

// Warns of each pattern that has matched nothing so far.
void sc_trace_warn_of_unmatched(const sc_trace *trace, sc_world *world);
