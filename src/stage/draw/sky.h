// The sky, the ambient light and the fog, and the daylight that a level gets when it has no light of its own.
#pragma once

#include "stage/draw/lamps.h"

// Whether the level has neither lamps nor an ambient light. Ask once, as it starts, so that the sun does not
// come and go with a muzzle flash.
bool sc_needs_daylight(const sc_world *world);

// Fills in the sun, sky, ambient light and fog.
void sc_describe_sky(sc_view_uniforms *view, const sc_world *world, const sc_placed_lamp *sun, bool daylight);
