// For engine modules: going on from a save that another build or another version of the level wrote.
//
// Components and events need no help. A store that holds state lists it in `keep`, as records of a type with
// a field table, and takes those back in `resume`, with their handles translated:
//
//     static void keep(const void *data, const sc_keeper *out) {
//         SC_ITEMS(rope, ((const ropes *)data)->all) sc_keep(out, &sc_rope_type, rope);
//     }
//     static void resume(void *data, sc_world *world, const sc_patch *patch) {
//         SC_KEPT(patch, rope, sc_rope) SC_PUSH(((ropes *)data)->all, rope);
//     }
//
// `resume` is also the place to derive again whatever a component has derived from the level.
#pragma once

#include "base/bytes.h"

#include <scoria/world.h>

typedef struct sc_keeper {
    const sc_world *world;
    bool is_brief; // for a recording: leave out what is large and can be found again
    sc_bytes *out;
    const struct sc_entity_keys *keys;
} sc_keeper;

// Files know the record by its tag and field names. It holds no lists.
void sc_keep(const sc_keeper *keeper, const sc_type *type, const void *record);

// An object of the level has the same handle in `level`, in `old_level` and in the world that is loaded.
typedef struct sc_patch {
    const sc_world *level; // the start as it is now

    // The start that the save was played from, as far as the save tells: see "start values" in changes.h. The
    // rest is as in `level`. It has components only, and no hierarchy. NULL for format 1, which also has no
    // kept records and no events.
    const sc_world *old_level;

    const struct sc_entity_keys *keys;
    sc_reader kept;
} sc_patch;

// Sets `name` to each kept record of a type. Its values are sanitised (sanitize.h), and no more: any handle
// may be stale, and any number unreasonable.
#define SC_KEPT(patch, name, tag)                                                 \
    for (sc_reader name##_in = (patch)->kept; name##_in.left; name##_in.left = 0) \
        for (struct tag name; sc_next_kept(patch, &name##_in, &tag##_type, &name);)
bool sc_next_kept(const sc_patch *patch, sc_reader *in, const sc_type *type, void *record);

// For format 1: makes the events so far count as sent by this system in the last tick, so that the systems
// after it have seen them.
void sc_backdate_events(sc_world *world, void (*system)(sc_world *world));
