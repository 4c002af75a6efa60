// Removes ghost collisions with internal edges, so that a body slides over flush tiles and triangles.
//
// A body that slides along sinks in a hair, and so runs into the side of the next tile or the edge of the
// next triangle. Such a contact is found by comparing it with the body's other contacts, so this needs
// nothing worked out in advance, and holds between separate objects of any shape.
#include "physics/bodies/manifold.h"

#include "base/hash.h"
#include "physics/bodies/mass.h"
#include "physics/bodies/mesh_patch.h"

#define FLUSH 0.01f           // m: what stands less proud of a surface is part of it
#define FLUSH_SHARE 0.25f     // or this share of a thin body's half thickness
#define SAME_NORMAL 0.99999f  // the cosine of a quarter of a degree
#define SAME_PLANE 0.0005f    // m
#define FIRST_TO_TOUCH 0.002f // m: points this much farther off than the nearest do not tell where it touches
#define LEAST_RISE 0.1f       // the cosine of the steepest face that counts as going on from a surface

#define CRACK_CLOSING 0.0001f // m in a tick: bodies that close in more slowly are at rest
#define ALONG_FACE \
    0.25f // a body slides along a face if it closes on it by less than this share of the impact
#define BALL_FLUSH 0.002f // m: a ball rolls over anything higher by itself
#define BALL_GRAZING 0.2f // the sine of the steepest impact that a ball can have with so low a rim

enum { MOST_SURFACES = 16 };

// The plane of a face that the body is up against, and so will stay in front of.
typedef struct surface {
    sc_vec3 normal;
    float offset;
    uint32_t contact_count;
    uint32_t patch; // of the first of those contacts
} surface;

typedef struct smoothing {
    const sc_shape *shape;
    const sc_mesh_patch_scratch *patches;
    float flush;
    surface surfaces[MOST_SURFACES];
    uint32_t surface_count;
} smoothing;

static float extent_along(const sc_shape *shape, sc_vec3 direction) {
    return sc_dot(sc_support_point(shape, direction), direction);
}

static uint32_t join_surface(smoothing *edges, const sc_contact_candidate *candidate) {
    if (!candidate->toi.on_face) return SC_ABSENT;
    const surface mine = {candidate->toi.normal, extent_along(&candidate->part, candidate->toi.normal), 1,
                          candidate->patch};
    for (uint32_t i = 0; i < edges->surface_count; i++) {
        surface *known = &edges->surfaces[i];
        if (sc_dot(known->normal, mine.normal) < SAME_NORMAL) continue;
        if (sc_abs(known->offset - mine.offset) > SAME_PLANE) continue;
        known->contact_count++;
        return i;
    }
    if (edges->surface_count == MOST_SURFACES) return SC_ABSENT;
    edges->surfaces[edges->surface_count] = mine;
    return edges->surface_count++;
}

// Where a point of the manifold meets the part.
static sc_vec3 place_on_part(const sc_contact_candidate *candidate, const sc_contact_point *point) {
    sc_vec3 slide = sc_on_plane(candidate->toi.lead, candidate->toi.normal);
    return sc_along(sc_plus(point->anchor, slide), candidate->toi.normal, -point->gap);
}

static bool touches_only_under(const sc_contact_candidate *candidate, const surface *plane, float flush) {
    const sc_contact_point *points = candidate->manifold.points; // the deepest is first
    for (uint32_t i = 0; i < candidate->manifold.count; i++) {
        if (points[i].gap > points[0].gap + FIRST_TO_TOUCH) continue;
        if (sc_dot(place_on_part(candidate, &points[i]), plane->normal) > plane->offset + flush) return false;
    }
    return true;
}

// The normal of the face that rises from an internal edge, as at the foot of a ramp; or zero.
static sc_vec3 rising_face(const smoothing *edges, const sc_contact_candidate *candidate,
                           const surface *plane) {
    if (!touches_only_under(candidate, plane, edges->flush)) return sc_splat(0);
    sc_vec3 place = place_on_part(candidate, &candidate->manifold.points[0]);
    sc_vec3 normal = sc_face_normal_near(&candidate->part, place, edges->flush, plane->normal);
    if (sc_dot(normal, plane->normal) < LEAST_RISE || sc_dot(normal, candidate->toi.normal) >= SAME_NORMAL) {
        return sc_splat(0);
    }
    float underside = sc_dot(candidate->toi.lead, normal) - extent_along(edges->shape, sc_negated(normal));
    float gap = underside - extent_along(&candidate->part, normal);
    return gap > sc_min(candidate->toi.gap, 0) - 2 * edges->flush ? normal : sc_splat(0);
}

static bool hides_patch(const smoothing *edges, const surface *plane, const sc_contact_candidate *candidate) {
    return plane->patch != candidate->patch &&
           sc_mesh_patch_extent(edges->patches, candidate, edges->shape, plane->normal) <=
               plane->offset + edges->flush;
}

// The normal that a contact should have, if a surface hides the edge that it found; otherwise zero.
static sc_vec3 smoothed_normal(const smoothing *edges, const sc_contact_candidate *candidate, bool *rises) {
    // The slightest tilt would steer what rolls along a seam.
    bool rolls_on_edge = sc_is_round(edges->shape) && !candidate->toi.on_face;
    for (const surface *plane = edges->surfaces; plane < edges->surfaces + edges->surface_count; plane++) {
        bool is_alike = sc_dot(candidate->toi.normal, plane->normal) >= SAME_NORMAL;
        if (plane->contact_count == 0 || (is_alike && !rolls_on_edge)) continue;
        if (candidate->patch) {
            if (hides_patch(edges, plane, candidate)) return plane->normal;
            continue;
        }
        *rises = extent_along(&candidate->part, plane->normal) > plane->offset + edges->flush;
        sc_vec3 normal = *rises ? rising_face(edges, candidate, plane) : plane->normal;
        if (sc_length_squared(normal) > 0) return normal;
    }
    return sc_splat(0);
}

static void smooth(const smoothing *edges, sc_contact_candidate *candidate) {
    bool rises = false;
    sc_time_of_impact toi = {.lead = candidate->toi.lead,
                             .normal = smoothed_normal(edges, candidate, &rises)};
    if (sc_length_squared(toi.normal) == 0) return;
    if (candidate->patch && sc_dot(toi.normal, candidate->toi.normal) > LEAST_RISE &&
        edges->shape->kind != SC_SHAPE_SPHERE) {
        candidate->manifold.normal = toi.normal; // the far side of a groove still bears weight
        return;
    }
    candidate->manifold.count = 0;
    if (sc_is_round(&candidate->part)) return;
    sc_build_manifold(edges->shape, &candidate->part, &toi, candidate->margin, &candidate->manifold);
    if (candidate->manifold.count > 0 || !rises) return;

    toi.lead = candidate->travel; // the body is only arriving at the slope, so look where the tick ends
    sc_build_manifold(edges->shape, &candidate->part, &toi, candidate->margin, &candidate->manifold);
}

static float flush_for(const sc_shape *shape) {
    return sc_min(FLUSH, FLUSH_SHARE * sc_inner_sphere(shape).radius);
}

void sc_fix_internal_edges(const sc_shape *shape, const sc_mesh_patch_scratch *patches,
                           sc_contact_candidate *candidates, uint32_t count) {
    if (count < 2) return;
    smoothing edges = {.shape = shape, .patches = patches, .flush = flush_for(shape)};
    sc_contact_candidate *end = candidates + count;
    for (sc_contact_candidate *candidate = candidates; candidate < end; candidate++)
        candidate->surface = join_surface(&edges, candidate);

    // The side of the next tile is a face too. So first, hidden contacts stop counting toward their surfaces.
    for (const sc_contact_candidate *candidate = candidates; candidate < end; candidate++) {
        bool rises;
        if (candidate->surface == SC_ABSENT ||
            sc_length_squared(smoothed_normal(&edges, candidate, &rises)) == 0)
            continue;
        edges.surfaces[candidate->surface].contact_count--;
    }
    for (sc_contact_candidate *candidate = candidates; candidate < end; candidate++)
        smooth(&edges, candidate);
}

// ---- Cracks between bodies. Each pair is judged by itself, since a body's contacts are spread over many
// owners

// The face of `shape` at `place` that `slider` would be sliding along; or zero.
static sc_vec3 face_slid_along(const sc_shape *shape, sc_vec3 place, const sc_shape *slider, sc_vec3 heading,
                               float flush) {
    sc_vec3 aside = sc_on_plane(sc_minus(sc_inner_sphere(slider).pose.position, place), heading);
    return sc_face_normal_near(shape, place, flush, aside);
}

bool sc_smooth_crack(const sc_shape *shape, sc_vec3 travel, const sc_shape *other, sc_vec3 anchor,
                     sc_time_of_impact *toi) {
    float closing = -sc_dot(travel, toi->normal);
    bool has_ball = shape->kind == SC_SHAPE_SPHERE || other->kind == SC_SHAPE_SPHERE;
    if (closing < CRACK_CLOSING) return false;
    if (has_ball && sc_square(closing) > sc_square(BALL_GRAZING) * sc_length_squared(travel)) return false;

    sc_shape moved = *shape;
    moved.pose.position = sc_plus(shape->pose.position, toi->lead);
    float flush = sc_min(sc_min(flush_for(shape), flush_for(other)), has_ball ? BALL_FLUSH : FLUSH);
    sc_vec3 heading = sc_normalized(travel), place = sc_plus(anchor, toi->lead);
    for (int side = 0; side < 2; side++) {
        sc_vec3 normal = side == 0 ? face_slid_along(other, sc_along(place, toi->normal, -toi->gap), &moved,
                                                     heading, flush)
                                   : sc_negated(face_slid_along(&moved, place, other, heading, flush));
        if (sc_length_squared(normal) == 0 || -sc_dot(travel, normal) > ALONG_FACE * closing) continue;
        sc_vec3 lowest = sc_support_point(&moved, sc_negated(normal)),
                highest = sc_support_point(other, normal);
        float gap = sc_dot(sc_minus(lowest, highest), normal);
        if (gap < -flush) continue;
        sc_vec3 point = shape->kind == SC_SHAPE_SPHERE ? lowest : sc_along(highest, normal, gap);
        *toi = (sc_time_of_impact){toi->lead, normal, gap, point, has_ball, side == 0};
        return true;
    }
    return false;
}
