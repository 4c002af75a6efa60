// Finds which of the moving colliders are near each other. All of them move in every tick, so rather than
// update a tree, it lines them up along a Morton curve and bounds them in eights, level upon level.
#pragma once

#include "base/memory.h"
#include "base/thread_pool.h"
#include "base/wide.h"

typedef enum sc_which_boxes { SC_ALL_BOXES, SC_RESTLESS_BOXES } sc_which_boxes;

typedef struct sc_neighbour_node {
    float min[3][SC_BATCH], max[3][SC_BATCH];
    int32_t last[2][SC_BATCH]; // by sc_which_boxes: the highest number of such a box below each child, or -1
} sc_neighbour_node;

// Starts as {0}. Its arrangement depends on history, but what a search finds does not.
typedef struct sc_neighbours {
    SC_ARRAY(sc_bounds) boxes; // fill these two, then call sc_arrange_neighbours
    SC_ARRAY(bool) calm;

    sc_words order, scratch;
    uint32_t ticks_since_sorting;
    SC_ARRAY(sc_neighbour_node) nodes; // the leaves first and the root last
    SC_ARRAY(uint32_t) first_children; // by node
    uint32_t leaf_count;
} sc_neighbours;

void sc_arrange_neighbours(sc_neighbours *neighbours, sc_pool *pool);
void sc_neighbours_release(sc_neighbours *neighbours);

// Appends the numbers, from `least` up and in no set order, of the boxes that touch box `number`.
SC_DECLARE_KERNEL(void, sc_find_neighbours, const sc_neighbours *neighbours, uint32_t number, uint32_t least,
                  sc_which_boxes which, sc_words *found);
