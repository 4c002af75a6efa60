// The path planner's state: flow fields, and the time-sliced A* search that an agent waits for. Each tick
// allows so many polygons to be settled; a search that needs more goes on in the next tick.
//
// The requests and their allowances are world state. The searches themselves are a cache: after a restore or
// a change to the level, running one afresh up to its allowance gives what it would have held.
#pragma once

#include "nav/path/search.h"

enum {
    SC_SEARCH_BUDGET = 4096,     // polygons a tick, for all agents' own searches
    SC_FLOW_FIELD_BUDGET = 8192, // polygons a tick, for each flow field
    SC_MOST_FLOW_FIELDS = 16,
};

// A flow field: one backward search from a goal that many agents share, which gives each its route. For
// agents that cannot reach the goal, a second search spreads from the nearest place that they can reach.
typedef struct sc_flow_field {
    sc_agent_size agent_size;
    sc_entity target; // whose position the goal follows, or none
    sc_vec3 goal, nearest;
    uint32_t has_nearest;
    uint32_t allowance;  // how many polygons each search may settle; 0 if the field is not in use
    uint32_t is_awaited; // the allowance was too small for some agent in the last tick
    uint32_t made_at, used_at;
} sc_flow_field;

// One agent's own search.
typedef struct sc_route_request {
    sc_entity entity; // none if there is no search under way
    sc_agent_size agent_size;
    sc_vec3 from, goal;
    uint32_t allowance;
} sc_route_request;

// Starts as {0}.
typedef struct sc_path_planner {
    sc_flow_field flow_fields[SC_MOST_FLOW_FIELDS];
    sc_route_request request;
    uint32_t next_served; // the entity index from which agents get their turn

    // The rest is a cache.
    sc_nav_search field_searches[SC_MOST_FLOW_FIELDS]
                                [2]; // from the goal, and from `nearest`; unused without a navmesh
    sc_nav_search search;
    bool search_is_the_request;
    uint64_t work;         // how many polygons have really been settled, for profiling
    sc_map waiting_counts; // scratch: how many wait for each goal
} sc_path_planner;

// Runs a search on until it has settled `allowance` polygons in all, and counts the work.
static inline void sc_path_planner_run(sc_path_planner *planner, sc_nav_search *search, uint32_t allowance) {
    planner->work -= search->settled;
    sc_nav_search_run(search, allowance);
    planner->work += search->settled;
}

void sc_path_planner_write(const sc_path_planner *planner, sc_bytes *out);
bool sc_path_planner_read(sc_path_planner *planner, sc_reader *in); // `in` may be NULL, to start afresh
void sc_path_planner_release(sc_path_planner *planner);
