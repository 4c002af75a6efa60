// Moves groups of four floats between scattered records and vector lanes. For *_wide.c files.
#pragma once

#include "base/wide.h"

// Lane i holds the x, y, z and w of record i.
typedef struct sc_wide4 {
    sc_wide3 xyz;
    sc_wide w;
} sc_wide4;

typedef float sc_four __attribute__((vector_size(16), aligned(4), may_alias));

// Under AVX2 each half of a vector is its own block of four by four.
#if SC_LANES == 8
#define SC_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l, i + 4, j + 4, k + 4, l + 4)

SC_INLINE sc_wide sc_load_row(void *const *records, int row, size_t offset) {
    return _mm256_loadu2_m128((float *)((char *)records[row + 4] + offset),
                              (float *)((char *)records[row] + offset));
}
SC_INLINE void sc_store_row(void *const *records, int row, size_t offset, sc_wide values) {
    _mm256_storeu2_m128((float *)((char *)records[row + 4] + offset),
                        (float *)((char *)records[row] + offset), values);
}
#else
#define SC_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)

SC_INLINE sc_wide sc_load_row(void *const *records, int row, size_t offset) {
    return *(sc_four *)((char *)records[row] + offset);
}
SC_INLINE void sc_store_row(void *const *records, int row, size_t offset, sc_wide values) {
    *(sc_four *)((char *)records[row] + offset) = values;
}
#endif

SC_INLINE sc_wide4 sc_transpose(sc_wide a, sc_wide b, sc_wide c, sc_wide d) {
    sc_wide low_ab = SC_SHUFFLE(a, b, 0, SC_LANES, 1, SC_LANES + 1);
    sc_wide low_cd = SC_SHUFFLE(c, d, 0, SC_LANES, 1, SC_LANES + 1);
    sc_wide high_ab = SC_SHUFFLE(a, b, 2, SC_LANES + 2, 3, SC_LANES + 3);
    sc_wide high_cd = SC_SHUFFLE(c, d, 2, SC_LANES + 2, 3, SC_LANES + 3);
    return (sc_wide4){{SC_SHUFFLE(low_ab, low_cd, 0, 1, SC_LANES, SC_LANES + 1),
                       SC_SHUFFLE(low_ab, low_cd, 2, 3, SC_LANES + 2, SC_LANES + 3),
                       SC_SHUFFLE(high_ab, high_cd, 0, 1, SC_LANES, SC_LANES + 1)},
                      SC_SHUFFLE(high_ab, high_cd, 2, 3, SC_LANES + 2, SC_LANES + 3)};
}

// `records` has a pointer for each lane; the floats lie `offset` bytes into each.
SC_INLINE sc_wide4 sc_gather(void *const *records, size_t offset) {
    return sc_transpose(sc_load_row(records, 0, offset), sc_load_row(records, 1, offset),
                        sc_load_row(records, 2, offset), sc_load_row(records, 3, offset));
}

SC_INLINE void sc_scatter(void *const *records, size_t offset, sc_wide3 xyz, sc_wide w) {
    sc_wide4 rows = sc_transpose(xyz.x, xyz.y, xyz.z, w);
    sc_store_row(records, 0, offset, rows.xyz.x);
    sc_store_row(records, 1, offset, rows.xyz.y);
    sc_store_row(records, 2, offset, rows.xyz.z);
    sc_store_row(records, 3, offset, rows.w);
}
