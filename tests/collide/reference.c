#include "reference.h"

enum { HULL_POINTS = 7, MOST_POINTS = 8, MOST_SPANS = MOST_POINTS * MOST_POINTS };

// The corners of a core, and the vectors between them.
struct cloud {
    sc_dvec3 points[MOST_POINTS], spans[MOST_SPANS];
    int count, span_count;
};

sc_triangle random_triangle(sc_random *random, sc_vec3 center, float size) {
    sc_triangle triangle;
    for (int i = 0; i < 3; i++)
        triangle.corners[i] = sc_plus(center, sc_random_within(random, cube_of(size)));
    return triangle;
}

sc_shape random_shape(sc_random *random, sc_shape_kind kind, sc_vec3 center) {
    sc_pose pose = {center, sc_random_rotation(random)};
    sc_vec3 size = sc_random_within(random, (sc_bounds){sc_splat(0.1f), sc_splat(0.9f)});
    if (kind == SC_SHAPE_SPHERE) return sc_sphere_shape(center, size.x);
    if (kind == SC_SHAPE_BOX) return sc_box_shape(pose, size);
    if (kind == SC_SHAPE_TRIANGLE) return sc_triangle_shape(pose, random_triangle(random, sc_splat(0), 1));
    if (kind == SC_SHAPE_CAPSULE) {
        return (sc_shape){
            .kind = kind, .radius = size.x / 2, .pose = pose, .half_axis = sc_v3(0, size.y, size.z)};
    }
    sc_vec3 points[HULL_POINTS];
    for (int i = 0; i < HULL_POINTS; i++) points[i] = sc_random_within(random, cube_of(1));
    return sc_hull_shape(pose, sc_hull_create(&(sc_hull_desc){.points = points, .point_count = HULL_POINTS}));
}

void release_shape(const sc_shape *shape) {
    if (shape->kind == SC_SHAPE_HULL) sc_hull_destroy((sc_hull *)shape->hull);
}

sc_triangle_mesh *random_soup(sc_random *random, uint32_t count) {
    sc_triangle *triangles = SC_NEW(sc_triangle, count);
    for (uint32_t i = 0; i < count; i++) {
        sc_vec3 center = sc_random_within(random, cube_of(5));
        triangles[i] = random_triangle(random, center, i % 50 == 0 ? 5 : 1);
        sc_vec3 *corners = triangles[i].corners;
        if (i % 20 == 1) corners[2] = sc_vec3_lerp(corners[0], corners[1], 0.3f);
        if (i % 20 == 2) corners[1] = corners[0];
        if (i % 20 == 3) corners[1] = corners[2] = corners[0];
    }
    sc_triangle_mesh *mesh = mesh_of(triangles, count);
    free(triangles);
    return mesh;
}

static struct cloud cloud_of(const sc_shape *shape, sc_vec3 origin) {
    sc_hull_storage storage;
    sc_vec3 ends[2] = {0};
    const sc_vec3 *points = ends;
    struct cloud cloud = {.count = 1};
    if (shape->kind == SC_SHAPE_CAPSULE) {
        ends[0] = shape->half_axis;
        ends[1] = sc_negated(shape->half_axis);
        cloud.count = 2;
    } else if (shape->kind != SC_SHAPE_SPHERE) {
        const sc_hull *hull = sc_shape_as_hull(shape, &storage);
        points = hull->vertices;
        cloud.count = (int)hull->vertex_count;
    }
    for (int i = 0; i < cloud.count; i++) {
        cloud.points[i] = sc_dvec3_plus(sc_dvec3_between(origin, shape->pose.position),
                                        sc_dvec3_from(sc_rotate(shape->pose.rotation, points[i])));
        for (int j = 0; j < i; j++)
            cloud.spans[cloud.span_count++] = sc_dvec3_minus(cloud.points[i], cloud.points[j]);
    }
    return cloud;
}

static double lowest_along(const struct cloud *cloud, sc_dvec3 direction) {
    double lowest = INFINITY;
    for (int i = 0; i < cloud->count; i++) {
        double along = sc_dvec3_dot(cloud->points[i], direction);
        lowest = SC_MIN(lowest, along);
    }
    return lowest;
}

static double cloud_gap(const struct cloud clouds[2], sc_dvec3 direction) {
    return lowest_along(&clouds[0], direction) + lowest_along(&clouds[1], sc_dvec3_scaled(direction, -1));
}

static void try_axis(const struct cloud clouds[2], sc_dvec3 axis, double *widest) {
    if (sc_dvec3_length(axis) < 1e-12) return;
    axis = sc_dvec3_normalized(axis);
    *widest = fmax(*widest, fmax(cloud_gap(clouds, axis), cloud_gap(clouds, sc_dvec3_scaled(axis, -1))));
}

double gap_along(const sc_shape *shape, const sc_shape *target, sc_vec3 direction) {
    const struct cloud clouds[2] = {cloud_of(shape, shape->pose.position),
                                    cloud_of(target, shape->pose.position)};
    return cloud_gap(clouds, sc_dvec3_from(direction)) - shape->radius - target->radius;
}

// The widest gap is between two corners, a corner and an edge, a corner and a face, or two edges.
double reference_distance(const sc_shape *shape, const sc_shape *target) {
    const struct cloud clouds[2] = {cloud_of(shape, shape->pose.position),
                                    cloud_of(target, shape->pose.position)};
    sc_dvec3 spans[2 * MOST_SPANS];
    int span_count = 0;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < clouds[side].span_count; i++) spans[span_count++] = clouds[side].spans[i];
    }
    const sc_dvec3 any = {1, 0, 0};
    double widest = cloud_gap(clouds, any);
    for (int i = 0; i < span_count; i++) {
        try_axis(clouds, sc_dvec3_cross(spans[i], any), &widest);
        for (int j = 0; j < i; j++) try_axis(clouds, sc_dvec3_cross(spans[i], spans[j]), &widest);
    }
    for (int pair = 0; pair < clouds[0].count * clouds[1].count; pair++) {
        sc_dvec3 between = sc_dvec3_minus(clouds[0].points[pair % clouds[0].count],
                                          clouds[1].points[pair / clouds[0].count]);
        try_axis(clouds, between, &widest);
        for (int i = 0; i < span_count; i++) {
            try_axis(clouds, sc_dvec3_cross(sc_dvec3_cross(spans[i], between), spans[i]), &widest);
        }
    }
    return widest - shape->radius - target->radius;
}

// By Möller and Trumbore's method.
double reference_ray_distance(sc_ray ray, const sc_triangle *triangle) {
    const sc_vec3 *corners = triangle->corners;
    sc_dvec3 first = sc_dvec3_between(corners[0], corners[1]),
             second = sc_dvec3_between(corners[0], corners[2]);
    sc_dvec3 offset = sc_dvec3_between(corners[0], ray.origin), direction = sc_dvec3_from(ray.direction);
    sc_dvec3 p = sc_dvec3_cross(direction, second), q = sc_dvec3_cross(offset, first);
    double determinant = sc_dvec3_dot(first, p);
    if (fabs(determinant) < 1e-12) return -1;
    double u = sc_dvec3_dot(offset, p) / determinant, v = sc_dvec3_dot(direction, q) / determinant;
    double distance = sc_dvec3_dot(second, q) / determinant;
    return u >= 0 && v >= 0 && u + v <= 1 && distance <= ray.length ? distance : -1;
}
