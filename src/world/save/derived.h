// Marks an entity that the engine makes from a level object's data as the level loads, such as the parts of
// a costume. A save knows it by its name and its nearest unmarked ancestor, so it takes none of the numbers
// by which saves know the other entities without a path. The part that uses the mark lists the type.
#pragma once

#include <scoria/world.h>

SC_DECLARE_TYPE(sc_derived);
