// What is solid, and how things move among it: colliders, characters, bodies, joints, movers and triggers.
//
//     sc_entity wall = sc_spawn_at(world, sc_v3(0, 5, 1));
//     sc_add(world, wall, sc_collider)->half_size = sc_v3(4, 0.2f, 1);
//
//     sc_entity guard = sc_spawn_at(world, sc_v3(0, 0, 0));
//     sc_add(world, guard, sc_character)->wish = sc_v3(0, 2, 0); // walks up to the wall
//
// In the physics phase movers go first, then characters, then bodies; triggers then see what crossed them.
#pragma once

#include <scoria/physics/body.h>
#include <scoria/physics/character.h>
#include <scoria/physics/collider.h>
#include <scoria/physics/joint.h>
#include <scoria/physics/ladder.h>
#include <scoria/physics/mover.h>
#include <scoria/physics/query.h>
#include <scoria/physics/trigger.h>
#include <scoria/physics/vehicle.h>
#include <scoria/physics/water.h>

// List it after sc_level_part, which it needs.
extern const sc_part sc_physics_part;

// In m/s², downward: the level's, or 9.81.
float sc_gravity(const sc_world *world);

// A character or body has fallen 30 m below the level. Unless a system of SC_PHASE_REACT moves it back up,
// a player is then put back at its spawn, and anything else is destroyed.
typedef struct sc_fall {
    sc_entity entity;
} sc_fall;
SC_DECLARE_TYPE(sc_fall);
