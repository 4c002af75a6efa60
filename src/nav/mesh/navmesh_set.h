// The navmesh set: a world's obstacle snapshot, and a navmesh for each agent size that has asked for one.
#pragma once

#include "nav/path/search.h"
#include "world/store.h"

// Where the obstacles changed in a tick.
typedef struct sc_recent_change {
    sc_vec2 min, max;
    uint32_t tick;
} sc_recent_change;

typedef struct sc_navmesh_set {
    sc_obstacle_snapshot obstacles;
    SC_ARRAY(sc_recent_change) recent_changes; // state: those of the last half second, oldest first
    uint32_t changed_at;                       // state: the last tick in which there was one

    sc_tile_builder builder;
    SC_ARRAY(sc_navmesh *)
    by_size; // in the order of their sizes' bytes, so that their ledgers are saved in it
    sc_character default_character;

    // Scratch for sc_find_route.
    sc_nav_search search;
    sc_nav_path path;
} sc_navmesh_set;

extern const sc_store sc_navmesh_set_store;

// The world's navmesh set, up to date with its colliders. Only caches change, so queries may call this.
sc_navmesh_set *sc_navmesh_set_of(const sc_world *world);

// Like sc_navmesh_set_of, but first takes in the tick's changes with sc_obstacles_refresh. That changes world
// state, so only the agents' system and the level's loading may call this.
sc_navmesh_set *sc_refresh_navmesh_set(sc_world *world, bool postpones);

// Whether an obstacle has changed after tick `since` where it could block or shorten a route of this length
// between two places. It knows only of the last half second.
bool sc_has_way_changed(const sc_navmesh_set *navmeshes, uint32_t since, sc_vec3 from, sc_vec3 to,
                        float length);

// Builds and joins the tiles within a box, until the view is denied one (route.c).
void sc_navmesh_prepare(sc_nav_view *view, sc_bounds box);

// The navmesh for an agent size. The first returns NULL if there is none yet; the second makes it.
sc_navmesh *sc_find_navmesh(const sc_navmesh_set *navmeshes, const sc_agent_size *agent_size);
sc_navmesh *sc_navmesh_for(sc_navmesh_set *navmeshes, const sc_agent_size *agent_size);

// The navmesh point where a route starts, for feet that may be in the air or some way into a wall.
static inline sc_nav_point sc_navmesh_locate_start(sc_nav_view *view, sc_vec3 feet) {
    const float reach = 2, drop = 30; // m
    return sc_navmesh_locate(view, feet, view->navmesh->agent_size.radius + reach, drop);
}
