// Random shapes, and slow, plain answers about them that share no method with the engine's.
#pragma once

#include "base/memory.h"
#include "collide/dvec3.h"
#include "collide/hull.h"
#include "collide/mesh.h"
#include "support/test.h"

enum { CONVEX_KINDS = SC_SHAPE_MESH };

static inline sc_bounds cube_of(float half_size) {
    return sc_bounds_around(sc_splat(0), sc_splat(half_size));
}

// About a metre across, near `center`. Give it back with release_shape.
sc_shape random_shape(sc_random *random, sc_shape_kind kind, sc_vec3 center);
void release_shape(const sc_shape *shape);

sc_triangle random_triangle(sc_random *random, sc_vec3 center, float size);

// Loose triangles in a cube of ±5 m, a few of them slivers, lines and points.
sc_triangle_mesh *random_soup(sc_random *random, uint32_t count);

static inline sc_triangle_mesh *mesh_of(const sc_triangle *triangles, uint32_t count) {
    return sc_triangle_mesh_create(&(sc_triangle_mesh_desc){
        .vertices = (const sc_vec3 *)triangles, .vertex_count = 3 * count, .triangle_count = count});
}

static inline sc_shape moved(sc_shape shape, sc_vec3 direction, float distance) {
    shape.pose.position = sc_along(shape.pose.position, direction, distance);
    return shape;
}

// The gap between two convex shapes, seen along a direction from the target to the shape.
double gap_along(const sc_shape *shape, const sc_shape *target, sc_vec3 direction);

// The widest such gap along any direction in which it could be widest: the distance, or minus the depth.
double reference_distance(const sc_shape *shape, const sc_shape *target);

// Negative for a miss.
double reference_ray_distance(sc_ray ray, const sc_triangle *triangle);
