// Any two convex shapes, known only by the farthest point of their cores in each direction.
//
// All of it is in doubles and relative to one of the shapes, so the answers are as good as floats can hold
// even beside a triangle kilometres wide.
#pragma once

#include "collide/precise.h"

#include <scoria/collide.h>

typedef struct sc_convex {
    const sc_shape *shape;
    sc_precise position, axes[3];
} sc_convex;

// The shape, which must outlive it, with `origin` as the origin.
sc_convex sc_convex_from(const sc_shape *shape, sc_vec3 origin);
sc_precise sc_convex_farthest(const sc_convex *convex, sc_precise direction);

// A point of the set of all differences between a point of the first core and one of the second. That set
// is convex, and as far from the origin as the cores are from each other.
typedef struct sc_difference {
    sc_precise point, on_target;
} sc_difference;

static inline sc_difference sc_farthest_difference(const sc_convex *convex, const sc_convex *target,
                                                   sc_precise direction) {
    sc_precise on_target = sc_convex_farthest(target, sc_precise_scaled(direction, -1));
    return (sc_difference){sc_precise_minus(sc_convex_farthest(convex, direction), on_target), on_target};
}

// A point, segment, triangle or tetrahedron of differences.
typedef struct sc_simplex {
    sc_difference corners[4];
    int count;
} sc_simplex;

// Returns its point nearest the origin, and drops the corners that have no part in that point.
sc_difference sc_simplex_reduce(sc_simplex *simplex);

// Between two cores.
typedef struct sc_gap {
    double distance;   // negative if they overlap
    sc_precise normal; // out of the target
    sc_precise point;  // on the target
} sc_gap;

#define SC_CORES_TOUCH 1e-7 // m: nearer than this, the line between two closest points has no direction

// False if the cores touch or overlap; the simplex then reaches the origin. Once it is plain that they are
// more than `enough` apart, the gap is only some distance greater than that.
bool sc_cores_apart(const sc_convex *convex, const sc_convex *target, double enough, sc_simplex *simplex,
                    sc_gap *gap);
sc_gap sc_cores_overlap(const sc_convex *convex, const sc_convex *target, sc_simplex simplex);

// As their namesakes in the public header, for a convex target.
bool sc_convex_closest(const sc_shape *shape, const sc_shape *target, float reach, sc_shape_hit *closest);
bool sc_convex_overlaps(const sc_shape *shape, const sc_shape *target);
bool sc_convex_sweep(const sc_shape *shape, sc_vec3 direction, float length, const sc_shape *target,
                     sc_shape_hit *hit);
bool sc_convex_raycast(const sc_shape *target, sc_ray ray, sc_shape_hit *hit);
