// The searches that agents wait for. Each tick allows so many patches to be settled; a search that needs
// more goes on in the next.
//
// What is asked, and how much of it has been allowed, is world state. The searches themselves are a cache:
// after a restore or a change to the level, running one afresh that far gives what it would have held.
#pragma once

#include "nav/path/search.h"

enum {
    SC_SEARCH_BUDGET = 4096, // patches a tick, for all agents' own searches
    SC_FIELD_BUDGET = 8192,  // patches a tick, for each field
    SC_MOST_PURSUITS = 16,
};

// A goal that many share. One backward search, a field, gives each of them its route. For those that cannot
// get there, a second spreads from the nearest place that they can.
typedef struct sc_pursuit {
    sc_walker walker;
    sc_entity target; // whose position the goal follows, or none
    sc_vec3 goal, nearest;
    uint32_t has_nearest;
    uint32_t allowance;  // how many patches each field settles; 0 if the pursuit is not in use
    uint32_t is_awaited; // that was too few for someone in the last tick
    uint32_t made_at, used_at;
} sc_pursuit;

// One agent's own search.
typedef struct sc_route_request {
    sc_entity entity; // none if there is no search under way
    sc_walker walker;
    sc_vec3 from, goal;
    uint32_t allowance;
} sc_route_request;

// Starts as {0}.
typedef struct sc_planner {
    sc_pursuit pursuits[SC_MOST_PURSUITS];
    sc_route_request request;
    uint32_t next_served; // the entity index from which agents get their turn

    // The rest is a cache.
    sc_search fields[SC_MOST_PURSUITS][2]; // from the goal and from the nearest place; unused without a space
    sc_search search;
    bool search_is_the_request;
    uint64_t work; // how many patches have really been settled, for profiling
    sc_map crowds; // scratch: how many wait for each goal
} sc_planner;

void sc_planner_write(const sc_planner *planner, sc_bytes *out);
bool sc_planner_read(sc_planner *planner, sc_reader *in); // `in` may be NULL, to start afresh
void sc_planner_release(sc_planner *planner);
