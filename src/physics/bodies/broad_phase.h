// The broad phase between awake bodies: finds the pairs of colliders whose AABBs overlap. All of them move in
// every tick, so rather than update a tree, it sorts them along a Morton curve and bounds them in eights,
// level upon level. The broad phase for everything else is in physics/scene/scene.h.
#pragma once

#include "base/memory.h"
#include "base/thread_pool.h"
#include "base/wide.h"

typedef enum sc_pair_filter { SC_ALL_BOXES, SC_RESTLESS_BOXES } sc_pair_filter;

typedef struct sc_broad_phase_node {
    float min[3][SC_BATCH], max[3][SC_BATCH];
    int32_t last[2][SC_BATCH]; // by sc_pair_filter: the highest number of such a box below each child, or -1
} sc_broad_phase_node;

// Starts as {0}. The tree's layout depends on history, but what a search finds does not.
typedef struct sc_body_broad_phase {
    SC_ARRAY(sc_bounds) boxes; // fill these two, then call sc_body_broad_phase_build
    SC_ARRAY(bool) calm;

    sc_words order, sorting;
    uint32_t ticks_since_sorting;
    SC_ARRAY(sc_broad_phase_node) nodes; // the leaves first and the root last
    SC_ARRAY(uint32_t) first_children;   // by node
    uint32_t leaf_count;
} sc_body_broad_phase;

void sc_body_broad_phase_build(sc_body_broad_phase *broad_phase, sc_pool *pool);
void sc_body_broad_phase_release(sc_body_broad_phase *broad_phase);

// Appends the numbers, from `least` up and in no set order, of the boxes that touch box `number`.
SC_DECLARE_KERNEL(void, sc_body_broad_phase_pairs, const sc_body_broad_phase *broad_phase, uint32_t number,
                  uint32_t least, sc_pair_filter which, sc_words *found);
