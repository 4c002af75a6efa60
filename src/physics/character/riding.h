// Going along with the ground, whatever moves it: a mover, a body, or the game.
#pragma once

#include "physics/character/surroundings.h"

// The solid that the character stood on, if it is still there.
const sc_proxy *sc_ground_of(const sc_physics_scene *scene, const sc_character *character);

// Takes the character to where the place that it stood on has gone, as far as nothing is in the way.
// Returns how far that place went.
sc_vec3 sc_ride(sc_surroundings *near, const sc_physics_scene *scene, sc_entity entity,
                sc_character *character, sc_transform *transform);

// sc_make_way, with surroundings to work in.
bool sc_yield_to_mover(sc_surroundings *near, sc_world *world, sc_entity entity, sc_entity mover);
