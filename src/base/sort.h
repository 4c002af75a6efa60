// Stable sorts, in place of qsort, which orders ties differently on each platform.
// `scratch` has room for `count` items, so that sorting never allocates.
#pragma once

#include <scoria/base.h>

// `before` says whether a must come before b.
void sc_sort(void *items, size_t count, size_t size, void *scratch,
             bool (*before)(const void *a, const void *b));

// Sorts words in ascending order. To sort anything by a key, put the key in the high bits and an index in the
// low ones.
void sc_sort_words(uint64_t *words, size_t count, uint64_t *scratch);
