// Counts the calls that reach the allocator. Include it in one file of a test, and have the linker send them
// there with scoria_count_allocations.
#pragma once

#include <stdatomic.h>
#include <stddef.h>

static atomic_uint allocations;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
#define COUNTED(name, parameters, arguments) \
    void *__real_##name parameters;          \
    void *__wrap_##name parameters;          \
    void *__wrap_##name parameters {         \
        allocations++;                       \
        return __real_##name arguments;      \
    }
COUNTED(malloc, (size_t size), (size))
COUNTED(calloc, (size_t count, size_t size), (count, size))
COUNTED(realloc, (void *memory, size_t size), (memory, size))
COUNTED(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
// NOLINTEND(bugprone-reserved-identifier)
