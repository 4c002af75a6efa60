// The components that describe a scene, whether a level or code puts them there.
//
//     sc_entity ball = sc_spawn_at(world, position);
//     sc_add(world, ball, sc_appearance)->mesh = sc_asset_named(SC_SPHERE_MESH);
//     sc_add(world, ball, sc_light)->range = 5;
//
// A world has them if it has sc_level_part.
#pragma once

#include <scoria/scene/objects.h>
#include <scoria/scene/presentation.h>
