// Where a mover is at each stage of its travel.
#pragma once

#include <scoria/physics/mover.h>

// Takes note of where a new mover stands, and of any place that the game has since put it.
void sc_anchor_route(sc_world *world, sc_entity entity, sc_mover *mover);

// The mover as it will be after that many seconds, if nothing is in its way.
sc_mover sc_advanced(const sc_world *world, sc_mover mover, float seconds);

// Puts the entity and its children where the mover's progress and angle say.
void sc_place_on_route(sc_world *world, sc_entity entity, sc_mover *mover);
