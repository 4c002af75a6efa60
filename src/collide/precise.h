// Vectors of doubles, for the few steps where floats would lose a small gap beside a large shape.
// Like floats, they give the same bits everywhere.
#pragma once

#include <scoria/base.h>

typedef struct sc_precise {
    double x, y, z;
} sc_precise;

static inline sc_precise sc_precise_from(sc_vec3 a) { return (sc_precise){a.x, a.y, a.z}; }
static inline sc_vec3 sc_precise_rounded(sc_precise a) { return sc_v3((float)a.x, (float)a.y, (float)a.z); }

static inline sc_precise sc_precise_plus(sc_precise a, sc_precise b) {
    return (sc_precise){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline sc_precise sc_precise_minus(sc_precise a, sc_precise b) {
    return (sc_precise){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline sc_precise sc_precise_between(sc_vec3 from, sc_vec3 to) {
    return sc_precise_minus(sc_precise_from(to), sc_precise_from(from));
}
static inline sc_precise sc_precise_scaled(sc_precise a, double by) {
    return (sc_precise){a.x * by, a.y * by, a.z * by};
}
static inline sc_precise sc_precise_along(sc_precise origin, sc_precise direction, double t) {
    return sc_precise_plus(origin, sc_precise_scaled(direction, t));
}
static inline double sc_precise_dot(sc_precise a, sc_precise b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double sc_precise_length(sc_precise a) { return sqrt(sc_precise_dot(a, a)); }

static inline sc_precise sc_precise_cross(sc_precise a, sc_precise b) {
    return (sc_precise){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// Zero stays zero.
static inline sc_precise sc_precise_normalized(sc_precise a) {
    double length = sc_precise_length(a);
    return length > 0 ? sc_precise_scaled(a, 1 / length) : a;
}

// The normal of a triangle, as long as twice its area.
static inline sc_precise sc_precise_area(sc_precise a, sc_precise b, sc_precise c) {
    return sc_precise_cross(sc_precise_minus(b, a), sc_precise_minus(c, a));
}
