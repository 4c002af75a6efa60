// What a level can tell the checker: that a fall or a dead end is meant.
#pragma once

#include <scoria/world.h>

SC_DECLARE_TYPE(sc_intended);

extern const sc_part sc_intended_part;

// Whether the entity, or one of its ancestors, is marked `intended`.
bool sc_is_intended(const sc_world *world, sc_entity entity);
