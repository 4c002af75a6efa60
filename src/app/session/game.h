// A game's description, made to outlast the function that wrote it: in a browser, `main` returns early.
#pragma once

#include "base/memory.h"

#include <scoria/app.h>

// In the copy the title is never NULL, and the game's actions have become the last of its parts.
const sc_game *sc_copy_game(const sc_game *game, sc_arena *arena);
