// The limit on the ground that routes are found over. Walkable space is built only where it is needed, but a
// search for a place that is out of reach needs all of it.
#pragma once

#include <scoria/world.h>

// Fails, naming the widest solid, if what is static covers too much ground.
bool sc_check_navmesh_extent(sc_world *world, sc_error *error);
