// Walkable space, routes, and agents that find their way in crowds.
//
//     sc_entity wolf = sc_spawn_at(world, den);
//     sc_add(world, wolf, sc_agent)->chase = sc_intern(world, "Player");
//     sc_add(world, wolf, sc_surround);
#pragma once

#include <scoria/nav/agent.h>
#include <scoria/nav/route.h>

// List it after sc_physics_part, which it needs. Agents choose their steps in SC_PHASE_STEER.
extern const sc_part sc_nav_part;
