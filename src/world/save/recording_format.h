// A recording is a container (container.h) of entries, each a u8 kind and a section. It begins with a cut.
// A reader skips kinds that it does not know. Until the recording is finished, later entries are in chunks.
#pragma once

#include "base/container.h"
#include "world/save/origin.h"

#define SC_RECORDING_FORMAT \
    (&(const sc_file_format){.name = "recording", .signature = "ScoriaRc", .version = 2, .has_chunks = true})

typedef enum sc_entry_kind {
    // These come before the tick that they belong to.
    SC_ENTRY_COMMAND = 1, // i32 player, then the ten floats of an sc_command
    SC_ENTRY_CONTROL = 2, // i32 player, f32 value, the action's name
    SC_ENTRY_MESSAGE = 3, // the event's tag, then its fields (fields.h), with handles for keys
    SC_ENTRY_TICK = 4,

    // These come after one.
    SC_ENTRY_HASH = 5,  // u64
    SC_ENTRY_SAVE = 6,  // a saved state (saved_state.h), always right after a hash; only in format 1
    SC_ENTRY_CUT = 7,   // an origin, then a saved state
    SC_ENTRY_DELTA = 8, // in place of a save: its delta (delta.h) from the saved state of the last cut
} sc_entry_kind;

_Static_assert(sizeof(sc_command) == 10 * sizeof(float),
               "a new field of sc_command needs a place in recordings");
