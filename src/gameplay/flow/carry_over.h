// Carries the players' state and the progress from one level to the next.
#pragma once

#include <scoria/world.h>

// Completes a change of level, once `to` holds the new one. It takes along the progress, and the players'
// health and ammunition; and the components of players and singletons whose `types` are listed (or NULL).
void sc_carry_over(sc_world *to, const sc_world *from, const sc_type *const *types);
