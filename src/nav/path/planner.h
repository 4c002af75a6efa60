// The path planner's state: flow fields, and the time-sliced A* searches that agents wait for. Each tick
// allows so many steps; a search that needs more, or is denied a tile, goes on in the next tick.
//
// The requests and their allowances are world state. The searches themselves are a cache: after a restore or
// a change to the level, running one afresh up to its allowance gives what it would have held.
#pragma once

#include "nav/path/search.h"

enum {
    SC_SEARCH_BUDGET = 4096,     // steps a tick, for all agents' own searches
    SC_FLOW_FIELD_BUDGET = 8192, // polygons a tick, for all flow fields
    SC_MOST_FLOW_FIELDS = 16,
};

// A flow field: one backward search from a goal that many agents share, which gives each its route. For
// agents that cannot reach the goal, a second search spreads from the nearest place that they can reach.
typedef struct sc_flow_field {
    sc_agent_size agent_size;
    sc_entity target; // whose position the goal follows, or none
    sc_vec3 goal, nearest;
    uint32_t has_nearest;
    uint32_t allowance;   // how many polygons each search may settle; 0 if the field is not in use
    uint32_t is_awaited;  // the field was too small for some agent in the last tick
    uint32_t awaited_for; // ticks in a row
    uint32_t made_at, used_at;
} sc_flow_field;

// One agent's own search.
typedef struct sc_route_request {
    sc_entity entity; // none if there is no search under way
    sc_agent_size agent_size;
    sc_vec3 from, goal;
    uint32_t allowance; // the steps that it has taken
    uint32_t made_at;
} sc_route_request;

// A search that takes long moves to a lane of its own, so that it does not hold the others up.
enum { SC_QUICK_LANE, SC_SLOW_LANE, SC_LANE_COUNT };

// Starts as {0}.
typedef struct sc_path_planner {
    sc_flow_field flow_fields[SC_MOST_FLOW_FIELDS];
    sc_route_request requests[SC_LANE_COUNT];
    uint32_t next_served; // the entity index from which agents get their turn

    // The rest is a cache.
    // From each field's goal, and from its `nearest`. A search without a navmesh is unused.
    sc_nav_search field_searches[SC_MOST_FLOW_FIELDS][2];
    sc_nav_search searches[SC_LANE_COUNT];
    uint64_t work;         // how many steps have really been taken, for profiling
    sc_map waiting_counts; // scratch: how many wait for each goal
} sc_path_planner;

// Brings a search to where it has taken `allowance` steps, unless it finishes or is denied a tile before.
static inline void sc_path_planner_run(sc_path_planner *planner, sc_nav_search *search, sc_nav_view *view,
                                       const sc_nav_search_desc *desc, uint32_t allowance) {
    sc_nav_search_resume(search, view->navmesh, desc, allowance);
    planner->work -= search->settled;
    sc_nav_search_run(search, view, allowance);
    planner->work += search->settled;
}

// Whether a search is under way that a tick could not repeat, if the obstacles changed under it.
bool sc_path_planner_is_busy(const sc_path_planner *planner);

void sc_path_planner_write(const sc_path_planner *planner, sc_bytes *out);
bool sc_path_planner_read(sc_path_planner *planner, sc_reader *in); // `in` may be NULL, to start afresh
void sc_path_planner_release(sc_path_planner *planner);
