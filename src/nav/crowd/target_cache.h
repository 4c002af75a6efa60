// Who answers to a pattern such as "Player*", without reading every name of a level in every tick.
// It is a cache.
#pragma once

#include "base/hash.h"
#include "world/store.h"

// Where a world keeps who is dead. Health belongs to a later module, so it is found by its name.
typedef struct sc_mortality {
    const sc_storage *healths; // or NULL
    uint32_t offset;           // of the field `dead`
} sc_mortality;

sc_mortality sc_mortality_of(const sc_world *world);

static inline bool sc_has_died(sc_mortality mortality, sc_entity entity) {
    const uint8_t *health = mortality.healths ? sc_storage_read(mortality.healths, entity) : NULL;
    return health && health[mortality.offset];
}

// A living entity whose name fits.
typedef struct sc_candidate {
    sc_entity entity;
    sc_vec3 position;
} sc_candidate;

typedef struct sc_roster {
    SC_ARRAY(uint64_t) named; // a bit for each entity whose name fits, by page
    uint64_t mark;
    SC_ARRAY(sc_candidate) living; // in order of index
    uint64_t round;                // in which that was listed
} sc_roster;

// Starts as {0}.
typedef struct sc_rosters {
    SC_ARRAY(sc_roster) all;
    sc_map places;  // by pattern
    uint64_t round; // add one when entities may have changed
} sc_rosters;

// Brings a pattern's roster up to date for this round.
void sc_call_roster(sc_rosters *rosters, sc_world *world, sc_mortality mortality, sc_name pattern);

// A roster that was called in this round.
static inline const sc_roster *sc_roster_of(const sc_rosters *rosters, sc_name pattern) {
    return &rosters->all.items[sc_map_get(&rosters->places, pattern.hash)];
}

void sc_rosters_release(sc_rosters *rosters);
