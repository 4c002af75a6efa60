// Keeps bodies from catching on the edges where flush pieces of the level meet.
//
// A body that slides along sinks in a hair, and so runs into the side of the next tile or the edge of the
// next triangle. Such a contact is found by comparing it with the body's other contacts, so this needs
// nothing worked out in advance, and holds between separate objects of any shape.
#pragma once

#include "physics/bodies/manifold.h"
#include "physics/scene/scene.h"

// Where a body's collider meets one convex part of the level, such as a box or a triangle.
typedef struct sc_touch {
    const sc_proxy *solid;
    sc_shape part;
    sc_vec3 travel; // of the body, as the part sees it
    float margin;
    sc_meeting meeting;
    sc_manifold manifold;
    uint32_t surface; // sc_smooth_seams's own
} sc_touch;

// Turns each contact with a buried edge into one with the surface, or leaves it without points.
void sc_smooth_seams(const sc_shape *shape, sc_touch *touches, uint32_t count);
