// What the narrow phase's SIMD kernels share, for *_wide.c files.
#pragma once

#include "base/wide.h"
#include "collide/hull.h"

_Static_assert((int)SC_VEC3_BATCH == SC_BATCH, "a batch of vectors must fill the lanes");

enum { SC_ALL_LANES = (1 << SC_LANES) - 1 }; // a bit for each

SC_INLINE sc_wide3 sc_load_lanes(const sc_vec3_batch *batch, uint32_t lane) {
    return sc_wide3_load((const float *)batch, (int)lane);
}

SC_INLINE void sc_store_lanes(sc_vec3_batch *batch, uint32_t lane, sc_wide3 values) {
    sc_wide_store(batch->rows[0] + lane, values.x);
    sc_wide_store(batch->rows[1] + lane, values.y);
    sc_wide_store(batch->rows[2] + lane, values.z);
}

// The dot product of each lane with one direction.
SC_INLINE sc_wide sc_lanes_along(sc_wide3 points, sc_vec3 direction) {
    return points.x * direction.x + points.y * direction.y + points.z * direction.z;
}

// A minimum is exact, so taking it across lanes gives the same at any width, once its zero has no sign.
SC_INLINE float sc_least_lane(sc_wide values) {
#if SC_LANES == 8
    values = sc_wide_min(values, __builtin_shufflevector(values, values, 4, 5, 6, 7, 0, 1, 2, 3));
#endif
    return sc_min(sc_min(values[0], values[1]), sc_min(values[2], values[3])) + 0.0f;
}
