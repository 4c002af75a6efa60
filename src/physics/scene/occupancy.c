// Fills and tests an occupancy grid.
#include "physics/scene/occupancy.h"

#include "physics/validate.h"

enum { SIDE = 64, TESTS_A_PROXY = 3 }; // the tests that repay the marking of one proxy

typedef struct footprint {
    uint64_t columns;
    uint32_t first_row, rows;
} footprint;

// Rounding toward zero makes one cell twice as wide, which does no harm. The scene's coordinates are bounded.
static inline uint32_t cell_of(float coordinate) { return (uint32_t)(int64_t)coordinate; }

static inline footprint footprint_of(const sc_bounds *box) {
    uint32_t left = cell_of(box->min.x), bottom = cell_of(box->min.y);
    uint32_t width = SC_MIN(cell_of(box->max.x) - left, SIDE - 1);
    uint64_t run = UINT64_MAX >> (SIDE - 1 - width);
    return (footprint){run << left % SIDE | run >> -left % SIDE, bottom,
                       SC_MIN(cell_of(box->max.y) - bottom, SIDE - 1) + 1};
}

typedef struct filling {
    sc_occupancy *grid;
    uint32_t room; // for more proxies
} filling;

static bool mark(void *context, const sc_proxy *proxy) {
    filling *fill = context;
    footprint cells = footprint_of(&proxy->bounds);
    for (uint32_t i = 0; i < cells.rows; i++) fill->grid->rows[(cells.first_row + i) % SIDE] |= cells.columns;
    return --fill->room > 0;
}

void sc_occupancy_fill(sc_occupancy *grid, const sc_physics_scene *scene, uint32_t roles, uint32_t tests) {
    filling fill = {grid, tests / TESTS_A_PROXY};
    *grid = (sc_occupancy){0};
    const sc_bounds everywhere = sc_bounds_around(sc_splat(0), sc_splat(8 * SC_FARTHEST));
    if (fill.room) sc_broad_phase_query(scene, everywhere, roles, SC_ALL_LAYERS, mark, &fill);
    if (!fill.room) memset(grid, 0xFF, sizeof *grid);
}

bool sc_occupancy_touches(const sc_occupancy *grid, const sc_bounds *box) {
    footprint cells = footprint_of(box);
    uint64_t occupied = 0;
    for (uint32_t i = 0; i < cells.rows; i++) occupied |= grid->rows[(cells.first_row + i) % SIDE];
    return occupied & cells.columns;
}
