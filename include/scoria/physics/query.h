// Raycasts, shape casts (sweeps) and overlap tests against everything in a world.
//
//     sc_query_hit hit;
//     if (sc_raycast(world, sc_ray_between(eye, aim), &(sc_query_filter){.ignore = shooter}, &hit))
//         hurt(world, hit.owner);
//
// Queries see colliders as of the physics' last update (see sc_update_colliders). They change nothing and
// allocate nothing, so presenters and any number of threads may run them. Of several hits at one distance,
// the lowest entity index wins.
#pragma once

#include <scoria/collide.h>
#include <scoria/world.h>

// What part a collider plays. The children of a mover or a body play its part.
typedef enum sc_role {
    SC_ROLE_STATIC = 1,
    SC_ROLE_MOVER = 2,
    SC_ROLE_BODY = 4,
    SC_ROLE_CHARACTER = 8,
    SC_ROLE_TRIGGER = 16,
    SC_ROLES_SOLID = 15,
} sc_role;

// What a query looks at. Every field is optional, and so is the filter.
typedef struct sc_query_filter {
    uint32_t roles;   // a sum of sc_role; 0 is SC_ROLES_SOLID
    uint32_t mask;    // the layers to look at; 0 is all
    sc_entity ignore; // it and the colliders it owns

    // Asked about each collider that passes the above, in no set order.
    bool (*accept)(void *context, const sc_world *world, sc_entity entity);
    void *context;
} sc_query_filter;

// What a query met, and where.
typedef struct sc_query_hit {
    sc_entity entity; // whose collider it is
    sc_entity owner;  // the body or mover that it is part of; otherwise the same entity
    float distance;   // along the ray or sweep; for an overlap, minus its depth
    sc_vec3 point;    // on the collider
    sc_vec3 normal;   // out of the collider
} sc_query_hit;

// These give the nearest hit, and follow the rules of sc_shape_raycast and sc_shape_sweep. `hit` may be NULL.
bool sc_raycast(const sc_world *world, sc_ray ray, const sc_query_filter *filter, sc_query_hit *hit);
bool sc_sweep(const sc_world *world, const sc_shape *shape, sc_vec3 direction, float length,
              const sc_query_filter *filter, sc_query_hit *hit);

// Returns how many colliders the convex shape touches, and writes the first `capacity`, in order of index.
uint32_t sc_overlap(const sc_world *world, const sc_shape *shape, const sc_query_filter *filter,
                    sc_query_hit *hits, uint32_t capacity);
