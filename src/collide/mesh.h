// Reading the triangles of a mesh. Everything here is in the mesh's own space.
#pragma once

#include <scoria/collide.h>

sc_bounds sc_triangle_mesh_bounds(const sc_triangle_mesh *mesh);
sc_triangle sc_triangle_mesh_get(const sc_triangle_mesh *mesh, uint32_t index);

// Of length 1, on the side from which the corners run counter-clockwise; zero if the triangle has no area.
sc_vec3 sc_triangle_normal(const sc_triangle *triangle);

static inline sc_bounds sc_triangle_bounds(const sc_triangle *triangle) {
    const sc_vec3 *corners = triangle->corners;
    return sc_bounds_with(sc_bounds_with((sc_bounds){corners[0], corners[0]}, corners[1]), corners[2]);
}

// Returns whether to go on.
typedef bool sc_triangle_visitor(void *context, const sc_triangle *triangle, uint32_t index);

// Visits each triangle whose own bounds touch the box, in an order that depends only on the mesh.
void sc_triangle_mesh_visit(const sc_triangle_mesh *mesh, sc_bounds box, sc_triangle_visitor *visit,
                            void *context);

static inline bool sc_is_rotated(sc_pose pose) {
    return sc_abs(pose.rotation.x) + sc_abs(pose.rotation.y) + sc_abs(pose.rotation.z) > 0;
}

// The bounds of a shape as seen from a pose, such as a mesh's, with a little to spare for rounding.
sc_bounds sc_shape_bounds_from(const sc_shape *shape, sc_pose frame);
