// Searches over the navmesh: A* from a start to a goal, or Dijkstra's backward from a flow field's goal.
//
//     sc_nav_search_start(search, navmesh, &(sc_nav_search_desc){start, goal_on_navmesh, goal});
//     sc_nav_search_run(search, view, 1000);
//
// A search can be run in stages. The order of its steps depends only on the navmesh, so their number measures
// its work alike on every run. A step settles a polygon, or is one of the reachability probe's.
#pragma once

#include "nav/mesh/navmesh.h"
#include "nav/path/heap.h"

// The best way found into a polygon. It runs straight from `apex` through anywhere between `left` and
// `right`.
typedef struct sc_nav_search_node {
    const sc_nav_polygon *polygon;
    const sc_nav_portal *portal; // by which it is entered from the parent's polygon, or NULL
    const sc_navmesh_link *link; // the off-mesh link by which it is entered otherwise
    uint32_t parent;
    sc_vec2 apex, left, right;
    float cost;       // of getting to the apex
    float estimate;   // of the whole route; backward, of getting to the middle of the polygon
    bool in_the_open; // the apex is in the polygon, so all of the polygon is in view
    bool settled;
} sc_nav_search_node;

// What a search is asked. The navmesh's links must have been placed.
typedef struct sc_nav_search_desc {
    sc_nav_point origin;
    sc_nav_point target; // the goal's point on the navmesh, or none
    sc_vec3 goal;
    bool backward; // it spreads from the origin against the direction of travel, and has no goal
} sc_nav_search_desc;

// The state of the reachability probe (reachability.c). The items of its heaps index `polygons`, each of
// which stands for its region.
typedef struct sc_nav_probe {
    SC_ARRAY(const sc_nav_polygon *) polygons;
    sc_nav_heap from_start, from_goal; // the fronts of the two floods
    sc_nav_heap candidates;            // regions round the goal, by their distance from it
    int32_t ring, place;               // the next tile round the goal to take candidates from
    const sc_nav_polygon *candidate;   // where the flood from the goal's side began
    const sc_nav_polygon *nearest;     // to the goal, of all that the flood from the start has taken
    float nearest_gap;
    const sc_nav_polygon *answer; // NULL until it is known
} sc_nav_probe;

typedef enum sc_nav_search_stage {
    SC_SEARCH_HOPING,
    SC_SEARCH_PROBING,
    SC_SEARCH_CERTAIN
} sc_nav_search_stage;

// Starts as {0}, and keeps its memory from search to search.
typedef struct sc_nav_search {
    sc_navmesh *navmesh;
    uint32_t epoch; // of the navmesh, when the search was last known to be current
    bool has_links;
    sc_nav_search_desc asked;
    sc_nav_point origin, target; // the target is the nearest reachable place, once the goal is out of reach
    sc_vec3 goal;
    float most_left; // by way of a teleport, no place is farther than this from the goal
    float weight;    // of the heuristic

    sc_nav_search_stage stage;
    uint32_t settled; // the number of steps taken
    bool finished;
    uint32_t best; // the node of the target, or the one that comes nearest to the goal
    float best_gap;
    uint32_t best_at; // the step that found it

    SC_ARRAY(sc_nav_search_node) nodes;
    sc_nav_heap heap;               // of nodes, by estimate
    SC_ARRAY(uint32_t) tile_starts; // by tile number: one more than where its slots begin, or 0
    SC_ARRAY(uint32_t) tiles_met;
    SC_ARRAY(uint32_t) slots;
    sc_nav_probe probe;
} sc_nav_search;

void sc_nav_search_start(sc_nav_search *search, sc_navmesh *navmesh, const sc_nav_search_desc *desc);

// Like sc_nav_search_start, but leaves the search as it is if a new one would get there within this many
// steps.
void sc_nav_search_resume(sc_nav_search *search, sc_navmesh *navmesh, const sc_nav_search_desc *desc,
                          uint32_t most_settled);

// Runs the search until it is finished, has taken this many steps in all, or is denied a tile.
void sc_nav_search_run(sc_nav_search *search, sc_nav_view *view, uint32_t most_settled);

static inline bool sc_nav_search_reached(const sc_nav_search *search) {
    return search->nodes.items[search->best].polygon == search->asked.target.polygon;
}

// The node of a polygon that is settled, or SC_ABSENT.
uint32_t sc_nav_search_node_of(const sc_nav_search *search, const sc_nav_polygon *polygon);

void sc_nav_search_release(sc_nav_search *search);

// ---- The reachability probe (reachability.c)

// A tile's slots, which start as 0: for each polygon one more than its node, and then a mark for each region.
// The search then depends on that tile. The pointer holds until the next call.
uint32_t *sc_nav_search_slots(sc_nav_search *search, const sc_nav_tile *tile);

void sc_nav_probe_start(sc_nav_search *search);
bool sc_nav_probe_step(sc_nav_search *search, sc_nav_view *view); // false if the view denies a tile
void sc_nav_probe_release(sc_nav_probe *probe);

// ---- Paths (funnel.c)

typedef struct sc_nav_corner {
    sc_nav_point location;
    sc_crossing crossing; // how it is reached from the corner before
} sc_nav_corner;

// The passage from one polygon into the next: a portal, or one end of an off-mesh link.
typedef struct sc_funnel_gate {
    sc_vec2 left, right;
    const sc_nav_polygon *polygon; // that it opens into
    sc_crossing crossing;
    bool must_touch;
} sc_funnel_gate;

// Starts as {0}, and keeps its memory.
typedef struct sc_nav_path {
    SC_ARRAY(sc_nav_corner) corners; // from the start
    bool is_whole;                   // if false, the path stops short, at a place on the way
    float beyond;                    // m from that place to the end
    bool is_level;
    SC_ARRAY(sc_funnel_gate) gates;
} sc_nav_path;

// The taut route that a search has found from its start.
void sc_nav_path_of_search(sc_nav_path *path, sc_nav_view *view, const sc_nav_search *search);

// The taut route from a point, whose node is given, to the origin of a backward search; or at least its first
// `length` metres.
void sc_nav_path_to_origin(sc_nav_path *path, sc_nav_view *view, const sc_nav_search *search,
                           sc_nav_point from, uint32_t node, float length);

void sc_nav_path_release(sc_nav_path *path);

// Routes keep this far inside a portal's ends, where the samples are.
static inline float sc_portal_low(const sc_nav_portal *portal) { return portal->low + SC_NAV_SAMPLE / 2; }
static inline float sc_portal_high(const sc_nav_portal *portal) { return portal->high - SC_NAV_SAMPLE / 2; }

// Whether a portal's high end is on the left of an agent that goes through it.
static inline bool sc_is_high_on_left(sc_nav_side side) { return side == SC_EAST || side == SC_SOUTH; }
