// Processor features: SIMD kernel dispatch, the floating-point mode, spin hints and prefetching.
#pragma once

#include <scoria/base.h>

// Whether the AVX2 kernels were built and this processor can run them.
static inline bool sc_has_avx2(void) {
#ifdef SC_WITH_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
#else
    return false;
#endif
}

// A vector kernel lives in a *_wide.c file, which is compiled once for each instruction set (see wide.h):
//
//     SC_DECLARE_KERNEL(void, sc_scale_all, float *values, size_t count);    // in a header
//     void SC_THIS_KERNEL(sc_scale_all)(float *values, size_t count) { ... } // in scale_wide.c
//     SC_KERNEL(sc_scale_all)(values, count);                                // anywhere
#define SC_DECLARE_KERNEL(result, name, ...) \
    result name##_baseline(__VA_ARGS__);     \
    result name##_avx2(__VA_ARGS__)

#ifdef SC_COMPILING_AVX2
#define SC_THIS_KERNEL(name) name##_avx2
#else
#define SC_THIS_KERNEL(name) name##_baseline
#endif

#ifdef SC_WITH_AVX2
#define SC_KERNEL(name) (sc_has_avx2() ? name##_avx2 : name##_baseline)
#else
#define SC_KERNEL(name) name##_baseline
#endif

// Drivers and audio libraries may turn on flush-to-zero or another rounding, which would change results.
// This function sets the thread to the IEEE defaults, and returns the mode to restore afterwards.
uint64_t sc_use_standard_floats(void);
void sc_restore_floats(uint64_t mode);

// Tells the processor that this thread is only waiting for another.
void sc_cpu_relax(void);

// Prefetches memory. The data of a crowd or a pile does not fit the L1 and L2 caches, so loops ask early.
static inline void sc_prefetch(const void *memory, size_t size) {
    const size_t line = 64;
#pragma GCC unroll 8
    for (size_t offset = 0; offset < size; offset += line) __builtin_prefetch((const char *)memory + offset);
    __builtin_prefetch((const char *)memory + size - 1);
    __asm__ volatile(""); // or gcc drops a function that only prefetches, as having no effect
}
