// Finds characters by place. They are many, alike in size and all on the move, so sorting them afresh into
// a flat grid costs less than keeping a tree. The grid wraps round, and so covers any area.
#pragma once

#include "base/memory.h"
#include "collide/tree.h"

typedef struct sc_grid_item {
    sc_bounds bounds;
    uint32_t id;
    uint32_t cell; // the grid's own
} sc_grid_item;

// Starts as {0}. To fill it, empty `added`, push to it, and call sc_grid_sort.
typedef struct sc_grid {
    SC_ARRAY(sc_grid_item) added;
    SC_ARRAY(sc_grid_item) sorted; // by cell; those too wide for one come last
    SC_ARRAY(uint32_t) starts;     // of each cell in `sorted`
    uint32_t side;                 // in cells; a power of two
    uint32_t layers;               // that any is on; whoever fills it keeps this
    float widest;                  // half the width of the widest that is in a cell
} sc_grid;

void sc_grid_sort(sc_grid *grid);
void sc_grid_release(sc_grid *grid);

// Visits the items that touch the box, until the visitor stops it.
void sc_grid_query(const sc_grid *grid, sc_bounds box, sc_tree_visitor *visit, void *context);
