// Closest points, shape casts and raycasts between convex shapes, built on GJK and EPA.
#include "collide/convex.h"

#include "base/memory.h"
#include "collide/hull.h"

#define THICK_ENOUGH 1e-3f // m: a sweep may aim into shapes this thick without coming out behind them
#define CLEARLY_APART 1e-3 // m: beyond any rounding
#define THIN_MARGIN 1e-6   // m: a sweep of thinner ones aims this far short, and hits at twice as far

sc_convex sc_convex_from(const sc_shape *shape, sc_vec3 origin) {
    SC_ASSERT(shape->kind != SC_SHAPE_MESH, "a mesh can only be the target of a query");
    sc_quat rotation = shape->pose.rotation;
    double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    double s = 2 / (x * x + y * y + z * z + w * w);
    return (sc_convex){
        .shape = shape,
        .position = sc_dvec3_between(origin, shape->pose.position),
        .axes = {{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                 {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                 {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}},
    };
}

static sc_dvec3 to_local(const sc_convex *convex, sc_dvec3 direction) {
    return (sc_dvec3){sc_dvec3_dot(convex->axes[0], direction), sc_dvec3_dot(convex->axes[1], direction),
                      sc_dvec3_dot(convex->axes[2], direction)};
}

static sc_vec3 farthest_of(const sc_vec3 *points, uint32_t count, sc_dvec3 direction) {
    uint32_t best = 0;
    double farthest = -SC_HUGE;
    for (uint32_t i = 0; i < count; i++) {
        double along = sc_dvec3_dot(sc_dvec3_from(points[i]), direction);
        best = along > farthest ? i : best;
        farthest = SC_MAX(along, farthest);
    }
    return points[best];
}

static sc_vec3 core_support(const sc_shape *shape, sc_dvec3 direction) {
    switch (shape->kind) {
    case SC_SHAPE_CAPSULE:
        return sc_scaled(shape->half_axis,
                         sc_dvec3_dot(sc_dvec3_from(shape->half_axis), direction) < 0 ? -1 : 1);
    case SC_SHAPE_BOX:
        return sc_times(shape->half_size,
                        sc_v3(direction.x < 0 ? -1 : 1, direction.y < 0 ? -1 : 1, direction.z < 0 ? -1 : 1));
    case SC_SHAPE_HULL: return farthest_of(shape->hull->vertices, shape->hull->vertex_count, direction);
    case SC_SHAPE_TRIANGLE: return farthest_of(shape->triangle.corners, 3, direction);
    default: return sc_splat(0);
    }
}

// A point of the rim is not a float, as the corners of other cores are.
static sc_dvec3 cylinder_support(sc_vec3 half_size, sc_dvec3 direction) {
    double across = sqrt(direction.x * direction.x + direction.y * direction.y);
    double scale = across > 0 ? half_size.x / across : 0;
    return (sc_dvec3){direction.x * scale, direction.y * scale, direction.z < 0 ? -half_size.z : half_size.z};
}

sc_dvec3 sc_convex_support(const sc_convex *convex, sc_dvec3 direction) {
    const sc_shape *shape = convex->shape;
    sc_dvec3 way = to_local(convex, direction);
    sc_dvec3 local = shape->kind == SC_SHAPE_CYLINDER ? cylinder_support(shape->half_size, way)
                                                      : sc_dvec3_from(core_support(shape, way));
    sc_dvec3 point = sc_dvec3_along(convex->position, convex->axes[0], local.x);
    return sc_dvec3_along(sc_dvec3_along(point, convex->axes[1], local.y), convex->axes[2], local.z);
}

// The separation of the two surfaces: that of the cores, less the radii. Beyond `reach` it is rough.
static sc_separation separation_of(const sc_convex *convex, const sc_convex *target, float reach) {
    double enough = (double)sc_max(reach, 0) + convex->shape->radius + target->shape->radius + CLEARLY_APART;
    sc_simplex simplex;
    sc_separation gap;
    if (!sc_gjk_distance(convex, target, enough, &simplex, &gap))
        gap = sc_epa_penetration(convex, target, simplex);
    gap.distance -= (double)convex->shape->radius + target->shape->radius;
    gap.point = sc_dvec3_along(gap.point, gap.normal, target->shape->radius);
    return gap;
}

static sc_shape_hit hit_at(sc_separation gap, float distance, sc_vec3 origin) {
    return (sc_shape_hit){.distance = distance,
                          .point = sc_dvec3_rounded(sc_dvec3_plus(gap.point, sc_dvec3_from(origin))),
                          .normal = sc_dvec3_rounded(gap.normal)};
}

bool sc_convex_closest(const sc_shape *shape, const sc_shape *target, float reach, sc_shape_hit *closest) {
    sc_vec3 origin = shape->pose.position;
    sc_convex first = sc_convex_from(shape, origin), second = sc_convex_from(target, origin);
    sc_separation gap = separation_of(&first, &second, reach);
    if (!((float)gap.distance <= reach)) return false;
    *closest = hit_at(gap, (float)gap.distance, origin);
    return true;
}

bool sc_convex_overlaps(const sc_shape *shape, const sc_shape *target) {
    sc_vec3 origin = shape->pose.position;
    sc_convex first = sc_convex_from(shape, origin), second = sc_convex_from(target, origin);
    sc_simplex simplex;
    sc_separation gap;
    double radii = (double)shape->radius + target->radius;
    return !sc_gjk_distance(&first, &second, radii + CLEARLY_APART, &simplex, &gap) || gap.distance <= radii;
}

// The radius of a sphere that fits inside the shape.
static float thickness_of(const sc_shape *shape) {
    if (shape->kind == SC_SHAPE_HULL) return shape->radius + shape->hull->inner_radius;
    if (shape->kind != SC_SHAPE_BOX && shape->kind != SC_SHAPE_CYLINDER) return shape->radius;
    return shape->radius + sc_min(shape->half_size.x, sc_min(shape->half_size.y, shape->half_size.z));
}

// Conservative advancement: see convex.h.
bool sc_convex_sweep(const sc_shape *shape, sc_vec3 direction, float length, const sc_shape *target,
                     sc_shape_hit *hit) {
    sc_vec3 origin = shape->pose.position;
    sc_convex mover = sc_convex_from(shape, origin), fixed = sc_convex_from(target, origin);
    bool thick = thickness_of(shape) + thickness_of(target) >= THICK_ENOUGH;
    double aim = thick ? -SC_SWEEP_DEPTH : THIN_MARGIN, arrival = thick ? aim / 2 : aim * 2;

    sc_dvec3 way = sc_dvec3_from(direction);
    double travel = 0, touch = 0;
    for (int step = 1;; step++) {
        sc_separation gap = separation_of(&mover, &fixed, SC_HUGE);
        double closing = -sc_dvec3_dot(gap.normal, way);
        if (!(closing > SC_SWEEP_LEAST_CLOSING)) return false;
        touch = SC_MAX(touch, travel + gap.distance / closing);
        if ((float)touch > length) return false;
        if (gap.distance < arrival || step == SC_SWEEP_STEPS) {
            *hit = hit_at(gap, (float)touch, origin);
            return true;
        }
        travel += (gap.distance - aim) / closing;
        mover.position = sc_dvec3_scaled(way, travel);
    }
}

// Clips the ray by the plane of each face. That is faster than sweeping a point, and exact at the edges.
static bool ray_through_faces(const sc_shape *target, sc_ray ray, sc_shape_hit *hit) {
    sc_hull_storage storage;
    const sc_hull *hull = sc_shape_as_hull(target, &storage);
    sc_convex frame = sc_convex_from(target, ray.origin);
    sc_dvec3 origin = to_local(&frame, sc_dvec3_scaled(frame.position, -1));
    sc_dvec3 way = to_local(&frame, sc_dvec3_from(ray.direction));

    double entry = -SC_HUGE, exit = SC_HUGE;
    sc_vec3 normal = {0};
    for (const sc_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        double height = sc_dvec3_dot(sc_dvec3_from(face->normal), origin) - face->offset;
        double closing = -sc_dvec3_dot(sc_dvec3_from(face->normal), way);
        if (closing <= 0 && height > 0) return false;
        if (closing < 0) exit = SC_MIN(exit, height / closing);
        if (closing > 0 && height / closing > entry) {
            entry = height / closing;
            normal = face->normal;
        }
    }
    if (entry < 0 || entry > exit || (float)entry > ray.length) return false;
    *hit = (sc_shape_hit){.distance = (float)entry,
                          .point = sc_along(ray.origin, ray.direction, (float)entry),
                          .normal = sc_rotate(target->pose.rotation, normal)};
    return true;
}

// Clips the ray by the two caps, and by the roots of a quadratic for the side.
static bool ray_through_cylinder(const sc_shape *target, sc_ray ray, sc_shape_hit *hit) {
    sc_convex frame = sc_convex_from(target, ray.origin);
    sc_dvec3 origin = to_local(&frame, sc_dvec3_scaled(frame.position, -1));
    sc_dvec3 way = to_local(&frame, sc_dvec3_from(ray.direction));
    double radius = target->half_size.x, half_height = target->half_size.z;

    double squared = way.x * way.x + way.y * way.y, aside = origin.x * way.y - origin.y * way.x;
    double room = radius * radius * squared - aside * aside;
    bool misses_side = squared > 0 ? room < 0 : origin.x * origin.x + origin.y * origin.y > radius * radius;
    if (misses_side || (way.z == 0 && fabs(origin.z) > half_height)) return false;
    double side_middle = squared > 0 ? -(origin.x * way.x + origin.y * way.y) / squared : 0;
    double side_half = squared > 0 ? sqrt(room) / squared : SC_HUGE;
    double caps_middle = way.z != 0 ? -origin.z / way.z : 0;
    double caps_half = way.z != 0 ? half_height / fabs(way.z) : SC_HUGE;

    double entry = SC_MAX(side_middle - side_half, caps_middle - caps_half);
    if (entry < 0 || entry > SC_MIN(side_middle + side_half, caps_middle + caps_half) ||
        (float)entry > ray.length)
        return false;
    sc_vec3 normal = entry > caps_middle - caps_half
                         ? sc_normalized(sc_flat(sc_dvec3_rounded(sc_dvec3_along(origin, way, entry))))
                         : sc_v3(0, 0, way.z < 0 ? 1 : -1);
    *hit = (sc_shape_hit){.distance = (float)entry,
                          .point = sc_along(ray.origin, ray.direction, (float)entry),
                          .normal = sc_rotate(target->pose.rotation, normal)};
    return true;
}

bool sc_convex_raycast(const sc_shape *target, sc_ray ray, sc_shape_hit *hit) {
    if (target->radius == 0 && thickness_of(target) >= THICK_ENOUGH)
        return target->kind == SC_SHAPE_CYLINDER ? ray_through_cylinder(target, ray, hit)
                                                 : ray_through_faces(target, ray, hit);
    sc_shape point = sc_sphere_shape(ray.origin, 0);
    sc_shape_hit found, start;
    if (!sc_convex_sweep(&point, ray.direction, ray.length, target, &found)) return false;
    if (found.distance == 0 && sc_convex_closest(&point, target, (float)-THIN_MARGIN, &start)) return false;
    found.point = sc_along(ray.origin, ray.direction, found.distance);
    *hit = found;
    return true;
}
