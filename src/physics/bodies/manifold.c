// Builds contact manifolds, after Gregorius, "Robust Contact Creation for Physics Simulations" (GDC 2015):
// clip one shape's incident feature to the other's reference face, and keep four of the points.
#include "physics/bodies/manifold.h"

#include "base/memory.h"

#define SAME_POINT 0.001f     // m: points nearer than this act as one
#define MISSED_DEPTH 0.002f   // m: if clipping finds nothing this close to the true gap, it missed the spot
#define LEAST_FACING 0.3f     // the cosine beyond which a face is seen too obliquely to rest on
#define PARALLEL_CORES 0.995f // the cosine within which two capsules lie along each other

// Each side of a face adds at most one corner to what it clips. One more is the closest point at the TOI.
enum { MOST_CANDIDATES = 2 * SC_MOST_FEATURE_CORNERS + 1 };

typedef struct candidates {
    uint32_t count;
    sc_contact_point items[MOST_CANDIDATES];
} candidates;

// Sutherland-Hodgman: keeps the part of a polygon, segment or point that is behind the plane.
static uint32_t clip(const sc_vec3 *corners, uint32_t count, sc_vec3 origin, sc_vec3 outward, sc_vec3 *kept) {
    uint32_t kept_count = 0;
    sc_vec3 from = corners[count - 1];
    float from_height = sc_dot(sc_minus(from, origin), outward);
    for (uint32_t i = 0; i < count && kept_count + 2 < MOST_CANDIDATES; i++) {
        float height = sc_dot(sc_minus(corners[i], origin), outward);
        bool is_edge = count > 2 || i > 0;
        if (is_edge && (height > 0) != (from_height > 0)) {
            kept[kept_count++] = sc_vec3_lerp(from, corners[i], from_height / (from_height - height));
        }
        if (height <= 0) kept[kept_count++] = corners[i];
        from = corners[i];
        from_height = height;
    }
    return kept_count;
}

// The parts of `feature` that lie over `base`, a face or a segment, as seen against `up`.
// Their gaps are their heights above it.
static void find_overlap(const sc_convex_feature *feature, const sc_convex_feature *base, sc_vec3 up,
                         candidates *found) {
    sc_vec3 buffers[2][MOST_CANDIDATES];
    const sc_vec3 *corners = feature->corners;
    uint32_t count = feature->count;
    for (uint32_t side = 0; side < base->count && count > 0; side++) {
        sc_vec3 start = base->corners[side ? side - 1 : base->count - 1], end = base->corners[side];
        sc_vec3 outward = base->count == 2 ? sc_minus(end, start) : sc_cross(sc_minus(end, start), up);
        count = clip(corners, count, end, outward, buffers[side % 2]);
        corners = buffers[side % 2];
    }
    sc_vec3 rise = base->count == 2 ? up : sc_scaled(base->normal, 1 / sc_dot(base->normal, up));
    for (uint32_t i = 0; i < count; i++) {
        found->items[i] =
            (sc_contact_point){corners[i], sc_dot(sc_minus(corners[i], base->corners[0]), rise)};
    }
    found->count = count;
}

static bool are_parallel_segments(const sc_convex_feature *a, const sc_convex_feature *b) {
    if (a->count != 2 || b->count != 2) return false;
    sc_vec3 along_a = sc_normalized(sc_minus(a->corners[1], a->corners[0]));
    sc_vec3 along_b = sc_normalized(sc_minus(b->corners[1], b->corners[0]));
    return sc_abs(sc_dot(along_a, along_b)) > PARALLEL_CORES;
}

static void clip_features(const sc_shape *shape, const sc_shape *other, sc_vec3 normal, candidates *found) {
    sc_convex_feature mine, theirs;
    sc_support_feature(shape, sc_negated(normal), &mine);
    sc_support_feature(other, normal, &theirs);
    float my_facing = -sc_dot(mine.normal, normal), their_facing = sc_dot(theirs.normal, normal);

    if ((their_facing > LEAST_FACING && their_facing >= my_facing) || are_parallel_segments(&mine, &theirs)) {
        find_overlap(&mine, &theirs, normal, found);
    } else if (my_facing > LEAST_FACING) {
        find_overlap(&theirs, &mine, sc_negated(normal), found);
        SC_ITEMS(point, *found) point->anchor = sc_along(point->anchor, normal, point->gap);
    }
    SC_ITEMS(point, *found) {
        point->anchor = sc_along(point->anchor, normal, -shape->radius);
        point->gap -= shape->radius + other->radius;
    }
}

// Manifold reduction: keeps the deepest point, the one farthest from it, and the one farthest to each side of
// the line between those two.
static void reduce_manifold(const sc_contact_point *points, uint32_t count, sc_manifold *manifold) {
    manifold->count = 0;
    if (count == 0) return;
    const sc_contact_point *end = points + count, *deepest = points, *farthest = NULL;
    for (const sc_contact_point *point = points; point < end; point++) {
        if (point->gap < deepest->gap - SAME_POINT / 4) deepest = point;
    }
    manifold->points[manifold->count++] = *deepest;

    float longest = sc_square(SAME_POINT);
    for (const sc_contact_point *point = points; point < end; point++) {
        float squared = sc_length_squared(sc_minus(point->anchor, deepest->anchor));
        if (squared <= longest) continue;
        longest = squared;
        farthest = point;
    }
    if (!farthest) return;
    manifold->points[manifold->count++] = *farthest;

    sc_vec3 sideways = sc_cross(manifold->normal, sc_minus(farthest->anchor, deepest->anchor));
    const sc_contact_point *left = NULL, *right = NULL;
    float leftmost = SAME_POINT * sc_sqrt(longest), rightmost = -leftmost;
    for (const sc_contact_point *point = points; point < end; point++) {
        float side = sc_dot(sc_minus(point->anchor, deepest->anchor), sideways);
        if (side > leftmost) {
            leftmost = side;
            left = point;
        } else if (side < rightmost) {
            rightmost = side;
            right = point;
        }
    }
    if (left) manifold->points[manifold->count++] = *left;
    if (right) manifold->points[manifold->count++] = *right;
}

static sc_contact_point before_travel(sc_contact_point point, const sc_time_of_impact *toi) {
    return (sc_contact_point){sc_minus(point.anchor, toi->lead), point.gap - sc_dot(toi->lead, toi->normal)};
}

void sc_build_manifold(const sc_shape *shape, const sc_shape *other, const sc_time_of_impact *toi,
                       float margin, sc_manifold *manifold) {
    const sc_contact_point nearest = {toi->point, toi->gap};
    manifold->normal = toi->normal;
    if (toi->has_point && (shape->kind == SC_SHAPE_SPHERE || other->kind == SC_SHAPE_SPHERE)) {
        manifold->count = 1;
        manifold->points[0] = before_travel(nearest, toi);
        return;
    }

    sc_shape moved = *shape;
    moved.pose.position = sc_plus(shape->pose.position, toi->lead);
    candidates found;
    found.count = 0;
    clip_features(&moved, other, toi->normal, &found);

    uint32_t kept = 0;
    float least_gap = SC_HUGE;
    SC_ITEMS(point, found) {
        least_gap = sc_min(least_gap, point->gap);
        if (point->gap < margin) found.items[kept++] = before_travel(*point, toi);
    }
    if (toi->has_point && least_gap > toi->gap + MISSED_DEPTH) {
        found.items[kept++] = before_travel(nearest, toi);
    }
    reduce_manifold(found.items, kept, manifold);
}

void sc_merge_manifolds(sc_manifold *manifold, const sc_manifold *more) {
    sc_contact_point points[2 * SC_MOST_POINTS];
    memcpy(points, manifold->points, manifold->count * sizeof *points);
    memcpy(points + manifold->count, more->points, more->count * sizeof *points);
    reduce_manifold(points, manifold->count + more->count, manifold);
}
