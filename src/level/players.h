// Decides who the players of a new level are, and where they start.
#pragma once

#include "level/objects.h"

// Marks the player made for a level that has none. The physics finds it a floor, and removes the mark.
SC_DECLARE_TYPE(sc_unplaced);

// Before the entities are prepared: leaves one player of each index, and adds one to a level that has none.
void sc_choose_players(sc_world *world, const sc_level_desc *desc, sc_entity_list *made);

// After they are prepared: moves the first player to the spawn that was asked for, and notes where each
// stands and looks.
bool sc_start_players(sc_world *world, const sc_level_desc *desc, sc_error *error);
