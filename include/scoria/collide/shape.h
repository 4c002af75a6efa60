// A shape is a small value that says what it is and where. Hulls and meshes are built once, never change,
// and may be shared by any number of shapes and threads.
//
//     sc_hull *rock = sc_hull_create(&(sc_hull_desc){.points = points, .point_count = count});
//     sc_shape shape = sc_hull_shape(pose, rock);
//
// A pose has no scale: scale the points before building. All coordinates must be finite.
#pragma once

#include <scoria/base.h>

// A convex hull: the smallest convex solid around some points. It may be flat, a line or a point.
typedef struct sc_hull sc_hull;

// The points to build a hull from.
typedef struct sc_hull_desc {
    const sc_vec3 *points; // at least one
    uint32_t point_count;
    uint32_t most_vertices; // past this, those that stick out least are left out; 0 means 64
} sc_hull_desc;

// Copies what it needs. A hull must outlive the shapes that point at it.
sc_hull *sc_hull_create(const sc_hull_desc *desc);
void sc_hull_destroy(sc_hull *hull);

// Any set of triangles. It is a surface with two sides, and has no inside.
typedef struct sc_triangle_mesh sc_triangle_mesh;

// The triangles to build a mesh from.
typedef struct sc_triangle_mesh_desc {
    const sc_vec3 *vertices;
    uint32_t vertex_count;
    const uint32_t *indices; // three for each triangle, or NULL to take the vertices in order
    uint32_t triangle_count;
} sc_triangle_mesh_desc;

// Copies what it needs. A mesh must outlive the shapes that point at it.
sc_triangle_mesh *sc_triangle_mesh_create(const sc_triangle_mesh_desc *desc);
void sc_triangle_mesh_destroy(sc_triangle_mesh *mesh);

// A triangle has two sides, so the order of its corners does not matter.
typedef struct sc_triangle {
    sc_vec3 corners[3];
} sc_triangle;

// The convex pieces that the physics has cut a hollow body's mesh into. It comes from sc_shape_of.
typedef struct sc_compound sc_compound;

// Which part of an sc_shape's union is in use.
typedef enum sc_shape_kind {
    SC_SHAPE_SPHERE,
    SC_SHAPE_CAPSULE,
    SC_SHAPE_BOX,
    SC_SHAPE_HULL,
    SC_SHAPE_TRIANGLE,
    SC_SHAPE_MESH, // not convex, and only the target of a query
    SC_SHAPE_CYLINDER,
    SC_SHAPE_COMPOUND, // not convex, but a query takes it wherever it takes a convex shape
} sc_shape_kind;

// A convex shape is a core (a point, segment, box, cylinder, hull or triangle) grown by a radius, which may
// be 0.
typedef struct sc_shape {
    sc_shape_kind kind;
    float radius;
    sc_pose pose;
    union {                // before the pose is applied
        sc_vec3 half_axis; // a capsule's core runs from minus this to plus this
        sc_vec3 half_size; // a cylinder stands along Z, and has its radius in both x and y
        const sc_hull *hull;
        sc_triangle triangle;
        const sc_triangle_mesh *mesh;
        const sc_compound *compound;
    };
} sc_shape;

// Everything within `radius` of a point.
static inline sc_shape sc_sphere_shape(sc_vec3 center, float radius) {
    return (sc_shape){.kind = SC_SHAPE_SPHERE, .radius = radius, .pose = {center, SC_NO_ROTATION}};
}

// Everything within `radius` of the segment. With a radius of 0 it is the segment itself.
static inline sc_shape sc_capsule_shape(sc_vec3 from, sc_vec3 to, float radius) {
    sc_vec3 half_axis = sc_scaled(sc_minus(to, from), 0.5f);
    sc_pose pose = {sc_plus(from, half_axis), SC_NO_ROTATION};
    return (sc_shape){.kind = SC_SHAPE_CAPSULE, .radius = radius, .pose = pose, .half_axis = half_axis};
}

// The other kinds, each at a pose. Set `radius` afterwards to round a convex one.
static inline sc_shape sc_box_shape(sc_pose pose, sc_vec3 half_size) {
    return (sc_shape){.kind = SC_SHAPE_BOX, .pose = pose, .half_size = half_size};
}
static inline sc_shape sc_cylinder_shape(sc_pose pose, float radius, float half_height) {
    return (sc_shape){.kind = SC_SHAPE_CYLINDER, .pose = pose, .half_size = {radius, radius, half_height}};
}
static inline sc_shape sc_hull_shape(sc_pose pose, const sc_hull *hull) {
    return (sc_shape){.kind = SC_SHAPE_HULL, .pose = pose, .hull = hull};
}
static inline sc_shape sc_triangle_shape(sc_pose pose, sc_triangle triangle) {
    return (sc_shape){.kind = SC_SHAPE_TRIANGLE, .pose = pose, .triangle = triangle};
}
static inline sc_shape sc_mesh_shape(sc_pose pose, const sc_triangle_mesh *mesh) {
    return (sc_shape){.kind = SC_SHAPE_MESH, .pose = pose, .mesh = mesh};
}

// The shape's AABB. It may be larger than need be around a rotated hull or mesh.
sc_bounds sc_shape_bounds(const sc_shape *shape);

// A mask that leaves nothing out.
#define SC_ALL_LAYERS UINT32_MAX

// Which things take notice of each other: a bit for each layer.
typedef struct sc_layer_filter {
    uint32_t layers; // those it is on
    uint32_t mask;   // those it meets
} sc_layer_filter;

// Each is on a layer that the other meets.
static inline bool sc_layers_meet(sc_layer_filter a, sc_layer_filter b) {
    return (a.layers & b.mask) && (b.layers & a.mask);
}
