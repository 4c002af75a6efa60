// The whole state of a world as bytes, with no pointers, no padding and no trace of history.
// A snapshot is these bytes, the state hash is their hash, and so is the exact part of a save.
#pragma once

#include "world/state.h"

// Entities, components, events and clocks.
void sc_write_image(const sc_world *world, sc_bytes *out);

// Each of these returns false for bytes that make no sense. The world is then fit only to read others.
bool sc_read_image(sc_world *world, sc_reader *in);

// The image, the stores, and the texts of the names made since the start.
void sc_write_whole(const sc_world *world, sc_bytes *out);
bool sc_read_whole(sc_world *world, sc_reader *in);

// The same in two steps, between which the components can be checked: the stores rely on them.
bool sc_read_names_and_image(sc_world *world, sc_reader *in);
bool sc_read_stores(sc_world *world, sc_reader *in);

// Has the stores start afresh from the components.
void sc_reset_stores(sc_world *world);

// Worlds with the same fingerprint can read each other's bytes.
uint64_t sc_schema_fingerprint(const sc_world *world);
