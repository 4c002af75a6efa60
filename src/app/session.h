// A game with a level loaded: the library of its assets, and a world that is ready for its next tick.
#pragma once

#include "app/options.h"
#include "import/import.h"

#include <scoria/app.h>

typedef struct sc_session {
    const sc_game *game;
    uint32_t threads;
    char *level;      // its path, or its name if the game made it
    sc_import import; // holds the library, and the paths that were read
    sc_asset model;
    sc_world *world;
} sc_session;

// Loads the level that the options name, or else the game's own, heeding --spawn and --threads. Warnings are
// left in sc_world_warnings. After a failure there is nothing to close.
bool sc_session_open(sc_session *session, const sc_game *game, const sc_options *options, sc_error *error);
void sc_session_close(sc_session *session);

// Loads another level, or the same one again, for the same game. `spawn` names an object, or is NULL.
bool sc_session_open_next(sc_session *next, const sc_session *session, const char *level, const char *spawn,
                          sc_error *error);

// Prints the world's warnings to standard error, and clears them.
void sc_print_warnings(sc_world *world);

// An empty world with the engine's parts and the game's. The library may be NULL.
sc_world *sc_create_game_world(const sc_game *game, const sc_library *library, uint32_t threads);
