// The time of impact (TOI) of two convex shapes, which places the speculative contacts of continuous
// collision detection (CCD). Separation is in closed form for spheres, by the separating axis test (SAT) for
// boxes and hulls, and by GJK and EPA for the rest.
#include "physics/bodies/manifold.h"

#define TOUCHING 0.001f      // m: an approach ends this near
#define FACE_BIAS 0.0005f    // m: a face wins over an axis that is better by less, so that normals hold still
#define SHALLOW 0.002f       // m: past this depth, another axis might be a shorter way out
#define SAME_NORMAL 0.9999f  // the cosine of about 1°
#define PARALLEL_EDGES 1e-5f // a squared sine, below which the cross product of two edges is noise

enum { MOST_ADVANCES = 12 };

static void separate_spheres(const sc_shape *a, const sc_shape *b, sc_time_of_impact *toi) {
    sc_vec3 apart = sc_minus(a->pose.position, b->pose.position);
    float distance = sc_length(apart);
    toi->normal = distance > 1e-9f ? sc_scaled(apart, 1 / distance) : SC_UP;
    toi->gap = distance - a->radius - b->radius;
    toi->point = sc_along(a->pose.position, toi->normal, -a->radius);
}

static sc_vec3 along_largest(sc_vec3 sizes, sc_vec3 signs) {
    if (sizes.z >= sizes.x && sizes.z >= sizes.y) return sc_v3(0, 0, signs.z < 0 ? -1 : 1);
    return sizes.y >= sizes.x ? sc_v3(0, signs.y < 0 ? -1 : 1, 0) : sc_v3(signs.x < 0 ? -1 : 1, 0, 0);
}

static void separate_sphere_from_box(const sc_shape *sphere, const sc_shape *box, sc_time_of_impact *toi) {
    sc_vec3 center = sc_to_local(box->pose, sphere->pose.position);
    sc_vec3 inside = sc_vec3_max(sc_vec3_min(center, box->half_size), sc_negated(box->half_size));
    sc_vec3 outside = sc_minus(center, inside), beyond = sc_minus(sc_vec3_abs(center), box->half_size);
    float distance = sc_length(outside), beyond_face = sc_max(sc_max(beyond.x, beyond.y), beyond.z);

    toi->on_face = distance == 0 || beyond_face >= SAME_NORMAL * distance;
    sc_vec3 normal = toi->on_face ? along_largest(beyond, center) : sc_scaled(outside, 1 / distance);
    toi->normal = sc_rotate(box->pose.rotation, normal);
    toi->gap = (toi->on_face ? beyond_face : distance) - sphere->radius - box->radius;
    toi->point = sc_along(sphere->pose.position, toi->normal, -sphere->radius);
}

static void separate_box_from_sphere(const sc_shape *box, const sc_shape *sphere, sc_time_of_impact *toi) {
    separate_sphere_from_box(sphere, box, toi);
    toi->normal = sc_negated(toi->normal);
    toi->point = sc_along(toi->point, toi->normal, toi->gap);
    toi->on_face = false;
}

// Two boxes in the space of the second, and the best axis tried so far.
typedef struct box_pair {
    sc_vec3 position, half_size, other_half_size;
    sc_vec3 axes[3];
    sc_vec3 normal;
    float gap;
} box_pair;

static inline bool try_axis(box_pair *pair, sc_vec3 axis, float length, float bias) {
    sc_vec3 along = {sc_dot(pair->axes[0], axis), sc_dot(pair->axes[1], axis), sc_dot(pair->axes[2], axis)};
    float widths =
        sc_dot(sc_vec3_abs(along), pair->half_size) + sc_dot(sc_vec3_abs(axis), pair->other_half_size);
    float offset = sc_dot(pair->position, axis), gap = sc_abs(offset) - widths;
    if (gap <= (pair->gap + bias) * length) return false;
    pair->gap = gap / length;
    pair->normal = sc_scaled(axis, (offset < 0 ? -1 : 1) / length);
    return true;
}

// The separating axis test (SAT). Between corners it underestimates the gap, which does no harm.
static void separate_boxes(const sc_shape *a, const sc_shape *b, float reach, sc_time_of_impact *toi) {
    static const sc_vec3 other_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    sc_pose pose = sc_pose_to_local(b->pose, a->pose);
    sc_mat3 axes = sc_mat3_from_quat(pose.rotation);
    box_pair pair = {pose.position, a->half_size, b->half_size, {axes.x, axes.y, axes.z}, SC_UP, -SC_HUGE};
    float radii = a->radius + b->radius;

    for (int i = 0; i < 3; i++) try_axis(&pair, other_axes[i], 1, 0);
    bool on_face = true;
    for (int i = 0; i < 3; i++) on_face &= !try_axis(&pair, pair.axes[i], 1, on_face ? FACE_BIAS : 0);
    for (int i = 0; i < 3 && pair.gap - radii <= reach; i++) {
        sc_vec3 edge = pair.axes[i];
        const sc_vec3 crossed[3] = {{0, edge.z, -edge.y}, {-edge.z, 0, edge.x}, {edge.y, -edge.x, 0}};
        for (int j = 0; j < 3; j++) {
            float squared = sc_length_squared(crossed[j]);
            if (squared > PARALLEL_EDGES)
                on_face &= !try_axis(&pair, crossed[j], sc_sqrt(squared), FACE_BIAS);
        }
    }
    toi->normal = sc_rotate(b->pose.rotation, pair.normal);
    toi->gap = pair.gap - radii;
    toi->has_point = false;
    toi->on_face = on_face;
}

// Moves a point on a cylinder's side round to the line that faces the direction. A contact anywhere else
// would seem to close as the cylinder rolls, and make it hop.
static sc_vec3 onto_rolling_line(const sc_shape *shape, sc_vec3 direction, sc_vec3 point) {
    const float lying = 0.5f; // a squared sine: its axis is more than 45° from the direction
    if (shape->kind != SC_SHAPE_CYLINDER) return point;
    sc_vec3 across = sc_cross(sc_rotate(shape->pose.rotation, SC_UP), direction);
    float squared = sc_length_squared(across);
    return squared < lying
               ? point
               : sc_along(point, across, sc_dot(sc_minus(shape->pose.position, point), across) / squared);
}

// Takes the normal of a face in place of the one found, if it separates the two about as well.
static bool prefer_normal(const sc_shape *a, const sc_shape *b, sc_vec3 normal, sc_time_of_impact *toi) {
    float least_alignment = sc_is_round(a) || sc_is_round(b) ? SAME_NORMAL : 0;
    if (sc_dot(normal, toi->normal) <= least_alignment) return false;
    sc_vec3 between = sc_minus(sc_support_point(a, sc_negated(normal)), sc_support_point(b, normal));
    float gap = sc_dot(between, normal);
    if (gap < toi->gap - FACE_BIAS) return false;
    toi->normal = normal;
    toi->gap = gap;
    toi->point = onto_rolling_line(a, normal, onto_rolling_line(b, normal, toi->point));
    return true;
}

// Most pairs are either clearly apart, or one rests squarely on a face of the other. That face alone tells
// both cases, at a fraction of the cost of GJK. Returns false if the pair is neither.
static bool separate_by_face(const sc_shape *a, const sc_shape *b, float reach, sc_time_of_impact *toi) {
    sc_convex_feature face, underside;
    if (!sc_face_toward(b, a->pose.position, &face)) return false;
    sc_vec3 down = sc_negated(face.normal);
    toi->normal = face.normal;
    toi->gap = sc_dot(sc_minus(sc_support_point(a, down), face.corners[0]), face.normal) - b->radius;
    if (toi->gap > reach) return true;
    if (toi->gap < -SHALLOW) return false;

    sc_support_feature(a, down, &underside);
    for (uint32_t i = 0; i < underside.count; i++) {
        toi->point = sc_along(underside.corners[i], down, a->radius);
        float gap = sc_dot(sc_minus(toi->point, face.corners[0]), face.normal) - b->radius;
        if (gap < toi->gap + FACE_BIAS && sc_is_over_face(toi->point, &face)) return toi->on_face = true;
    }
    return false;
}

static void separate_any(const sc_shape *a, const sc_shape *b, float reach, sc_time_of_impact *toi) {
    if (separate_by_face(a, b, reach, toi)) return;
    sc_shape_hit closest;
    if (!sc_shape_closest(a, b, reach, &closest)) {
        toi->gap = SC_HUGE;
        return;
    }
    toi->normal = closest.normal;
    toi->gap = closest.distance;
    toi->point = sc_along(closest.point, closest.normal, closest.distance);

    sc_vec3 face_of_b = sc_face_normal_near(b, closest.point, TOUCHING, closest.normal);
    toi->on_face = prefer_normal(a, b, face_of_b, toi);
    if (toi->on_face) return;
    sc_vec3 face_of_a = sc_face_normal_near(a, toi->point, TOUCHING, sc_negated(closest.normal));
    prefer_normal(a, b, sc_negated(face_of_a), toi);
}

// Finds the normal and the gap between two shapes. Past `reach`, the result only means "too far".
static void separate(const sc_shape *a, const sc_shape *b, float reach, sc_time_of_impact *toi) {
    toi->has_point = true;
    toi->on_face = false;
    if (a->kind == SC_SHAPE_SPHERE && b->kind == SC_SHAPE_SPHERE) {
        separate_spheres(a, b, toi);
    } else if (a->kind == SC_SHAPE_SPHERE && b->kind == SC_SHAPE_BOX) {
        separate_sphere_from_box(a, b, toi);
    } else if (a->kind == SC_SHAPE_BOX && b->kind == SC_SHAPE_SPHERE) {
        separate_box_from_sphere(a, b, toi);
    } else if (a->kind == SC_SHAPE_BOX && b->kind == SC_SHAPE_BOX) {
        separate_boxes(a, b, reach, toi);
    } else if (sc_is_polytope(a) && sc_is_polytope(b)) {
        SC_KERNEL(sc_separate_hulls)(a, b, reach, toi);
    } else {
        separate_any(a, b, reach, toi);
    }
}

// Conservative advancement (Mirtich, 1996): the shape can always go as far as the separating plane.
bool sc_find_time_of_impact(const sc_shape *shape, sc_vec3 travel, const sc_shape *other, float margin,
                            sc_time_of_impact *toi) {
    float reach = margin + sc_length(travel), time = 0;
    sc_shape moved = *shape;
    toi->lead = sc_splat(0);
    for (int advance = 0;; advance++) {
        separate(&moved, other, reach, toi);
        if (toi->gap > reach) return false;
        float closing = -sc_dot(travel, toi->normal);
        if (advance > 0 && closing <= 0) return false; // the shape has passed the other

        float final_gap = toi->gap - sc_max(closing, 0) * (1 - time);
        if (final_gap >= 0 || toi->gap <= TOUCHING || advance == MOST_ADVANCES) return final_gap < margin;
        time += (toi->gap - TOUCHING / 2) / closing;
        toi->lead = sc_scaled(travel, time);
        moved.pose.position = sc_plus(shape->pose.position, toi->lead);
    }
}
