// A binary min-heap of items with keys that are not negative. The bits of such floats sort as the floats do,
// so an entry is one word, and ties go to the lower item.
#pragma once

#include "base/memory.h"

typedef sc_words sc_nav_heap;

static inline void sc_nav_heap_push(sc_nav_heap *entries, float key, uint32_t item) {
    uint32_t bits;
    memcpy(&bits, &key, sizeof bits);
    uint64_t entry = (uint64_t)bits << 32 | item;
    SC_PUSH(*entries, entry);
    uint64_t *heap = entries->items;
    uint32_t at = entries->count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

// These three need a heap that is not empty.
static inline uint32_t sc_nav_heap_top(const sc_nav_heap *entries) { return (uint32_t)entries->items[0]; }

static inline float sc_nav_heap_least_key(const sc_nav_heap *entries) {
    uint32_t bits = (uint32_t)(entries->items[0] >> 32);
    float key;
    memcpy(&key, &bits, sizeof key);
    return key;
}

static inline uint32_t sc_nav_heap_pop(sc_nav_heap *entries) {
    uint64_t *heap = entries->items;
    uint32_t count = --entries->count, at = 0, item = (uint32_t)heap[0];
    uint64_t entry = heap[count];
    for (uint32_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += heap[child + 1] < heap[child];
        if (heap[child] >= entry) break;
        heap[at] = heap[child];
    }
    heap[at] = entry;
    return item;
}
