// The characters' broad phase: a uniform grid that wraps round, rebuilt by a counting sort.
#include "physics/scene/state.h"

#define CELL_SIZE 2.0f // m: a character's neighbours then lie in two to four cells

enum { FEW_CHARACTERS = 8 }; // quicker to test one by one than to find their cells

// The grid column of a coordinate, offset to stay positive. Only the low bits are used.
static uint32_t column_of(float coordinate) {
    return (uint32_t)sc_floor(coordinate / CELL_SIZE) + (1u << 31);
}

static uint32_t cell_at(const sc_character_grid *grid, uint32_t column, uint32_t row) {
    return (row & (grid->side - 1)) * grid->side + (column & (grid->side - 1));
}

// A counting sort.
void sc_character_grid_sort(sc_character_grid *grid) {
    grid->side = 1;
    while (grid->side * grid->side < grid->added.count) grid->side *= 2;
    uint32_t oversize = grid->side * grid->side;
    grid->starts.count = 0;
    SC_EXTEND(grid->starts, oversize + 3);
    uint32_t *starts = grid->starts.items;

    grid->widest = 0;
    SC_ITEMS(item, grid->added) {
        sc_vec3 center = sc_bounds_center(item->bounds);
        float half_width = sc_max(item->bounds.max.x - center.x, item->bounds.max.y - center.y);
        bool fits = half_width <= CELL_SIZE / 2;
        if (fits) grid->widest = sc_max(grid->widest, half_width);
        item->cell = fits ? cell_at(grid, column_of(center.x), column_of(center.y)) : oversize;
        starts[item->cell + 2]++;
    }
    for (uint32_t i = 2; i < grid->starts.count; i++) starts[i] += starts[i - 1];
    SC_RESIZE(grid->sorted, grid->added.count);
    SC_ITEMS(item, grid->added) grid->sorted.items[starts[item->cell + 1]++] = *item;
}

void sc_character_grid_release(sc_character_grid *grid) {
    SC_RELEASE(grid->added);
    SC_RELEASE(grid->sorted);
    SC_RELEASE(grid->starts);
}

static bool visit_items(const sc_character_grid *grid, uint32_t first, uint32_t end, const sc_bounds *box,
                        sc_aabb_tree_visitor *visit, void *context) {
    for (uint32_t i = first; i < end; i++) {
        const sc_character_grid_item *item = &grid->sorted.items[i];
        if (sc_bounds_overlap(item->bounds, *box) && !visit(context, item->id)) return false;
    }
    return true;
}

static bool visit_cell(const sc_character_grid *grid, uint32_t cell, const sc_bounds *box,
                       sc_aabb_tree_visitor *visit, void *context) {
    return visit_items(grid, grid->starts.items[cell], grid->starts.items[cell + 1], box, visit, context);
}

void sc_character_grid_query(const sc_character_grid *grid, sc_bounds box, sc_aabb_tree_visitor *visit,
                             void *context) {
    if (grid->sorted.count <= FEW_CHARACTERS) {
        visit_items(grid, 0, grid->sorted.count, &box, visit, context);
        return;
    }
    sc_bounds centers = sc_bounds_grown(box, grid->widest * 1.01f); // a little more, for rounding
    uint32_t left = column_of(centers.min.x), bottom = column_of(centers.min.y);
    uint32_t columns = SC_MIN(column_of(centers.max.x) - left, grid->side - 1) + 1;
    uint32_t rows = SC_MIN(column_of(centers.max.y) - bottom, grid->side - 1) + 1;
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            if (!visit_cell(grid, cell_at(grid, left + column, bottom + row), &box, visit, context)) return;
        }
    }
    visit_cell(grid, grid->side * grid->side, &box, visit, context);
}
