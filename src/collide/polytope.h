// A convex polytope of triangles that grows by one vertex at a time, for Quickhull and EPA.
#pragma once

#include "collide/dvec3.h"
#include "collide/hull.h"

enum { SC_MOST_POLYTOPE_FACES = 2 * SC_MOST_HULL_VERTICES };

typedef struct sc_polytope_face {
    sc_dvec3 normal;
    double offset;
    uint8_t corners[3]; // counter-clockwise seen from outside
} sc_polytope_face;

typedef struct sc_polytope {
    sc_dvec3 vertices[SC_MOST_HULL_VERTICES]; // some may since have been swallowed
    sc_polytope_face faces[SC_MOST_POLYTOPE_FACES];
    uint32_t vertex_count, face_count;
} sc_polytope;

static inline double sc_height_above(const sc_polytope_face *face, sc_dvec3 point) {
    return sc_dvec3_dot(face->normal, point) - face->offset;
}

// Starts a polytope as the tetrahedron of four points that do not lie in one plane.
void sc_polytope_start(sc_polytope *polytope, const sc_dvec3 corners[4]);

// Replaces the faces that the point is more than `slack` above by new ones, whose last corner it is.
// Returns false, and changes nothing, if there is no room or rounding leaves them without one clear rim.
bool sc_polytope_add(sc_polytope *polytope, sc_dvec3 point, double slack);

// ---- A convex hull while it is being built: its vertices, and how they join into faces

typedef struct sc_hull_draft {
    sc_dvec3 vertices[SC_MOST_HULL_VERTICES];
    uint16_t corners[3 * SC_MOST_POLYTOPE_FACES]; // of each face in turn
    uint16_t face_sizes[SC_MOST_POLYTOPE_FACES];
    uint32_t vertex_count, corner_count, face_count;
} sc_hull_draft;

// Merges triangles that lie within `tolerance` of one plane into polygons. Returns false if that leaves
// vertices which are no corners, being inside a face or on an edge; the draft then holds only the others,
// from which to build again.
bool sc_hull_draft_faces(sc_hull_draft *draft, const sc_polytope *polytope, double tolerance);

// Computes the hull's planes and edges, and packs the hull into one allocation.
sc_hull *sc_hull_draft_finish(const sc_hull_draft *draft);
