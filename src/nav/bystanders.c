// A counting sort of characters by cell, and the search of the cells round a place.
#include "nav/bystanders.h"

#define CELL 2.0f // m

enum { MOST_LOOKED_AT = 512 }; // in a row of cells: ten thousand on one spot must not take 10^8 steps

static uint32_t wrapped(const sc_bystanders *grid, float coordinate) {
    return (uint32_t)sc_floor(coordinate / CELL) & (grid->side - 1);
}

void sc_sort_bystanders(sc_bystanders *grid) {
    uint32_t count = grid->added.count;
    const sc_bystander *added = grid->added.items;
    for (grid->side = 4; grid->side * grid->side < count;) grid->side *= 2;
    uint32_t cells = grid->side * grid->side;
    grid->starts.count = 0;
    SC_EXTEND(grid->starts, (size_t)cells + 1);
    SC_RESIZE(grid->cells, count);
    SC_RESIZE(grid->sorted, count);

    uint32_t *starts = grid->starts.items;
    float widest = 0;
    for (uint32_t i = 0; i < count; i++) {
        widest = sc_max(added[i].radius, widest);
        grid->cells.items[i] = wrapped(grid, added[i].feet.y) * grid->side + wrapped(grid, added[i].feet.x);
        starts[grid->cells.items[i]]++;
    }
    grid->widest = widest;
    for (uint32_t cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
    for (uint32_t i = count; i-- > 0;) {
        grid->sorted.items[--starts[grid->cells.items[i]]] = (sc_footprint){sc_xy(added[i].feet), i};
    }
}

static uint32_t find_within(const sc_bystanders *grid, sc_vec2 place, float reach, uint32_t *found,
                            uint32_t capacity) {
    uint32_t last = grid->side - 1, count = 0;
    bool is_all = 2 * reach >= (float)last * CELL;
    uint32_t left = wrapped(grid, place.x - reach), low = wrapped(grid, place.y - reach);
    uint32_t columns = 1 + (is_all ? last : (wrapped(grid, place.x + reach) - left) & last);
    uint32_t rows = 1 + (is_all ? last : (wrapped(grid, place.y + reach) - low) & last);
    for (uint32_t row = 0; row < rows; row++) {
        const uint32_t *starts = grid->starts.items + ((low + row) & last) * grid->side;

        // The cells of a row lie side by side, in two stretches if it wraps round.
        for (uint32_t column = left, to_do = columns; to_do; column = 0) {
            uint32_t stretch = SC_MIN(to_do, grid->side - column);
            uint32_t end = SC_MIN(starts[column + stretch], starts[column] + MOST_LOOKED_AT);
            for (uint32_t i = starts[column]; i < end && count < capacity; i++) {
                const sc_footprint *other = &grid->sorted.items[i];
                sc_vec2 way = sc_vec2_minus(other->place, place);
                found[count] = other->bystander; // kept only if counted, which saves an unpredictable branch
                count += sc_vec2_dot(way, way) < reach * reach;
            }
            to_do -= stretch;
        }
    }
    return count;
}

uint32_t sc_find_bystanders(const sc_bystanders *grid, sc_vec2 place, float reach, uint32_t *found,
                            uint32_t capacity) {
    uint32_t count = capacity;
    for (int halvings = 0; count == capacity && halvings < 3; halvings++) {
        count = find_within(grid, place, reach, found, capacity);
        reach /= 2;
    }
    return count;
}

void sc_bystanders_release(sc_bystanders *grid) {
    SC_RELEASE(grid->added);
    SC_RELEASE(grid->sorted);
    SC_RELEASE(grid->cells);
    SC_RELEASE(grid->starts);
}
