// The scene: every enabled collider and character as a shape in world space, arranged for searching.
//
//     const sc_physics_scene *scene = sc_physics_scene_of(world);
//     sc_broad_phase_query(scene, box, SC_ROLE_STATIC | SC_ROLE_MOVER, SC_ALL_LAYERS, visit, &context);
//
// It is a cache of the components, which sc_update_colliders keeps in step. Which solids a search finds
// never depends on history, but their order does: sort them, or break ties by entity index.
#pragma once

#include "base/memory.h"

#include <scoria/physics.h>

typedef struct sc_physics_scene sc_physics_scene;

// A collider, a trigger or a character's capsule.
typedef struct sc_proxy {
    sc_entity entity;
    sc_entity owner; // the nearest body or mover at or above it; otherwise the entity itself
    sc_role role;
    sc_layer_filter filter;
    float friction, bounce;
    sc_shape shape; // convex in a body. Triangles run counter-clockwise from outside, also when mirrored
    sc_bounds bounds;

    // How a mover's part moved in this tick, to get where it is. Good from sc_step_movers to the tick's end.
    sc_vec3 velocity; // of shape.pose.position, in m/s
    sc_vec3 spin;     // about the world's axes, in radians/s
} sc_proxy;

// Something static or a mover's part has come, gone, moved or changed.
typedef struct sc_scene_change {
    uint32_t index;          // of its entity
    uint32_t roles;          // what it was and what it is
    sc_bounds before, after; // empty where it was not, or is not, there
} sc_scene_change;

typedef struct sc_proxy_changes {
    const sc_scene_change *items;
    uint32_t count;
} sc_proxy_changes;

const sc_physics_scene *sc_physics_scene_of(const sc_world *world);

// Promises that nothing handed out for writing since the last sc_update_colliders has changed a solid, which
// spares the next one looking.
void sc_scene_vouch(sc_world *world);

// The solid of the entity with this index, or NULL. Good until the next update.
const sc_proxy *sc_proxy_of(const sc_physics_scene *scene, uint32_t index);

// Returns whether to go on.
typedef bool sc_proxy_visitor(void *context, const sc_proxy *solid);

// Visits the solids of these roles, on a layer of `mask`, whose bounds touch the box. Thread-safe.
void sc_broad_phase_query(const sc_physics_scene *scene, sc_bounds box, uint32_t roles, uint32_t mask,
                          sc_proxy_visitor *visit, void *context);

// Around every solid of these roles; empty if there is none. It looks at them all.
sc_bounds sc_physics_scene_bounds(const sc_physics_scene *scene, uint32_t roles);

// What differs from the tick before, in order of index. It is worked out just before SC_PHASE_STEER, from
// state that snapshots keep, so it is the same after a restore. In a level's first tick everything has come.
// A mover's own travel in one tick is listed in the next.
sc_proxy_changes sc_proxy_changes_of(const sc_physics_scene *scene);

// A hash of where all that is static now is, for a cache to tell whether a restore has changed it.
uint64_t sc_static_proxy_stamp(const sc_physics_scene *scene);
