// What the gameplay needs of the world for players who join and leave. No part of the API.
#pragma once

#include <scoria/world.h>

// The state that sc_mark_start marked, as a world to read from; NULL if none was marked.
const sc_world *sc_world_at_start(const sc_world *world);

// Like sc_instantiate, for a family in `source`, which is the world itself or its start.
sc_entity sc_instantiate_from(sc_world *world, const sc_world *source, sc_entity prefab, sc_pose pose);

bool sc_has_command(const sc_world *world, int32_t player); // it was set at some time

// Stops the player's walking and pointing, and releases every button. The view stays.
void sc_let_go_of_controls(sc_world *world, int32_t player);
