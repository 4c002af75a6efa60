// Input scripts: the players' commands as JSON Lines. docs/input.md describes them.
#pragma once

#include "app/input/action_map.h"
#include "world/input.h"

typedef struct sc_script sc_script;

// The world says which events there are, and takes a warning for each action that the map lacks.
// Errors name the file and the line.
sc_script *sc_script_read(const char *path, sc_world *world, const sc_action_map *map, sc_error *error);
void sc_script_destroy(sc_script *script);

// Adds the lines of the world's next tick to `inputs`. Those of earlier ticks are taken to have happened.
// The world resolves the names in messages, and takes the warnings.
void sc_script_take_input(sc_script *script, sc_world *world, sc_tick_input *inputs);

// For an online game, where the world is a prediction: adds these players' lines up to the tick. A script
// that names no player is the first one's. Lines from before the first call give their values, but no
// messages.
void sc_script_take_own_input(sc_script *script, sc_world *world, uint32_t tick, const int32_t *players,
                              uint32_t count, sc_tick_input *inputs);
