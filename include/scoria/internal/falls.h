// The kill plane, for the gameplay that saves things from it. No part of the API.
#pragma once

#include <scoria/world.h>

// Whether the entity is enabled and below the kill plane.
bool sc_has_fallen_out(const sc_world *world, sc_entity entity);
