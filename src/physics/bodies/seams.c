#include "physics/bodies/seams.h"

#include "base/hash.h"
#include "physics/bodies/mass.h"

#define FLUSH 0.01f           // m: what stands less proud of a surface is part of it
#define FLUSH_SHARE 0.25f     // or this share of a thin body's half thickness
#define SAME_NORMAL 0.99999f  // the cosine of a quarter of a degree
#define SAME_PLANE 0.0005f    // m
#define FIRST_TO_TOUCH 0.002f // m: points this much farther off than the nearest do not tell where it touches
#define LEAST_RISE 0.1f       // the cosine of the steepest face that counts as going on from a surface

enum { MOST_SURFACES = 16 };

// The plane of a face that the body is up against, and so will stay in front of.
typedef struct surface {
    sc_vec3 normal;
    float offset;
    uint32_t touch_count;
} surface;

typedef struct smoothing {
    const sc_shape *shape;
    float flush;
    surface surfaces[MOST_SURFACES];
    uint32_t surface_count;
} smoothing;

static float extent_along(const sc_shape *shape, sc_vec3 direction) {
    return sc_dot(sc_farthest_point(shape, direction), direction);
}

static uint32_t join_surface(smoothing *seams, const sc_touch *touch) {
    if (!touch->meeting.on_face) return SC_ABSENT;
    const surface mine = {touch->meeting.normal, extent_along(&touch->part, touch->meeting.normal), 1};
    for (uint32_t i = 0; i < seams->surface_count; i++) {
        surface *known = &seams->surfaces[i];
        if (sc_dot(known->normal, mine.normal) < SAME_NORMAL) continue;
        if (sc_abs(known->offset - mine.offset) > SAME_PLANE) continue;
        known->touch_count++;
        return i;
    }
    if (seams->surface_count == MOST_SURFACES) return SC_ABSENT;
    seams->surfaces[seams->surface_count] = mine;
    return seams->surface_count++;
}

// Where a point of the manifold meets the part.
static sc_vec3 place_on_part(const sc_touch *touch, const sc_contact_point *point) {
    sc_vec3 slide = sc_on_plane(touch->meeting.lead, touch->meeting.normal);
    return sc_along(sc_plus(point->anchor, slide), touch->meeting.normal, -point->gap);
}

static bool touches_only_under(const sc_touch *touch, const surface *plane, float flush) {
    const sc_contact_point *points = touch->manifold.points; // the deepest is first
    for (uint32_t i = 0; i < touch->manifold.count; i++) {
        if (points[i].gap > points[0].gap + FIRST_TO_TOUCH) continue;
        if (sc_dot(place_on_part(touch, &points[i]), plane->normal) > plane->offset + flush) return false;
    }
    return true;
}

// The normal of the face that rises from a buried edge, as at the foot of a ramp; or zero.
static sc_vec3 rising_face(const smoothing *seams, const sc_touch *touch, const surface *plane) {
    if (!touches_only_under(touch, plane, seams->flush)) return sc_splat(0);
    sc_vec3 place = place_on_part(touch, &touch->manifold.points[0]);
    sc_vec3 normal = sc_face_normal_near(&touch->part, place, seams->flush, plane->normal);
    if (sc_dot(normal, plane->normal) < LEAST_RISE || sc_dot(normal, touch->meeting.normal) >= SAME_NORMAL) {
        return sc_splat(0);
    }
    float underside = sc_dot(touch->meeting.lead, normal) - extent_along(seams->shape, sc_negated(normal));
    float gap = underside - extent_along(&touch->part, normal);
    return gap > sc_min(touch->meeting.gap, 0) - 2 * seams->flush ? normal : sc_splat(0);
}

// The normal that the touch should have, if a surface hides the edge that it found; otherwise zero.
static sc_vec3 smoothed_normal(const smoothing *seams, const sc_touch *touch, bool *rises) {
    for (const surface *plane = seams->surfaces; plane < seams->surfaces + seams->surface_count; plane++) {
        if (plane->touch_count == 0 || sc_dot(touch->meeting.normal, plane->normal) >= SAME_NORMAL) continue;
        *rises = extent_along(&touch->part, plane->normal) > plane->offset + seams->flush;
        sc_vec3 normal = *rises ? rising_face(seams, touch, plane) : plane->normal;
        if (sc_length_squared(normal) > 0) return normal;
    }
    return sc_splat(0);
}

static void smooth(const smoothing *seams, sc_touch *touch) {
    bool rises = false;
    sc_meeting meeting = {.lead = touch->meeting.lead, .normal = smoothed_normal(seams, touch, &rises)};
    if (sc_length_squared(meeting.normal) == 0) return;
    touch->manifold.count = 0;
    if (sc_is_round(&touch->part)) return;
    sc_build_manifold(seams->shape, &touch->part, &meeting, touch->margin, &touch->manifold);
    if (touch->manifold.count > 0 || !rises) return;

    meeting.lead = touch->travel; // it is only arriving at the slope, so look where the tick will end
    sc_build_manifold(seams->shape, &touch->part, &meeting, touch->margin, &touch->manifold);
}

void sc_smooth_seams(const sc_shape *shape, sc_touch *touches, uint32_t count) {
    if (count < 2) return;
    smoothing seams = {.shape = shape, .flush = sc_min(FLUSH, FLUSH_SHARE * sc_inner_ball(shape).radius)};
    sc_touch *end = touches + count;
    for (sc_touch *touch = touches; touch < end; touch++) touch->surface = join_surface(&seams, touch);

    // The side of the next tile is a face too. So first, a hidden touch stops vouching for its surface.
    for (const sc_touch *touch = touches; touch < end; touch++) {
        bool rises;
        if (touch->surface == SC_ABSENT || sc_length_squared(smoothed_normal(&seams, touch, &rises)) == 0)
            continue;
        seams.surfaces[touch->surface].touch_count--;
    }
    for (sc_touch *touch = touches; touch < end; touch++) smooth(&seams, touch);
}
