// How a storage begins, so that sc_storage_read can be inline. No part of the API.
#pragma once

#include <stdint.h>

enum { SC_PAGE = 64 };

// The components of one type for 64 consecutive entities.
typedef struct sc_page_ {
    uint64_t members;
    char *values;     // NULL until first needed; from then on it never moves
    uint64_t changed; // the world's change clock when it was last touched
} sc_page_;

typedef struct sc_pages_ {
    sc_page_ *items;
    uint32_t count, capacity;
    uint32_t *const *generations; // the world's, which cover every page
    uint32_t value_size;
} sc_pages_;
