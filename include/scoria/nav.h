// Navigation: a navmesh built from the colliders, pathfinding over it, and agents that steer in crowds.
//
//     sc_entity wolf = sc_spawn_at(world, den);
//     sc_add(world, wolf, sc_agent)->chase = sc_intern(world, "Player");
//     sc_add(world, wolf, sc_surround);
#pragma once

#include <scoria/nav/agent.h>
#include <scoria/nav/route.h>

// List this part after sc_physics_part, which it needs. Agents choose their velocities in SC_PHASE_STEER.
extern const sc_part sc_nav_part;
