// The navmesh for one agent size, and the queries on it that need no path search.
//
// The navmesh is a cache. A tile is built when first needed, and again when it is needed after a change to
// the shapes that touch it. So an answer depends only on the obstacle snapshot, never on history. Only the
// ledger is world state.
#pragma once

#include "nav/mesh/tile_builder.h"
#include "nav/mesh/tile_ledger.h"

typedef struct sc_navmesh {
    sc_agent_size agent_size;
    float climb;
    const sc_obstacle_snapshot *obstacles;
    sc_tile_builder *builder;
    SC_ARRAY(sc_nav_tile *) tiles;
    sc_map tile_numbers; // by tile coordinates
    sc_navmesh_links links;
    uint32_t epoch; // grows when a tile or a link changes. Results must not depend on it
    uint32_t links_in,
        links_paid_in; // the last epochs in which `links` were placed, and their tiles paid for
    sc_tile_ledger ledger;
} sc_navmesh;

// One thread's access to a navmesh. While threads share the navmesh, views are frozen: a tile that is not
// built and paid for then seems empty and sets `missed`, and the caller throws its work away and redoes it on
// one thread.
//
// An agent's view has a budget, from which it pays for each tile that is not in the ledger. Once the budget
// is down to the view's reserve, such a tile seems empty and sets `denied`. A query's view has no budget.
typedef struct sc_nav_view {
    sc_navmesh *navmesh;
    int32_t *budget; // in the units of a tile's price; or NULL
    int32_t reserve;
    bool frozen, missed, denied;
} sc_nav_view;

// Rounds a character's measures to the safe side, so that characters of nearly one size share a navmesh.
sc_agent_size sc_agent_size_of(const sc_character *character);

// Makes it the size of an agent that finds jumps and drops, under the level's gravity.
void sc_add_jumps_to_size(sc_agent_size *agent_size, const sc_character *character, float gravity);

// Whether a size read from a save is in the range that sc_agent_size_of gives.
bool sc_is_valid_agent_size(const sc_agent_size *agent_size);

sc_navmesh *sc_navmesh_create(const sc_agent_size *agent_size, const sc_obstacle_snapshot *obstacles,
                              sc_tile_builder *builder);
void sc_navmesh_destroy(sc_navmesh *navmesh);

static inline int32_t sc_nav_tile_of(float coordinate) { return sc_floor(coordinate / SC_NAV_TILE_SIZE); }

// The tile, with its polygons built; or NULL if the view misses it or is denied it.
sc_nav_tile *sc_navmesh_tile(sc_nav_view *view, int32_t x, int32_t y);

// Brings the tile's portals and exits up to date. False if the view misses a neighbour or is denied one.
bool sc_navmesh_join_tile(sc_nav_view *view, sc_nav_tile *tile);
static inline bool sc_navmesh_ready_tile(sc_nav_view *view, sc_nav_tile *tile) {
    return (view->budget ? tile->is_paid_around : tile->is_joined) || sc_navmesh_join_tile(view, tile);
}

// Has the tiles that a changed obstacle touches checked before their next use. This changes only the cache.
void sc_navmesh_invalidate(sc_navmesh *navmesh, sc_bounds obstacle);

// Takes the tiles that a changed obstacle touches out of the ledger. This changes world state.
void sc_navmesh_charge_again(sc_navmesh *navmesh, sc_bounds obstacle);

// Makes the cache forget what it knew of the ledger, which has been replaced.
void sc_navmesh_forget_ledger(sc_navmesh *navmesh);

static inline const sc_nav_portal *sc_portals_of(const sc_nav_polygon *polygon) {
    return polygon->tile->portals.items + polygon->first_portal;
}

// Brings the navmesh's off-mesh links up to date. False if the view, which is not frozen, is denied a tile.
bool sc_navmesh_place_links(sc_nav_view *view);

// ---- Jumps and drops (jump_links.c)

// Adds the jumps and drops from the ledges of one tile onto the polygons of itself or a neighbour.
void sc_find_nav_jumps(const sc_navmesh *navmesh, const sc_nav_tile *from, const sc_nav_tile *to,
                       sc_navmesh_links *jumps);

// The lowest arc that takes an agent over a distance and up a rise, or its highest if none does.
typedef struct sc_nav_arc {
    float upward, seconds; // m/s at the start, and until it lands
    bool reaches;
} sc_nav_arc;
sc_nav_arc sc_nav_arc_for(const sc_agent_size *agent_size, float distance, float rise);

// ---- Queries (navmesh_query.c)

// The navmesh point nearest to `feet`: at most `reach` to the side and `drop` below, and not overhead.
sc_nav_point sc_navmesh_locate(sc_nav_view *view, sc_vec3 feet, float reach, float drop);

// Like sc_navmesh_locate with no drop, but quicker if the feet are still over `former`, which is NULL or a
// polygon whose tile has not changed since it was located.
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
