// The tile ledger: the tiles of one navmesh that agents have paid for.
//
// Building a tile takes time, so agents may start using only so many in a tick. What the cache has built must
// not decide that, or a restored game would go another way. So the ledger is world state: agents pay for a
// tile when they first use it, and again after a change to its obstacles, whether or not it is in the cache.
#pragma once

#include "base/memory.h"

// A rectangle of tiles, ends included.
typedef struct sc_tile_range {
    int32_t min_x, min_y, max_x, max_y;
} sc_tile_range;

// A square of 8 by 8 tiles.
typedef struct sc_tile_block {
    int32_t x, y;
    uint64_t tiles; // a byte for each row
} sc_tile_block;

typedef SC_ARRAY(sc_tile_block) sc_tile_ledger; // by y, then x

bool sc_tile_ledger_has(const sc_tile_ledger *ledger, int32_t x, int32_t y);
void sc_tile_ledger_add(sc_tile_ledger *ledger, int32_t x, int32_t y);
void sc_tile_ledger_remove(sc_tile_ledger *ledger, sc_tile_range range);
