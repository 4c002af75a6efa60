// The few points on which one convex shape rests on another.
#pragma once

#include "physics/bodies/meeting.h"

enum { SC_MOST_POINTS = 4 };

typedef struct sc_contact_point {
    sc_vec3 anchor; // on the first shape
    float gap;
} sc_contact_point;

typedef struct sc_manifold {
    sc_vec3 normal;
    uint32_t count; // may be 0
    sc_contact_point points[SC_MOST_POINTS];
} sc_manifold;

// Finds the points that are within `margin` when the shapes meet. It gives their places and gaps as they
// are now, before the first shape has travelled.
void sc_build_manifold(const sc_shape *shape, const sc_shape *other, const sc_meeting *meeting, float margin,
                       sc_manifold *manifold);

// Joins two manifolds with the same normal, keeping the points that span the most.
void sc_merge_manifolds(sc_manifold *manifold, const sc_manifold *more);
