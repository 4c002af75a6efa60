// The player's settings and progress, which `play` keeps as JSON files in the user's data folder. The same
// code reads and writes them on the desktop and in a browser. A missing or empty file holds nothing; one that
// is damaged or has a newer format is an error. store.h keeps the files up to date while a game runs.
#pragma once

#include "app/input/action_map.h"
#include "app/play/quality.h"
#include "base/bytes.h"
#include "platform/json.h"

#include <scoria/app.h>

// ---- user_folder.c

// A file of this name among the assets holds the game's identity. `pack` writes it, so it marks a packed
// game.
#define SC_PACKED_ID_FILE "packed-game-id"

bool sc_is_packed(void);

// The name under which the user's files are kept: the game's id, else the one that `pack` gave it, else its
// title. The caller frees it.
char *sc_game_identity(const sc_game *game);

// The path of a user's file, which the caller frees; NULL if the user has no data folder. A level other than
// the game's own gets a subfolder. The first call copies in what was kept under the game's title.
char *sc_user_file(const sc_game *game, const char *level, const char *name, sc_error *error);

// ---- user_files.c

enum {
    SC_USER_FORMAT = 1,
    SC_LARGEST_USER_FILE = 16 << 20, // bytes
};

// Parses a user's file and checks its format number. Free the result with sc_json_free.
sc_json_node *sc_read_user_json(const char *path, sc_error *error);
bool sc_has_newer_format(const char *path);

// Starts an object, to which the caller adds members. Writing it ends the object and releases the text.
sc_bytes sc_begin_user_json(void);
bool sc_write_user_json(const char *path, sc_bytes *text, sc_error *error);

// The first of PATH.SUFFIX, PATH.SUFFIX-2 and so on that names no file. The caller frees it.
char *sc_unused_path(const char *path, const char *suffix);

// ---- settings.c. To add a setting, add a field here and its SC_FIELD there

typedef struct sc_settings {
    float volume, sensitivity;
    bool invert_y, fullscreen;
    sc_quality quality;
    uint8_t name[32]; // UTF-8, with zeros after it. Keep it last
} sc_settings;
SC_DECLARE_TYPE(sc_settings);

sc_settings sc_default_settings(void);
void sc_settings_set_name(sc_settings *settings, const char *name); // as much of it as fits

// Changes the settings and rebinds the map as the file says. An unusable entry is skipped with a warning.
bool sc_read_settings(const char *path, sc_settings *settings, sc_action_map *map, sc_warnings *warnings,
                      sc_error *error);

// Writes only the bindings that differ from the game's, so that a later version can change the rest.
bool sc_write_settings(const char *path, const sc_settings *settings, const sc_action_map *map,
                       const sc_game *game, sc_error *error);

// Three-way merges: each setting or binding that differs between `base` and `ours` replaces the stored one.
void sc_merge_settings(sc_settings *stored, const sc_settings *base, const sc_settings *ours);
void sc_merge_bindings(sc_action_map *stored, const sc_action_map *base, const sc_action_map *ours);

// ---- progress.c: the named numbers of scoria/gameplay/flow.h

typedef struct sc_progress_entry {
    char *name;
    float value;
    bool was_lowered; // at some time, as a best time is; so a higher value is not always a later one
} sc_progress_entry;

// Progress outside a world. Starts as {0}.
typedef struct sc_progress_table {
    SC_ARRAY(sc_progress_entry) entries;
    sc_map indices; // by the hash of a name
} sc_progress_table;

void sc_progress_table_release(sc_progress_table *table);

// Adds the file's entries to the table. A bad entry is an error, but the good ones are still added.
bool sc_read_progress(sc_progress_table *table, const char *path, sc_error *error);
bool sc_write_progress(const sc_progress_table *table, const char *path, sc_error *error);

// Gives a world the stored progress. The world keeps what a save has brought in addition: names that are not
// stored, and higher values of numbers that have never been lowered.
void sc_apply_progress(const sc_progress_table *stored, sc_world *world);

// A three-way merge: each number that differs between `base` and the world replaces the stored one, unless
// another copy of the game has moved it further in the same direction.
void sc_merge_progress(sc_progress_table *stored, const sc_progress_table *base, const sc_world *world);

// The hash changes whenever the progress does, and is 0 while there is none.
uint64_t sc_progress_hash(const sc_world *world);
