// The AABBs of shapes, and boxes, triangles and cylinders viewed as convex hulls.
#include "collide/compound.h"
#include "collide/mesh.h"

#include <string.h>

#define ROUNDING 5e-7f // of a coordinate: what a change of frame may lose

static sc_bounds rotated_bounds(sc_bounds bounds, sc_quat rotation) {
    if (sc_bounds_are_empty(bounds)) return bounds;
    return sc_bounds_placed(bounds, (sc_affine){.linear = sc_mat3_from_quat(rotation)});
}

static sc_vec3 cylinder_extent(sc_vec3 half_size, sc_vec3 axis) {
    sc_vec3 squares = sc_times(axis, axis);
    sc_vec3 rim = {sc_sqrt(squares.y + squares.z), sc_sqrt(squares.z + squares.x),
                   sc_sqrt(squares.x + squares.y)};
    return sc_along(sc_scaled(rim, half_size.x), sc_vec3_abs(axis), half_size.z);
}

// The AABB of the shape's core, rotated but not translated.
static sc_bounds core_bounds(const sc_shape *shape, sc_quat rotation) {
    sc_vec3 zero = sc_splat(0);
    switch (shape->kind) {
    case SC_SHAPE_SPHERE: break;
    case SC_SHAPE_CAPSULE: return sc_bounds_around(zero, sc_vec3_abs(sc_rotate(rotation, shape->half_axis)));
    case SC_SHAPE_BOX: return rotated_bounds(sc_bounds_around(zero, shape->half_size), rotation);
    case SC_SHAPE_HULL: return rotated_bounds(shape->hull->bounds, rotation);
    case SC_SHAPE_CYLINDER:
        return sc_bounds_around(zero, cylinder_extent(shape->half_size, sc_rotate(rotation, SC_UP)));
    case SC_SHAPE_COMPOUND: return rotated_bounds(shape->compound->bounds, rotation);
    case SC_SHAPE_MESH: return rotated_bounds(sc_triangle_mesh_bounds(shape->mesh), rotation);
    case SC_SHAPE_TRIANGLE: {
        sc_triangle turned;
        for (int i = 0; i < 3; i++) turned.corners[i] = sc_rotate(rotation, shape->triangle.corners[i]);
        return sc_triangle_bounds(&turned);
    }
    }
    return (sc_bounds){zero, zero};
}

static sc_bounds bounds_at(const sc_shape *shape, sc_pose pose) {
    sc_bounds bounds = sc_bounds_grown(core_bounds(shape, pose.rotation), shape->radius);
    return (sc_bounds){sc_plus(bounds.min, pose.position), sc_plus(bounds.max, pose.position)};
}

sc_bounds sc_shape_bounds(const sc_shape *shape) { return bounds_at(shape, shape->pose); }

sc_bounds sc_shape_bounds_from(const sc_shape *shape, sc_pose frame) {
    sc_bounds bounds = bounds_at(shape, sc_pose_to_local(frame, shape->pose));
    sc_vec3 extent = sc_vec3_max(sc_vec3_abs(bounds.min), sc_vec3_abs(bounds.max));
    return sc_bounds_grown(bounds, ROUNDING * (extent.x + extent.y + extent.z));
}

// Bits 0, 1 and 2 of a vertex's number say whether it is on the high side of x, y and z.
static void store_box(sc_hull_storage *storage, sc_vec3 half) {
    static const sc_vec3 normals[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
    static const uint16_t corners[] = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4,
                                       2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6};
    static const sc_hull_edge edges[] = {
        {{0, 1}, {2, 4}}, {{2, 3}, {4, 3}}, {{4, 5}, {5, 2}}, {{6, 7}, {3, 5}},
        {{0, 2}, {4, 0}}, {{1, 3}, {1, 4}}, {{4, 6}, {0, 5}}, {{5, 7}, {5, 1}},
        {{0, 4}, {0, 2}}, {{1, 5}, {2, 1}}, {{2, 6}, {3, 0}}, {{3, 7}, {1, 3}},
    };
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        storage->vertices[i] =
            sc_v3(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z);
    }
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++) {
        storage->faces[i] = (sc_hull_face){normals[i], sc_axis(half, i / 2), (uint16_t)(4 * i), 4};
    }
    sc_fill_vertex_batches(storage->vertices, 8, storage->vertex_batches);
    storage->hull = (sc_hull){
        .vertices = storage->vertices,
        .vertex_batches = storage->vertex_batches,
        .faces = storage->faces,
        .edges = edges,
        .corners = corners,
        .vertex_count = 8,
        .face_count = 6,
        .edge_count = 12,
        .inner_radius = sc_min(half.x, sc_min(half.y, half.z)),
        .bounds = {sc_negated(half), half},
    };
}

// A triangle without area becomes three vertices in a line, with no faces or edges.
static void store_triangle(sc_hull_storage *storage, const sc_triangle *triangle) {
    static const uint16_t corners[] = {0, 1, 2, 2, 1, 0};
    static const sc_hull_edge edges[] = {{{0, 1}, {0, 1}}, {{1, 2}, {0, 1}}, {{2, 0}, {0, 1}}};
    sc_vec3 normal = sc_triangle_normal(triangle), sum = sc_splat(0);
    for (int i = 0; i < 3; i++) {
        storage->vertices[i] = triangle->corners[i];
        sum = sc_plus(sum, triangle->corners[i]);
    }
    float offset = sc_dot(normal, triangle->corners[0]);
    storage->faces[0] = (sc_hull_face){normal, offset, 0, 3};
    storage->faces[1] = (sc_hull_face){sc_negated(normal), -offset, 3, 3};
    sc_fill_vertex_batches(storage->vertices, 3, storage->vertex_batches);
    bool has_area = sc_length_squared(normal) > 0;
    storage->hull = (sc_hull){
        .vertices = storage->vertices,
        .vertex_batches = storage->vertex_batches,
        .faces = storage->faces,
        .edges = edges,
        .corners = corners,
        .vertex_count = 3,
        .face_count = has_area ? 2 : 0,
        .edge_count = has_area ? 3 : 0,
        .center = sc_scaled(sum, 1.0f / 3),
        .bounds = sc_triangle_bounds(triangle),
    };
}

// Vertex i is on the bottom rim, and vertex SIDES + i above it. The sides come first among the faces.
static void store_prism(sc_hull_storage *storage, sc_vec3 half) {
    enum { SIDES = SC_PRISM_SIDES, BOTTOM = SIDES, TOP };
    const float angle = 2 * SC_PI / SIDES, apothem = half.x * sc_cos(angle / 2);
    for (size_t i = 0; i < SIDES; i++) {
        uint16_t low = (uint16_t)i, next = (low + 1) % SIDES, last = (low + SIDES - 1) % SIDES;
        uint16_t high = low + SIDES, next_high = next + SIDES;
        sc_vec3 rim = sc_scaled(sc_heading(angle * (float)i, 0), half.x);
        storage->vertices[low] = sc_along(rim, SC_UP, -half.z);
        storage->vertices[high] = sc_along(rim, SC_UP, half.z);
        storage->faces[i] =
            (sc_hull_face){sc_heading(angle * ((float)i + 0.5f), 0), apothem, (uint16_t)(4 * i), 4};
        memcpy(storage->corners + 4 * i, (uint16_t[]){low, next, next_high, high}, 4 * sizeof(uint16_t));
        storage->corners[5 * SIDES - 1 - low] = low;
        storage->corners[5 * SIDES + low] = high;
        storage->edges[3 * i] = (sc_hull_edge){{low, next}, {low, BOTTOM}};
        storage->edges[3 * i + 1] = (sc_hull_edge){{high, next_high}, {TOP, low}};
        storage->edges[3 * i + 2] = (sc_hull_edge){{low, high}, {last, low}};
    }
    storage->faces[BOTTOM] = (sc_hull_face){SC_DOWN, half.z, 4 * SIDES, SIDES};
    storage->faces[TOP] = (sc_hull_face){SC_UP, half.z, 5 * SIDES, SIDES};
    sc_fill_vertex_batches(storage->vertices, 2 * SIDES, storage->vertex_batches);
    storage->hull = (sc_hull){
        .vertices = storage->vertices,
        .vertex_batches = storage->vertex_batches,
        .faces = storage->faces,
        .edges = storage->edges,
        .corners = storage->corners,
        .vertex_count = 2 * SIDES,
        .face_count = SIDES + 2,
        .edge_count = 3 * SIDES,
        .inner_radius = sc_min(apothem, half.z),
        .bounds = {sc_negated(half), half},
    };
}

const sc_hull *sc_shape_as_hull(const sc_shape *shape, sc_hull_storage *storage) {
    if (shape->kind == SC_SHAPE_HULL) return shape->hull;
    if (shape->kind == SC_SHAPE_BOX) {
        store_box(storage, shape->half_size);
    } else if (shape->kind == SC_SHAPE_CYLINDER) {
        store_prism(storage, shape->half_size);
    } else {
        SC_ASSERT(shape->kind == SC_SHAPE_TRIANGLE,
                  "a sphere, capsule, mesh or compound cannot be seen as a hull");
        store_triangle(storage, &shape->triangle);
    }
    return &storage->hull;
}
