// Walkable space as it is kept, for the debug view.
#pragma once

#include <scoria/nav/route.h>

// A piece of walkable space: a rectangle seen from above, counter-clockwise.
typedef struct sc_walkable {
    sc_vec3 corners[4];
    float cost;
} sc_walkable;

// It changes nothing in the world.
void sc_visit_navmesh(const sc_world *world, const sc_character *character, sc_bounds box,
                      void (*visit)(void *context, const sc_walkable *piece), void *context);
