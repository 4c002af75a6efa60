// The vertices, edges and faces of a convex hull, for code that separates and clips polyhedra.
//
// A flat hull has two faces, back to back. A line has two vertices and a point has one, with no faces
// or edges.
#pragma once

#include <scoria/collide.h>

enum { SC_MOST_HULL_VERTICES = 255 }; // whatever the descriptor asks for

// A convex polygon. Triangles that lie in one plane are merged into one face.
typedef struct sc_hull_face {
    sc_vec3 normal; // outward, of length 1
    float offset;   // no vertex has dot(normal, vertex) above this
    uint16_t first; // its stretch of the hull's `corners`
    uint16_t count;
} sc_hull_face;

// Each edge is listed once. faces[0] runs along it from vertices[0] to vertices[1], and faces[1] runs back.
typedef struct sc_hull_edge {
    uint16_t vertices[2];
    uint16_t faces[2];
} sc_hull_edge;

struct sc_hull {
    const sc_vec3 *vertices;
    const sc_hull_face *faces;
    const sc_hull_edge *edges;
    const uint16_t *corners; // the vertices of each face, counter-clockwise seen from outside
    uint32_t vertex_count, face_count, edge_count;
    sc_vec3 center;     // the mean of the vertices
    float inner_radius; // from the centre to the nearest face
    sc_bounds bounds;
};

// Room for a box or a triangle to be seen as a hull, without allocating.
typedef struct sc_hull_storage {
    sc_hull hull;
    sc_vec3 vertices[8];
    sc_hull_face faces[6];
} sc_hull_storage;

// The core of a box, triangle or hull shape, before its pose is applied.
const sc_hull *sc_shape_as_hull(const sc_shape *shape, sc_hull_storage *storage);
