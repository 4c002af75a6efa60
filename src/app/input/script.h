// Input scripts: the players' commands as JSON Lines. docs/input.md describes them.
#pragma once

#include "app/input/action_map.h"

#include <scoria/world.h>

typedef struct sc_script sc_script;

// The world says which events there are, and takes a warning for each action that the map lacks.
// Errors name the file and the line.
sc_script *sc_script_read(const char *path, sc_world *world, const sc_action_map *map, sc_error *error);
void sc_script_destroy(sc_script *script);

// Carries out the lines of the world's next tick. Those of earlier ticks are taken to have happened.
void sc_script_play(sc_script *script, sc_world *world);
