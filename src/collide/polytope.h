// A convex solid of triangles that grows by one vertex at a time. It builds hulls, and finds how deep two
// shapes overlap.
#pragma once

#include "collide/hull.h"
#include "collide/precise.h"

enum { SC_MOST_POLYTOPE_FACES = 2 * SC_MOST_HULL_VERTICES };

typedef struct sc_polytope_face {
    sc_precise normal;
    double offset;
    uint8_t corners[3]; // counter-clockwise seen from outside
} sc_polytope_face;

typedef struct sc_polytope {
    sc_precise vertices[SC_MOST_HULL_VERTICES]; // some may since have been swallowed
    sc_polytope_face faces[SC_MOST_POLYTOPE_FACES];
    uint32_t vertex_count, face_count;
} sc_polytope;

static inline double sc_height_above(const sc_polytope_face *face, sc_precise point) {
    return sc_precise_dot(face->normal, point) - face->offset;
}

// From four points that do not lie in one plane.
void sc_polytope_start(sc_polytope *polytope, const sc_precise corners[4]);

// Replaces the faces that the point is more than `slack` above by new ones, whose last corner it is.
// Returns false, and changes nothing, if there is no room or rounding leaves them without one clear rim.
bool sc_polytope_add(sc_polytope *polytope, sc_precise point, double slack);
