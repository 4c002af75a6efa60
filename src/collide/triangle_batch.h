// A batch of eight triangles in structure-of-arrays (SoA) layout, as meshes and triangle sets store them.
#pragma once

#include "base/wide.h"

#include <scoria/collide.h>

typedef struct sc_triangle_batch {
    float corners[3][3][SC_BATCH]; // corner, axis, slot
    uint32_t indices[SC_BATCH];
} sc_triangle_batch;

static inline sc_triangle sc_batch_get(const sc_triangle_batch *batch, uint32_t slot) {
    sc_triangle triangle;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] =
            sc_v3(batch->corners[i][0][slot], batch->corners[i][1][slot], batch->corners[i][2][slot]);
    }
    return triangle;
}

static inline void sc_batch_set(sc_triangle_batch *batch, uint32_t slot, const sc_triangle *triangle,
                                uint32_t index) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        batch->corners[i][0][slot] = triangle->corners[i].x;
        batch->corners[i][1][slot] = triangle->corners[i].y;
        batch->corners[i][2][slot] = triangle->corners[i].z;
    }
    batch->indices[slot] = index;
}

// The AABB of each triangle, laid out as in a BVH node.
typedef struct sc_batch_bounds {
    float sides[2][3][SC_BATCH];
} sc_batch_bounds;

SC_INLINE sc_batch_bounds sc_batch_bounds_of(const sc_triangle_batch *batch) {
    sc_batch_bounds bounds;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        for (int lane = 0; lane < SC_BATCH; lane += SC_LANES) {
            sc_wide a = sc_wide_load(batch->corners[0][axis] + lane);
            sc_wide b = sc_wide_load(batch->corners[1][axis] + lane);
            sc_wide c = sc_wide_load(batch->corners[2][axis] + lane);
            sc_wide_store(bounds.sides[0][axis] + lane, sc_wide_min(a, sc_wide_min(b, c)));
            sc_wide_store(bounds.sides[1][axis] + lane, sc_wide_max(a, sc_wide_max(b, c)));
        }
    }
    return bounds;
}

// All ones in the lanes that hold one of the first `count` slots.
SC_INLINE sc_mask sc_batch_filled(uint32_t count, int lane) {
    static const int32_t numbers[SC_BATCH] = {0, 1, 2, 3, 4, 5, 6, 7};
    sc_mask slots;
    memcpy(&slots, numbers + lane, sizeof slots);
    return slots < (int32_t)count;
}
