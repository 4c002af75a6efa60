// The 64-bit hash functions, and a hash map with open addressing.
#include "base/hash.h"

#include "base/memory.h"

static uint64_t word_at(const unsigned char *bytes, size_t size) {
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

uint64_t sc_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    hash = sc_hash_word(hash, size);
    if (size >= 64) { // four chains, so that the multiplications overlap
        uint64_t a = 1, b = 2, c = 3, d = 4;
        for (; size >= 32; size -= 32, next += 32) {
            a = sc_hash_word(a, word_at(next, 8));
            b = sc_hash_word(b, word_at(next + 8, 8));
            c = sc_hash_word(c, word_at(next + 16, 8));
            d = sc_hash_word(d, word_at(next + 24, 8));
        }
        hash = sc_hash_word(sc_hash_word(sc_hash_word(sc_hash_word(hash, a), b), c), d);
    }
    for (; size >= 8; size -= 8, next += 8) hash = sc_hash_word(hash, word_at(next, 8));
    return sc_scramble(size ? sc_hash_word(hash, word_at(next, size)) : hash);
}

// Open addressing with linear probing, at most half full.
struct sc_map_slot {
    uint64_t key;
    uint32_t value;
    bool used;
};

static uint32_t home_of(const sc_map *map, uint64_t key) {
    return (uint32_t)sc_scramble(key) & (map->capacity - 1);
}

// The slot that holds the key, or else the free one where it belongs.
static inline struct sc_map_slot *slot_for(const sc_map *map, uint64_t key) {
    uint32_t at = home_of(map, key);
    while (map->slots[at].used && map->slots[at].key != key) at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

uint32_t sc_map_get(const sc_map *map, uint64_t key) {
    if (map->count == 0) return SC_ABSENT;
    const struct sc_map_slot *slot = slot_for(map, key);
    return slot->used ? slot->value : SC_ABSENT;
}

static void enlarge(sc_map *map) {
    sc_map old = *map;
    map->capacity = SC_MAX(16, old.capacity * 2);
    map->slots = SC_NEW(struct sc_map_slot, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].used) *slot_for(map, old.slots[i].key) = old.slots[i];
    }
    free(old.slots);
}

void sc_map_set(sc_map *map, uint64_t key, uint32_t value) {
    if (map->count >= map->capacity / 2) enlarge(map);
    struct sc_map_slot *slot = slot_for(map, key);
    map->count += !slot->used;
    *slot = (struct sc_map_slot){key, value, true};
}

void sc_map_remove(sc_map *map, uint64_t key) {
    if (sc_map_get(map, key) == SC_ABSENT) return;
    // Close the gap with any later slot whose search would have passed through it.
    uint32_t wrap = map->capacity - 1, gap = (uint32_t)(slot_for(map, key) - map->slots);
    for (uint32_t at = (gap + 1) & wrap; map->slots[at].used; at = (at + 1) & wrap) {
        if (((at - home_of(map, map->slots[at].key)) & wrap) < ((at - gap) & wrap)) continue;
        map->slots[gap] = map->slots[at];
        gap = at;
    }
    map->slots[gap].used = false;
    map->count--;
}

void sc_map_clear(sc_map *map) {
    if (map->count) memset(map->slots, 0, map->capacity * sizeof *map->slots);
    map->count = 0;
}

void sc_map_release(sc_map *map) {
    free(map->slots);
    *map = (sc_map){0};
}
