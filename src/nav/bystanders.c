// A counting sort of characters by cell, and the search of nine cells.
#include "nav/bystanders.h"

#define LOOK_AHEAD 1.2f // m between two capsules, at which one starts to step aside for the other

enum {
    MOST_LOOKED_AT = 256
}; // in one cell, so that a thousand spawned on one spot do not take a million steps

static uint32_t wrapped(const sc_bystanders *grid, int32_t x, int32_t y) {
    return ((uint32_t)y & (grid->side - 1)) * grid->side + ((uint32_t)x & (grid->side - 1));
}

void sc_sort_bystanders(sc_bystanders *grid) {
    uint32_t count = grid->added.count;
    float widest = 0;
    SC_ITEMS(one, grid->added) widest = sc_max(one->radius, widest);
    grid->sight = 2 * widest + LOOK_AHEAD;
    for (grid->side = 4; grid->side * grid->side < count;) grid->side *= 2;

    uint32_t cells = grid->side * grid->side;
    grid->starts.count = 0;
    SC_EXTEND(grid->starts, (size_t)cells + 1);
    SC_RESIZE(grid->cells, count);
    SC_RESIZE(grid->sorted, count);
    SC_RESIZE(grid->places, count);
    uint32_t *starts = grid->starts.items;
    for (uint32_t i = 0; i < count; i++) {
        sc_vec3 feet = grid->added.items[i].feet;
        grid->cells.items[i] = wrapped(grid, sc_floor(feet.x / grid->sight), sc_floor(feet.y / grid->sight));
        starts[grid->cells.items[i]]++;
    }
    for (uint32_t cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
    for (uint32_t i = count; i-- > 0;) {
        uint32_t place = --starts[grid->cells.items[i]];
        grid->sorted.items[place] = grid->added.items[i];
        grid->places.items[place] = sc_xy(grid->added.items[i].feet);
    }
}

static uint32_t find_within(const sc_bystanders *grid, sc_vec2 place, float reach, uint32_t *found,
                            uint32_t capacity) {
    int32_t column = sc_floor(place.x / grid->sight), row = sc_floor(place.y / grid->sight);
    uint32_t count = 0;
    for (int32_t y = row - 1; y <= row + 1; y++) {
        for (int32_t x = column - 1; x <= column + 1; x++) {
            const uint32_t *start = &grid->starts.items[wrapped(grid, x, y)];
            uint32_t end = SC_MIN(start[1], start[0] + MOST_LOOKED_AT);
            for (uint32_t i = start[0]; i < end && count < capacity; i++) {
                sc_vec2 way = sc_vec2_minus(grid->places.items[i], place);
                found[count] = i; // kept only if it is counted, which saves a branch that cannot be predicted
                count += sc_vec2_dot(way, way) < reach * reach;
            }
        }
    }
    return count;
}

uint32_t sc_find_bystanders(const sc_bystanders *grid, sc_vec2 place, uint32_t *found, uint32_t capacity) {
    uint32_t count = capacity;
    for (int halvings = 0; count == capacity && halvings < 3; halvings++) {
        count = find_within(grid, place, grid->sight / (float)(1 << halvings), found, capacity);
    }
    return count;
}

void sc_bystanders_release(sc_bystanders *grid) {
    SC_RELEASE(grid->added);
    SC_RELEASE(grid->sorted);
    SC_RELEASE(grid->places);
    SC_RELEASE(grid->cells);
    SC_RELEASE(grid->starts);
}
