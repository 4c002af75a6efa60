// Compound shapes: the convex pieces that a hollow mesh is cut into, so that it can be a rigid body.
//
//     sc_compound *cup = sc_decompose(&triangles); // NULL if the mesh is convex
//     for (uint32_t i = 0; i < sc_piece_count(&shape); i++) collide(sc_piece_of(&shape, i));
#pragma once

#include "collide/hull.h"

enum { SC_MOST_PIECES = 64 };

// Integrals over a solid of 1, of r, and of r rᵀ.
typedef struct sc_moments {
    float volume;
    sc_vec3 first;
    sc_mat3 second;
} sc_moments;

// Adds the tetrahedron between the origin and a triangle, which counts as negative if it faces the origin.
void sc_add_tetrahedron(sc_moments *solid, sc_vec3 a, sc_vec3 b, sc_vec3 c);

struct sc_compound {
    sc_hull *pieces[SC_MOST_PIECES]; // the thickest is first
    uint32_t count;
    sc_bounds bounds;
    sc_moments enclosed;  // by the mesh, about the middle of `bounds`; zero if it is not watertight
    bool overlaps_itself; // so `enclosed` counts some of the volume twice
};

// Approximate convex decomposition. It returns NULL if the mesh's hull is close enough. The mesh may be open,
// inside out, or made of overlapping parts.
sc_compound *sc_decompose(const sc_triangle_mesh_desc *mesh);

// A copy, stretched along its axes.
sc_compound *sc_compound_scaled(const sc_compound *compound, sc_vec3 scale);
void sc_compound_destroy(sc_compound *compound);

static inline sc_shape sc_compound_shape(sc_pose pose, const sc_compound *compound) {
    return (sc_shape){.kind = SC_SHAPE_COMPOUND, .pose = pose, .compound = compound};
}

// Any other shape is its own only piece.
static inline uint32_t sc_piece_count(const sc_shape *shape) {
    return shape->kind == SC_SHAPE_COMPOUND ? shape->compound->count : 1;
}

static inline sc_shape sc_piece_of(const sc_shape *shape, uint32_t number) {
    sc_shape piece = *shape;
    if (shape->kind == SC_SHAPE_COMPOUND) {
        piece.kind = SC_SHAPE_HULL;
        piece.hull = shape->compound->pieces[number];
    }
    return piece;
}
