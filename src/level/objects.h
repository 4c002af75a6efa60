// Makes an entity for each object of a model, and gives it the object's mesh, lamp and properties.
#pragma once

#include "base/memory.h"

#include <scoria/level.h>

typedef SC_ARRAY(sc_entity) sc_entity_list;

// Appends the entities to `made`, parents first, and leaves them to be prepared. They go below `root`;
// if that is none, they are the level, and the scene's properties apply too.
bool sc_make_objects(sc_world *world, sc_asset model, sc_entity root, sc_entity_list *made, sc_error *error);
