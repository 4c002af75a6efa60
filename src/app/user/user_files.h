// The player's settings and progress, which `play` keeps as JSON files in the user's data folder. The same
// code reads and writes them on the desktop and in a browser. A missing or empty file holds nothing; one that
// is damaged or has a newer format is an error.
#pragma once

#include "app/input/action_map.h"
#include "base/bytes.h"
#include "platform/json.h"

#include <scoria/app.h>

// ---- user_files.c

enum {
    SC_USER_FORMAT = 1,
    SC_LARGEST_USER_FILE = 16 << 20, // bytes
};

// The path of a user's file, which the caller frees; NULL if the user has no data folder. A level other than
// the game's own gets a subfolder.
char *sc_user_file(const sc_game *game, const char *level, const char *name, sc_error *error);

// Parses a user's file and checks its format number. Free the result with sc_json_free.
sc_json_node *sc_read_user_json(const char *path, sc_error *error);

// Starts an object, to which the caller adds members. Writing it ends the object and releases the text.
sc_bytes sc_begin_user_json(void);
bool sc_write_user_json(const char *path, sc_bytes *text, sc_error *error);

// ---- settings.c. To add a setting, add a field here and its SC_FIELD there

typedef struct sc_settings {
    float volume, sensitivity;
    bool invert_y, fullscreen;
} sc_settings;
SC_DECLARE_TYPE(sc_settings);

sc_settings sc_default_settings(void);

// Changes the settings and rebinds the map as the file says. An unusable entry is skipped with a warning.
bool sc_read_settings(const char *path, sc_settings *settings, sc_action_map *map, sc_warnings *warnings,
                      sc_error *error);

// Writes only the bindings that differ from the game's, so that a later version can change the rest.
bool sc_write_settings(const char *path, const sc_settings *settings, const sc_action_map *map,
                       const sc_game *game, sc_error *error);

// ---- progress.c: the named numbers of scoria/gameplay/flow.h

bool sc_read_progress(sc_world *world, const char *path, sc_error *error); // a failure changes nothing
bool sc_write_progress(const sc_world *world, const char *path, sc_error *error);

// The hash changes whenever the progress does, and is 0 while there is none.
uint64_t sc_progress_hash(const sc_world *world);
