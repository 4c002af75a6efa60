// The navmesh set: a world's obstacle snapshot, and a navmesh for each agent size that has asked for one.
#pragma once

#include "nav/path/search.h"
#include "world/store.h"

typedef struct sc_navmesh_set {
    sc_obstacle_snapshot obstacles;
    sc_tile_builder builder;
    SC_ARRAY(sc_navmesh *) by_size;
    sc_character default_character;

    // Scratch for sc_find_route.
    sc_nav_search search;
    sc_nav_path path;
} sc_navmesh_set;

extern const sc_store sc_navmesh_set_store;

// The world's navmesh set, up to date with its colliders. Only caches change, so queries may call this.
sc_navmesh_set *sc_navmesh_set_of(const sc_world *world);

// Like sc_navmesh_set_of, but first refreshes the obstacle snapshot if that is due. The snapshot is world
// state, so only the agents' system may call this.
sc_navmesh_set *sc_refresh_navmesh_set(sc_world *world);

// The navmesh for an agent size. The first returns NULL if there is none yet; the second makes it.
sc_navmesh *sc_find_navmesh(const sc_navmesh_set *navmeshes, const sc_agent_size *agent_size);
sc_navmesh *sc_navmesh_for(sc_navmesh_set *navmeshes, const sc_agent_size *agent_size);

// The navmesh point where a route starts, for feet that may be in the air or some way into a wall.
static inline sc_nav_point sc_navmesh_locate_start(sc_nav_view *view, sc_vec3 feet) {
    const float reach = 2, drop = 30; // m
    return sc_navmesh_locate(view, feet, view->navmesh->agent_size.radius + reach, drop);
}
