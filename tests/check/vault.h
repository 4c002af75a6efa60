// Small generated levels for the checker: an item on a socket opens the gate to the exit.
#pragma once

#include "check/check.h"

#include <scoria/asset.h>

typedef enum fault {
    NO_FAULT,
    HOLE,
    PIT,
    RAISED_ITEM,
    CUT_WIRE,
    MISSPELT_WIRE,
    MARKED_HOLE,
    MARKED_PIT
} fault;

typedef struct vault {
    sc_library *library;
    sc_world *worlds[2];
    sc_vec3 fault_at; // the middle of the tile that has the fault
} vault;

// One seed gives the same level but for the fault. `scene` is its properties, or NULL.
vault vault_create(uint64_t seed, fault planted, const sc_property *scene);
void vault_destroy(vault *level);

sc_report check_vault(vault *level, uint32_t threads, uint64_t budget);
