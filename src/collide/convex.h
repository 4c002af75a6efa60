// GJK, EPA and shape casts between any two convex shapes, which are known only by the support functions of
// their cores. A core is a shape without its radius.
//
// All of it is in doubles and relative to one of the shapes, so the answers are as good as floats can hold
// even beside a triangle kilometres wide.
#pragma once

#include "collide/dvec3.h"

#include <scoria/collide.h>

typedef struct sc_convex {
    const sc_shape *shape;
    sc_dvec3 position, axes[3];
} sc_convex;

// Places a shape relative to `origin`. The shape must outlive the result.
sc_convex sc_convex_from(const sc_shape *shape, sc_vec3 origin);
sc_dvec3 sc_convex_support(const sc_convex *convex, sc_dvec3 direction);

// A point of the Minkowski difference of two cores. That set is convex, and as far from the origin as the
// cores are from each other.
typedef struct sc_minkowski_point {
    sc_dvec3 point, on_target;
} sc_minkowski_point;

static inline sc_minkowski_point sc_minkowski_support(const sc_convex *convex, const sc_convex *target,
                                                      sc_dvec3 direction) {
    sc_dvec3 on_target = sc_convex_support(target, sc_dvec3_scaled(direction, -1));
    return (sc_minkowski_point){sc_dvec3_minus(sc_convex_support(convex, direction), on_target), on_target};
}

// A point, segment, triangle or tetrahedron in the Minkowski difference.
typedef struct sc_simplex {
    sc_minkowski_point corners[4];
    int count;
} sc_simplex;

// Returns the simplex's point nearest the origin, and drops the corners that have no part in that point.
sc_minkowski_point sc_simplex_reduce(sc_simplex *simplex);

// The signed distance between two cores, and where it is measured.
typedef struct sc_separation {
    double distance; // negative if they overlap
    sc_dvec3 normal; // out of the target
    sc_dvec3 point;  // on the target
} sc_separation;

#define SC_CORES_TOUCH 1e-7 // m: nearer than this, the line between two closest points has no direction

// GJK returns false if the cores touch or overlap; the simplex then reaches the origin, and EPA goes on from
// it. Once the cores are plainly more than `enough` apart, GJK stops with some distance greater than that.
bool sc_gjk_distance(const sc_convex *convex, const sc_convex *target, double enough, sc_simplex *simplex,
                     sc_separation *gap);
sc_separation sc_epa_penetration(const sc_convex *convex, const sc_convex *target, sc_simplex simplex);

// The public queries of <scoria/collide/query.h>, for a convex target.
bool sc_convex_closest(const sc_shape *shape, const sc_shape *target, float reach, sc_shape_hit *closest);
bool sc_convex_overlaps(const sc_shape *shape, const sc_shape *target);
bool sc_convex_sweep(const sc_shape *shape, sc_vec3 direction, float length, const sc_shape *target,
                     sc_shape_hit *hit);
bool sc_convex_raycast(const sc_shape *target, sc_ray ray, sc_shape_hit *hit);

// ---- Sweeps: what counts as a hit
//
// Every sweep is Newton's method on the distance between two convex shapes, also known as conservative
// advancement. That distance is a convex function of the way travelled, so a step along its tangent never
// overshoots. The steps aim a little into the target, and only a path that really gets there is a hit:
// one that slides along a surface, over its internal edges, is not. The distance reported is still that of
// first touch.

#define SC_SWEEP_DEPTH 1e-4f         // m: how far in the steps aim; half of it makes a hit
#define SC_SWEEP_LEAST_CLOSING 2e-6f // the sine of the flattest approach that is more than rounding

enum { SC_SWEEP_STEPS = 24 }; // only rounding can use them up, and then the shapes are touching
