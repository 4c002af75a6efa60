// The neighbour grid's SIMD search, which tests a vector of characters at a time.
#include "base/wide.h"
#include "nav/crowd/neighbours.h"

enum { MOST_LOOKED_AT = 512 }; // in a row of cells: ten thousand in a heap must not take 10^8 steps

// A bit for each character of a group that is within reach.
SC_INLINE uint32_t group_within(const sc_crowd_grid *grid, uint32_t first, sc_vec2 place, float reach) {
    uint32_t near = 0;
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < SC_CROWD_GRID_GROUP; lane += SC_LANES) {
        sc_wide x = sc_wide_load(grid->xs.items + first + lane) - place.x;
        sc_wide y = sc_wide_load(grid->ys.items + first + lane) - place.y;
        near |= sc_mask_bits(x * x + y * y < reach * reach) << lane;
    }
    return near;
}

uint32_t SC_THIS_KERNEL(sc_crowd_grid_scan)(const sc_crowd_grid *grid, sc_vec2 place, float reach,
                                            uint32_t *found, uint32_t capacity) {
    uint32_t last = grid->side - 1, count = 0;
    bool is_all = 2 * reach >= (float)last * SC_CROWD_GRID_CELL;
    uint32_t left = sc_crowd_grid_cell(grid, place.x - reach),
             low = sc_crowd_grid_cell(grid, place.y - reach);
    uint32_t columns = 1 + (is_all ? last : (sc_crowd_grid_cell(grid, place.x + reach) - left) & last);
    uint32_t rows = 1 + (is_all ? last : (sc_crowd_grid_cell(grid, place.y + reach) - low) & last);
    for (uint32_t row = 0; row < rows; row++) {
        const uint32_t *starts = grid->starts.items + ((low + row) & last) * grid->side;

        // The cells of a row lie side by side, in two stretches if it wraps round.
        for (uint32_t column = left, to_do = columns; to_do; column = 0) {
            uint32_t stretch = SC_MIN(to_do, grid->side - column);
            uint32_t end = SC_MIN(starts[column + stretch], starts[column] + MOST_LOOKED_AT);
            for (uint32_t first = starts[column]; first < end; first += SC_CROWD_GRID_GROUP) {
                uint32_t filled = (1u << SC_MIN(end - first, SC_CROWD_GRID_GROUP)) - 1;
                SC_BITS(i, group_within(grid, first, place, reach) & filled) {
                    found[count++] = first + (uint32_t)i;
                    if (count == capacity) return count;
                }
            }
            to_do -= stretch;
        }
    }
    return count;
}
