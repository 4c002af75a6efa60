// The tile ledger: a sparse bitmap of tiles, kept as a sorted list of blocks.
#include "nav/mesh/tile_ledger.h"

enum { BLOCK = 8 };

static int32_t block_of(int32_t tile) { return (tile - (tile & (BLOCK - 1))) / BLOCK; }
static uint64_t bit_of(int32_t x, int32_t y) {
    return sc_bit_of((uint32_t)((y & (BLOCK - 1)) * BLOCK + (x & (BLOCK - 1))));
}

// Finds the place of a tile's block in the list, and returns whether the block is there.
static bool find_block(const sc_tile_ledger *ledger, int32_t x, int32_t y, uint32_t *place) {
    x = block_of(x);
    y = block_of(y);
    uint32_t low = 0, high = ledger->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const sc_tile_block *block = &ledger->items[middle];
        if (block->y < y || (block->y == y && block->x < x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *place = low;
    return low < ledger->count && ledger->items[low].x == x && ledger->items[low].y == y;
}

bool sc_tile_ledger_has(const sc_tile_ledger *ledger, int32_t x, int32_t y) {
    uint32_t place;
    return find_block(ledger, x, y, &place) && ledger->items[place].tiles & bit_of(x, y);
}

void sc_tile_ledger_add(sc_tile_ledger *ledger, int32_t x, int32_t y) {
    uint32_t place;
    if (!find_block(ledger, x, y, &place)) {
        SC_RESIZE(*ledger, (size_t)ledger->count + 1);
        memmove(ledger->items + place + 1, ledger->items + place,
                (ledger->count - 1 - place) * sizeof *ledger->items);
        ledger->items[place] = (sc_tile_block){block_of(x), block_of(y), 0};
    }
    ledger->items[place].tiles |= bit_of(x, y);
}

void sc_tile_ledger_remove(sc_tile_ledger *ledger, sc_tile_range range) {
    uint32_t place;
    for (find_block(ledger, range.min_x, range.min_y, &place); place < ledger->count; place++) {
        sc_tile_block *block = &ledger->items[place];
        if (block->y > block_of(range.max_y)) return;
        if (block->x < block_of(range.min_x) || block->x > block_of(range.max_x) ||
            block->y < block_of(range.min_y))
            continue;
        int32_t left = block->x * BLOCK, bottom = block->y * BLOCK;
        for (int32_t y = SC_MAX(range.min_y, bottom); y <= SC_MIN(range.max_y, bottom + BLOCK - 1); y++) {
            for (int32_t x = SC_MAX(range.min_x, left); x <= SC_MIN(range.max_x, left + BLOCK - 1); x++)
                block->tiles &= ~bit_of(x, y);
        }
    }
}
