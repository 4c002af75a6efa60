// What the rest of the physics needs of rigid bodies.
#pragma once

#include "world/store.h"

#include <scoria/physics/body.h>

extern const sc_store sc_bodies_store;

// Moves the bodies by a tick. It runs after movers and characters have moved, and before triggers look.
void sc_step_bodies(sc_world *world);

// A character presses on a body at `point`, along `direction` (of length 1), with up to `force` newtons:
// no more than brings that point to `speed` along it, so that a light body is not flung. A level push is
// taken at the height of the centre of mass, so that crates slide and do not topple.
void sc_lean_on_body(sc_world *world, sc_entity body, sc_vec3 point, sc_vec3 direction, float speed,
                     float force);
