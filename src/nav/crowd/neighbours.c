// Builds the crowd's neighbour grid, by a counting sort of characters by cell.
#include "nav/crowd/neighbours.h"

#include "base/cpu.h"

enum { COPIES_IN_A_JOB = 512, PREFETCHED_AHEAD = 8 };

static void copy_in_order(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const sc_crowd_grid *grid = context;
    const uint32_t *numbers = grid->numbers.items;
    for (uint32_t place = begin; place < end; place++) {
        if (place + PREFETCHED_AHEAD < end)
            sc_prefetch(&grid->added.items[numbers[place + PREFETCHED_AHEAD]], sizeof(sc_crowd_neighbour));
        const sc_crowd_neighbour *one = &grid->added.items[numbers[place]];
        grid->sorted.items[place] = *one;
        grid->xs.items[place] = one->feet.x;
        grid->ys.items[place] = one->feet.y;
    }
}

static void make_room(sc_crowd_grid *grid, uint32_t count) {
    for (grid->side = 4; grid->side * grid->side < count;) grid->side *= 2;
    grid->starts.count = 0;
    SC_EXTEND(grid->starts, (size_t)grid->side * grid->side + 1);
    SC_RESIZE(grid->sorted, count);
    SC_RESIZE(grid->places, count);
    SC_RESIZE(grid->numbers, count);
    SC_EXTEND(grid->xs, (size_t)count + SC_CROWD_GRID_GROUP);
    SC_EXTEND(grid->ys, (size_t)count + SC_CROWD_GRID_GROUP);
}

void sc_crowd_grid_sort(sc_crowd_grid *grid, sc_pool *pool) {
    uint32_t count = grid->added.count;
    make_room(grid, count);
    const sc_crowd_neighbour *added = grid->added.items;
    uint32_t *starts = grid->starts.items, *cells = grid->places.items; // reused until the places are known
    float widest = 0;
    for (uint32_t i = 0; i < count; i++) {
        widest = sc_max(added[i].radius, widest);
        cells[i] = sc_crowd_grid_cell(grid, added[i].feet.y) * grid->side +
                   sc_crowd_grid_cell(grid, added[i].feet.x);
        starts[cells[i]]++;
    }
    grid->widest = widest;
    for (uint32_t cell = 1; cell < grid->starts.count; cell++) starts[cell] += starts[cell - 1];
    for (uint32_t i = count; i-- > 0;) {
        grid->places.items[i] = --starts[cells[i]];
        grid->numbers.items[grid->places.items[i]] = i;
    }
    sc_pool_run(pool, count, COPIES_IN_A_JOB, copy_in_order, grid);
}

uint32_t sc_crowd_grid_find(const sc_crowd_grid *grid, sc_vec2 place, float reach, uint32_t *found,
                            uint32_t capacity) {
    uint32_t count = capacity;
    for (int halvings = 0; count == capacity && halvings < 3; halvings++) {
        count = SC_KERNEL(sc_crowd_grid_scan)(grid, place, reach, found, capacity);
        reach /= 2;
    }
    return count;
}

void sc_crowd_grid_release(sc_crowd_grid *grid) {
    SC_RELEASE(grid->added);
    SC_RELEASE(grid->sorted);
    SC_RELEASE(grid->xs);
    SC_RELEASE(grid->ys);
    SC_RELEASE(grid->places);
    SC_RELEASE(grid->numbers);
    SC_RELEASE(grid->starts);
}
