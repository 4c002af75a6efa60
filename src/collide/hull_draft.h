// A hull while it is being built: which points are its vertices, and how they join into faces.
#pragma once

#include "collide/polytope.h"

typedef struct sc_hull_draft {
    sc_precise vertices[SC_MOST_HULL_VERTICES];
    uint16_t corners[3 * SC_MOST_POLYTOPE_FACES]; // of each face in turn
    uint16_t face_sizes[SC_MOST_POLYTOPE_FACES];
    uint32_t vertex_count, corner_count, face_count;
} sc_hull_draft;

// Merges triangles that lie within `tolerance` of one plane into polygons. Returns false if that leaves
// vertices which are no corners, being inside a face or on an edge; the draft then holds only the others,
// from which to build again.
bool sc_draft_faces(sc_hull_draft *draft, const sc_polytope *polytope, double tolerance);

// Works out the planes and edges, and packs it all into one block.
sc_hull *sc_draft_finish(const sc_hull_draft *draft);
