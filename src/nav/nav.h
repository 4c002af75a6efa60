// What other engine modules need of navigation, beyond the public API.
#pragma once

#include "world/store.h"

#include <scoria/nav.h>

// Fails, naming the widest collider, if the level covers too much ground for a navmesh. Tiles are built only
// where they are needed, but a search may need half of them to find that a goal is out of reach.
bool sc_check_navmesh_extent(sc_world *world, sc_error *error);

// A quad of the navmesh, for the debug view. Seen from above it is a rectangle, counter-clockwise.
typedef struct sc_walkable {
    sc_vec3 corners[4];
    float cost;
} sc_walkable;

// Visits the quads within the box, of the navmesh for this character's size.
void sc_visit_navmesh(const sc_world *world, const sc_character *character, sc_bounds box,
                      void (*visit)(void *context, const sc_walkable *piece), void *context);

// resume.c: the `keep` and `resume` of the crowd's store.
void sc_keep_crowd(const void *data, const struct sc_keeper *out);
void sc_resume_crowd(void *data, sc_world *world, const struct sc_patch *patch);
