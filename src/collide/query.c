// The public shape queries. Against a mesh they find candidate triangles in its BVH and test each as a convex
// shape, except where a SIMD kernel does the whole job. Compounds are taken piece by piece.
#include "collide/compound.h"
#include "collide/convex.h"
#include "collide/kernels.h"

#define FIRST_SEARCH 1.0f // m: how far around a shape to look first for the closest triangle
#define CLEAR 1e-5f       // m: an overlap too small to be worth another push

enum {
    SEARCH_GROWTH = 4,
    MOST_PUSHES = 16, // out of a mesh; a shape that is wedged would go to and fro for ever
};

// A query that goes from triangle to triangle.
struct search {
    const sc_shape *shape, *mesh;
    sc_vec3 direction;
    sc_shape_hit best; // its distance starts as the limit, and its triangle as SC_BVH_NONE
};

static struct search search_within(const sc_shape *shape, const sc_shape *mesh, float limit) {
    return (struct search){
        .shape = shape, .mesh = mesh, .best = {.distance = limit, .triangle = SC_BVH_NONE}};
}

static void consider(struct search *search, sc_shape_hit hit, uint32_t index) {
    hit.triangle = index;
    if (hit.distance < search->best.distance || index < search->best.triangle) search->best = hit;
}

static bool conclude(const struct search *search, sc_shape_hit *hit) {
    if (search->best.triangle == SC_BVH_NONE) return false;
    *hit = search->best;
    return true;
}

// ---- Compounds

static bool has_pieces(const sc_shape *shape, const sc_shape *target) {
    return shape->kind == SC_SHAPE_COMPOUND || target->kind == SC_SHAPE_COMPOUND;
}

// Finds the nearest result among all pairs of pieces: of a sweep along `direction`, or without one of
// sc_shape_closest.
static bool query_pieces(const sc_shape *shape, const sc_vec3 *direction, float limit, const sc_shape *target,
                         sc_shape_hit *nearest) {
    bool found = false;
    sc_bounds target_bounds[SC_MOST_PIECES];
    for (uint32_t k = 0; k < sc_piece_count(target); k++) {
        sc_shape target_piece = sc_piece_of(target, k);
        target_bounds[k] = sc_shape_bounds(&target_piece);
    }
    for (uint32_t i = 0; i < sc_piece_count(shape); i++) {
        sc_shape piece = sc_piece_of(shape, i);
        sc_bounds bounds = sc_shape_bounds(&piece);
        for (uint32_t k = 0; k < sc_piece_count(target); k++) {
            if (!sc_bounds_overlap(sc_bounds_grown(bounds, sc_max(limit, 0) + CLEAR), target_bounds[k]))
                continue;
            sc_shape target_piece = sc_piece_of(target, k);
            sc_shape_hit hit;
            bool meets = direction ? sc_shape_sweep(&piece, *direction, limit, &target_piece, &hit)
                                   : sc_shape_closest(&piece, &target_piece, limit, &hit);
            if (!meets || (found && hit.distance >= limit)) continue;
            *nearest = hit;
            limit = hit.distance;
            found = true;
        }
    }
    return found;
}

static bool raycast_pieces(const sc_shape *target, sc_ray ray, sc_shape_hit *hit) {
    bool found = false;
    for (uint32_t i = 0; i < sc_piece_count(target); i++) {
        sc_shape piece = sc_piece_of(target, i);
        if (!sc_convex_raycast(&piece, ray, hit)) continue;
        ray.length = hit->distance;
        found = true;
    }
    return found;
}

// ---- The queries

static bool raycast_rotated_mesh(const sc_shape *target, const sc_ray *ray, sc_shape_hit *hit) {
    sc_pose pose = target->pose;
    sc_ray local = {sc_to_local(pose, ray->origin), sc_unrotate(pose.rotation, ray->direction), ray->length};
    if (!SC_KERNEL(sc_mesh_raycast)(target->mesh, &local, hit)) return false;
    hit->point = sc_along(ray->origin, ray->direction, hit->distance);
    hit->normal = sc_rotate(pose.rotation, hit->normal);
    return true;
}

bool sc_shape_raycast(const sc_shape *target, sc_ray ray, sc_shape_hit *hit) {
    if (target->kind == SC_SHAPE_COMPOUND) return raycast_pieces(target, ray, hit);
    if (target->kind != SC_SHAPE_MESH) return sc_convex_raycast(target, ray, hit);
    if (sc_is_rotated(target->pose)) return raycast_rotated_mesh(target, &ray, hit);
    ray.origin = sc_minus(ray.origin, target->pose.position);
    if (!SC_KERNEL(sc_mesh_raycast)(target->mesh, &ray, hit)) return false;
    hit->point = sc_plus(sc_along(ray.origin, ray.direction, hit->distance), target->pose.position);
    return true;
}

static bool sweep_capsule(const sc_shape *shape, sc_vec3 direction, float length, const sc_shape *target,
                          sc_shape_hit *hit) {
    sc_pose pose = target->pose;
    sc_capsule capsule = {.center = sc_minus(shape->pose.position, pose.position), .radius = shape->radius};
    if (shape->kind == SC_SHAPE_CAPSULE)
        capsule.half_axis = sc_rotate(shape->pose.rotation, shape->half_axis);
    if (sc_is_rotated(pose)) {
        capsule.center = sc_unrotate(pose.rotation, capsule.center);
        capsule.half_axis = sc_unrotate(pose.rotation, capsule.half_axis);
        direction = sc_unrotate(pose.rotation, direction);
    }
    if (!SC_KERNEL(sc_mesh_sweep_capsule)(target->mesh, &capsule, direction, length, hit)) return false;
    hit->point = sc_to_world(pose, hit->point);
    hit->normal = sc_rotate(pose.rotation, hit->normal);
    return true;
}

static float sweep_to_triangle(void *context, const sc_triangle *triangle, uint32_t index) {
    struct search *search = context;
    sc_shape target = sc_triangle_shape(search->mesh->pose, *triangle);
    sc_shape_hit hit;
    if (sc_convex_sweep(search->shape, search->direction, search->best.distance, &target, &hit)) {
        consider(search, hit, index);
    }
    return search->best.distance;
}

bool sc_shape_sweep(const sc_shape *shape, sc_vec3 direction, float length, const sc_shape *target,
                    sc_shape_hit *hit) {
    if (has_pieces(shape, target)) return query_pieces(shape, &direction, length, target, hit);
    if (target->kind != SC_SHAPE_MESH) return sc_convex_sweep(shape, direction, length, target, hit);
    bool is_round = shape->kind == SC_SHAPE_SPHERE || shape->kind == SC_SHAPE_CAPSULE;
    if (is_round && shape->radius >= SC_THINNEST_CAPSULE)
        return sweep_capsule(shape, direction, length, target, hit);

    struct search search = search_within(shape, target, length);
    search.direction = direction;
    sc_bounds bounds = sc_shape_bounds_from(shape, target->pose);
    sc_ray path = {sc_bounds_center(bounds), sc_unrotate(target->pose.rotation, direction), length};
    SC_KERNEL(sc_mesh_visit_along)
    (target->mesh, path, sc_bounds_half_size(bounds), sweep_to_triangle, &search);
    return conclude(&search, hit);
}

static bool approach_triangle(void *context, const sc_triangle *triangle, uint32_t index) {
    struct search *search = context;
    sc_shape target = sc_triangle_shape(search->mesh->pose, *triangle);
    sc_shape_hit hit;
    if (sc_convex_closest(search->shape, &target, search->best.distance, &hit)) consider(search, hit, index);
    return true;
}

bool sc_shape_closest(const sc_shape *shape, const sc_shape *target, float reach, sc_shape_hit *closest) {
    if (has_pieces(shape, target)) return query_pieces(shape, NULL, reach, target, closest);
    if (target->kind != SC_SHAPE_MESH) return sc_convex_closest(shape, target, reach, closest);
    sc_bounds bounds = sc_shape_bounds_from(shape, target->pose);
    for (float around = FIRST_SEARCH;; around *= SEARCH_GROWTH) {
        struct search search = search_within(shape, target, sc_min(around, reach));
        sc_bounds region = sc_bounds_grown(bounds, sc_max(search.best.distance, 0));
        sc_triangle_mesh_visit(target->mesh, region, approach_triangle, &search);
        if (conclude(&search, closest)) return true;
        if (!(around < reach)) return false;
    }
}

static bool stop_at_overlap(void *context, const sc_triangle *triangle, uint32_t index) {
    struct search *search = context;
    sc_shape target = sc_triangle_shape(search->mesh->pose, *triangle);
    if (!sc_convex_overlaps(search->shape, &target)) return true;
    search->best.triangle = index;
    return false;
}

bool sc_shape_overlaps(const sc_shape *shape, const sc_shape *target) {
    if (has_pieces(shape, target)) return query_pieces(shape, NULL, 0, target, &(sc_shape_hit){0});
    if (target->kind != SC_SHAPE_MESH) return sc_convex_overlaps(shape, target);
    struct search search = search_within(shape, target, 0);
    sc_triangle_mesh_visit(target->mesh, sc_shape_bounds_from(shape, target->pose), stop_at_overlap, &search);
    return search.best.triangle != SC_BVH_NONE;
}

sc_vec3 sc_shape_minimum_translation(const sc_shape *shape, const sc_shape *target) {
    sc_shape moved = *shape;
    sc_vec3 translation = sc_splat(0);
    int pushes = target->kind == SC_SHAPE_MESH || has_pieces(shape, target) ? MOST_PUSHES : 1;
    sc_shape_hit deepest;
    for (int i = 0; i < pushes && sc_shape_closest(&moved, target, i == 0 ? 0 : -CLEAR, &deepest); i++) {
        translation = sc_along(translation, deepest.normal, -deepest.distance);
        moved.pose.position = sc_plus(shape->pose.position, translation);
    }
    return translation;
}
