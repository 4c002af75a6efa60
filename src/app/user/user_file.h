// The files that `play` keeps in the user's data folder. Those in JSON start with the number of their format.
#pragma once

#include "base/bytes.h"

#include <scoria/app.h>

enum {
    SC_USER_FORMAT = 1,
    SC_LARGEST_USER_FILE = 16 << 20, // bytes
};

// The caller frees the path. For a level other than the game's own, the name also tells which level.
// NULL if the user has no such folder.
char *sc_user_file(const sc_game *game, const char *level, const char *name, sc_error *error);

// Starts an object, to which the caller adds members. Writing it ends the object and releases the text.
sc_bytes sc_begin_user_json(void);
bool sc_write_user_json(const char *path, sc_bytes *text, sc_error *error);
