// Maths that gives the same bits on every platform. In a game's systems use it in place of <math.h>,
// whose sinf and fminf differ between desktop and web.
//
//     sc_vec3 ahead = sc_along(position, sc_heading(sc_radians(yaw), 0), 2.0f);
//
// The axes are Blender's: X right, Y forward, Z up. These functions take radians; the fields of
// components hold degrees, as Blender shows them. Unprefixed vector functions are for sc_vec3.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define SC_PI 3.14159265358979f // half a turn
#define SC_HUGE 1e30f           // beyond any distance, yet finite

// Vectors: points, directions, sizes and the like.
typedef struct sc_vec2 {
    float x, y;
} sc_vec2;
typedef struct sc_vec3 {
    float x, y, z;
} sc_vec3;
typedef struct sc_vec4 {
    float x, y, z, w;
} sc_vec4;

// Linear light, not sRGB.
typedef struct sc_color {
    float r, g, b, a;
} sc_color;

// A rotation: a quaternion of length 1.
typedef struct sc_quat {
    float x, y, z, w;
} sc_quat;

// A rotation followed by a translation.
typedef struct sc_pose {
    sc_vec3 position;
    sc_quat rotation;
} sc_pose;

// Matrices are stored as columns: where each axis goes.
typedef struct sc_mat3 {
    sc_vec3 x, y, z;
} sc_mat3;

// Any mix of rotation, scale and shear, followed by a translation.
typedef struct sc_affine {
    sc_mat3 linear;
    sc_vec3 position;
} sc_affine;

// A box along the axes.
typedef struct sc_bounds {
    sc_vec3 min, max;
} sc_bounds;

// Up and down; no rotation, pose or placement; and the empty box, from which a union can start.
#define SC_UP ((sc_vec3){0, 0, 1})
#define SC_DOWN ((sc_vec3){0, 0, -1})
#define SC_NO_ROTATION ((sc_quat){0, 0, 0, 1})
#define SC_NO_POSE ((sc_pose){{0, 0, 0}, {0, 0, 0, 1}})
#define SC_NO_AFFINE ((sc_affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})
#define SC_NO_BOUNDS ((sc_bounds){{SC_HUGE, SC_HUGE, SC_HUGE}, {-SC_HUGE, -SC_HUGE, -SC_HUGE}})

// ---- Numbers

// A `t` of 0 gives `a`, and 1 gives `b`, here and in the other lerps. Infinity and NaN are not finite.
static inline float sc_min(float a, float b) { return a < b ? a : b; }
static inline float sc_max(float a, float b) { return a > b ? a : b; }
static inline float sc_abs(float a) { return fabsf(a); }
static inline float sc_sqrt(float a) { return sqrtf(a); }
static inline float sc_square(float a) { return a * a; }
static inline float sc_clamp(float a, float low, float high) { return sc_min(sc_max(a, low), high); }
static inline float sc_lerp(float a, float b, float t) { return a + (b - a) * t; }
static inline float sc_radians(float degrees) { return degrees * (SC_PI / 180); }
static inline float sc_degrees(float radians) { return radians * (180 / SC_PI); }
static inline bool sc_is_finite(float a) { return a - a == 0; } // NOLINT(misc-redundant-expression)

// Moves `a` toward `target` by at most `step`.
static inline float sc_approach(float a, float target, float step) {
    return sc_clamp(target, a - step, a + step);
}

// Rounds toward zero. Unlike a cast it is defined for every input: it stops at ±2e9, and NaN gives -2e9.
static inline int32_t sc_to_int(float a) { return (int32_t)sc_clamp(a, -2e9f, 2e9f); }

// Likewise, but down, up, and to the nearest with halves going up.
static inline int32_t sc_floor(float a) {
    int32_t whole = sc_to_int(a);
    return whole - ((float)whole > a);
}
static inline int32_t sc_ceil(float a) { return -sc_floor(-a); }
static inline int32_t sc_round(float a) { return sc_floor(a + 0.5f); }

// The remainder, from 0 up to `period`.
float sc_wrap(float a, float period);

// As in <math.h>, to within a few of the last bits.
float sc_sin(float angle);
float sc_cos(float angle);
float sc_tan(float angle);
float sc_atan2(float y, float x);
float sc_asin(float sine);   // clamps its argument to ±1
float sc_acos(float cosine); // likewise
float sc_exp(float power);
float sc_log(float a);                 // -SC_HUGE unless a > 0
float sc_pow(float base, float power); // a negative base counts as 0

// ---- Vectors

// Arithmetic. sc_splat has one number on all axes, sc_times multiplies axis by axis, sc_flat drops Z, and
// sc_axis counts X, Y and Z from 0.
static inline sc_vec3 sc_v3(float x, float y, float z) { return (sc_vec3){x, y, z}; }
static inline sc_vec3 sc_splat(float a) { return sc_v3(a, a, a); }
static inline sc_vec3 sc_plus(sc_vec3 a, sc_vec3 b) { return sc_v3(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline sc_vec3 sc_minus(sc_vec3 a, sc_vec3 b) { return sc_v3(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline sc_vec3 sc_times(sc_vec3 a, sc_vec3 b) { return sc_v3(a.x * b.x, a.y * b.y, a.z * b.z); }
static inline sc_vec3 sc_scaled(sc_vec3 a, float by) { return sc_v3(a.x * by, a.y * by, a.z * by); }
static inline sc_vec3 sc_negated(sc_vec3 a) { return sc_v3(-a.x, -a.y, -a.z); }
static inline sc_vec3 sc_flat(sc_vec3 a) { return sc_v3(a.x, a.y, 0); }
static inline float sc_axis(sc_vec3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }
static inline float sc_dot(sc_vec3 a, sc_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float sc_length_squared(sc_vec3 a) { return sc_dot(a, a); }
static inline float sc_length(sc_vec3 a) { return sc_sqrt(sc_dot(a, a)); }
static inline float sc_distance(sc_vec3 a, sc_vec3 b) { return sc_length(sc_minus(a, b)); }

// At right angles to both, by the right-hand rule.
static inline sc_vec3 sc_cross(sc_vec3 a, sc_vec3 b) {
    return sc_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

// origin + direction × t
static inline sc_vec3 sc_along(sc_vec3 origin, sc_vec3 direction, float t) {
    return sc_plus(origin, sc_scaled(direction, t));
}

// The same direction with length 1, or zero for a vector too short to have one.
static inline sc_vec3 sc_normalized(sc_vec3 a) {
    float squared = sc_length_squared(a);
    return squared > 1e-36f ? sc_scaled(a, 1 / sc_sqrt(squared)) : sc_splat(0);
}

// Shortened, if need be, to `length`.
static inline sc_vec3 sc_limited(sc_vec3 a, float length) {
    float squared = sc_length_squared(a);
    return squared > length * length ? sc_scaled(a, length / sc_sqrt(squared)) : a;
}

// Without its part along `normal`, which has length 1.
static inline sc_vec3 sc_on_plane(sc_vec3 a, sc_vec3 normal) {
    return sc_along(a, normal, -sc_dot(a, normal));
}

// As for numbers, on each axis.
static inline sc_vec3 sc_vec3_lerp(sc_vec3 a, sc_vec3 b, float t) { return sc_along(a, sc_minus(b, a), t); }
static inline sc_vec3 sc_vec3_abs(sc_vec3 a) { return sc_v3(sc_abs(a.x), sc_abs(a.y), sc_abs(a.z)); }
static inline bool sc_vec3_equal(sc_vec3 a, sc_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline sc_vec3 sc_vec3_min(sc_vec3 a, sc_vec3 b) {
    return sc_v3(sc_min(a.x, b.x), sc_min(a.y, b.y), sc_min(a.z, b.z));
}
static inline sc_vec3 sc_vec3_max(sc_vec3 a, sc_vec3 b) {
    return sc_v3(sc_max(a.x, b.x), sc_max(a.y, b.y), sc_max(a.z, b.z));
}
static inline bool sc_vec3_is_finite(sc_vec3 a) {
    return sc_is_finite(a.x) && sc_is_finite(a.y) && sc_is_finite(a.z);
}

// Some direction at right angles to `direction`, with length 1.
sc_vec3 sc_perpendicular(sc_vec3 direction);

// Where one looks. Yaw 0 is +Y and grows counter-clockwise seen from above; pitch grows upward.
sc_vec3 sc_heading(float yaw, float pitch);
float sc_yaw_of(sc_vec3 direction);
float sc_pitch_of(sc_vec3 direction);

// The same in the plane. The cross product is positive if `b` lies counter-clockwise from `a`.
static inline sc_vec2 sc_v2(float x, float y) { return (sc_vec2){x, y}; }
static inline sc_vec2 sc_xy(sc_vec3 a) { return sc_v2(a.x, a.y); }
static inline sc_vec2 sc_vec2_plus(sc_vec2 a, sc_vec2 b) { return sc_v2(a.x + b.x, a.y + b.y); }
static inline sc_vec2 sc_vec2_minus(sc_vec2 a, sc_vec2 b) { return sc_v2(a.x - b.x, a.y - b.y); }
static inline sc_vec2 sc_vec2_scaled(sc_vec2 a, float by) { return sc_v2(a.x * by, a.y * by); }
static inline float sc_vec2_dot(sc_vec2 a, sc_vec2 b) { return a.x * b.x + a.y * b.y; }
static inline float sc_vec2_cross(sc_vec2 a, sc_vec2 b) { return a.x * b.y - a.y * b.x; }
static inline float sc_vec2_length(sc_vec2 a) { return sc_sqrt(sc_vec2_dot(a, a)); }

// ---- Rotations

// Turns a vector.
static inline sc_vec3 sc_rotate(sc_quat q, sc_vec3 v) {
    sc_vec3 axis = sc_v3(q.x, q.y, q.z);
    sc_vec3 twice = sc_scaled(sc_cross(axis, v), 2);
    return sc_plus(sc_along(v, twice, q.w), sc_cross(axis, twice));
}

// The opposite rotation, and turning by it. The dot product is ±1 for two rotations that are the same.
static inline sc_quat sc_quat_inverse(sc_quat q) { return (sc_quat){-q.x, -q.y, -q.z, q.w}; }
static inline sc_vec3 sc_unrotate(sc_quat q, sc_vec3 v) { return sc_rotate(sc_quat_inverse(q), v); }
static inline float sc_quat_dot(sc_quat a, sc_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// The rotation `b` followed by `a`.
static inline sc_quat sc_quat_times(sc_quat a, sc_quat b) {
    return (sc_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
        a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

// Ways to make one.
sc_quat sc_quat_normalized(sc_quat q);             // zero gives no rotation
sc_quat sc_quat_about(sc_vec3 axis, float angle);  // counter-clockwise, about an axis of length 1
sc_quat sc_quat_between(sc_vec3 from, sc_vec3 to); // the shortest turn between two such directions
sc_quat sc_slerp(sc_quat a, sc_quat b, float t);   // at even speed, the short way round
sc_quat sc_quat_from_euler(sc_vec3 angles);        // about X, then Y, then Z: Blender's "XYZ Euler"
sc_vec3 sc_quat_to_euler(sc_quat q);               // and back

// An object's front is its -Y. These turn it to face a yaw, and tell which yaw it faces.
sc_quat sc_facing(float yaw);
float sc_yaw_faced(sc_quat rotation);

// ---- Poses

// Carries a point or another pose from a pose's own axes into the world's, and back.
static inline sc_vec3 sc_to_world(sc_pose pose, sc_vec3 point) {
    return sc_plus(pose.position, sc_rotate(pose.rotation, point));
}
static inline sc_vec3 sc_to_local(sc_pose pose, sc_vec3 point) {
    return sc_unrotate(pose.rotation, sc_minus(point, pose.position));
}
static inline sc_pose sc_pose_to_world(sc_pose parent, sc_pose local) {
    return (sc_pose){sc_to_world(parent, local.position), sc_quat_times(parent.rotation, local.rotation)};
}
static inline sc_pose sc_pose_to_local(sc_pose parent, sc_pose pose) {
    return (sc_pose){sc_to_local(parent, pose.position),
                     sc_quat_times(sc_quat_inverse(parent.rotation), pose.rotation)};
}

// ---- Matrices

// As with rotations, a product applies `b` and then `a`.
static inline sc_vec3 sc_mat3_apply(sc_mat3 m, sc_vec3 v) {
    return sc_along(sc_along(sc_scaled(m.x, v.x), m.y, v.y), m.z, v.z);
}
static inline sc_mat3 sc_mat3_times(sc_mat3 a, sc_mat3 b) {
    return (sc_mat3){sc_mat3_apply(a, b.x), sc_mat3_apply(a, b.y), sc_mat3_apply(a, b.z)};
}
static inline sc_mat3 sc_mat3_transposed(sc_mat3 m) {
    return (sc_mat3){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}
static inline float sc_mat3_determinant(sc_mat3 m) { return sc_dot(m.x, sc_cross(m.y, m.z)); }

// The same rotation as a matrix.
static inline sc_mat3 sc_mat3_from_quat(sc_quat q) {
    float x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
    return (sc_mat3){
        {1 - y * q.y - z * q.z, x * q.y + z * q.w, x * q.z - y * q.w},
        {x * q.y - z * q.w, 1 - x * q.x - z * q.z, y * q.z + x * q.w},
        {x * q.z + y * q.w, y * q.z - x * q.w, 1 - x * q.x - y * q.y},
    };
}

sc_mat3 sc_mat3_inverse(sc_mat3 m);   // zero if it has none
sc_quat sc_quat_from_mat3(sc_mat3 m); // which must be a pure rotation

// Places a point; and the placement `b` followed by `a`.
static inline sc_vec3 sc_affine_apply(sc_affine a, sc_vec3 point) {
    return sc_plus(sc_mat3_apply(a.linear, point), a.position);
}
static inline sc_affine sc_affine_times(sc_affine a, sc_affine b) {
    return (sc_affine){sc_mat3_times(a.linear, b.linear), sc_affine_apply(a, b.position)};
}

// Scales, then rotates, then moves.
static inline sc_affine sc_affine_from(sc_pose pose, sc_vec3 scale) {
    sc_mat3 m = sc_mat3_from_quat(pose.rotation);
    return (sc_affine){{sc_scaled(m.x, scale.x), sc_scaled(m.y, scale.y), sc_scaled(m.z, scale.z)},
                       pose.position};
}

// What undoes it. Its linear part is zero if nothing can.
sc_affine sc_affine_inverse(sc_affine a);

// ---- Bounds

// Making and measuring boxes. sc_bounds_with is the smallest that also holds the point.
static inline sc_bounds sc_bounds_around(sc_vec3 center, sc_vec3 half_size) {
    return (sc_bounds){sc_minus(center, half_size), sc_plus(center, half_size)};
}
static inline sc_bounds sc_bounds_union(sc_bounds a, sc_bounds b) {
    return (sc_bounds){sc_vec3_min(a.min, b.min), sc_vec3_max(a.max, b.max)};
}
static inline sc_bounds sc_bounds_with(sc_bounds a, sc_vec3 point) {
    return sc_bounds_union(a, (sc_bounds){point, point});
}
static inline sc_bounds sc_bounds_grown(sc_bounds a, float margin) {
    return (sc_bounds){sc_minus(a.min, sc_splat(margin)), sc_plus(a.max, sc_splat(margin))};
}
static inline sc_vec3 sc_bounds_center(sc_bounds a) { return sc_scaled(sc_plus(a.min, a.max), 0.5f); }
static inline sc_vec3 sc_bounds_half_size(sc_bounds a) { return sc_scaled(sc_minus(a.max, a.min), 0.5f); }
static inline bool sc_bounds_are_empty(sc_bounds a) { return a.min.x > a.max.x; }

// Touching counts, in both.
static inline bool sc_bounds_overlap(sc_bounds a, sc_bounds b) {
    return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && //
           b.min.x <= a.max.x && b.min.y <= a.max.y && b.min.z <= a.max.z;
}
static inline bool sc_bounds_contain(sc_bounds outer, sc_bounds inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

// The bounds of the box once it is placed.
sc_bounds sc_bounds_placed(sc_bounds bounds, sc_affine placement);
