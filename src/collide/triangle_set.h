// A cache of the few triangles around a capsule: gathered once, then queried many times, eight at a time.
//
//     sc_triangle_set_clear(&nearby);
//     sc_triangle_set_gather(&nearby, &floor, region, floor_id);
//     uint32_t count = sc_triangle_set_contacts(&nearby, capsule, reach, contacts);
//
// What is found for a triangle does not depend on what else is in the set, or on its place there.
#pragma once

#include "base/memory.h"
#include "collide/triangle_batch.h"

#include <scoria/collide.h>

// Starts as {0}. Its triangles are in world space.
typedef struct sc_triangle_set {
    SC_ARRAY(sc_triangle_batch) batches;
    SC_ARRAY(uint32_t) owners; // one for each triangle, so this counts them
} sc_triangle_set;

// The radius is at least SC_THINNEST_CAPSULE. With a half axis of zero it is a sphere.
typedef struct sc_capsule {
    sc_vec3 center, half_axis;
    float radius;
} sc_capsule;

#define SC_THINNEST_CAPSULE 0.01f // m: around a thinner one, floats give no dependable normal

typedef struct sc_triangle_hit {
    sc_shape_hit hit;
    sc_vec3 face_normal; // on the capsule's side of the triangle; zero if that has no area
    uint32_t owner;
    uint32_t slot; // for sc_triangle_set_get
} sc_triangle_hit;

void sc_triangle_set_clear(sc_triangle_set *set); // keeps its memory
void sc_triangle_set_release(sc_triangle_set *set);

// `owner` and `index` come back in hits.
void sc_triangle_set_add(sc_triangle_set *set, const sc_triangle *triangle, uint32_t owner, uint32_t index);

static inline sc_triangle sc_triangle_set_get(const sc_triangle_set *set, uint32_t slot) {
    return sc_batch_get(&set->batches.items[slot / SC_BATCH], slot % SC_BATCH);
}

// Adds the surface of a mesh, box, hull, compound or triangle shape, as far as it comes near the region.
// Returns false, and adds nothing, for a shape that is curved or has no faces.
bool sc_triangle_set_gather(sc_triangle_set *set, const sc_shape *shape, sc_bounds region, uint32_t owner);

// The closest point of each triangle that is at most `reach` from the capsule, by slot. `contacts` has room
// for one a triangle. One that the capsule's axis pierces is left along its face normal, the shorter way.
uint32_t sc_triangle_set_contacts(const sc_triangle_set *set, sc_capsule capsule, float reach,
                                  sc_triangle_hit *contacts);
