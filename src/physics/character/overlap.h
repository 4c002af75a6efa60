// Getting a character out of what it overlaps: where it was spawned, teleported or run into.
#pragma once

#include "physics/character/slide.h"

// The deepest overlap with a solid of these roles, or NULL if none is deeper than rounding.
// Good until the next look.
const sc_obstacle *sc_deepest_overlap(sc_surroundings *near, sc_vec3 feet, uint32_t roles);

// Where to be instead, so as to be out of the level and of movers. Where there is no room, it stays.
sc_vec3 sc_leave_level(sc_surroundings *near, sc_vec3 feet);

// Where to be after a tick of easing out of bodies and other characters. It is a slide, so it cannot take
// the character through a wall. `yields_to` says which characters it makes room for.
sc_vec3 sc_ease_apart(sc_surroundings *near, sc_vec3 feet,
                      bool (*yields_to)(const void *context, sc_entity other), const void *context);

// Moves by `offset` as far as is free, as when carried or pushed.
sc_vec3 sc_displace(sc_surroundings *near, sc_vec3 feet, sc_vec3 offset);
