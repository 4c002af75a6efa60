// Finds a game's levels and assets on disk. The caller frees each path.
#pragma once

#include <scoria/app.h>

// A file of this name among the assets names the level to start in. `pack LEVEL` writes it.
#define SC_FIRST_LEVEL_FILE "first-level"

// Added to the path of a level, this names the file of its bounced light. `pack` writes it.
#define SC_LIGHT_SUFFIX ".light"

// The length of a program's path without the ".exe" or ".com" that it has on Windows.
int sc_length_without_exe(const char *program);

// The assets folder: the program's path, without ".exe", with ".assets/" added. It may not exist.
char *sc_assets_folder(void);

// Looks for a file in the assets folder, the working folder and the program's folder, in that order.
// Returns a copy of the name if it is in none.
char *sc_locate_file(const char *file);

// The level given on the command line, or if that is NULL the game's own. NULL if it has none.
char *sc_locate_first_level(const sc_game *game, const char *given, sc_error *error);

// The absolute path of a file, which need not exist. Links are resolved in its folder, but not in its name.
char *sc_full_path_in_folder(const char *path);

// The path by which a save or a recording in `file` names a level. A level of the game's own is relative to
// the assets folder or the program's folder. Any other starts with "./" and is relative to the file, or if
// that is NULL, is relative to the program's folder too.
char *sc_level_path_to_store(const sc_game *game, const char *level, const char *file);

// The level that such a path means, or an absolute one from format 1. If it is not there, the end of the path
// is looked for beside `hint`, among the game's files, and beside its own level.
char *sc_locate_stored_level(const sc_game *game, const char *level, const char *file, const char *hint);
