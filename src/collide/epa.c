// EPA, the expanding polytope algorithm (van den Bergen, 2001): the penetration depth of two overlapping
// cores. A polytope inside their Minkowski difference is pushed out at its face nearest the origin, until
// that face is a side of the whole set.
#include "collide/convex.h"
#include "collide/polytope.h"

#define THINNEST 1e-7  // m: a thinner Minkowski difference is flat, and a smaller gain is none
#define COPLANAR 1e-10 // m: well above the rounding of doubles at the size of a level

// Directions at right angles to the simplex. The first is level if it can be, so that shapes which lie in
// one level plane are parted within it.
static int directions_across(const sc_simplex *simplex, sc_dvec3 directions[3]) {
    const sc_minkowski_point *corners = simplex->corners;
    const sc_dvec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (simplex->count == 1) {
        for (int i = 0; i < 3; i++) directions[i] = axes[i];
        return 3;
    }
    if (simplex->count == 3) {
        directions[0] =
            sc_dvec3_normalized(sc_dvec3_area(corners[0].point, corners[1].point, corners[2].point));
        return 1;
    }
    sc_dvec3 along = sc_dvec3_normalized(sc_dvec3_minus(corners[1].point, corners[0].point));
    directions[0] = sc_dvec3_normalized(sc_dvec3_cross(along, axes[fabs(along.z) < 0.9 ? 2 : 0]));
    directions[1] = sc_dvec3_cross(along, directions[0]);
    return 2;
}

// Adds a corner that gives the simplex another dimension. If there is none, the set is flat, and `flat`
// is a direction across it.
static bool add_dimension(const sc_convex *convex, const sc_convex *target, sc_simplex *simplex,
                          sc_dvec3 *flat) {
    sc_dvec3 directions[3];
    int count = directions_across(simplex, directions);
    for (int i = 0; i < 2 * count; i++) {
        sc_dvec3 direction = sc_dvec3_scaled(directions[i / 2], i % 2 ? -1 : 1);
        sc_minkowski_point next = sc_minkowski_support(convex, target, direction);
        if (sc_dvec3_dot(direction, sc_dvec3_minus(next.point, simplex->corners[0].point)) <= THINNEST)
            continue;
        simplex->corners[simplex->count++] = next;
        return true;
    }
    *flat = directions[0];
    return false;
}

static const sc_polytope_face *lowest_face(const sc_polytope *polytope) {
    const sc_polytope_face *lowest = polytope->faces;
    for (uint32_t i = 1; i < polytope->face_count; i++) {
        if (polytope->faces[i].offset < lowest->offset) lowest = &polytope->faces[i];
    }
    return lowest;
}

// The witness point on the target: where the origin projects onto a side, which may be several faces.
static sc_dvec3 deepest_point(const sc_polytope *polytope, const sc_dvec3 *on_target,
                              const sc_polytope_face *side) {
    sc_dvec3 foot = sc_dvec3_scaled(side->normal, side->offset), point = {0};
    double least = SC_HUGE;
    for (const sc_polytope_face *face = polytope->faces; face < polytope->faces + polytope->face_count;
         face++) {
        if (sc_height_above(face, foot) < -THINNEST) continue;
        sc_simplex triangle = {.count = 3};
        for (int i = 0; i < 3; i++) {
            uint8_t corner = face->corners[i];
            triangle.corners[i] =
                (sc_minkowski_point){sc_dvec3_minus(polytope->vertices[corner], foot), on_target[corner]};
        }
        sc_minkowski_point nearest = sc_simplex_reduce(&triangle);
        double distance = sc_dvec3_length(nearest.point);
        if (distance >= least) continue;
        least = distance;
        point = nearest.on_target;
    }
    return point;
}

sc_separation sc_epa_penetration(const sc_convex *convex, const sc_convex *target, sc_simplex simplex) {
    sc_separation touching = {.point = sc_simplex_reduce(&simplex).on_target};
    while (simplex.count < 4) {
        if (!add_dimension(convex, target, &simplex, &touching.normal)) return touching;
    }
    sc_dvec3 corners[4], on_target[SC_MOST_HULL_VERTICES];
    for (int i = 0; i < 4; i++) {
        corners[i] = simplex.corners[i].point;
        on_target[i] = simplex.corners[i].on_target;
    }
    sc_polytope polytope;
    sc_polytope_start(&polytope, corners);
    for (;;) {
        const sc_polytope_face *face = lowest_face(&polytope);
        sc_minkowski_point next = sc_minkowski_support(convex, target, face->normal);
        if (sc_height_above(face, next.point) <= THINNEST ||
            !sc_polytope_add(&polytope, next.point, COPLANAR)) {
            return (sc_separation){-sc_dvec3_dot(face->normal, next.point), sc_dvec3_scaled(face->normal, -1),
                                   deepest_point(&polytope, on_target, face)};
        }
        on_target[polytope.vertex_count - 1] = next.on_target;
    }
}
