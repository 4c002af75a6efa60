// The short cut for a character in the open. It remembers a disc of level floor with nothing static on it,
// and within that it need not look at the level at all. Where it stands still, the disc is a point.
#pragma once

#include "physics/character/footing.h"

// Around everything static that has changed in this tick.
sc_bounds sc_static_changes(const sc_physics_scene *scene);

// Forgets the clearing if anything may have happened to it or to the character. Call it in every tick.
void sc_check_clearing(sc_character *character, sc_bounds changes, uint32_t now);

// Whether a walk that starts in the clearing, and is at most this long, stays in it.
bool sc_stays_in_clearing(const sc_character *character, sc_vec3 feet, float length);

// Looks for a clearing around a character that has just walked the long way, and ended at `feet`.
void sc_find_clearing(sc_surroundings *near, sc_character *character, sc_vec3 feet, const sc_footing *footing,
                      uint32_t now);
