// GJK (Gilbert, Johnson and Keerthi, 1988): the distance between two cores. A simplex in their Minkowski
// difference moves toward the origin until no support point is any nearer.
#include "collide/convex.h"

enum { MOST_STEPS = 64 }; // GJK ends long before, except near a cylinder's curved side

#define NO_PROGRESS 1e-12 // of the squared distance
#define NO_VOLUME 1e-12   // of the product of a tetrahedron's edges

static double squared(sc_dvec3 a) { return sc_dvec3_dot(a, a); }

static sc_minkowski_point reduce_segment(sc_simplex *simplex) {
    sc_minkowski_point a = simplex->corners[0], b = simplex->corners[1];
    sc_dvec3 span = sc_dvec3_minus(b.point, a.point);
    double along = -sc_dvec3_dot(a.point, span), whole = squared(span);
    if (along <= 0 || along >= whole) {
        simplex->corners[0] = along <= 0 ? a : b;
        simplex->count = 1;
        return simplex->corners[0];
    }
    double t = along / whole;
    return (sc_minkowski_point){sc_dvec3_along(a.point, span, t),
                                sc_dvec3_along(a.on_target, sc_dvec3_minus(b.on_target, a.on_target), t)};
}

// The nearest point is on a side opposite one of the corners that have no positive weight.
static sc_minkowski_point reduce_to_side(sc_simplex *simplex, const double weights[]) {
    const sc_simplex whole = *simplex;
    sc_minkowski_point nearest = {.point = {SC_HUGE, 0, 0}};
    for (int i = 0; i < whole.count; i++) {
        if (weights[i] > 0) continue;
        sc_simplex side = whole;
        side.corners[i] = side.corners[--side.count];
        sc_minkowski_point candidate = sc_simplex_reduce(&side);
        if (squared(candidate.point) >= squared(nearest.point)) continue;
        nearest = candidate;
        *simplex = side;
    }
    return nearest;
}

static sc_dvec3 blend_on_target(const sc_simplex *simplex, const double weights[]) {
    sc_dvec3 sum = {0};
    double total = 0;
    for (int i = 0; i < simplex->count; i++) {
        sum = sc_dvec3_along(sum, simplex->corners[i].on_target, weights[i]);
        total += weights[i];
    }
    return sc_dvec3_scaled(sum, 1 / total);
}

static sc_minkowski_point reduce_triangle(sc_simplex *simplex) {
    sc_dvec3 a = simplex->corners[0].point, b = simplex->corners[1].point, c = simplex->corners[2].point;
    sc_dvec3 area = sc_dvec3_area(a, b, c);
    double weights[3] = {0};
    if (squared(area) >
        NO_VOLUME * NO_VOLUME * squared(sc_dvec3_minus(b, a)) * squared(sc_dvec3_minus(c, a))) {
        weights[0] = sc_dvec3_dot(area, sc_dvec3_cross(b, sc_dvec3_minus(c, b)));
        weights[1] = sc_dvec3_dot(area, sc_dvec3_cross(c, sc_dvec3_minus(a, c)));
        weights[2] = sc_dvec3_dot(area, sc_dvec3_cross(a, sc_dvec3_minus(b, a)));
    }
    if (!(weights[0] > 0 && weights[1] > 0 && weights[2] > 0)) return reduce_to_side(simplex, weights);
    return (sc_minkowski_point){sc_dvec3_scaled(area, sc_dvec3_dot(area, a) / squared(area)),
                                blend_on_target(simplex, weights)};
}

static sc_minkowski_point reduce_tetrahedron(sc_simplex *simplex) {
    sc_dvec3 a = simplex->corners[0].point, edges[3];
    for (int i = 0; i < 3; i++) edges[i] = sc_dvec3_minus(simplex->corners[i + 1].point, a);
    double volume = sc_dvec3_dot(edges[0], sc_dvec3_cross(edges[1], edges[2]));
    double weights[4] = {0};
    if (volume * volume > NO_VOLUME * NO_VOLUME * squared(edges[0]) * squared(edges[1]) * squared(edges[2])) {
        for (int i = 0; i < 3; i++) {
            weights[i + 1] =
                -sc_dvec3_dot(a, sc_dvec3_cross(edges[(i + 1) % 3], edges[(i + 2) % 3])) / volume;
        }
        weights[0] = 1 - weights[1] - weights[2] - weights[3];
    }
    if (!(weights[0] > 0 && weights[1] > 0 && weights[2] > 0 && weights[3] > 0)) {
        return reduce_to_side(simplex, weights);
    }
    return (sc_minkowski_point){.on_target = blend_on_target(simplex, weights)};
}

sc_minkowski_point sc_simplex_reduce(sc_simplex *simplex) {
    switch (simplex->count) {
    case 2: return reduce_segment(simplex);
    case 3: return reduce_triangle(simplex);
    case 4: return reduce_tetrahedron(simplex);
    default: return simplex->corners[0];
    }
}

bool sc_gjk_distance(const sc_convex *convex, const sc_convex *target, double enough, sc_simplex *simplex,
                     sc_separation *gap) {
    sc_minkowski_point nearest =
        sc_minkowski_support(convex, target, sc_dvec3_minus(target->position, convex->position));
    *simplex = (sc_simplex){{nearest}, 1};
    for (int step = 0; step < MOST_STEPS; step++) {
        double before = squared(nearest.point);
        if (before < SC_CORES_TOUCH * SC_CORES_TOUCH) return false;
        sc_minkowski_point next = sc_minkowski_support(convex, target, sc_dvec3_scaled(nearest.point, -1));
        double least =
            sc_dvec3_dot(nearest.point, next.point); // a bound on the distance, times the present one
        if (before - least <= NO_PROGRESS * before || (least > 0 && least * least > enough * enough * before))
            break;

        simplex->corners[simplex->count++] = next;
        sc_minkowski_point nearer = sc_simplex_reduce(simplex);
        if (squared(nearer.point) >= before) break;
        nearest = nearer;
    }
    double distance = sc_dvec3_length(nearest.point);
    *gap = (sc_separation){distance, sc_dvec3_scaled(nearest.point, 1 / distance), nearest.on_target};
    return true;
}
