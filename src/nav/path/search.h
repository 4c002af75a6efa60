// Searches over the navmesh: A* from a start to a goal, or Dijkstra's backward from a flow field's goal.
//
//     sc_nav_search_start(search, navmesh, start, goal_on_navmesh, goal);
//     sc_nav_search_run(search, 1000);
//
// A search can be run in stages. The order in which it settles polygons depends only on the navmesh, so the
// number settled measures its work alike on every run.
#pragma once

#include "nav/mesh/navmesh.h"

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

// Starts as {0}, and keeps its memory from search to search.
typedef struct sc_nav_search {
    sc_navmesh *navmesh;
    uint32_t epoch; // in which the search started; it is invalid in any other
    bool backward;
    sc_nav_point origin, target; // backward, there is no target
    sc_vec3 goal;
    float most_left; // by way of a teleport, no place is farther than this from the goal

    uint32_t settled;
    bool finished;
    uint32_t best; // the node of the target, or the one that comes nearest to the goal
    float best_gap;

    SC_ARRAY(sc_nav_search_node) nodes;
    sc_words heap;                  // an estimate's bits, and a node
    SC_ARRAY(uint32_t) tile_starts; // by tile number: one more than where it is in `patch_nodes`, or 0
    SC_ARRAY(uint32_t) tiles_met;
    SC_ARRAY(uint32_t) polygon_nodes; // one more than the node, or 0
} sc_nav_search;

// Starts A*. `target` is the goal's point on the navmesh, and may be none.
void sc_nav_search_start(sc_nav_search *search, sc_navmesh *navmesh, sc_nav_point start, sc_nav_point target,
                         sc_vec3 goal);
void sc_nav_search_start_backward(sc_nav_search *search, sc_navmesh *navmesh, sc_nav_point goal);

// Runs the search until it is finished, or has settled this many polygons in all.
void sc_nav_search_run(sc_nav_search *search, uint32_t most_settled);

static inline bool sc_nav_search_reached(const sc_nav_search *search) {
    return search->nodes.items[search->best].polygon == search->target.polygon;
}

// The node of a polygon that is settled, or SC_ABSENT.
uint32_t sc_nav_search_node_of(const sc_nav_search *search, const sc_nav_polygon *polygon);

void sc_nav_search_release(sc_nav_search *search);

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
