// Heap allocation that aborts when memory runs out, dynamic arrays, and the arena allocator.
#include "base/memory.h"

#include "base/system.h"

enum { CACHE_LINE = 64, ARENA_ALIGNMENT = 16, ARENA_BLOCK = 64 * 1024 };

// The size in bytes is never 0, for which malloc may return NULL.
static size_t bytes_for(size_t count, size_t size, size_t multiple) {
    size_t bytes;
    SC_ASSERT(!__builtin_mul_overflow(count, size, &bytes) && bytes < SIZE_MAX - multiple,
              "out of memory: %zu items of %zu bytes", count, size);
    return (SC_MAX(bytes, 1) + multiple - 1) / multiple * multiple;
}

static void *obtained(void *memory, size_t bytes) {
    SC_ASSERT(memory, "out of memory: %zu bytes", bytes);
    return memory;
}

void *sc_allocate(size_t count, size_t size) {
    size_t bytes = bytes_for(count, size, 1);
    return obtained(calloc(1, bytes), bytes);
}

void *sc_allocate_aligned(size_t count, size_t size) {
    size_t alignment = bytes_for(count, size, 1) < SC_HUGE_PAGE ? CACHE_LINE : SC_HUGE_PAGE;
    size_t bytes = bytes_for(count, size, alignment);
    void *memory = obtained(sc_system_allocate(alignment, bytes), bytes);
    return memset(memory, 0, count * size);
}

void *sc_reallocate(void *memory, size_t count, size_t size) {
    size_t bytes = bytes_for(count, size, 1);
    return obtained(realloc(memory, bytes), bytes);
}

void *sc_grow(void *items, uint32_t *capacity, size_t total, size_t size) {
    SC_ASSERT(total <= UINT32_MAX, "out of memory: an array of %zu items", total);
    uint64_t roomy = (uint64_t)total + total / 2 + 4;
    *capacity = (uint32_t)SC_MIN(roomy, UINT32_MAX);
    return sc_reallocate(items, *capacity, size);
}

void *sc_arena_allocate(sc_arena *arena, size_t count, size_t size) {
    size_t bytes = bytes_for(count, size, ARENA_ALIGNMENT);
    if (bytes > ARENA_BLOCK / 4) { // a block of its own, so as not to waste the rest of the current one
        SC_PUSH(arena->blocks, sc_allocate_aligned(1, bytes));
        return SC_LAST(arena->blocks);
    }
    if (bytes > arena->left) {
        SC_PUSH(arena->blocks, sc_allocate_aligned(1, ARENA_BLOCK));
        arena->next = SC_LAST(arena->blocks);
        arena->left = ARENA_BLOCK;
    }
    arena->next += bytes;
    arena->left -= bytes;
    return arena->next - bytes;
}

void *sc_arena_copy(sc_arena *arena, const void *items, size_t count, size_t size) {
    void *copy = sc_arena_allocate(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *sc_arena_text(sc_arena *arena, const char *text) {
    return sc_arena_copy(arena, text, strlen(text) + 1, 1);
}

void sc_arena_release(sc_arena *arena) {
    SC_ITEMS(block, arena->blocks) sc_free_aligned(*block);
    free(arena->blocks.items);
    *arena = (sc_arena){0};
}
