// How a bot fights. It knows nothing of a game's weapons, so each fight tries other buttons and tactics.
#pragma once

#include "check/pilot.h"

bool sc_is_armed(const sc_pilot *pilot);

// Fights for as long as its blows keep landing. It returns false, and does nothing, unless the level's wiring
// waits for a death here: of something in sight, or of an encounter's foes.
bool sc_fight(sc_pilot *pilot, sc_random *random);

// Follows the walkable space toward the point, and stops to fight each enemy that it sees.
void sc_fight_through(sc_pilot *pilot, sc_vec3 point, sc_random *random);
