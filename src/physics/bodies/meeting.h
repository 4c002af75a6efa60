// Whether two convex shapes meet within a tick, and along which normal.
#pragma once

#include "physics/bodies/convex.h"

typedef struct sc_meeting {
    sc_vec3 lead;   // how far the first shape travels before they meet; the rest describes that moment
    sc_vec3 normal; // out of the second shape, toward the first
    float gap;      // negative where they overlap
    sc_vec3 point;  // of the first shape, nearest to the second; two boxes do without
    bool has_point;
    bool on_face; // the normal is that of a face of the second shape
} sc_meeting;

// Moves `shape` by up to `travel` toward `other`, which stands still. Returns whether they come within
// `margin`. Because the normal is taken where they really meet, a fast shape that only passes close by is
// not deflected, as it would be by a speculative contact made where it starts.
bool sc_find_meeting(const sc_shape *shape, sc_vec3 travel, const sc_shape *other, float margin,
                     sc_meeting *meeting);
