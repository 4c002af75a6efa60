// Carries the players' state and the progress from one level to the next, and back to a level's start.
#pragma once

#include <scoria/world.h>

// The singleton that remembers what was carried into this level, for a restart.
SC_DECLARE_TYPE(sc_arrival);

// Completes a change of level, once `to` holds the new one. It takes along the progress, and the players'
// health and ammunition; and the components of players and singletons whose `types` are listed (or NULL).
// For a restart, all but the progress is taken as it was when `from` was entered.
void sc_carry_over(sc_world *to, const sc_world *from, const sc_type *const *types);

// For a live reload: takes along only the progress, and what a restart would return to.
void sc_carry_over_progress(sc_world *to, const sc_world *from);
