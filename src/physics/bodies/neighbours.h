// Finds which of the moving colliders are near each other. All of them move in every tick, so rather than
// update a tree, it lines them up along a Morton curve and bounds them in eights, level upon level.
#pragma once

#include "base/memory.h"
#include "base/pool.h"
#include "base/wide.h"

typedef SC_ARRAY(uint64_t) sc_words;

typedef struct sc_neighbour_node {
    float min[3][SC_BATCH], max[3][SC_BATCH];
    int32_t last[SC_BATCH]; // the highest number of a box below each child; -1 if there is no such child
} sc_neighbour_node;

// Starts as {0}. Its arrangement depends on history, but what a search finds does not.
typedef struct sc_neighbours {
    SC_ARRAY(sc_bounds) boxes; // fill these, then call sc_arrange_neighbours

    sc_words order, scratch;
    uint32_t ticks_since_sorting;
    SC_ARRAY(sc_neighbour_node) nodes; // the leaves first and the root last
    SC_ARRAY(uint32_t) first_children; // by node
    uint32_t leaf_count;
} sc_neighbours;

void sc_arrange_neighbours(sc_neighbours *neighbours, sc_pool *pool);
void sc_neighbours_release(sc_neighbours *neighbours);

// Appends the numbers, from `least` up and in no set order, of the boxes that touch `box`.
SC_DECLARE_KERNEL(void, sc_find_neighbours, const sc_neighbours *neighbours, const sc_bounds *box,
                  uint32_t least, sc_words *found);
