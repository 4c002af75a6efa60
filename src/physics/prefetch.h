// A crowd or a pile does not fit the processor's nearer caches, so what is needed soon is asked for early.
#pragma once

#include <stddef.h>

static inline void sc_prefetch(const void *memory, size_t size) {
    const size_t line = 64;
#pragma GCC unroll 8
    for (size_t offset = 0; offset < size; offset += line) __builtin_prefetch((const char *)memory + offset);
    __builtin_prefetch((const char *)memory + size - 1);
    __asm__ volatile(""); // or gcc drops a function that only prefetches, as having no effect
}
