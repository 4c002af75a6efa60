// Finds every file that a game reads, by loading its first level and each one that can be reached from there.
#pragma once

#include "app/session/session.h"
#include "base/bytes.h"

typedef struct sc_gathered_file {
    const char *path; // where it is now
    const char *name; // where it belongs, from the game's folder
} sc_gathered_file;

typedef struct sc_gathering {
    SC_ARRAY(sc_gathered_file) files;
    sc_bytes pack;           // what the web needs of them: see import/pack.h
    const char *first_level; // from the game's folder
    uint32_t level_count;
    sc_arena arena;
} sc_gathering;

// Starts from LEVEL, or the game's own. Fails if a file is missing, or lies outside the game's folder.
// Warnings are printed. Release it in any case.
bool sc_gather(sc_gathering *gathering, const sc_game *game, const sc_options *options, sc_error *error);
void sc_gathering_release(sc_gathering *gathering);
