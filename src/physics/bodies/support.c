// Support points and supporting features (a face, an edge or a vertex) of convex shapes, for contact
// clipping.
#include "physics/bodies/manifold.h"

#include "base/memory.h"

#define ON_FACE 1e-4f   // m: rounding may put a vertex this far from the plane of its own face
#define LEVEL_CAP 0.01f // a sine: a cylinder's cap that is tilted less has no lowest point to speak of
#define HALF_A_RIGHT_ANGLE 0.7071f // its cosine

enum { CAP_CORNERS = 16 };

static float with_sign_of(float size, float sign) { return sign < 0 ? -size : size; }

static sc_vec3 farthest_of(const sc_vec3 *points, uint32_t count, sc_vec3 direction) {
    uint32_t best = 0;
    float farthest = -SC_HUGE;
    for (uint32_t i = 0; i < count; i++) {
        float distance = sc_dot(points[i], direction);
        best = distance > farthest ? i : best;
        farthest = sc_max(distance, farthest);
    }
    return points[best];
}

// Both the direction and the result are in the shape's own space.
static sc_vec3 core_support(const sc_shape *shape, sc_vec3 direction) {
    switch (shape->kind) {
    case SC_SHAPE_CAPSULE:
        return sc_scaled(shape->half_axis, with_sign_of(1, sc_dot(shape->half_axis, direction)));
    case SC_SHAPE_BOX:
        return sc_v3(with_sign_of(shape->half_size.x, direction.x),
                     with_sign_of(shape->half_size.y, direction.y),
                     with_sign_of(shape->half_size.z, direction.z));
    case SC_SHAPE_CYLINDER:
        return sc_along(sc_scaled(sc_normalized(sc_flat(direction)), shape->half_size.x), SC_UP,
                        with_sign_of(shape->half_size.z, direction.z));
    case SC_SHAPE_HULL: return farthest_of(shape->hull->vertices, shape->hull->vertex_count, direction);
    case SC_SHAPE_TRIANGLE: return farthest_of(shape->triangle.corners, 3, direction);
    default: return sc_splat(0);
    }
}

sc_vec3 sc_support_point(const sc_shape *shape, sc_vec3 direction) {
    sc_vec3 core = core_support(shape, sc_unrotate(shape->pose.rotation, direction));
    return sc_along(sc_to_world(shape->pose, core), direction, shape->radius);
}

float sc_extent_along(const sc_shape *shape, sc_vec3 direction) {
    if (shape->kind == SC_SHAPE_BOX) return shape->radius + sc_dot(shape->half_size, sc_vec3_abs(direction));
    if (shape->kind == SC_SHAPE_CAPSULE) return shape->radius + sc_abs(sc_dot(shape->half_axis, direction));
    return shape->radius + sc_dot(core_support(shape, direction), direction);
}

static const sc_hull_face *face_near(const sc_hull *hull, sc_vec3 point, float tolerance, sc_vec3 direction) {
    const sc_hull_face *best = NULL;
    float best_alignment = -SC_HUGE;
    for (const sc_hull_face *face = hull->faces; face != hull->faces + hull->face_count; face++) {
        float alignment = sc_dot(face->normal, direction);
        if (alignment <= best_alignment || face->offset - sc_dot(face->normal, point) > tolerance) continue;
        best_alignment = alignment;
        best = face;
    }
    return best;
}

sc_vec3 sc_face_normal_near(const sc_shape *shape, sc_vec3 point, float tolerance, sc_vec3 direction) {
    if (sc_is_round(shape)) return sc_splat(0);
    if (shape->kind == SC_SHAPE_CYLINDER) {
        sc_vec3 axis = sc_rotate(shape->pose.rotation, SC_UP),
                cap = sc_scaled(axis, with_sign_of(1, sc_dot(axis, direction)));
        bool is_near = shape->half_size.z - sc_dot(cap, sc_minus(point, shape->pose.position)) <= tolerance;
        return is_near ? cap : sc_splat(0);
    }
    sc_hull_storage storage;
    const sc_hull_face *face = face_near(sc_shape_as_hull(shape, &storage), sc_to_local(shape->pose, point),
                                         tolerance, sc_unrotate(shape->pose.rotation, direction));
    return face ? sc_rotate(shape->pose.rotation, face->normal) : sc_splat(0);
}

static void support_face_of_box(const sc_shape *box, sc_vec3 direction, sc_convex_feature *face) {
    sc_mat3 rotation = sc_mat3_from_quat(box->pose.rotation);
    const sc_vec3 axes[3] = {rotation.x, rotation.y, rotation.z};
    const float half[3] = {box->half_size.x, box->half_size.y, box->half_size.z};
    const float along[3] = {sc_dot(axes[0], direction), sc_dot(axes[1], direction),
                            sc_dot(axes[2], direction)};
    int lead = sc_abs(along[1]) > sc_abs(along[0]) ? 1 : 0;
    if (sc_abs(along[2]) > sc_abs(along[lead])) lead = 2;

    float side = with_sign_of(1, along[lead]);
    sc_vec3 across = sc_scaled(axes[(lead + 1) % 3], half[(lead + 1) % 3] * side);
    sc_vec3 up = sc_scaled(axes[(lead + 2) % 3], half[(lead + 2) % 3]);
    face->count = 4;
    face->normal = sc_scaled(axes[lead], side);
    sc_vec3 middle = sc_along(box->pose.position, face->normal, half[lead]);
    face->corners[0] = sc_plus(sc_plus(middle, across), up);
    face->corners[1] = sc_plus(sc_minus(middle, across), up);
    face->corners[2] = sc_minus(sc_minus(middle, across), up);
    face->corners[3] = sc_minus(sc_plus(middle, across), up);
}

static void place_face(const sc_shape *shape, const sc_hull *hull, const sc_hull_face *face,
                       sc_convex_feature *feature) {
    feature->count = SC_MIN(face->count, SC_MOST_FEATURE_CORNERS);
    sc_affine placing = {sc_mat3_from_quat(shape->pose.rotation), shape->pose.position};
    feature->normal = sc_mat3_apply(placing.linear, face->normal);
    for (uint32_t i = 0; i < feature->count; i++) {
        uint32_t vertex = hull->corners[face->first + i * SC_MAX(face->count, SC_MOST_FEATURE_CORNERS) /
                                                          SC_MOST_FEATURE_CORNERS];
        feature->corners[i] = sc_affine_apply(placing, hull->vertices[vertex]);
    }
}

static void support_face_of_hull(const sc_shape *shape, sc_vec3 direction, sc_convex_feature *feature) {
    sc_hull_storage storage;
    const sc_hull *hull = sc_shape_as_hull(shape, &storage);
    sc_vec3 local = sc_unrotate(shape->pose.rotation, direction);
    sc_vec3 tip = farthest_of(hull->vertices, hull->vertex_count, local);
    const sc_hull_face *face = face_near(hull, tip, ON_FACE * (1 + sc_length(tip)), local);
    if (!face) {
        feature->count = 1;
        feature->corners[0] = sc_to_world(shape->pose, tip);
        return;
    }
    place_face(shape, hull, face, feature);
}

// A cylinder's cap, as a polygon with a corner at the point of the rim that lies farthest along the
// direction, which is in the cylinder's axes. A cap that faces that way squarely keeps its corners still.
static void cap_of_cylinder(const sc_shape *cylinder, sc_vec3 direction, sc_convex_feature *cap) {
    const float cosine = 0.92387953f, sine = 0.38268343f; // of the angle between two corners
    float side = with_sign_of(1, direction.z);
    bool is_tilted = sc_length(sc_flat(direction)) > LEVEL_CAP;
    sc_vec3 spoke = is_tilted ? sc_normalized(sc_flat(direction)) : sc_v3(1, 0, 0);
    cap->count = CAP_CORNERS;
    cap->normal = sc_rotate(cylinder->pose.rotation, sc_v3(0, 0, side));
    sc_vec3 middle = sc_along(cylinder->pose.position, cap->normal, cylinder->half_size.z);
    spoke = sc_rotate(cylinder->pose.rotation, sc_scaled(spoke, cylinder->half_size.x));
    for (uint32_t i = 0; i < CAP_CORNERS; i++) {
        cap->corners[i] = sc_plus(middle, spoke);
        spoke = sc_along(sc_scaled(spoke, cosine), sc_cross(cap->normal, spoke), sine);
    }
}

// A cap, or the line along the side on which the cylinder rolls.
static void support_feature_of_cylinder(const sc_shape *cylinder, sc_vec3 direction,
                                        sc_convex_feature *feature) {
    sc_vec3 local = sc_unrotate(cylinder->pose.rotation, direction), tip = core_support(cylinder, local);
    if (sc_abs(local.z) > HALF_A_RIGHT_ANGLE) {
        cap_of_cylinder(cylinder, local, feature);
        return;
    }
    feature->count = 2;
    feature->corners[0] = sc_to_world(cylinder->pose, tip);
    feature->corners[1] = sc_to_world(cylinder->pose, sc_v3(tip.x, tip.y, -tip.z));
}

void sc_support_feature(const sc_shape *shape, sc_vec3 direction, sc_convex_feature *feature) {
    feature->normal = sc_splat(0);
    switch (shape->kind) {
    case SC_SHAPE_SPHERE:
        feature->count = 1;
        feature->corners[0] = shape->pose.position;
        break;
    case SC_SHAPE_CAPSULE:
        feature->count = 2;
        feature->corners[0] = sc_to_world(shape->pose, shape->half_axis);
        feature->corners[1] = sc_to_world(shape->pose, sc_negated(shape->half_axis));
        break;
    case SC_SHAPE_BOX: support_face_of_box(shape, direction, feature); break;
    case SC_SHAPE_CYLINDER: support_feature_of_cylinder(shape, direction, feature); break;
    default: support_face_of_hull(shape, direction, feature); break;
    }
}

bool sc_face_toward(const sc_shape *shape, sc_vec3 point, sc_convex_feature *face) {
    if (sc_is_round(shape)) return false;
    sc_vec3 local = sc_to_local(shape->pose, point);
    if (shape->kind == SC_SHAPE_CYLINDER) {
        cap_of_cylinder(shape, sc_v3(0, 0, local.z), face);
        return sc_abs(local.z) - shape->half_size.z > sc_length(sc_flat(local)) - shape->half_size.x;
    }
    sc_hull_storage storage;
    const sc_hull *hull = sc_shape_as_hull(shape, &storage);
    if (hull->face_count == 0) return false;
    const sc_hull_face *best = sc_hull_face_toward(hull, local);
    if (sc_length_squared(best->normal) == 0) return false;
    place_face(shape, hull, best, face);
    return true;
}

bool sc_is_over_face(sc_vec3 point, const sc_convex_feature *face) {
    sc_vec3 start = face->corners[face->count - 1];
    for (uint32_t i = 0; i < face->count; start = face->corners[i++]) {
        sc_vec3 outward = sc_cross(sc_minus(face->corners[i], start), face->normal);
        if (sc_dot(sc_minus(point, start), outward) > 0) return false;
    }
    return true;
}
