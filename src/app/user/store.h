// Keeps the player's settings and progress stored while a game runs.
//
//     sc_user_store_open(&store, &desc, world);
//     each frame: sc_user_store_update(&store, world, sc_clock());
//     at exit:    sc_user_store_flush(&store, world);
//
// Several copies of a game may run at once, so each write reads the file again, and merges in only what this
// copy has changed. A damaged file is set aside, and a write that fails is tried again.
#pragma once

#include "app/user/user_files.h"

typedef struct sc_user_store_desc {
    const sc_game *game;
    const char *level; // as for sc_user_file

    // Opening fills these in, and the store then watches them.
    sc_settings *settings;
    sc_action_map *map;

    // Tells the player of trouble with a file. With no `cause`, that trouble is over.
    void (*notify)(void *context, const char *notice, const sc_error *cause);
    void *context;
} sc_user_store_desc;

typedef struct sc_stored_file {
    const char *noun; // "settings" or "progress"
    const char *level;
    char *path;      // NULL until the user's folder has been found
    bool is_stale;   // there are changes to write
    bool is_failing; // the last write failed, and the player has been told
    double retry_at;
} sc_stored_file;

typedef struct sc_user_store {
    sc_user_store_desc desc;
    sc_stored_file settings_file, progress_file;

    // What this copy had when it last read or wrote each file: the base of the next merge.
    sc_settings base_settings;
    sc_action_map base_map;
    sc_progress_table base_progress;
    uint64_t progress_hash; // at the last update
} sc_user_store;

// Reads the settings, and gives the world the stored progress. A store that is {0} does nothing.
void sc_user_store_open(sc_user_store *store, const sc_user_store_desc *desc, sc_world *world);
void sc_user_store_release(sc_user_store *store);

static inline void sc_user_store_touch_settings(sc_user_store *store) {
    store->settings_file.is_stale = true;
}

// Writes what has changed. After a failure, `update` waits some seconds of `clock` before it tries again.
void sc_user_store_update(sc_user_store *store, const sc_world *world, double clock);
void sc_user_store_flush(sc_user_store *store, const sc_world *world);
