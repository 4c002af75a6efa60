// Heap memory, growing arrays and arenas.
//
//     SC_ARRAY(sc_vec3) points = {0};
//     SC_PUSH(points, sc_v3(1, 2, 3));
//     SC_ITEMS(point, points) point->z += 1;
//     SC_RELEASE(points);
//
// Running out of memory stops the program, so whoever reads a file bounds its sizes before allocating.
#pragma once

#include <scoria/base.h>

#include <stdlib.h>
#include <string.h>

// Allocates zeroed memory, to be released with free().
void *sc_allocate(size_t count, size_t size);
void *sc_reallocate(void *memory, size_t count, size_t size); // the added part is not zeroed
#define SC_NEW(type, count) ((type *)sc_allocate(count, sizeof(type)))

// Allocates zeroed memory aligned to a cache line. Release it with sc_free_aligned, which Windows needs.
void *sc_allocate_aligned(size_t count, size_t size);
void sc_free_aligned(void *memory);

// From this size on, sc_allocate_aligned asks for huge pages, which spare random reads most TLB misses.
enum { SC_HUGE_PAGE = 2 * 1024 * 1024 };

// Minimum and maximum for integers; floats have sc_min and sc_max.
#define SC_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SC_MAX(a, b) ((a) > (b) ? (a) : (b))

#define SC_SWAP(a, b)                 \
    do {                              \
        __typeof__(a) swapped_ = (a); \
        (a) = (b);                    \
        (b) = swapped_;               \
    } while (0)

// A dynamic array, which starts as {0}. To empty it and keep its memory, set `count` to 0.
#define SC_ARRAY(type)            \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

#define SC_RESERVE(array, total)                                                                           \
    ((size_t)(total) > (array).capacity                                                                    \
         ? (void)((array).items = sc_grow((array).items, &(array).capacity, total, sizeof *(array).items)) \
         : (void)0)
#define SC_PUSH(array, ...)                                                                    \
    (SC_RESERVE(array, (size_t)(array).count + 1), (array).items[(array).count] = __VA_ARGS__, \
     (void)(array).count++)
#define SC_RESIZE(array, total) (SC_RESERVE(array, total), (void)((array).count = (uint32_t)(total)))

// Lengthens the array to `total` items if it has fewer. Unlike SC_RESIZE, it zeroes the new ones.
#define SC_EXTEND(array, total)                                                                          \
    ((size_t)(total) > (array).count                                                                     \
         ? (SC_RESERVE(array, total),                                                                    \
            memset((array).items + (array).count, 0, ((total) - (array).count) * sizeof *(array).items), \
            (void)((array).count = (uint32_t)(total)))                                                   \
         : (void)0)
#define SC_LAST(array) ((array).items[(array).count - 1])
#define SC_RELEASE(array) \
    (free((array).items), (array).items = NULL, (void)((array).count = (array).capacity = 0))

// Points `item` at each item of anything with `items` and `count`, which must not grow meanwhile.
#define SC_ITEMS(item, array)                                                                              \
    for (__typeof__(1 + (array).items) item = (array).items; item && item < (array).items + (array).count; \
         item++)

// 64-bit words: a bit set, or sort keys with an index in their low bits.
typedef SC_ARRAY(uint64_t) sc_words;

// The mask of an index within its word of a bit set.
static inline uint64_t sc_bit_of(uint32_t index) { return (uint64_t)1 << index % 64; }

// Sets `bit` to the position of each 1 in the word, from the lowest.
#define SC_BITS(bit, word)                      \
    for (uint64_t bit##_left = (word), bit = 0; \
         bit##_left && (bit = (uint64_t)__builtin_ctzll(bit##_left), true); bit##_left &= bit##_left - 1)

void *sc_grow(void *items, uint32_t *capacity, size_t total, size_t size);

// An arena allocator: many allocations that are released together. Starts as {0}.
typedef struct sc_arena {
    SC_ARRAY(void *) blocks;
    char *next;
    size_t left;
} sc_arena;

void *sc_arena_allocate(sc_arena *arena, size_t count, size_t size); // zeroed, aligned to 16 bytes
void *sc_arena_copy(sc_arena *arena, const void *items, size_t count, size_t size);
char *sc_arena_text(sc_arena *arena, const char *text);
void sc_arena_release(sc_arena *arena);
#define SC_ARENA_NEW(arena, type, count) ((type *)sc_arena_allocate(arena, count, sizeof(type)))
