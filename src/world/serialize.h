// The serialised state: a whole world as bytes, with no pointers, no padding and no trace of history.
// The exact part of a save is these bytes. A snapshot holds the same in pieces: see snapshot.c.
//
// Each reader returns false for bytes that make no sense. The world is then fit only to read other bytes.
#pragma once

#include "world/state.h"

// The ECS alone: entities, components, events and the clock.
void sc_serialize_ecs(const sc_world *world, sc_bytes *out);
bool sc_deserialize_ecs(sc_world *world, sc_reader *in);

// The texts of the names made since the start, the ECS, and the stores.
void sc_serialize_world(const sc_world *world, sc_bytes *out);

// These read it in two steps, between which the components can be sanitised: the stores rely on them.
bool sc_deserialize_names_and_ecs(sc_world *world, sc_reader *in);
bool sc_deserialize_stores(sc_world *world, sc_reader *in);

// What is in no column (see column.h): the names made since the start; and the clock, the events and what the
// stores write whole.
void sc_serialize_names(const sc_world *world, sc_bytes *out);
void sc_deserialize_names(sc_world *world, sc_reader *in);
void sc_serialize_unpaged(const sc_world *world, sc_bytes *out);
bool sc_deserialize_unpaged(sc_world *world, sc_reader *in);

// Has the stores start afresh from the components.
void sc_reset_stores(sc_world *world);

// Worlds with the same fingerprint can read each other's bytes.
uint64_t sc_schema_fingerprint(const sc_world *world);
