// The navmesh for one agent size, and the queries on it that need no path search.
//
// The navmesh is a cache. A tile is built when first needed. After any change to the obstacles, a tile that
// is needed again compares its shapes with those it was built from. So an answer depends only on the obstacle
// snapshot, never on history.
#pragma once

#include "nav/mesh/tile_builder.h"

// An off-mesh link with both ends located on the navmesh.
typedef struct sc_navmesh_link {
    sc_nav_point from, to;
    sc_crossing crossing;
    float cost;
} sc_navmesh_link;

typedef struct sc_navmesh {
    sc_agent_size agent_size;
    float climb;
    const sc_obstacle_snapshot *obstacles;
    sc_tile_builder *builder;
    SC_ARRAY(sc_nav_tile *) tiles;
    sc_map tile_numbers; // by tile coordinates
    SC_ARRAY(sc_navmesh_link) links;
    uint32_t links_in; // the epoch in which `links` were placed
} sc_navmesh;

// One thread's access to a navmesh. While threads share the navmesh, views are frozen: a tile that is not
// built then seems empty and sets `missed`, and the caller throws its work away and redoes it on one thread.
typedef struct sc_nav_view {
    sc_navmesh *navmesh;
    bool frozen, missed;
} sc_nav_view;

// Rounds a character's measures to the safe side, so that characters of nearly one size share a navmesh.
sc_agent_size sc_agent_size_of(const sc_character *character);

// Whether a size read from a save is in the range that sc_agent_size_of gives.
bool sc_is_valid_agent_size(const sc_agent_size *agent_size);

sc_navmesh *sc_navmesh_create(const sc_agent_size *agent_size, const sc_obstacle_snapshot *obstacles,
                              sc_tile_builder *builder);
void sc_navmesh_destroy(sc_navmesh *navmesh);

static inline int32_t sc_nav_tile_of(float coordinate) { return sc_floor(coordinate / SC_NAV_TILE_SIZE); }

// The tile, with its polygons built. NULL if the view is frozen and the tile is not up to date.
sc_nav_tile *sc_navmesh_tile(sc_nav_view *view, int32_t x, int32_t y);

// Brings the tile's portals up to date. False if the view is frozen and they are not.
bool sc_navmesh_join_tile(sc_nav_view *view, sc_nav_tile *tile);
static inline bool sc_navmesh_ready_tile(sc_nav_view *view, sc_nav_tile *tile) {
    return tile->ready_in == view->navmesh->obstacles->epoch || sc_navmesh_join_tile(view, tile);
}

static inline const sc_nav_portal *sc_portals_of(const sc_nav_polygon *polygon) {
    return polygon->tile->portals.items + polygon->first_portal;
}

// Brings the navmesh's off-mesh links up to date. No other thread may be using the navmesh.
void sc_navmesh_place_links(sc_navmesh *navmesh);

// ---- Queries (navmesh_query.c)

// The navmesh point nearest to `feet`: at most `reach` to the side and `drop` below, and not overhead.
sc_nav_point sc_navmesh_locate(sc_nav_view *view, sc_vec3 feet, float reach, float drop);

// Like sc_navmesh_locate with no drop, but quicker if the feet are still over `former`, which is a polygon of
// this epoch or NULL.
sc_nav_point sc_navmesh_relocate(sc_nav_view *view, const sc_nav_polygon *former, sc_vec3 feet, float reach);

// The navmesh point that stands for a goal, which may be against a wall, on a crate or in mid-jump.
sc_nav_point sc_navmesh_locate_goal(sc_nav_view *view, sc_vec3 goal);

typedef struct sc_navmesh_hit {
    sc_nav_point end;
    bool arrived;
    bool costlier; // the ray crossed a polygon that costs more than its first
} sc_navmesh_hit;

// Casts a ray along the navmesh's surface toward a point, and stops at the navmesh's edge.
sc_navmesh_hit sc_navmesh_raycast(sc_nav_view *view, sc_nav_point from, sc_vec2 to);

// Whether a straight walk reaches `to` itself, not a storey over or under it, and crosses no costlier ground.
bool sc_navmesh_is_straight_walk(sc_nav_view *view, sc_nav_point from, sc_vec3 to);
