#include "physics/bodies/seams.h"

#include "base/hash.h"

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

// The body may only be arriving at the part's edge, so it also looks where the tick will end.
static void meet_along(const smoothing *seams, sc_touch *touch, sc_vec3 normal, bool looks_ahead) {
    sc_meeting meeting = {.lead = touch->meeting.lead, .normal = normal};
    touch->manifold.count = 0;
    if (sc_is_round(&touch->part)) return;
    sc_build_manifold(seams->shape, &touch->part, &meeting, touch->margin, &touch->manifold);
    if (touch->manifold.count > 0 || !looks_ahead) return;
    meeting.lead = touch->travel;
    sc_build_manifold(seams->shape, &touch->part, &meeting, touch->margin, &touch->manifold);
}

// Returns whether the surface hides the edge that was touched.
static bool smooth_against(const smoothing *seams, sc_touch *touch, const surface *plane) {
    if (sc_dot(touch->meeting.normal, plane->normal) >= SAME_NORMAL) return false;
    if (extent_along(&touch->part, plane->normal) <= plane->offset + seams->flush) {
        meet_along(seams, touch, plane->normal, false);
        return true;
    }
    sc_vec3 normal = rising_face(seams, touch, plane);
    if (sc_length_squared(normal) == 0) return false;
    meet_along(seams, touch, normal, true);
    return true;
}

void sc_smooth_seams(const sc_shape *shape, float thickness, sc_touch *touches, uint32_t count) {
    if (count < 2) return;
    smoothing seams = {.shape = shape, .flush = sc_min(FLUSH, FLUSH_SHARE * thickness)};
    for (sc_touch *touch = touches; touch < touches + count; touch++)
        touch->surface = join_surface(&seams, touch);

    // A hidden contact no longer vouches for its surface, so two can never hide each other.
    for (sc_touch *touch = touches; touch < touches + count; touch++) {
        for (const surface *plane = seams.surfaces; plane < seams.surfaces + seams.surface_count; plane++) {
            if (plane->touch_count == 0 || !smooth_against(&seams, touch, plane)) continue;
            if (touch->surface != SC_ABSENT) seams.surfaces[touch->surface].touch_count--;
            break;
        }
    }
}
