// The physics scene: a proxy for every enabled collider and character, and the broad phase that finds them.
// Each role has a dynamic AABB tree, except characters, which have grids.
//
//     const sc_physics_scene *scene = sc_physics_scene_of(world);
//     sc_broad_phase_query(scene, box, SC_ROLE_STATIC | SC_ROLE_MOVER, SC_ALL_LAYERS, visit, &context);
//
// The scene is a cache of the components, which sc_update_colliders keeps in step. Which proxies a query
// finds never depends on history, but their order does: sort them, or break ties by entity index.
#pragma once

#include "base/memory.h"

#include <scoria/physics.h>

typedef struct sc_physics_scene sc_physics_scene;

// A proxy: a collider, a trigger or a character's capsule, in world space.
typedef struct sc_proxy {
    sc_entity entity;
    sc_entity
        owner; // the nearest body, mover or keyframed object at or above it; otherwise the entity itself
    sc_role role;
    sc_layer_filter filter;
    float friction, restitution;
    bool conveys;   // its surface runs: see sc_conveyor_velocity
    sc_shape shape; // no mesh in a body. Triangles run counter-clockwise from outside, also when mirrored
    sc_bounds bounds;
    uint64_t revision; // for caches: new whenever a collider changes in more than its pose

    // A mover's kinematic velocity in this tick. It is valid from sc_step_movers to the tick's end.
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

// Promises that no component fetched for writing since the last sc_update_colliders has changed a proxy, so
// that the next update can skip those pages.
void sc_scene_vouch(sc_world *world);

// The proxy of the entity with this index, or NULL. It is valid until the next update.
const sc_proxy *sc_proxy_of(const sc_physics_scene *scene, uint32_t index);

// How fast a conveyor's surface runs where it has this normal; zero for any other proxy.
sc_vec3 sc_conveyor_velocity(const sc_physics_scene *scene, const sc_proxy *proxy, sc_vec3 normal);

// Returns whether to go on.
typedef bool sc_proxy_visitor(void *context, const sc_proxy *proxy);

// Visits the proxies of these roles, on a layer of `mask`, whose AABBs touch the box. Thread-safe.
void sc_broad_phase_query(const sc_physics_scene *scene, sc_bounds box, uint32_t roles, uint32_t mask,
                          sc_proxy_visitor *visit, void *context);

// The AABB of all proxies of these roles; empty if there is none. It visits them all.
sc_bounds sc_physics_scene_bounds(const sc_physics_scene *scene, uint32_t roles);

// The static and kinematic proxies that differ from the tick before, in order of index. The list is made just
// before SC_PHASE_STEER, from state that snapshots keep, so it is the same after a restore. In a level's
// first tick it holds everything. A mover's own travel in one tick is listed in the next.
sc_proxy_changes sc_proxy_changes_of(const sc_physics_scene *scene);

// A hash of all static proxies, for a cache to tell whether a restore has changed them.
uint64_t sc_static_proxy_stamp(const sc_physics_scene *scene);

// A hash of the static proxy of the entity with this index, which is never 0.
uint64_t sc_proxy_stamp(const sc_physics_scene *scene, uint32_t index);

typedef SC_ARRAY(sc_shape) sc_shape_list;

// Shapes that are not in the scene yet, with the geometry that had to be built for them.
typedef struct sc_shape_preview {
    sc_shape_list shapes;
    struct sc_geometry_cache *built;
} sc_shape_preview;

// The shapes that a body's colliders will have once its children are placed and the scene is updated.
// It only reads the world.
sc_shape_preview sc_preview_body_shapes(const sc_world *world, sc_entity body);
void sc_shape_preview_release(sc_shape_preview *preview);
