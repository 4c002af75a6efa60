// The wiring's private interface: parse.c parses a wire's text, load.c builds its links, wiring.c runs them.
#pragma once

#include "base/memory.h"

#include <scoria/gameplay/wiring.h>
#include <scoria/internal/doors.h>
#include <scoria/internal/links.h>
#include <scoria/level/finder.h>

// One `Target: action [value] [after SECONDS]`.
typedef struct sc_clause {
    const char *target, *verb;
    const sc_action *action; // NULL if the verb is unknown
    const char *value;       // may be empty
    float number, delay;
} sc_clause;

// Reads the clause at `*text` and moves past it. The clause points into the text, which this cuts up.
// At the end of the text, the clause's target is NULL.
bool sc_read_clause(const sc_world *world, char **text, sc_clause *clause, sc_error *error);

// Turns the `on.EVENT` texts of new entities into links.
bool sc_prepare_wiring(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error);

// Warns where a duplicated object still aims at the original's target.
void sc_warn_of_duplicates(sc_world *world, sc_finder *finder, const sc_entity *entities, uint32_t count);

// Keeps the links of an entity that is being destroyed, for the events that it has already sent.
void sc_keep_last_links(sc_world *world, sc_entity entity);

// The action whose name is closest to a misspelt one, or NULL.
const char *sc_likely_action(const sc_world *world, const char *name);

void *sc_create_wiring_cache(sc_world *world);
void sc_destroy_wiring_cache(void *cache);

// Visits the doors that triggers are wired to open (doors.c).
sc_door_finder sc_find_automatic_doors;

void sc_run_wiring(sc_world *world);

SC_DECLARE_TYPE(sc_agenda);
