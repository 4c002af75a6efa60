// Patches: the nearby triangles of a mesh that face about the same way, and so make one piece of ground.
//
// Seen along a patch's normal, the ground and the body's underside are two height fields. They are nearest at
// a vertex of the body, at a corner of a triangle, or where two edges cross. The kernels find those points
// for a batch of triangles at once, with no test for a separating axis, and so with no internal edge to
// catch on. mesh_contacts.c makes the patches, and picks the points that matter.
//
// Everything here is in the mesh's axes, with the shape's position as the origin.
#pragma once

#include "base/wide.h"
#include "physics/bodies/manifold.h"

typedef struct sc_mesh_patch_batch {
    sc_vec3_batch corners[3];  // counter-clockwise about the normal
    sc_vec3_batch normal;      // toward the shape
    float offset[SC_BATCH];    // of the triangle's plane
    float clearance[SC_BATCH]; // of the shape, over that plane

    // Planes through the edges and along the patch's normal, which face inward. Edge i starts at corner i.
    sc_vec3_batch sides[3];
    float side_offsets[3][SC_BATCH];

    uint32_t open;              // a bit for each triangle that is within reach, and in no patch yet
    uint32_t members;           // and for each in the patch at hand
    uint32_t patches[SC_BATCH]; // the number of the patch that each has joined, or 0
} sc_mesh_patch_batch;

typedef SC_ARRAY(sc_mesh_patch_batch) sc_mesh_patch_batches;

// Which features of the shape and the ground meet at a point.
typedef enum sc_mesh_patch_feature_kind {
    SC_OVER_FACE,   // a vertex of the shape, or a sphere, is over a triangle's face
    SC_OVER_CORNER, // a face of the shape is over a triangle's corner
    SC_OVER_EDGE,   // an edge of the shape, or a sphere, is over a triangle's edge
} sc_mesh_patch_feature_kind;

typedef struct sc_mesh_patch_feature {
    uint32_t triangle; // its batch × SC_BATCH + its slot
    uint16_t kind;
    uint16_t edge; // of the shape's hull
} sc_mesh_patch_feature;

// Scratch memory, which starts as {0}.
typedef struct sc_mesh_patch_scratch {
    sc_mesh_patch_batches batches; // for all the meshes that one collider is near
    uint32_t patch_count;
    SC_ARRAY(sc_contact_point) points; // of the patch at hand
    SC_ARRAY(sc_mesh_patch_feature) features;
} sc_mesh_patch_scratch;

typedef struct sc_mesh_patch {
    uint32_t number;
    sc_vec3 normal;     // that of its seed, the triangle that it grew from
    float offset;       // of the seed's plane
    float least_cosine; // between its normal and its triangles'
    float clearance;    // the least of its triangles'
    float time;         // the share of the travel before the shape reaches any of their planes; 1 if never
} sc_mesh_patch;

// A shape beside a mesh.
typedef struct sc_mesh_patch_query {
    sc_mesh_patch_scratch *scratch;
    uint32_t first_batch; // this mesh's batches run from here to the last

    const sc_hull *hull; // NULL unless the shape is a polytope
    sc_mat3 axes;
    sc_bounds box; // around the shape, in its own axes
    float ball;    // the radius, if the shape is a sphere; otherwise 0
    sc_vec3 eye;   // the triangles are turned to face this point
    sc_vec3 travel;
    float margin;
    float turn; // radians: the most that the shape turns in this tick

    // The kernels fill these in: the hull's vertices, and which come within the margin of any triangle's
    // plane.
    sc_vec3_batch vertices[SC_MOST_HULL_VERTICES / SC_BATCH + 1];
    bool is_near[SC_MOST_HULL_VERTICES];
} sc_mesh_patch_query;

static inline sc_vec3 sc_mesh_patch_vertex(const sc_mesh_patch_query *query, uint32_t vertex) {
    return sc_slot_of(&query->vertices[vertex / SC_BATCH], vertex % SC_BATCH);
}

// Appends the triangles that the shape may reach in this tick. `origin` and `region` are in the mesh's space.
SC_DECLARE_KERNEL(void, sc_gather_patch_triangles, sc_mesh_patch_query *query, const sc_triangle_mesh *mesh,
                  sc_vec3 origin, sc_bounds region);

// Starts a patch from the open triangle whose normal is most like the others'. False if none is open.
SC_DECLARE_KERNEL(bool, sc_seed_patch, const sc_mesh_patch_query *query, sc_mesh_patch *patch);

// Makes members of the open triangles within `least_cosine` of the seed, unless they lie on another level,
// like a shelf: more than `step` farther from it than their slope explains.
SC_DECLARE_KERNEL(void, sc_grow_patch, const sc_mesh_patch_query *query, float least_cosine, float step,
                  sc_mesh_patch *patch);

// Lists the points within `reach` of the batches' members, for a polytope or sphere that has moved by `lead`.
// Anchors are relative to the shape.
SC_DECLARE_KERNEL(void, sc_find_patch_points, const sc_mesh_patch_query *query, const sc_mesh_patch *patch,
                  sc_vec3 lead, float reach);

// How far a candidate's patch extends along a direction, in the space that `shape` and the candidate are in.
float sc_mesh_patch_extent(const sc_mesh_patch_scratch *scratch, const sc_contact_candidate *candidate,
                           const sc_shape *shape, sc_vec3 direction);
