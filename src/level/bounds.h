// Boxes around the meshes of a family of entities.
#pragma once

#include <scoria/level.h>

// Like sc_family_bounds, but along the axes of `frame`, and from its position.
sc_bounds sc_family_bounds_from(const sc_world *world, sc_entity entity, sc_pose frame);
