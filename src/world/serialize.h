// The serialised state: a whole world as bytes, with no pointers, no padding and no trace of history.
// A snapshot is these bytes, and so is the exact part of a save. The state hash is their hash, less the names
// and the components that only the stage reads.
//
// Each reader returns false for bytes that make no sense. The world is then fit only to read other bytes.
#pragma once

#include "world/state.h"

// The ECS alone: entities, components, events and the clock.
void sc_serialize_ecs(const sc_world *world, sc_bytes *out);
bool sc_deserialize_ecs(sc_world *world, sc_reader *in);

// The texts of the names made since the start, the ECS, and the stores.
void sc_serialize_world(const sc_world *world, sc_bytes *out);
bool sc_deserialize_world(sc_world *world, sc_reader *in);

// sc_deserialize_world in two steps, between which the components can be sanitised: the stores rely on them.
bool sc_deserialize_names_and_ecs(sc_world *world, sc_reader *in);
bool sc_deserialize_stores(sc_world *world, sc_reader *in);

// Has the stores start afresh from the components.
void sc_reset_stores(sc_world *world);

// Worlds with the same fingerprint can read each other's bytes.
uint64_t sc_schema_fingerprint(const sc_world *world);
