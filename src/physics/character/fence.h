// The point nearest a goal that keeps to the right side of some lines, seen from above.
// Lines are added one at a time, each because the answer so far breaks it (Seidel's incremental method).
#pragma once

#include <scoria/base.h>

enum { SC_MOST_FENCE_LINES = 12 };

// Allows the points p for which normal · p ≥ least.
typedef struct sc_fence_line {
    sc_vec2 normal; // of length 1
    float least;
} sc_fence_line;

// Starts with `goal` and `nearest` the same, and no lines.
typedef struct sc_fence {
    sc_vec2 goal, nearest;
    sc_fence_line lines[SC_MOST_FENCE_LINES];
    uint32_t count;
} sc_fence;

// Adds a line that `nearest` is on the wrong side of; `normal` may have any length. Returns false, and
// changes nothing, if there is no room for it or no point is left.
bool sc_fence_add(sc_fence *fence, sc_vec2 normal, float least);
