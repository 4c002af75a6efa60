// The engine's own: what the level tells the gameplay about Blender's cameras.
#pragma once

#include <scoria/world.h>

// Whether the entity was a camera in its model. `fov` is then its vertical field of view in degrees, or 0.
bool sc_was_camera(const sc_world *world, sc_entity entity, float *fov);
