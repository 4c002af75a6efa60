// From what a character wants to how fast it goes: acceleration, jumping, pushes and gravity.
#pragma once

#include <scoria/physics/character.h>

// Brings the velocity up to date for a tick, and returns how far the character then tries to move.
sc_vec3 sc_plan_motion(sc_character *character, float gravity, bool *jumped);
