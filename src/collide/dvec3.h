// Vectors of doubles, for the few steps where floats would lose a small gap beside a large shape.
// Like floats, they give the same bits everywhere.
#pragma once

#include <scoria/base.h>

typedef struct sc_dvec3 {
    double x, y, z;
} sc_dvec3;

static inline sc_dvec3 sc_dvec3_from(sc_vec3 a) { return (sc_dvec3){a.x, a.y, a.z}; }
static inline sc_vec3 sc_dvec3_rounded(sc_dvec3 a) { return sc_v3((float)a.x, (float)a.y, (float)a.z); }

static inline sc_dvec3 sc_dvec3_plus(sc_dvec3 a, sc_dvec3 b) {
    return (sc_dvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline sc_dvec3 sc_dvec3_minus(sc_dvec3 a, sc_dvec3 b) {
    return (sc_dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline sc_dvec3 sc_dvec3_between(sc_vec3 from, sc_vec3 to) {
    return sc_dvec3_minus(sc_dvec3_from(to), sc_dvec3_from(from));
}
static inline sc_dvec3 sc_dvec3_scaled(sc_dvec3 a, double by) {
    return (sc_dvec3){a.x * by, a.y * by, a.z * by};
}
static inline sc_dvec3 sc_dvec3_along(sc_dvec3 origin, sc_dvec3 direction, double t) {
    return sc_dvec3_plus(origin, sc_dvec3_scaled(direction, t));
}
static inline double sc_dvec3_dot(sc_dvec3 a, sc_dvec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double sc_dvec3_length(sc_dvec3 a) { return sqrt(sc_dvec3_dot(a, a)); }

static inline sc_dvec3 sc_dvec3_cross(sc_dvec3 a, sc_dvec3 b) {
    return (sc_dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// A zero vector stays zero.
static inline sc_dvec3 sc_dvec3_normalized(sc_dvec3 a) {
    double length = sc_dvec3_length(a);
    return length > 0 ? sc_dvec3_scaled(a, 1 / length) : a;
}

// The normal of a triangle, as long as twice its area.
static inline sc_dvec3 sc_dvec3_area(sc_dvec3 a, sc_dvec3 b, sc_dvec3 c) {
    return sc_dvec3_cross(sc_dvec3_minus(b, a), sc_dvec3_minus(c, a));
}
