// A file with a right checksum may still hold any bytes. These functions sanitise the values that no field
// can have.
#pragma once

#include "world/state.h"

// A bool becomes true or false, and a handle that no spawn gives becomes none. In the engine's own types, a
// number that is not finite, an enum without a name and an index out of its range go back to their defaults.
void sc_sanitize_value(const sc_world *world, const sc_type *type, void *value);

// Sanitises every component and event. False if the entities or the order of the events make no sense.
bool sc_sanitize_world(sc_world *world);
