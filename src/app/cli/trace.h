// Traces: a line of JSON after each tick, with its hash, its events and the entities that are watched.
#pragma once

#include "base/bytes.h"

#include <scoria/world.h>

typedef struct sc_tracer sc_tracer;

// `watch` is names or patterns, separated by commas; or NULL.
sc_tracer *sc_tracer_create(const char *watch);
void sc_tracer_destroy(sc_tracer *trace);

// Describes the last tick. The line, which ends in a line break, is good until the next call.
const sc_bytes *sc_tracer_tick(sc_tracer *trace, sc_world *world);

// Drops the cached entities. Call it when the next tick is that of another world.
void sc_tracer_forget_world(sc_tracer *trace);

// Warns of each pattern that has matched nothing so far.
void sc_tracer_warn_of_unmatched(const sc_tracer *trace, sc_world *world);
