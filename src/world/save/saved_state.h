// The state of a world as saves and recordings hold it:
//
//     a section of changes since the start (changes.h), which every later release reads;
//     u64 fingerprint of the engine, types, assets and start;
//     a section with the exact bytes (serialize.h), read only where the fingerprint is the same;
//     since format 2, sections of start values and of slots (changes.h), and of events and of kept records
//     (pending.h), which are read together with the changes.
#pragma once

#include "base/bytes.h"

#include <scoria/world.h>

void sc_write_saved_state(sc_bytes *out, const sc_world *world);

// The same for a recording, which is to show what happened: it has no start values, and only brief records.
void sc_write_keyframe(sc_bytes *out, const sc_world *world);

// False if the bytes make no sense, and then the world is as it was.
bool sc_restore_saved_state(sc_reader in, sc_world *world);

// Worlds with the same fingerprint can take each other's exact bytes. If those make no sense, restoring them
// returns false, and the world is then fit only for another restore.
uint64_t sc_level_fingerprint(const sc_world *world);
bool sc_restore_exactly(sc_reader exact, sc_world *world);

// Appends a line for each way in which the world differs from the saved one.
bool sc_compare_saved_state(sc_reader in, const sc_world *world, sc_bytes *text);
