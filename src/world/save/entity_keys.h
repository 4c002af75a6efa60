// Keys that identify entities in a save, whatever their indices are when it is loaded.
//
// An entity of the start goes by its path in the level, or without one, by its rank among such entities. It
// keeps that key when it is destroyed. One spawned since goes by its rank among those that live. Any other
// handle is stale, and is loaded as a stale handle that equals only its own copies.
#pragma once

#include "world/state.h"

// The state that saves are relative to, as a world with no systems or stores.
typedef struct sc_baseline {
    sc_world *world;
    uint64_t *keys; // by index
    sc_map indices; // by key
    uint32_t end;   // the first index that the start never used
    uint64_t hash;  // of the serialised start
} sc_baseline;

// It is made on the first call, and lasts until the world marks another start.
const sc_baseline *sc_baseline_of(const sc_world *world);

// Another such world, which the caller may change and must destroy.
sc_world *sc_copy_start(const sc_world *world);
void sc_return_to_start(sc_world *world, const sc_bytes *start);

// A table without a baseline, {.world = world}, makes each handle its own key.
typedef struct sc_entity_keys {
    sc_world *world;
    const sc_baseline *start;
    SC_ARRAY(sc_entity) spawned; // by rank
} sc_entity_keys;

sc_entity_keys sc_entity_keys_of(const sc_world *world, const sc_baseline *start);
void sc_entity_keys_release(sc_entity_keys *table);

uint64_t sc_key_of(const sc_entity_keys *table, sc_entity entity); // for a table from sc_entity_keys_of
sc_entity sc_entity_of(const sc_entity_keys *table, uint64_t key); // stale for an object that the level lost
bool sc_was_spawned(uint64_t key);
