// A world's exact state as it travels to a guest: the same bytes on every platform, as a delta from the
// level's start, which the guest has from its own files.
#pragma once

#include "base/bytes.h"

#include <scoria/world.h>

void sc_write_transfer(sc_bytes *out, const sc_world *world);

// The tick that the state is of.
uint32_t sc_transfer_tick(sc_reader in);

// Refuses the state of another level, and bytes that make no sense. The world is then as it was.
bool sc_restore_transfer(sc_reader in, sc_world *world, sc_error *error);

// Appends the first few ways in which the world differs from a keyframe (saved_state.h), a line for each.
void sc_describe_divergence(sc_bytes *text, const sc_bytes *keyframe, const sc_world *world);
