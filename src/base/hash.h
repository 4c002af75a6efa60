// Hashing, and a table from 64-bit keys to indices. Hashes are stored in saves: they must never change.
#pragma once

#include <scoria/base.h>

#define SC_GOLDEN_RATIO 0x9E3779B97F4A7C15u // 2^64 / 1.618...

// A 64-bit finaliser: every input bit affects every output bit. No two words give the same result; 0 gives 0.
static inline uint64_t sc_scramble(uint64_t word) {
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9u;
    word = (word ^ word >> 27) * 0x94D049BB133111EBu;
    return word ^ word >> 31;
}

static inline uint64_t sc_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * SC_GOLDEN_RATIO;
    return (hash ^ hash >> 29) + 1;
}

uint64_t sc_hash_bytes(uint64_t hash, const void *bytes, size_t size);

#define SC_ABSENT UINT32_MAX

// A hash map, which starts as {0}. It cannot be iterated, so no result can depend on its order.
typedef struct sc_map {
    struct sc_map_slot *slots;
    uint32_t count, capacity;
} sc_map;

uint32_t sc_map_get(const sc_map *map, uint64_t key); // or SC_ABSENT
void sc_map_set(sc_map *map, uint64_t key, uint32_t value);
void sc_map_remove(sc_map *map, uint64_t key);
void sc_map_clear(sc_map *map); // keeps its memory
void sc_map_release(sc_map *map);
