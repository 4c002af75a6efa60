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

// Eight vectors side by side, for SIMD lanes.
enum { SC_VEC3_BATCH = 8 };
typedef struct sc_vec3_batch {
    float rows[3][SC_VEC3_BATCH]; // axis, slot
} sc_vec3_batch;

static inline sc_vec3 sc_slot_of(const sc_vec3_batch *batch, size_t slot) {
    return sc_v3(batch->rows[0][slot], batch->rows[1][slot], batch->rows[2][slot]);
}
static inline void sc_set_slot(sc_vec3_batch *batch, size_t slot, sc_vec3 value) {
    batch->rows[0][slot] = value.x;
    batch->rows[1][slot] = value.y;
    batch->rows[2][slot] = value.z;
}

struct sc_hull {
    const sc_vec3 *vertices;
    const sc_vec3_batch *vertex_batches; // the same again; the last batch is filled up with the last vertex
    const sc_hull_face *faces;
    const sc_hull_edge *edges;
    const uint16_t *corners; // the vertices of each face, counter-clockwise seen from outside
    uint32_t vertex_count, face_count, edge_count;
    sc_vec3 center;     // the mean of the vertices
    float inner_radius; // from the centre to the nearest face
    sc_bounds bounds;
};

enum { SC_PRISM_SIDES = 24 }; // of a cylinder that is seen as a hull

// Room for a box, a triangle or a cylinder to be seen as a hull, without allocating.
typedef struct sc_hull_storage {
    sc_hull hull;
    sc_vec3 vertices[2 * SC_PRISM_SIDES];
    sc_hull_face faces[SC_PRISM_SIDES + 2];
    sc_hull_edge edges[3 * SC_PRISM_SIDES];
    uint16_t corners[6 * SC_PRISM_SIDES];
    sc_vec3_batch vertex_batches[2 * SC_PRISM_SIDES / SC_VEC3_BATCH];
} sc_hull_storage;

// The core of a box, triangle or hull shape, before its pose is applied. A cylinder becomes the prism inside
// it.
const sc_hull *sc_shape_as_hull(const sc_shape *shape, sc_hull_storage *storage);

static inline void sc_fill_vertex_batches(const sc_vec3 *vertices, uint32_t count, sc_vec3_batch *batches) {
    for (uint32_t i = 0; i < count || i % SC_VEC3_BATCH != 0; i++) {
        sc_set_slot(&batches[i / SC_VEC3_BATCH], i % SC_VEC3_BATCH, vertices[i < count ? i : count - 1]);
    }
}

// The face whose plane the point is farthest in front of. The hull must have faces.
static inline const sc_hull_face *sc_hull_face_toward(const sc_hull *hull, sc_vec3 point) {
    uint32_t best = 0;
    float farthest = -SC_HUGE;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        float height = sc_dot(hull->faces[i].normal, point) - hull->faces[i].offset;
        best = height > farthest ? i : best;
        farthest = sc_max(height, farthest);
    }
    return &hull->faces[best];
}
