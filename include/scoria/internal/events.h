// For the engine's parts that must keep an entity until its events have been read. No part of the API.
#pragma once

#include <scoria/world.h>

// Whether some system has yet to see an event of this type whose `entity` is the sender.
bool sc_has_unseen_event(const sc_world *world, const sc_type *type, sc_entity sender);
