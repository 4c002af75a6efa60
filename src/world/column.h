// The state that grows with the number of entities, seen as a table of pages. Its columns are the entities'
// generations, each component type, and each store that has pages. Snapshots and the state hash work on
// single pages of it.
#pragma once

#include "world/state.h"

uint32_t sc_column_count(const sc_world *world);
bool sc_column_is_hashed(const sc_world *world, uint32_t column);

// The first page from this one on that may have changed since the mark, or SC_ABSENT.
uint32_t sc_next_changed_page(const sc_world *world, uint32_t column, uint32_t page, uint64_t mark);

// Appends a page's bytes. An empty page has none.
void sc_write_column_page(const sc_world *world, uint32_t column, uint32_t page, sc_bytes *out);

// Replaces a page, which then counts as changed. `in` is NULL for an empty one. Read the columns in order.
// Returns false if the bytes make no sense.
bool sc_read_column_page(sc_world *world, uint32_t column, uint32_t page, sc_reader *in);

// Whether the hierarchy and the enabled flags follow from this column: see sc_relink_pages.
bool sc_column_decides_hierarchy(const sc_world *world, uint32_t column);

enum { SC_GENERATIONS_COLUMN, SC_FIRST_STORAGE_COLUMN };
static inline uint32_t sc_first_store_column(const sc_world *world) {
    return SC_FIRST_STORAGE_COLUMN + world->storages.count;
}
