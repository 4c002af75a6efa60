// An occupancy grid: a bit for each square metre that holds a proxy of some roles. A crowd tests it before
// the broad phase, since most of its members are near nothing. The grid wraps round, and so covers any area.
#pragma once

#include "physics/scene/scene.h"

typedef struct sc_occupancy {
    uint64_t rows[64];
} sc_occupancy;

// `tests` is how many will follow. With too many proxies for those to repay, every cell counts as occupied.
void sc_occupancy_fill(sc_occupancy *grid, const sc_physics_scene *scene, uint32_t roles, uint32_t tests);

// False only if no proxy touches the box.
bool sc_occupancy_touches(const sc_occupancy *grid, const sc_bounds *box);
