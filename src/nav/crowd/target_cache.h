// The target cache: lists the living entities whose names match a pattern such as "Player*", without reading
// every name of a level in every tick.
#pragma once

#include "base/hash.h"
#include "world/store.h"

#include <scoria/nav.h>

static inline bool sc_has_died(sc_mortality mortality, sc_entity entity) {
    const uint8_t *health = mortality.healths ? sc_storage_read(mortality.healths, entity) : NULL;
    return health && health[mortality.offset];
}

// A living entity whose name matches.
typedef struct sc_target_candidate {
    sc_entity entity;
    sc_vec3 position;
} sc_target_candidate;

typedef struct sc_target_list {
    sc_words named; // a bit for each entity whose name fits, by page
    uint64_t mark;
    SC_ARRAY(sc_target_candidate) living; // in order of index
    uint64_t round;                       // the round in which `living` was listed
} sc_target_list;

// Starts as {0}.
typedef struct sc_target_cache {
    SC_ARRAY(sc_target_list) all;
    sc_map places;  // by pattern
    uint64_t round; // add one when entities may have changed
} sc_target_cache;

// Brings a pattern's list up to date for this round.
void sc_target_cache_update(sc_target_cache *targets, sc_world *world, sc_mortality mortality,
                            sc_name pattern);

// The list of a pattern that was updated in this round.
static inline const sc_target_list *sc_target_list_of(const sc_target_cache *targets, sc_name pattern) {
    return &targets->all.items[sc_map_get(&targets->places, pattern.hash)];
}

void sc_target_cache_release(sc_target_cache *targets);
