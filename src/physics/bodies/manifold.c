// Builds contact manifolds, after Gregorius, "Robust Contact Creation for Physics Simulations" (GDC 2015):
// clip one shape's incident feature to the other's reference face, and keep four of the points.
#include "physics/bodies/manifold.h"

#include "base/hash.h"
#include "base/memory.h"

#define SAME_POINT 0.001f     // m: points nearer than this act as one
#define MISSED_DEPTH 0.002f   // m: if clipping finds nothing this close to the true gap, it missed the spot
#define LEAST_FACING 0.3f     // the cosine beyond which a face is seen too obliquely to rest on
#define PARALLEL_CORES 0.995f // the cosine within which two capsules lie along each other

#define DEEPER \
    0.00025f // m: a point must be this much deeper to be the deepest, so that the choice holds still
#define LEAST_SLACK 0.00005f // m: several times the rounding in a gap
#define RESTING_FALL 0.0025f // m: a body at rest expects to fall nearly this far in every tick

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

// The points of a manifold that is being reduced.
typedef struct reduction {
    const sc_contact_point *points;
    uint32_t count;
    sc_vec3 normal;
    float touching, slack; // m: gaps up to the first count as none
} reduction;

// What a point's span is divided by to give its worth.
static float cost_of(const reduction *all, uint32_t point) {
    return sc_max(all->points[point].gap - all->touching, 0) + all->slack;
}

static uint32_t farthest_from(const reduction *all, sc_vec3 start) {
    uint32_t farthest = SC_ABSENT;
    float best = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        sc_vec3 span = sc_minus(all->points[i].anchor, start);
        float squared = sc_length_squared(span) - sc_square(sc_dot(span, all->normal));
        float worth = (squared - sc_square(SAME_POINT)) / sc_square(cost_of(all, i));
        farthest = worth > best ? i : farthest;
        best = sc_max(worth, best);
    }
    return farthest;
}

// The point that adds most area to a segment, or to a triangle that runs counter-clockwise; or SC_ABSENT.
static inline uint32_t farthest_outside(const reduction *all, const uint32_t *corners,
                                        uint32_t corner_count) {
    sc_vec3 outward[3];
    float offsets[3];
    for (uint32_t i = 0; i < corner_count; i++) {
        sc_vec3 start = all->points[corners[i]].anchor;
        outward[i] =
            sc_cross(sc_minus(all->points[corners[(i + 1) % corner_count]].anchor, start), all->normal);
        offsets[i] = sc_dot(outward[i], start) + SAME_POINT * sc_length(outward[i]);
    }
    uint32_t farthest = SC_ABSENT;
    float best = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        float area = 0;
#pragma GCC unroll 3
        for (uint32_t side = 0; side < corner_count; side++)
            area = sc_max(area, sc_dot(outward[side], all->points[i].anchor) - offsets[side]);
        float worth = area / cost_of(all, i);
        farthest = worth > best ? i : farthest;
        best = sc_max(worth, best);
    }
    return farthest;
}

uint32_t sc_reduce_points(const sc_contact_point *points, uint32_t count, sc_vec3 normal, float slack,
                          uint32_t picked[SC_MOST_POINTS]) {
    picked[0] = 0;
    if (count < 2) return count;
    for (uint32_t i = 1; i < count; i++) {
        if (points[i].gap < points[picked[0]].gap - sc_min(DEEPER, slack)) picked[0] = i;
    }
    const reduction all = {points, count, normal, sc_max(points[picked[0]].gap, 0), slack};
    picked[1] = farthest_from(&all, points[picked[0]].anchor);
    if (picked[1] == SC_ABSENT) return 1;
    picked[2] = count > 2 ? farthest_outside(&all, picked, 2) : SC_ABSENT;
    if (picked[2] == SC_ABSENT) return 2;
    if (count == 3) return 3;

    sc_vec3 first = points[picked[0]].anchor;
    sc_vec3 area =
        sc_cross(sc_minus(points[picked[1]].anchor, first), sc_minus(points[picked[2]].anchor, first));
    if (sc_dot(area, normal) < 0) SC_SWAP(picked[1], picked[2]);
    picked[3] = farthest_outside(&all, picked, 3);
    return picked[3] == SC_ABSENT ? 3 : 4;
}

float sc_manifold_slack(float closing, float swing) {
    return LEAST_SLACK + (swing + sc_max(closing - RESTING_FALL, 0)) / 2;
}

static void reduce_manifold(const sc_contact_point *points, uint32_t count, float slack,
                            sc_manifold *manifold) {
    uint32_t picked[SC_MOST_POINTS];
    manifold->count = sc_reduce_points(points, count, manifold->normal, slack, picked);
    for (uint32_t i = 0; i < manifold->count; i++) manifold->points[i] = points[picked[i]];
}

// Most clipping leaves few enough points to keep them all, with the deepest first.
static void keep_distinct(const sc_contact_point *points, uint32_t count, sc_manifold *manifold) {
    uint32_t deepest = 0, kept = 0;
    for (uint32_t i = 1; i < count; i++) deepest = points[i].gap < points[deepest].gap - DEEPER ? i : deepest;
    for (uint32_t i = 0; i < count; i++) {
        sc_contact_point point = points[i == 0 ? deepest : i == deepest ? 0 : i];
        float nearest = SC_HUGE;
        for (uint32_t j = 0; j < kept; j++)
            nearest = sc_min(nearest, sc_length_squared(sc_minus(point.anchor, manifold->points[j].anchor)));
        manifold->points[kept] = point;
        kept += nearest > sc_square(SAME_POINT);
    }
    manifold->count = kept;
}

static sc_contact_point before_travel(sc_contact_point point, const sc_time_of_impact *toi) {
    return (sc_contact_point){sc_minus(point.anchor, toi->lead), point.gap - sc_dot(toi->lead, toi->normal)};
}

// The normal must pass through a sphere's centre, or it would turn the sphere. The closest point does not
// always lie on that line, since a face's normal may have been preferred to its own.
static sc_contact_point point_on_sphere(const sc_shape *shape, const sc_shape *other,
                                        const sc_time_of_impact *toi) {
    sc_vec3 anchor = shape->kind == SC_SHAPE_SPHERE
                         ? sc_along(sc_plus(shape->pose.position, toi->lead), toi->normal, -shape->radius)
                         : sc_along(other->pose.position, toi->normal, other->radius + toi->gap);
    return (sc_contact_point){anchor, toi->gap};
}

void sc_build_manifold(const sc_shape *shape, const sc_shape *other, const sc_time_of_impact *toi,
                       float margin, sc_manifold *manifold) {
    manifold->normal = toi->normal;
    if (toi->has_point && (shape->kind == SC_SHAPE_SPHERE || other->kind == SC_SHAPE_SPHERE)) {
        manifold->count = 1;
        manifold->points[0] = before_travel(point_on_sphere(shape, other, toi), toi);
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
        found.items[kept++] = before_travel((sc_contact_point){toi->point, toi->gap}, toi);
    }
    if (kept <= SC_MOST_POINTS) {
        keep_distinct(found.items, kept, manifold);
    } else {
        reduce_manifold(found.items, kept, SC_FLAT_SLACK, manifold);
    }
}

void sc_merge_manifolds(sc_manifold *manifold, const sc_manifold *more, float slack) {
    sc_contact_point points[2 * SC_MOST_POINTS];
    memcpy(points, manifold->points, manifold->count * sizeof *points);
    memcpy(points + manifold->count, more->points, more->count * sizeof *points);
    reduce_manifold(points, manifold->count + more->count, slack, manifold);
}
