// A counting sort of characters by cell.
#include "nav/bystanders.h"

void sc_sort_bystanders(sc_bystanders *grid) {
    uint32_t count = grid->added.count;
    const sc_bystander *added = grid->added.items;
    for (grid->side = 4; grid->side * grid->side < count;) grid->side *= 2;
    uint32_t cells = grid->side * grid->side;
    grid->starts.count = 0;
    SC_EXTEND(grid->starts, (size_t)cells + 1);
    SC_RESIZE(grid->cells, count);
    SC_RESIZE(grid->sorted, count);
    SC_EXTEND(grid->xs, (size_t)count + SC_BYSTANDER_GROUP);
    SC_EXTEND(grid->ys, (size_t)count + SC_BYSTANDER_GROUP);

    uint32_t *starts = grid->starts.items;
    float widest = 0;
    for (uint32_t i = 0; i < count; i++) {
        widest = sc_max(added[i].radius, widest);
        grid->cells.items[i] =
            sc_wrapped_cell(grid, added[i].feet.y) * grid->side + sc_wrapped_cell(grid, added[i].feet.x);
        starts[grid->cells.items[i]]++;
    }
    grid->widest = widest;
    for (uint32_t cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
    for (uint32_t i = count; i-- > 0;) {
        uint32_t place = --starts[grid->cells.items[i]];
        grid->sorted.items[place] = i;
        grid->xs.items[place] = added[i].feet.x;
        grid->ys.items[place] = added[i].feet.y;
    }
}

uint32_t sc_find_bystanders(const sc_bystanders *grid, sc_vec2 place, float reach, uint32_t *found,
                            uint32_t capacity) {
    uint32_t count = capacity;
    for (int halvings = 0; count == capacity && halvings < 3; halvings++) {
        count = SC_KERNEL(sc_find_within)(grid, place, reach, found, capacity);
        reach /= 2;
    }
    return count;
}

void sc_bystanders_release(sc_bystanders *grid) {
    SC_RELEASE(grid->added);
    SC_RELEASE(grid->sorted);
    SC_RELEASE(grid->xs);
    SC_RELEASE(grid->ys);
    SC_RELEASE(grid->cells);
    SC_RELEASE(grid->starts);
}
