// The method is that of Gregorius, "Robust Contact Creation for Physics Simulations" (GDC 2015): clip
// one shape's leading feature to the other's face, and keep four of the points.
#include "physics/bodies/manifold.h"

#include "base/memory.h"

#define SAME_POINT 0.001f     // m: points nearer than this act as one
#define MISSED_DEPTH 0.002f   // m: if clipping finds nothing this close to the true gap, it missed the spot
#define LEAST_FACING 0.3f     // the cosine beyond which a face is seen too obliquely to rest on
#define PARALLEL_CORES 0.995f // the cosine within which two capsules lie along each other

// Each side of a face adds at most one corner to what it clips. One more is the meeting's own point.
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
static void find_overlap(const sc_feature *feature, const sc_feature *base, sc_vec3 up, candidates *found) {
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

static bool are_parallel_segments(const sc_feature *a, const sc_feature *b) {
    if (a->count != 2 || b->count != 2) return false;
    sc_vec3 along_a = sc_normalized(sc_minus(a->corners[1], a->corners[0]));
    sc_vec3 along_b = sc_normalized(sc_minus(b->corners[1], b->corners[0]));
    return sc_abs(sc_dot(along_a, along_b)) > PARALLEL_CORES;
}

static void clip_features(const sc_shape *shape, const sc_shape *other, sc_vec3 normal, candidates *found) {
    sc_feature mine, theirs;
    sc_leading_feature(shape, sc_negated(normal), &mine);
    sc_leading_feature(other, normal, &theirs);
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

// The deepest point, the one farthest from it, and the one farthest to each side of the line between them.
static void keep_widest(const sc_contact_point *points, uint32_t count, sc_manifold *manifold) {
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

static sc_contact_point before_travel(sc_contact_point point, const sc_meeting *meeting) {
    return (sc_contact_point){sc_minus(point.anchor, meeting->lead),
                              point.gap - sc_dot(meeting->lead, meeting->normal)};
}

void sc_build_manifold(const sc_shape *shape, const sc_shape *other, const sc_meeting *meeting, float margin,
                       sc_manifold *manifold) {
    const sc_contact_point nearest = {meeting->point, meeting->gap};
    manifold->normal = meeting->normal;
    if (meeting->has_point && (shape->kind == SC_SHAPE_SPHERE || other->kind == SC_SHAPE_SPHERE)) {
        manifold->count = 1;
        manifold->points[0] = before_travel(nearest, meeting);
        return;
    }

    sc_shape moved = *shape;
    moved.pose.position = sc_plus(shape->pose.position, meeting->lead);
    candidates found;
    found.count = 0;
    clip_features(&moved, other, meeting->normal, &found);

    uint32_t kept = 0;
    float least_gap = SC_HUGE;
    SC_ITEMS(point, found) {
        least_gap = sc_min(least_gap, point->gap);
        if (point->gap < margin) found.items[kept++] = before_travel(*point, meeting);
    }
    if (meeting->has_point && least_gap > meeting->gap + MISSED_DEPTH) {
        found.items[kept++] = before_travel(nearest, meeting);
    }
    keep_widest(found.items, kept, manifold);
}

void sc_merge_manifolds(sc_manifold *manifold, const sc_manifold *more) {
    sc_contact_point points[2 * SC_MOST_POINTS];
    memcpy(points, manifold->points, manifold->count * sizeof *points);
    memcpy(points + manifold->count, more->points, more->count * sizeof *points);
    keep_widest(points, manifold->count + more->count, manifold);
}
