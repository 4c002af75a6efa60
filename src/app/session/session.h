// A game with a level loaded: the library of its assets, and a world that is ready for its next tick.
#pragma once

#include "app/cli/options.h"
#include "import/import.h"

#include <scoria/app.h>
#include <scoria/world/save.h>

typedef struct sc_session {
    const sc_game *game;
    uint32_t threads;
    char *level;      // its path, or its name if the game made it
    char *entrance;   // how play came here: "", "at X,Y,Z" by --spawn, or "via SPAWN" from another level
    char *full_path;  // of the level, for saves
    sc_import import; // holds the library, and the paths that were read
    sc_asset model;
    sc_world *world;
} sc_session;

// Loads the level that the options name, or else the game's own, heeding --spawn and --threads. Warnings are
// left in sc_world_warnings. After a failure there is nothing to close.
bool sc_session_open(sc_session *session, const sc_game *game, const sc_options *options, sc_error *error);
void sc_session_close(sc_session *session);

// Another world as the session's was at its start. Destroy it before the session is closed.
sc_world *sc_session_twin(sc_session *session);

// What a save or a recording must keep, so that the session can be made again. It lasts as long as that.
sc_origin sc_session_origin(const sc_session *session);
bool sc_session_open_origin(sc_session *session, const sc_game *game, uint32_t threads,
                            const sc_origin *origin, sc_error *error);

// Likewise, for an origin that was read from `file`. It refuses that of another game. A level that is no
// longer where it was is looked for beside the file, and among the game's own.
bool sc_session_open_kept(sc_session *session, const sc_game *game, uint32_t threads, const sc_origin *origin,
                          const char *file, sc_error *error);

// The entrance, or an origin's options, of a level that was reached from another.
#define SC_VIA "via "
bool sc_was_reached(const char *entrance);

bool sc_is_made_level(const sc_session *session, const char *name); // a model of the game's `make_assets`

// Prints the world's warnings to standard error, and clears them.
void sc_print_warnings(sc_world *world);

// An empty world with the engine's parts and the game's. The library may be NULL.
sc_world *sc_create_game_world(const sc_game *game, const sc_library *library, uint32_t threads);
