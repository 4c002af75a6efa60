// Keys that identify entities in a save, whatever their indices are when it is loaded.
//
// An entity of the start goes by its path in the level, or without one, by its rank among such entities.
// One spawned since goes by its rank among those.
#pragma once

#include "world/state.h"

typedef struct sc_entity_keys {
    sc_world *world;
    SC_ARRAY(uint64_t) keys; // by index; 0 for none
    sc_map indices;          // by key
} sc_entity_keys;

// `start` is the world as it began.
sc_entity_keys sc_entity_keys_of(const sc_world *world, const sc_world *start);
void sc_entity_keys_release(sc_entity_keys *table);
void sc_entity_keys_add(sc_entity_keys *table, sc_entity entity, uint64_t key);

// An empty table, {.world = world}, makes each handle its own key.
uint64_t sc_key_of(const sc_entity_keys *table, sc_entity entity);
sc_entity sc_entity_of(const sc_entity_keys *table, uint64_t key); // or none
bool sc_was_spawned(uint64_t key);
