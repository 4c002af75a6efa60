// Draws circles, arrows and collision shapes as debug lines.
#include "stage/debug/outline.h"

#include "collide/compound.h"
#include "collide/mesh.h"

enum { SEGMENTS_IN_HALF_A_TURN = 10 };

void sc_debug_pen_loop(const sc_debug_pen *pen, const sc_vec3 *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) sc_debug_pen_line(pen, corners[i], corners[(i + 1) % count]);
}

// From center + side, over center + top, to center - side.
static void half_circle(const sc_debug_pen *pen, sc_vec3 center, sc_vec3 side, sc_vec3 top) {
    sc_vec3 from = sc_plus(center, side);
    for (int i = 1; i <= SEGMENTS_IN_HALF_A_TURN; i++) {
        float angle = SC_PI * (float)i / SEGMENTS_IN_HALF_A_TURN;
        sc_vec3 to = sc_along(sc_along(center, side, sc_cos(angle)), top, sc_sin(angle));
        sc_debug_pen_line(pen, from, to);
        from = to;
    }
}

void sc_debug_pen_circle(const sc_debug_pen *pen, sc_vec3 center, sc_vec3 axis, float radius) {
    sc_vec3 side = sc_scaled(sc_perpendicular(axis), radius), top = sc_cross(axis, side);
    half_circle(pen, center, side, top);
    half_circle(pen, center, side, sc_negated(top));
}

void sc_debug_pen_arrow(const sc_debug_pen *pen, sc_vec3 from, sc_vec3 to) {
    const float longest_head = 0.3f; // m
    sc_vec3 back = sc_limited(sc_scaled(sc_minus(from, to), 0.25f), longest_head);
    sc_vec3 side = sc_scaled(sc_perpendicular(back), sc_length(back) / 3),
            top = sc_cross(sc_normalized(back), side);
    const sc_vec3 barbs[] = {side, top, sc_negated(side), sc_negated(top)};
    sc_debug_pen_line(pen, from, to);
    for (size_t i = 0; i < SC_COUNT(barbs); i++)
        sc_debug_pen_line(pen, to, sc_plus(sc_plus(to, back), barbs[i]));
}

// Outlines a capsule, or a sphere if the half axis is zero.
static void capsule(const sc_debug_pen *pen, sc_pose pose, sc_vec3 half_axis, float radius) {
    sc_vec3 axis = sc_rotate(pose.rotation, sc_length(half_axis) > 0 ? sc_normalized(half_axis) : SC_UP);
    sc_vec3 top = sc_to_world(pose, half_axis), bottom = sc_to_world(pose, sc_negated(half_axis));
    sc_debug_pen_circle(pen, top, axis, radius);
    sc_debug_pen_circle(pen, bottom, axis, radius);
    sc_vec3 side = sc_scaled(sc_perpendicular(axis), radius);
    for (int plane = 0; plane < 2; plane++, side = sc_cross(axis, side)) {
        half_circle(pen, top, side, sc_scaled(axis, radius));
        half_circle(pen, bottom, side, sc_scaled(axis, -radius));
        sc_debug_pen_line(pen, sc_plus(top, side), sc_plus(bottom, side));
        sc_debug_pen_line(pen, sc_minus(top, side), sc_minus(bottom, side));
    }
}

typedef struct mesh_job {
    const sc_debug_pen *pen;
    sc_pose pose;
} mesh_job;

static bool outline_triangle(void *context, const sc_triangle *triangle, uint32_t index) {
    (void)index;
    const mesh_job *job = context;
    sc_vec3 corners[3];
    for (int i = 0; i < 3; i++) corners[i] = sc_to_world(job->pose, triangle->corners[i]);
    sc_debug_pen_loop(job->pen, corners, 3);
    return true;
}

void sc_debug_pen_shape(const sc_debug_pen *pen, const sc_shape *shape) {
    if (shape->kind == SC_SHAPE_SPHERE || shape->kind == SC_SHAPE_CAPSULE) {
        capsule(pen, shape->pose, shape->kind == SC_SHAPE_CAPSULE ? shape->half_axis : sc_splat(0),
                shape->radius);
    } else if (shape->kind == SC_SHAPE_MESH) {
        sc_affine into_mesh = sc_affine_inverse(sc_affine_from(shape->pose, sc_splat(1)));
        sc_triangle_mesh_visit(shape->mesh, sc_bounds_placed(pen->near, into_mesh), outline_triangle,
                               &(mesh_job){pen, shape->pose});
    } else if (shape->kind == SC_SHAPE_COMPOUND) {
        for (uint32_t i = 0; i < sc_piece_count(shape); i++) {
            sc_shape piece = sc_piece_of(shape, i);
            sc_debug_pen_shape(pen, &piece);
        }
    } else {
        sc_hull_storage storage;
        const sc_hull *hull = sc_shape_as_hull(shape, &storage);
        for (const sc_hull_edge *edge = hull->edges; edge && edge < hull->edges + hull->edge_count; edge++) {
            sc_debug_pen_line(pen, sc_to_world(shape->pose, hull->vertices[edge->vertices[0]]),
                              sc_to_world(shape->pose, hull->vertices[edge->vertices[1]]));
        }
    }
}
