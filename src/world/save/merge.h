// A three-way merge, for what both play and a patch of the level have changed. Records are merged field by
// field and lists item by item. Where both changed the same value, play wins.
#pragma once

#include "world/save/patch.h"

// Merges the level's objects, and the copies of its prefabs. The patch must have an `old_level`.
void sc_merge_patch(sc_world *world, const sc_patch *patch);
