// From one world to the next: a change of level, a restart, or a reload.
#pragma once

#include "app/session/session.h"

bool sc_wants_next_level(const sc_world *world);
void sc_cancel_next_level(sc_world *world);

// Where the level is that an exit names. The caller frees the path.
char *sc_path_of_level(const sc_session *session, const char *name);

// Loads the level that the session's world asks for, and carries over what the game says.
bool sc_open_next_level(sc_session *next, const sc_session *session, sc_error *error);

// Loads the session's level as it is on disk now.
bool sc_open_level_again(sc_session *next, const sc_session *session, sc_error *error);

// After that: keeps the progress, and puts the players where they stood, looking the same way.
// The old world is then good only for destroying.
void sc_take_places(sc_world *next, sc_world *old);
