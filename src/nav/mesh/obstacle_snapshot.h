// The obstacle snapshot: the input of the navmesh. Static colliders count as they are now; movers, bodies,
// cost areas and off-mesh links count as they were at the last refresh. So does a restless collider: a static
// one that the game keeps moving.
//
// While agents are steered, the snapshot is refreshed five times a second, so that an obstacle that keeps
// moving does not rebuild tiles in every tick. The snapshot is world state. When a refresh is overdue, as in
// a world without agents, a query uses a fresh capture and does not store it.
//
// Changes are listed twice. The list of obstacle_capture.c follows from the state, and decides what agents
// pay for and react to. The list of obstacle_snapshot.c says what differs from the cache, as after a restore.
#pragma once

#include "base/bytes.h"
#include "base/hash.h"
#include "nav/mesh/tile.h"
#include "physics/scene/scene.h"

#include <scoria/internal/doors.h>
#include <scoria/nav/route.h>

// The room that an obstacle takes up.
typedef struct sc_obstacle_extent {
    sc_bounds bounds;
    float clearance; // m of air below a small obstacle that touches no ground; otherwise 0
} sc_obstacle_extent;
typedef SC_ARRAY(sc_obstacle_extent) sc_obstacle_extents;

// Where the collider of a mover, a body, a cost area or water was captured.
typedef struct sc_obstacle_pose {
    sc_entity entity;
    sc_pose pose;
    sc_obstacle_extent extent;
    float cost;       // 0 for an obstacle
    float loose_mass; // kg, of a body that stands loose on the ground; otherwise 0
} sc_obstacle_pose;

// An off-mesh link: one direction of an sc_shortcut, of a ladder, or of the way through an automatic door.
typedef struct sc_off_mesh_link {
    sc_vec3 from, to;
    uint32_t crossing;
    float cost; // in metres of walking

    // For a door.
    sc_entity door;
    sc_name by;          // the pattern of those that it opens for; none for all
    float width, height; // of the doorway
} sc_off_mesh_link;

// A collider shape that the navmesh is built from.
typedef struct sc_nav_shape {
    sc_shape shape;
    sc_obstacle_extent extent;
    sc_layer_filter filter;
    uint32_t index; // of its entity
    uint32_t is_water;
    float cost; // 0 for an obstacle
    float loose_mass;
} sc_nav_shape;
typedef SC_ARRAY(sc_nav_shape) sc_nav_shapes;
typedef SC_ARRAY(sc_obstacle_pose) sc_obstacle_poses;
typedef SC_ARRAY(sc_off_mesh_link) sc_off_mesh_links;

// A shape as the cache last saw it.
typedef struct sc_seen_shape {
    uint64_t stamp; // 0 for none
    sc_obstacle_extent extent;
} sc_seen_shape;
typedef SC_ARRAY(sc_seen_shape) sc_seen_shapes;

enum { SC_OBSTACLE_REFRESH_TICKS = 12, SC_MOST_DOOR_KEYS = 32 };

// Starts as {0}.
typedef struct sc_obstacle_snapshot {
    sc_obstacle_poses poses; // obstacles and then cost areas, each in order of index
    sc_off_mesh_links links;
    SC_ARRAY(sc_name) door_keys; // the patterns that doors have opened for; see sc_agent_size
    sc_words moved, restless;    // a bit for each static collider that has moved since the refresh; and twice
    uint32_t refreshed_at, next_refresh; // ticks

    // The rest is a cache.
    sc_door_finder *find_doors; // or NULL
    const sc_physics_scene *scene;
    const sc_obstacle_poses *poses_in_use; // `poses`, or `new_poses` while a refresh is overdue
    const sc_off_mesh_links *links_in_use;
    sc_obstacle_poses new_poses;
    sc_map holds; // what joints make of each body, by entity index
    sc_off_mesh_links new_links;
    sc_nav_shapes shapes; // of the captured poses whose collider still exists

    sc_seen_shapes seen_statics;          // by entity index
    sc_seen_shapes seen_shapes, new_seen; // by stamp
    uint64_t capture_stamp, static_stamp, restless_stamp, link_stamp;
    sc_obstacle_extents changes; // scratch: the result of the last refresh or sync
} sc_obstacle_snapshot;

// ---- World state (obstacle_capture.c)

// Takes in the tick's changes to static colliders, and stores a new capture if a refresh is due. Lists in
// `changes` where obstacles were and are. If `postpones`, a refresh waits for another tick, up to a limit.
void sc_obstacles_refresh(sc_obstacle_snapshot *obstacles, const sc_world *world, bool postpones);

// Fills `new_poses` and `new_links` from the world as it is now.
void sc_obstacles_capture(sc_obstacle_snapshot *obstacles, const sc_world *world);

// Adds the links of automatic doors to `new_links` (doors.c).
void sc_obstacles_capture_doors(sc_obstacle_snapshot *obstacles, const sc_world *world);

// Adds the links of ladders to `new_links` (ladders.c).
void sc_obstacles_capture_ladders(sc_obstacle_snapshot *obstacles, const sc_world *world);

// The captured pose of an obstacle, or NULL.
const sc_obstacle_pose *sc_find_obstacle_pose(const sc_obstacle_poses *poses, sc_entity entity);

// Maps a point that rides on the mover `ground` to where it would be at the mover's captured pose.
sc_vec3 sc_obstacles_map_point(const sc_obstacle_snapshot *obstacles, sc_entity ground, sc_vec3 point);

void sc_obstacles_write(const sc_obstacle_snapshot *obstacles, sc_bytes *out);
bool sc_obstacles_read(sc_obstacle_snapshot *obstacles, sc_reader *in); // `in` may be NULL, to start afresh

// ---- The cache (obstacle_snapshot.c)

// Brings the cached shapes and `link_stamp` up to date, and lists in `changes` what differs from the last
// call. This changes no world state.
void sc_obstacles_sync(sc_obstacle_snapshot *obstacles, const sc_world *world);

// Whether an obstacle cannot matter to an agent: it hangs above the agent's head, and is too small to stand
// on.
bool sc_is_overhead(const sc_obstacle_extent *extent, const sc_agent_size *agent_size);

// Lists the shapes that touch the box and matter to agents of this size, in no set order. A body that they
// can push aside is listed as a cost area.
void sc_obstacles_gather(const sc_obstacle_snapshot *obstacles, sc_bounds box,
                         const sc_agent_size *agent_size, sc_nav_shapes *found);

// The surface of the highest water among the shapes that a character with its feet there is in; or -SC_HUGE.
float sc_nav_water_surface(const sc_nav_shapes *shapes, sc_vec3 feet, float height);

// A hash of the shapes that does not depend on their order. It is for caches only.
uint64_t sc_nav_shapes_stamp(const sc_nav_shapes *sources);
uint64_t sc_nav_shape_stamp(const sc_nav_shape *source);

void sc_obstacles_release(sc_obstacle_snapshot *obstacles);

// ---- jointed.c

#define SC_DOOR_MASS_SHARE 0.25f // of a door's mass, that one who pushes it open feels

// What joints make of a body, as bits.
enum { SC_HELD_BY_JOINT = 1, SC_HELD_AS_DOOR = 2, SC_HELD_FAST = 4 };

// Finds those bits for each body, and adds the links through doors that open only one way.
void sc_obstacles_capture_joints(sc_obstacle_snapshot *obstacles, const sc_world *world);
uint32_t sc_obstacles_hold_on(const sc_obstacle_snapshot *obstacles, sc_entity body);
