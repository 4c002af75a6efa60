// The inside of sc_session (scoria/app.h): a game's asset library, and the world of its current level.
//
// The program embeds sessions in its own structs, so it uses `init` and `release` where a game uses `open`
// and `close`. A failed `init` leaves nothing to release. Warnings are left in sc_world_warnings.
#pragma once

#include "app/cli/options.h"
#include "import/import.h"

#include <scoria/app.h>

struct sc_session {
    const sc_game *game;
    sc_arena game_copy; // holds `game` in a session from sc_session_open
    uint32_t threads;
    char *level;    // the level's path, or its name if the game generated it
    char *entrance; // how the players came in: "", "at X,Y,Z" by --spawn, or "via SPAWN" from another level
    char *stored_level; // for sc_session_origin
    sc_import import;   // holds the library, and the paths that were read
    sc_asset model;
    sc_world *world;
};

// ---- format_1.c

extern const sc_part sc_format_1_part; // it adds no state

// ---- game.c

// Deep-copies a game's description, which must outlast `main` in a browser. In the copy the title is never
// NULL, and the game's actions have become the last of its parts.
const sc_game *sc_copy_game(const sc_game *game, sc_arena *arena);

// ---- session.c

// Creates an empty world with the engine's parts and the game's. The library may be NULL.
sc_world *sc_create_game_world(const sc_game *game, const sc_library *library, uint32_t threads);

// Loads the level that the command line asks for, by LEVEL, --load, --spawn and --threads.
bool sc_session_init_options(sc_session *session, const sc_game *game, const sc_options *options,
                             sc_error *error);

// Loads the origin's level, with the origin's options as the entrance.
bool sc_session_init_at(sc_session *session, const sc_game *game, uint32_t threads, const sc_origin *origin,
                        sc_error *error);

// Like sc_session_init_at, for an origin that was stored in `file`. It refuses the origin of another game,
// and searches for a level that has moved (see sc_locate_stored_level).
bool sc_session_init_stored(sc_session *session, const sc_game *game, uint32_t threads,
                            const sc_origin *origin, const char *file, sc_error *error);

void sc_session_release(sc_session *session);

// Creates a second world in the state that the session's had at its start. Destroy it before the session.
sc_world *sc_session_new_world(sc_session *session);

// The entrance of a level that was entered from another starts with SC_VIA.
#define SC_VIA "via "
bool sc_is_later_level(const char *entrance);

// Whether the name is that of a model from the game's `make_assets`, and not of a file.
bool sc_session_is_generated_level(const sc_session *session, const char *name);

// The level as a save or a recording in `file` names it: see sc_level_path_to_store. The caller frees it.
char *sc_session_level_to_store(const sc_session *session, const char *file);

// Prints the world's warnings to standard error, and clears them.
void sc_print_warnings(sc_world *world);

// ---- transition.c

// Whether the world has asked for a change of level or a restart.
bool sc_wants_next_level(const sc_world *world);

// The path of the level that an exit names. The caller frees it.
char *sc_session_level_path(const sc_session *session, const char *name);

// For a live reload: loads the session's level into `next`, as it is on disk now.
bool sc_session_init_again(sc_session *next, const sc_session *session, sc_error *error);

// Completes a live reload: keeps the progress, and puts the players where they stood, facing the same way.
// The old world is then good only for destroying.
void sc_carry_over_reload(sc_world *next, sc_world *old);
