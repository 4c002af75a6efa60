// The obstacle snapshot: the input of the navmesh. Static colliders count as they are now; movers, bodies,
// cost areas and off-mesh links count as they were at the last refresh.
//
// While agents are steered, the snapshot is refreshed five times a second, so that an obstacle that keeps
// moving does not rebuild tiles in every tick. The snapshot is world state. When a refresh is overdue, as in
// a world without agents, a query uses a fresh capture and does not store it.
#pragma once

#include "base/bytes.h"
#include "physics/scene/scene.h"

#include <scoria/nav/route.h>

// Where the collider of a mover, a body or a cost area was captured.
typedef struct sc_obstacle_pose {
    sc_entity entity;
    sc_pose pose;
    float cost; // 0 for an obstacle
} sc_obstacle_pose;

// An off-mesh link: one direction of an sc_shortcut.
typedef struct sc_off_mesh_link {
    sc_vec3 from, to;
    uint32_t crossing;
    float cost; // in metres of walking
} sc_off_mesh_link;

// A collider shape that the navmesh is built from.
typedef struct sc_nav_shape {
    sc_shape shape;
    sc_bounds bounds;
    sc_layer_filter filter;
    uint32_t index; // of its entity
    float cost;     // 0 for an obstacle
} sc_nav_shape;
typedef SC_ARRAY(sc_nav_shape) sc_nav_shapes;
typedef SC_ARRAY(sc_obstacle_pose) sc_obstacle_poses;
typedef SC_ARRAY(sc_off_mesh_link) sc_off_mesh_links;

// Starts as {0}.
typedef struct sc_obstacle_snapshot {
    sc_obstacle_poses poses; // obstacles and then cost areas, each in order of index
    sc_off_mesh_links links;
    uint32_t next_refresh; // the tick
    uint32_t changed_at;   // the last tick in which anything was found changed

    // The rest is a cache.
    const sc_physics_scene *scene;
    sc_nav_shapes shapes;                  // of the captured poses whose collider still exists
    const sc_off_mesh_links *links_in_use; // `links`, or `new_links` while a refresh is overdue
    uint64_t stamp;                        // a hash of the static colliders, `shapes` and the links
    uint32_t epoch;                        // grows when the stamp changes. Results must not depend on it
    sc_obstacle_poses new_poses;
    sc_off_mesh_links new_links;
} sc_obstacle_snapshot;

// Stores a new capture, if a refresh is due. This changes world state.
void sc_obstacles_refresh(sc_obstacle_snapshot *obstacles, const sc_world *world);

// After a save from another level has given it `poses`: takes the links from the world, and sees to it that a
// refresh comes soon.
void sc_obstacles_resume(sc_obstacle_snapshot *obstacles, const sc_world *world);

// Brings the cached shapes, stamp and epoch up to date. This changes no world state.
void sc_obstacles_sync(sc_obstacle_snapshot *obstacles, const sc_world *world);

// Lists the shapes that touch the box and pass the layer filter, in no set order.
void sc_obstacles_gather(const sc_obstacle_snapshot *obstacles, sc_bounds box, sc_layer_filter filter,
                         sc_nav_shapes *found);

// A hash of the shapes that does not depend on their order. It is for caches only.
uint64_t sc_nav_shapes_stamp(const sc_nav_shapes *sources);

// Maps a point that rides on the mover `ground` to where it would be at the mover's captured pose.
sc_vec3 sc_obstacles_map_point(const sc_obstacle_snapshot *obstacles, sc_entity ground, sc_vec3 point);

void sc_obstacles_write(const sc_obstacle_snapshot *obstacles, sc_bytes *out);
bool sc_obstacles_read(sc_obstacle_snapshot *obstacles, sc_reader *in); // `in` may be NULL, to start afresh
void sc_obstacles_release(sc_obstacle_snapshot *obstacles);
