// Finds every file that a game reads, by loading its first level and each one that can be reached from there.
#pragma once

#include "app/session/session.h"
#include "base/bytes.h"

typedef struct sc_dependency {
    const char *path; // where it is now
    const char *name; // where it belongs, from the game's folder
} sc_dependency;

// A file that `pack` makes itself.
typedef struct sc_made_file {
    const char *name;
    sc_bytes contents;
} sc_made_file;

typedef struct sc_dependencies {
    SC_ARRAY(sc_dependency) files;
    SC_ARRAY(sc_made_file) lights; // each level's bounced light
    sc_bytes pack;                 // with --web, the same files as a pack: see import/pack.h
    const char *first_level;       // from the game's folder
    uint32_t level_count;
    sc_arena arena;
} sc_dependencies;

// Starts from LEVEL, or the game's own. Fails if a file is missing, or lies outside the game's folder.
// Warnings are printed. Release the result even after a failure.
bool sc_find_dependencies(sc_dependencies *dependencies, const sc_game *game, const sc_options *options,
                          sc_error *error);
void sc_dependencies_release(sc_dependencies *dependencies);
