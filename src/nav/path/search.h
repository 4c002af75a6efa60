// Searches over patches: A* from a start to a goal, or Dijkstra's backward from a goal that many share.
//
//     sc_search_start(search, space, start, goal_spot, goal);
//     sc_search_run(search, 1000);
//
// A search can be run in stages. The order in which it settles patches depends only on the space, so
// how many it has settled measures its work alike on every run.
#pragma once

#include "nav/mesh/navmesh.h"

// The best way found into a patch. It runs straight from `apex` through anywhere between `left` and `right`.
typedef struct sc_search_node {
    const sc_patch *patch;
    const sc_portal *portal; // from the parent's patch,
    const sc_leap *leap;     // or else this
    uint32_t parent;
    sc_vec2 apex, left, right;
    float cost;       // of getting to the apex
    float estimate;   // of the whole route; backward, of getting to the middle of the patch
    bool in_the_open; // the apex is in the patch, so all of that is in view
    bool settled;
} sc_search_node;

// Starts as {0}, and keeps its memory from search to search.
typedef struct sc_search {
    sc_space *space;
    uint32_t epoch; // in which it was started; it means nothing in another
    bool backward;
    sc_spot origin, target; // backward, there is no target
    sc_vec3 goal;
    float most_left; // by way of a teleport, no place is farther than this from the goal

    uint32_t settled;
    bool finished;
    uint32_t best; // the node of the target, or the one that comes nearest to the goal
    float best_gap;

    SC_ARRAY(sc_search_node) nodes;
    SC_ARRAY(uint64_t) heap;        // an estimate's bits, and a node
    SC_ARRAY(uint32_t) tile_starts; // by tile number: one more than where it is in `patch_nodes`, or 0
    SC_ARRAY(uint32_t) tiles_met;
    SC_ARRAY(uint32_t) patch_nodes; // one more than the node, or 0
} sc_search;

// `target` is where the goal lies in the space. It may be none.
void sc_search_start(sc_search *search, sc_space *space, sc_spot start, sc_spot target, sc_vec3 goal);
void sc_search_start_backward(sc_search *search, sc_space *space, sc_spot goal);

// Goes on until it is finished, or has settled this many patches in all.
void sc_search_run(sc_search *search, uint32_t most_settled);

static inline bool sc_search_reached(const sc_search *search) {
    return search->nodes.items[search->best].patch == search->target.patch;
}

// The node of a patch that is settled, or SC_ABSENT.
uint32_t sc_search_node_of(const sc_search *search, const sc_patch *patch);

void sc_search_release(sc_search *search);

// ---- Routes (corners.c)

typedef struct sc_corner {
    sc_spot spot;
    sc_crossing crossing; // how one gets to it from the corner before
} sc_corner;

// The passage from one patch into the next: a portal, or one end of a leap.
typedef struct sc_gate {
    sc_vec2 left, right;
    const sc_patch *patch; // that it opens into
    sc_crossing crossing;
    bool must_touch;
} sc_gate;

// Starts as {0}, and keeps its memory.
typedef struct sc_path {
    SC_ARRAY(sc_corner) corners; // from the start
    bool is_whole;               // or else it stops short, at a place on the way
    float beyond;                // which is this far from the end
    bool is_level;
    SC_ARRAY(sc_gate) gates;
} sc_path;

// The taut route that a search has found from its start.
void sc_path_of_search(sc_path *path, sc_nav_view *view, const sc_search *search);

// The taut route from a spot, whose node is given, to the origin of a backward search; or at least its
// first `length` metres.
void sc_path_to_origin(sc_path *path, sc_nav_view *view, const sc_search *search, sc_spot from, uint32_t node,
                       float length);

void sc_path_release(sc_path *path);

// Routes keep this far inside a portal's ends, where the samples are.
static inline float sc_portal_low(const sc_portal *portal) { return portal->low + SC_SAMPLE / 2; }
static inline float sc_portal_high(const sc_portal *portal) { return portal->high - SC_SAMPLE / 2; }

// Whether the high end is on the left of one who goes through.
static inline bool sc_is_high_on_left(sc_side side) { return side == SC_EAST || side == SC_SOUTH; }
