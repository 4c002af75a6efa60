// Scales and frees compound shapes, and integrates the moments of solids. decompose.c makes compounds.
#include "collide/compound.h"

#include "base/memory.h"

static sc_mat3 plus_square(sc_mat3 sum, sc_vec3 v, float weight) {
    return (sc_mat3){sc_along(sum.x, sc_scaled(v, v.x), weight), sc_along(sum.y, sc_scaled(v, v.y), weight),
                     sc_along(sum.z, sc_scaled(v, v.z), weight)};
}

void sc_add_tetrahedron(sc_moments *solid, sc_vec3 a, sc_vec3 b, sc_vec3 c) {
    float volume = sc_dot(a, sc_cross(b, c)) / 6;
    const sc_vec3 total = sc_plus(sc_plus(a, b), c), terms[] = {a, b, c, total};
    solid->volume += volume;
    solid->first = sc_along(solid->first, total, volume / 4);
    for (size_t i = 0; i < SC_COUNT(terms); i++)
        solid->second = plus_square(solid->second, terms[i], volume / 20);
}

static sc_moments scaled_moments(sc_moments solid, sc_vec3 scale) {
    float growth = sc_abs(scale.x * scale.y * scale.z);
    sc_vec3 weights = sc_scaled(scale, growth);
    return (sc_moments){solid.volume * growth,
                        sc_times(solid.first, weights),
                        {sc_scaled(sc_times(solid.second.x, weights), scale.x),
                         sc_scaled(sc_times(solid.second.y, weights), scale.y),
                         sc_scaled(sc_times(solid.second.z, weights), scale.z)}};
}

static sc_hull *scaled_hull(const sc_hull *hull, sc_vec3 scale) {
    sc_vec3 points[SC_MOST_HULL_VERTICES];
    for (uint32_t i = 0; i < hull->vertex_count; i++) points[i] = sc_times(hull->vertices[i], scale);
    return sc_hull_create(&(sc_hull_desc){.points = points, .point_count = hull->vertex_count});
}

sc_compound *sc_compound_scaled(const sc_compound *compound, sc_vec3 scale) {
    sc_compound *copy = SC_NEW(sc_compound, 1);
    *copy = *compound;
    sc_vec3 corner = sc_times(compound->bounds.min, scale);
    copy->bounds = sc_bounds_with((sc_bounds){corner, corner}, sc_times(compound->bounds.max, scale));
    copy->enclosed = scaled_moments(compound->enclosed, scale);
    for (uint32_t i = 0; i < compound->count; i++) copy->pieces[i] = scaled_hull(compound->pieces[i], scale);
    return copy;
}

void sc_compound_destroy(sc_compound *compound) {
    for (uint32_t i = 0; i < compound->count; i++) sc_hull_destroy(compound->pieces[i]);
    free(compound);
}
