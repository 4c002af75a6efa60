// What a world works out once from a type's field table.
#pragma once

#include "base/bytes.h"

#include <scoria/world.h>

typedef struct sc_layout sc_layout;

typedef struct sc_list_field {
    uint32_t offset; // of the sc_list in the component
    sc_layout *item;
} sc_list_field;

struct sc_layout {
    const sc_type *type; // NULL for the items of a list
    uint32_t size;
    bool dense;    // every byte counts
    uint8_t *mask; // 0xFF for each byte that counts; 0 for padding, and for where a list is kept
    char *defaults;
    SC_ARRAY(sc_list_field) lists;
    SC_ARRAY(uint32_t) entities; // the offsets of its sc_entity values
};

// Asserts if the table is unsound. The texts of default names go into the world.
sc_layout sc_layout_of(sc_world *world, const sc_type *type);
void sc_layout_release(sc_layout *layout);

// Appends values with the bytes that do not count set to zero.
void sc_write_masked(sc_bytes *out, const sc_layout *layout, const void *values, size_t count);

// Sets each field of a value to its default, and leaves its padding alone.
void sc_set_defaults(sc_world *world, const sc_type *type, void *value);

// Stores a number as a bool, integer or float, clamped to what fits. False for any other kind.
bool sc_store_number(sc_kind kind, void *value, double number);

// The type with this tag, in a list that ends with NULL; or NULL.
const sc_type *sc_type_tagged(const sc_type *const *types, const char *tag);
