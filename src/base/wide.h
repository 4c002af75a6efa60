// Vector lanes for *_wide.c files: 8 floats under AVX2, and 4 on SSE2, NEON and WebAssembly.
//
// Give each lane a whole problem and never add across lanes; then the width cannot change a result.
// Lay data out in batches of SC_BATCH, and step through a batch SC_LANES at a time.
// The operators + - * / & | ~ and the comparisons work on whole vectors.
#pragma once

#include "base/cpu.h"

#include <string.h>

#if defined(SC_COMPILING_AVX2)
#include <immintrin.h> // half a second to compile, so only where it is needed
#elif defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#ifdef SC_COMPILING_AVX2
#define SC_LANES 8
#else
#define SC_LANES 4
#endif
#define SC_BATCH 8

// Under a sanitizer, a kernel with everything inlined takes minutes to compile.
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SC_INLINE static inline
#endif
#endif
#ifndef SC_INLINE
#define SC_INLINE static inline __attribute__((always_inline))
#endif

typedef float sc_wide __attribute__((vector_size(SC_LANES * 4)));
typedef int32_t sc_mask __attribute__((vector_size(SC_LANES * 4))); // all ones where a comparison holds

typedef struct sc_wide3 {
    sc_wide x, y, z;
} sc_wide3;

// With memcpy instead of this type, gcc takes some loads by way of the stack.
typedef sc_wide sc_wide_unaligned __attribute__((aligned(4), may_alias));

SC_INLINE sc_wide sc_wide_load(const float *values) { return *(const sc_wide_unaligned *)values; }
SC_INLINE void sc_wide_store(float *values, sc_wide a) { *(sc_wide_unaligned *)values = a; }
SC_INLINE sc_wide sc_wide_splat(float a) { return a - (sc_wide){0}; }
SC_INLINE sc_wide sc_wide_abs(sc_wide a) { return (sc_wide)((sc_mask)a & 0x7FFFFFFF); }

// sc_wide_min and sc_wide_max agree with sc_min and sc_max, also on zeros and NaN.
// sc_mask_bits has a bit for each lane, from the lowest.
#if SC_LANES == 8
SC_INLINE sc_wide sc_wide_select(sc_mask m, sc_wide a, sc_wide b) {
    return _mm256_blendv_ps(b, a, (sc_wide)m);
}
SC_INLINE sc_wide sc_wide_min(sc_wide a, sc_wide b) { return _mm256_min_ps(a, b); }
SC_INLINE sc_wide sc_wide_max(sc_wide a, sc_wide b) { return _mm256_max_ps(a, b); }
SC_INLINE sc_wide sc_wide_sqrt(sc_wide a) { return _mm256_sqrt_ps(a); }
SC_INLINE uint32_t sc_mask_bits(sc_mask m) { return (uint32_t)_mm256_movemask_ps((sc_wide)m); }
#else
SC_INLINE sc_wide sc_wide_select(sc_mask m, sc_wide a, sc_wide b) {
    return (sc_wide)((m & (sc_mask)a) | (~m & (sc_mask)b));
}
#if defined(__SSE2__)
SC_INLINE sc_wide sc_wide_min(sc_wide a, sc_wide b) { return _mm_min_ps(a, b); }
SC_INLINE sc_wide sc_wide_max(sc_wide a, sc_wide b) { return _mm_max_ps(a, b); }
SC_INLINE sc_wide sc_wide_sqrt(sc_wide a) { return _mm_sqrt_ps(a); }
SC_INLINE uint32_t sc_mask_bits(sc_mask m) { return (uint32_t)_mm_movemask_ps((sc_wide)m); }
#else
SC_INLINE sc_wide sc_wide_min(sc_wide a, sc_wide b) { return sc_wide_select(a < b, a, b); }
SC_INLINE sc_wide sc_wide_max(sc_wide a, sc_wide b) { return sc_wide_select(a > b, a, b); }
SC_INLINE sc_wide sc_wide_sqrt(sc_wide a) {
    return (sc_wide){sc_sqrt(a[0]), sc_sqrt(a[1]), sc_sqrt(a[2]), sc_sqrt(a[3])};
}
SC_INLINE uint32_t sc_mask_bits(sc_mask m) { return (m[0] & 1) | (m[1] & 2) | (m[2] & 4) | (m[3] & 8); }
#endif
#endif

SC_INLINE sc_wide sc_wide_clamp(sc_wide a, sc_wide low, sc_wide high) {
    return sc_wide_min(sc_wide_max(a, low), high);
}

// Three rows of a batch, for x, y and z, starting at `lane`.
SC_INLINE sc_wide3 sc_wide3_load(const float *rows, int lane) {
    return (sc_wide3){sc_wide_load(rows + lane), sc_wide_load(rows + SC_BATCH + lane),
                      sc_wide_load(rows + 2 * SC_BATCH + lane)};
}
SC_INLINE sc_wide3 sc_wide3_splat(sc_vec3 a) {
    return (sc_wide3){sc_wide_splat(a.x), sc_wide_splat(a.y), sc_wide_splat(a.z)};
}
SC_INLINE sc_wide3 sc_wide3_plus(sc_wide3 a, sc_wide3 b) {
    return (sc_wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}
SC_INLINE sc_wide3 sc_wide3_minus(sc_wide3 a, sc_wide3 b) {
    return (sc_wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}
SC_INLINE sc_wide3 sc_wide3_scaled(sc_wide3 a, sc_wide by) {
    return (sc_wide3){a.x * by, a.y * by, a.z * by};
}
SC_INLINE sc_wide3 sc_wide3_along(sc_wide3 origin, sc_wide3 direction, sc_wide t) {
    return sc_wide3_plus(origin, sc_wide3_scaled(direction, t));
}
SC_INLINE sc_wide sc_wide3_dot(sc_wide3 a, sc_wide3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SC_INLINE sc_wide3 sc_wide3_cross(sc_wide3 a, sc_wide3 b) {
    return (sc_wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
SC_INLINE sc_wide3 sc_wide3_select(sc_mask m, sc_wide3 a, sc_wide3 b) {
    return (sc_wide3){sc_wide_select(m, a.x, b.x), sc_wide_select(m, a.y, b.y), sc_wide_select(m, a.z, b.z)};
}
