// Raycasts, shape casts (sweeps), distances and overlaps. A `shape` is convex; a `target` may also be a mesh.
//
//     sc_shape_hit hit;
//     bool hidden = sc_shape_raycast(&wall, sc_ray_between(eye, enemy), &hit);
//
// Queries allocate nothing, and any number of threads may run them at once. They write their result only
// when they return true. A shorter `length` or `reach` drops results but never changes one.
#pragma once

#include <scoria/collide/shape.h>

// A half-line, or the first part of one.
typedef struct sc_ray {
    sc_vec3 origin;
    sc_vec3 direction; // of length 1
    float length;      // may be SC_HUGE
} sc_ray;

// The segment between two points.
static inline sc_ray sc_ray_between(sc_vec3 from, sc_vec3 to) {
    return (sc_ray){from, sc_normalized(sc_minus(to, from)), sc_distance(from, to)};
}

// Where a query met its target.
typedef struct sc_shape_hit {
    float distance;    // along a ray or sweep; or between two shapes, negative where they overlap
    sc_vec3 point;     // on the target's surface
    sc_vec3 normal;    // of length 1, out of the target and toward what met it
    uint32_t triangle; // which of a mesh's; of several at the same distance, the first
} sc_shape_hit;

// Where the ray first enters the target. It does not hit a convex shape that it starts inside.
bool sc_shape_raycast(const sc_shape *target, sc_ray ray, sc_shape_hit *hit);

// How far the shape can move in a direction (of length 1) before it runs into the target. What it already
// touches or overlaps stops it at distance 0, unless it moves along or out of that.
bool sc_shape_sweep(const sc_shape *shape, sc_vec3 direction, float length, const sc_shape *target,
                    sc_shape_hit *hit);

// Where the two come closest or overlap most deeply, if they are at most `reach` apart.
// The matching point on the shape is point + normal × distance.
bool sc_shape_closest(const sc_shape *shape, const sc_shape *target, float reach, sc_shape_hit *closest);

// Whether they touch or overlap.
bool sc_shape_overlaps(const sc_shape *shape, const sc_shape *target);

// The shortest move that takes the shape out of the target; zero if they do not overlap. Against a mesh
// it leaves the deepest triangle first, then the next, so the move may be longer than the shortest.
sc_vec3 sc_shape_minimum_translation(const sc_shape *shape, const sc_shape *target);
