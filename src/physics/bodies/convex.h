// The extremes of a convex shape: its farthest point in a direction, and the face or edge that lies there.
#pragma once

#include "collide/hull.h"

enum { SC_MOST_FEATURE_CORNERS = 32 }; // a face with more is thinned out

// A vertex, a segment, or a face whose corners run counter-clockwise about its normal.
typedef struct sc_feature {
    uint32_t count;
    sc_vec3 normal; // of a face
    sc_vec3 corners[SC_MOST_FEATURE_CORNERS];
} sc_feature;

static inline bool sc_is_round(const sc_shape *shape) {
    return shape->kind == SC_SHAPE_SPHERE || shape->kind == SC_SHAPE_CAPSULE;
}

// The point of the surface that lies farthest along a direction of length 1.
sc_vec3 sc_farthest_point(const sc_shape *shape, sc_vec3 direction);

// How far that lies from the shape's origin, for a direction in the shape's own axes.
float sc_extent_along(const sc_shape *shape, sc_vec3 direction);

// What the shape's core, without its radius, turns toward the direction.
void sc_leading_feature(const sc_shape *shape, sc_vec3 direction, sc_feature *feature);

// Of the faces whose planes pass within `tolerance` of the point, the normal of the one that looks most
// along the direction. Zero if there is none.
sc_vec3 sc_face_normal_near(const sc_shape *shape, sc_vec3 point, float tolerance, sc_vec3 direction);

// The face whose plane the point is farthest in front of. False if the shape has no faces.
bool sc_face_toward(const sc_shape *shape, sc_vec3 point, sc_feature *face);
bool sc_is_over_face(sc_vec3 point, const sc_feature *face);
