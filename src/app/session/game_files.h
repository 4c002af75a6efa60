// Finds a game's levels and assets on disk. The caller frees each path.
#pragma once

#include <scoria/app.h>

// A file of this name among the assets names the level to start in. `pack LEVEL` writes it.
#define SC_FIRST_LEVEL_FILE "first-level"

// The assets folder: the program's path with ".assets/" added. It may not exist.
char *sc_assets_folder(void);

// Looks for a file in the assets folder, the working folder and the program's folder, in that order.
// Returns a copy of the name if it is in none.
char *sc_locate_file(const char *file);

// The level given on the command line, or if that is NULL the game's own. NULL if it has none.
char *sc_locate_first_level(const sc_game *game, const char *given, sc_error *error);

// The level that a save or a recording names, which may have been made on another machine. If it is not
// where it was, it is looked for beside `file`, which named it, and among the game's own.
char *sc_locate_stored_level(const sc_game *game, const char *level, const char *file);
