// Contact generation between two convex shapes, in the order in which the narrow phase uses it: supporting
// features, the time of impact, the contact manifold, and the removal of internal edges.
#pragma once

#include "base/cpu.h"
#include "collide/hull.h"
#include "physics/scene/scene.h"

enum { SC_MOST_FEATURE_CORNERS = 32 }; // a face with more is thinned out

// A vertex, a segment, or a face whose corners run counter-clockwise about its normal.
typedef struct sc_convex_feature {
    uint32_t count;
    sc_vec3 normal; // of a face
    sc_vec3 corners[SC_MOST_FEATURE_CORNERS];
} sc_convex_feature;

static inline bool sc_is_round(const sc_shape *shape) {
    return shape->kind == SC_SHAPE_SPHERE || shape->kind == SC_SHAPE_CAPSULE;
}

// A solid with flat faces and sharp edges.
static inline bool sc_is_polytope(const sc_shape *shape) {
    return shape->radius == 0 &&
           (shape->kind == SC_SHAPE_BOX || (shape->kind == SC_SHAPE_HULL && shape->hull->face_count > 2));
}

// The support point: the point of the surface that lies farthest along a direction of length 1.
sc_vec3 sc_support_point(const sc_shape *shape, sc_vec3 direction);

// How far the shape extends from its origin, along a direction in its own axes.
float sc_extent_along(const sc_shape *shape, sc_vec3 direction);

// The face, edge or vertex that the shape's core, without its radius, turns toward the direction.
void sc_support_feature(const sc_shape *shape, sc_vec3 direction, sc_convex_feature *feature);

// Of the faces whose planes pass within `tolerance` of the point, the normal of the one that looks most
// along the direction. Zero if there is none.
sc_vec3 sc_face_normal_near(const sc_shape *shape, sc_vec3 point, float tolerance, sc_vec3 direction);

// The face whose plane the point is farthest in front of. False if the shape has no faces.
bool sc_face_toward(const sc_shape *shape, sc_vec3 point, sc_convex_feature *face);
bool sc_is_over_face(sc_vec3 point, const sc_convex_feature *face);

// ---- Time of impact (TOI): whether two shapes meet within a tick, and along which normal

typedef struct sc_time_of_impact {
    sc_vec3 lead;   // how far the first shape travels before they meet; the rest describes that moment
    sc_vec3 normal; // out of the second shape, toward the first
    float gap;      // negative where they overlap
    sc_vec3 point;  // of the first shape, nearest to the second; two polytopes may do without
    bool has_point;
    bool on_face; // the normal is that of a face of the second shape
} sc_time_of_impact;

// Moves `shape` by up to `travel` toward `other`, which stands still. Returns whether they come within
// `margin`. Because the normal is taken where they really meet, a fast shape that only passes close by is
// not deflected, as it would be by a speculative contact made where it starts.
bool sc_find_time_of_impact(const sc_shape *shape, sc_vec3 travel, const sc_shape *other, float margin,
                            sc_time_of_impact *toi);

// Finds the normal and the gap between two polytopes, and leaves the lead alone. Past `reach`, the result
// only means "too far". Between corners it underestimates the gap, which does no harm.
SC_DECLARE_KERNEL(void, sc_separate_hulls, const sc_shape *shape, const sc_shape *other, float reach,
                  sc_time_of_impact *toi);

// ---- Contact manifolds: the few points on which one shape rests on another

enum { SC_MOST_POINTS = 4 };

typedef struct sc_contact_point {
    sc_vec3 anchor; // on the first shape
    float gap;
} sc_contact_point;

typedef struct sc_manifold {
    sc_vec3 normal;
    uint32_t count; // may be 0
    sc_contact_point points[SC_MOST_POINTS];
} sc_manifold;

// Finds the contact points that are within `margin` at the time of impact. Their anchors and gaps are given
// for the start of the tick, before the first shape has travelled.
void sc_build_manifold(const sc_shape *shape, const sc_shape *other, const sc_time_of_impact *toi,
                       float margin, sc_manifold *manifold);

// Manifold reduction: picks the few points that best hold a shape up, the deepest first, and returns how
// many. Points that span more are better, and so are those that touch: a gap of `slack` halves a point's
// worth.
uint32_t sc_reduce_points(const sc_contact_point *points, uint32_t count, sc_vec3 normal, float slack,
                          uint32_t picked[SC_MOST_POINTS]);

#define SC_FLAT_SLACK 1.0f // m: between flat faces the outermost points touch first, so gaps hardly count

// The slack on uneven ground, for a shape that closes in and swings by so much in a tick. At rest it must
// stand on the points that really touch, or it would rock; in motion, any may touch next.
float sc_manifold_slack(float closing, float swing);

// Joins two manifolds with the same normal.
void sc_merge_manifolds(sc_manifold *manifold, const sc_manifold *more, float slack);

// ---- Internal edges: where flush parts of the level, or flush bodies, meet

// A candidate contact between a body's collider and one part of the level: a convex one, such as a box or a
// triangle, or a patch of a mesh.
typedef struct sc_contact_candidate {
    const sc_proxy *proxy;
    uint32_t patch; // its number, or 0 for a convex part
    sc_shape part;  // of a patch, only the point that is touched first
    sc_vec3 travel; // of the body, as the part sees it
    float margin;
    sc_time_of_impact toi;
    sc_manifold manifold;
    uint32_t surface; // scratch for sc_fix_internal_edges
} sc_contact_candidate;

// Turns each contact with an internal edge into one with the surface, or leaves it without points.
struct sc_mesh_patch_scratch;
void sc_fix_internal_edges(const sc_shape *shape, const struct sc_mesh_patch_scratch *patches,
                           sc_contact_candidate *candidates, uint32_t count);

// Between two bodies: if one only runs into the very rim of a face that it slides along, as at the crack
// between two flush crates, this gives the impact that face's normal and returns true. `anchor` is where
// the first shape strikes.
bool sc_smooth_crack(const sc_shape *shape, sc_vec3 travel, const sc_shape *other, sc_vec3 anchor,
                     sc_time_of_impact *toi);
