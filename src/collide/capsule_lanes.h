// One capsule against a triangle in each vector lane: closest points and sweeps. For *_wide.c files.
//
// Everything is relative to the capsule's centre, so that it is as precise far from the origin as near it.
#pragma once

#include "collide/bvh_traversal.h"
#include "collide/convex.h"
#include "collide/triangle_batch.h"
#include "collide/triangle_set.h"

#define SC_LEAST_DIVISOR 1e-30f // a squared length or area below this counts as none

// The plane of a triangle, and what maps a point in it to the weights of the corners.
typedef struct sc_face_lanes {
    sc_wide3 corner, normal; // the normal is zero where there is no area
    sc_wide3 along, across;  // give the way along the first edge and toward the third corner, from 0 to 1
    sc_wide skew;            // how far along the first edge the third corner is
    sc_wide tilt;            // how much higher the tip of the capsule's axis is than its centre
} sc_face_lanes;

typedef struct sc_edge_lanes {
    sc_wide3 start, span;
    sc_wide3 crossing;               // gives the place on the capsule's axis where it passes the edge's line
    sc_wide inverse_square, overlap; // 1 / span², and span · half axis
} sc_edge_lanes;

typedef struct sc_capsule_lanes {
    sc_wide3 half_axis;
    sc_wide inverse_square;
    sc_face_lanes face;
    sc_edge_lanes edges[3];
} sc_capsule_lanes;

// The distance between the capsule's axis and the triangle.
typedef struct sc_gap_lanes {
    sc_wide distance; // negative where the axis pierces it
    sc_wide3 normal;
    sc_wide3 point; // on the triangle
} sc_gap_lanes;

SC_INLINE sc_wide sc_inverse_or_zero(sc_wide a) {
    return (sc_wide)((sc_mask)(1 / a) & (a > SC_LEAST_DIVISOR));
}

SC_INLINE sc_wide sc_within_axis(sc_wide place) {
    return sc_wide_clamp(place, sc_wide_splat(-1), sc_wide_splat(1));
}

// `a`, negated where `sign` is negative.
SC_INLINE sc_wide sc_signed_as(sc_wide a, sc_wide sign) {
    return (sc_wide)((sc_mask)a ^ ((sc_mask)sign & INT32_MIN));
}

SC_INLINE sc_wide3 sc_corner_lanes(const sc_triangle_batch *batch, int corner, int lane) {
    return sc_wide3_load((const float *)batch->corners[corner], lane);
}

SC_INLINE void sc_prepare_face(sc_capsule_lanes *pair, const sc_capsule *capsule,
                               const sc_triangle_batch *batch, int lane) {
    sc_wide3 corner = sc_corner_lanes(batch, 0, lane);
    sc_wide3 first = sc_wide3_minus(sc_corner_lanes(batch, 1, lane), corner);
    sc_wide3 third = sc_wide3_minus(sc_corner_lanes(batch, 2, lane), corner);
    sc_face_lanes *face = &pair->face;
    face->corner = sc_wide3_minus(corner, sc_wide3_splat(capsule->center));
    face->along = sc_wide3_scaled(first, sc_inverse_or_zero(sc_wide3_dot(first, first)));
    face->skew = sc_wide3_dot(third, face->along);

    // Crossing two edges of a sliver would give mostly rounding error, so make them square first.
    sc_wide3 area = sc_wide3_cross(first, sc_wide3_along(third, first, -face->skew));
    face->normal = sc_wide3_scaled(area, sc_wide_sqrt(sc_inverse_or_zero(sc_wide3_dot(area, area))));
    sc_wide3 inward = sc_wide3_cross(area, first);
    face->across = sc_wide3_scaled(inward, sc_inverse_or_zero(sc_wide3_dot(inward, third)));

    pair->half_axis = sc_wide3_splat(capsule->half_axis);
    face->tilt = sc_wide3_dot(face->normal, pair->half_axis);
}

SC_INLINE void sc_prepare_edges(sc_capsule_lanes *pair, const sc_capsule *capsule,
                                const sc_triangle_batch *batch, int lane) {
    pair->inverse_square = sc_inverse_or_zero(sc_wide3_dot(pair->half_axis, pair->half_axis));
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        sc_edge_lanes *edge = &pair->edges[i];
        sc_wide3 start = sc_corner_lanes(batch, i, lane);
        edge->start = sc_wide3_minus(start, sc_wide3_splat(capsule->center));
        edge->span = sc_wide3_minus(sc_corner_lanes(batch, (i + 1) % 3, lane), start);
        edge->inverse_square = sc_inverse_or_zero(sc_wide3_dot(edge->span, edge->span));
        edge->overlap = sc_wide3_dot(edge->span, pair->half_axis);
        sc_wide3 square = sc_wide3_along(pair->half_axis, edge->span, -edge->overlap * edge->inverse_square);
        square = sc_wide3_along(square, edge->span, -sc_wide3_dot(square, edge->span) * edge->inverse_square);
        edge->crossing = sc_wide3_scaled(square, sc_inverse_or_zero(sc_wide3_dot(square, square)));
    }
}

// From the closest point of the edge to that of the axis, and the place on the axis, from -1 to 1
// (Ericson, "Real-Time Collision Detection", 5.1.9).
SC_INLINE sc_wide3 sc_edge_to_axis(const sc_capsule_lanes *pair, const sc_edge_lanes *edge, sc_wide3 center,
                                   sc_wide *place) {
    sc_wide3 offset = sc_wide3_minus(center, edge->start);
    sc_wide guess = sc_within_axis(-sc_wide3_dot(offset, edge->crossing));
    sc_wide on_edge = (sc_wide3_dot(offset, edge->span) + guess * edge->overlap) * edge->inverse_square;
    on_edge = sc_wide_clamp(on_edge, sc_wide_splat(0), sc_wide_splat(1));
    offset = sc_wide3_minus(offset, sc_wide3_scaled(edge->span, on_edge));
    *place = sc_within_axis(-sc_wide3_dot(offset, pair->half_axis) * pair->inverse_square);
    return sc_wide3_along(offset, pair->half_axis, *place);
}

SC_INLINE sc_gap_lanes sc_gap_to_edges(const sc_capsule_lanes *pair, sc_wide3 center) {
    sc_wide place;
    sc_wide3 gap = sc_edge_to_axis(pair, &pair->edges[0], center, &place);
    sc_wide squared = sc_wide3_dot(gap, gap);
#pragma GCC unroll 2
    for (int i = 1; i < 3; i++) {
        sc_wide other_place;
        sc_wide3 other = sc_edge_to_axis(pair, &pair->edges[i], center, &other_place);
        sc_wide other_squared = sc_wide3_dot(other, other);
        sc_mask nearer = other_squared < squared;
        gap = sc_wide3_select(nearer, other, gap);
        place = sc_wide_select(nearer, other_place, place);
        squared = sc_wide_min(other_squared, squared);
    }
    sc_wide distance = sc_wide_sqrt(squared);
    return (sc_gap_lanes){distance, sc_wide3_scaled(gap, sc_inverse_or_zero(distance)),
                          sc_wide3_minus(sc_wide3_along(center, pair->half_axis, place), gap)};
}

// The gap to the plane, and whether the point of the axis nearest that plane is over the triangle.
SC_INLINE sc_mask sc_gap_to_face(const sc_capsule_lanes *pair, sc_wide3 center, sc_gap_lanes *gap) {
    const sc_face_lanes *face = &pair->face;
    sc_wide3 offset = sc_wide3_minus(center, face->corner);
    sc_wide height = sc_wide3_dot(offset, face->normal);
    sc_wide place =
        sc_within_axis(sc_signed_as(-height * sc_inverse_or_zero(sc_wide_abs(face->tilt)), face->tilt));
    gap->distance = sc_wide_abs(height) - sc_wide_abs(face->tilt);
    gap->normal = sc_wide3_scaled(face->normal, sc_signed_as(sc_wide_splat(1), height));
    gap->point = sc_wide3_along(sc_wide3_along(center, pair->half_axis, place), gap->normal,
                                -sc_wide_max(gap->distance, sc_wide_splat(0)));

    offset = sc_wide3_along(offset, pair->half_axis, place);
    sc_wide third = sc_wide3_dot(offset, face->across);
    sc_wide second = sc_wide3_dot(offset, face->along) - face->skew * third;
    return (third > 0) & (second >= 0) & (second + third <= 1);
}

#define SC_TOUCHING_AXIS 1e-6f // m: nearer the axis than this, the way to an edge is rounding error

// The distance to each triangle, with the capsule's centre moved to `center`.
SC_INLINE sc_gap_lanes sc_gap_at(const sc_capsule_lanes *pair, sc_wide3 center) {
    sc_gap_lanes face, edge = sc_gap_to_edges(pair, center);
    sc_mask over_face = sc_gap_to_face(pair, center, &face);
    return (sc_gap_lanes){
        sc_wide_select(over_face, face.distance, edge.distance),
        sc_wide3_select(over_face | (edge.distance < SC_TOUCHING_AXIS), face.normal, edge.normal),
        sc_wide3_select(over_face, face.point, edge.point),
    };
}

SC_INLINE sc_vec3 sc_lane_of(sc_wide3 a, uint64_t lane) { return sc_v3(a.x[lane], a.y[lane], a.z[lane]); }

// The gap between the capsule and the whole plane, which that to the triangle can only exceed.
SC_INLINE sc_wide sc_plane_clearance(const sc_face_lanes *face, const sc_capsule *capsule) {
    return sc_wide_abs(sc_wide3_dot(face->corner, face->normal)) - sc_wide_abs(face->tilt) - capsule->radius;
}

// Moves a hit to world space, and makes both of its normals face the capsule.
SC_INLINE void sc_finish_hit(sc_triangle_hit *found, const sc_capsule *capsule) {
    found->hit.point = sc_plus(capsule->center, found->hit.point);
    if (sc_length_squared(found->hit.normal) == 0) found->hit.normal = SC_UP; // a bare line on the axis
    if (sc_dot(found->face_normal, found->hit.normal) < 0)
        found->face_normal = sc_negated(found->face_normal);
}

// ---- Sweeps (see convex.h for the method)

typedef struct sc_capsule_sweep {
    sc_swept_aabb swept;
    sc_capsule capsule;
    sc_vec3 direction;
    sc_triangle_hit best; // until there is one, its distance is the length and its slot SC_BVH_NONE
} sc_capsule_sweep;

SC_INLINE void sc_sweep_start(sc_capsule_sweep *sweep, sc_capsule capsule, sc_vec3 direction, float length) {
    sc_vec3 half_size = sc_plus(sc_vec3_abs(capsule.half_axis), sc_splat(capsule.radius));
    sc_swept_aabb_start(&sweep->swept, (sc_ray){capsule.center, direction, length}, half_size);
    sweep->capsule = capsule;
    sweep->direction = direction;
    sweep->best = (sc_triangle_hit){.hit = {.distance = length, .triangle = UINT32_MAX}, .slot = SC_BVH_NONE};
}

// Whether a hit at this distance comes before the best so far.
SC_INLINE bool sc_sweep_improves(const sc_triangle_hit *best, float distance, uint32_t index) {
    return distance != best->hit.distance ? distance < best->hit.distance : index <= best->hit.triangle;
}

// Moves `touch` up to where the capsule meets the triangle's plane. Returns the lanes where it does.
SC_INLINE sc_mask sc_sweep_to_plane(const sc_capsule_sweep *sweep, const sc_face_lanes *face,
                                    sc_wide *touch) {
    sc_wide depth = sc_wide3_dot(face->corner, face->normal);
    sc_wide gap = sc_plane_clearance(face, &sweep->capsule);
    sc_wide closing = sc_signed_as(sc_wide3_dot(face->normal, sc_wide3_splat(sweep->direction)), depth);
    sc_mask approaching = closing > SC_SWEEP_LEAST_CLOSING;
    *touch = sc_wide_select(approaching, sc_wide_max(gap / closing, *touch), *touch);
    return (approaching | (gap < -SC_SWEEP_DEPTH / 2)) & (*touch <= sweep->best.hit.distance);
}

// The triangles of one batch.
typedef struct sc_sweep_targets {
    const sc_triangle_batch *batch;
    uint32_t count;
} sc_sweep_targets;

SC_INLINE void sc_sweep_lanes(sc_capsule_sweep *sweep, sc_sweep_targets targets, int lane, sc_mask active,
                              sc_wide touch) {
    sc_capsule_lanes pair;
    sc_prepare_face(&pair, &sweep->capsule, targets.batch, lane);
    active &= sc_sweep_to_plane(sweep, &pair.face, &touch);
    if (!sc_mask_bits(active)) return;
    sc_prepare_edges(&pair, &sweep->capsule, targets.batch, lane);

    sc_wide3 direction = sc_wide3_splat(sweep->direction);
    sc_wide travel = sc_wide_select(active & (touch > 0), touch + SC_SWEEP_DEPTH, sc_wide_splat(0));
    for (int step = 1; sc_mask_bits(active); step++) {
        sc_gap_lanes gap = sc_gap_at(&pair, sc_wide3_scaled(direction, travel));
        sc_wide clearance = gap.distance - sweep->capsule.radius;
        sc_wide closing = -sc_wide3_dot(gap.normal, direction), pace = 1 / closing;
        touch = sc_wide_max(travel + clearance * pace, touch);
        active &= (closing > SC_SWEEP_LEAST_CLOSING) & (touch <= sweep->best.hit.distance);

        sc_mask arrived = step < SC_SWEEP_STEPS ? active & (clearance < -SC_SWEEP_DEPTH / 2) : active;
        SC_BITS(i, sc_mask_bits(arrived)) {
            uint32_t slot = (uint32_t)i + (uint32_t)lane, index = targets.batch->indices[slot];
            if (!sc_sweep_improves(&sweep->best, touch[i], index)) continue;
            sweep->best = (sc_triangle_hit){
                .hit = {touch[i], sc_lane_of(gap.point, i), sc_lane_of(gap.normal, i), index},
                .face_normal = sc_lane_of(pair.face.normal, i),
                .slot = slot,
            };
        }
        active &= ~arrived & (touch <= sweep->best.hit.distance);
        travel = sc_wide_select(active, travel + (clearance + SC_SWEEP_DEPTH) * pace, sc_wide_splat(0));
    }
}

SC_INLINE void sc_sweep_batch(sc_capsule_sweep *sweep, sc_sweep_targets targets) {
    const sc_batch_bounds bounds = sc_batch_bounds_of(targets.batch);
    for (int lane = 0; lane < SC_BATCH; lane += SC_LANES) {
        sc_wide entry;
        sc_mask active = sc_slab_test(&sweep->swept, bounds.sides, lane, sweep->best.hit.distance, &entry) &
                         sc_batch_filled(targets.count, lane);
        if (sc_mask_bits(active)) sc_sweep_lanes(sweep, targets, lane, active, entry);
    }
}

SC_INLINE bool sc_sweep_finish(sc_capsule_sweep *sweep) {
    if (sweep->best.slot == SC_BVH_NONE) return false;
    sc_finish_hit(&sweep->best, &sweep->capsule);
    return true;
}
