// A recording with the levels that it plays in: what verifying and watching share.
#pragma once

#include "app/session/session.h"

#include "world/save/recording.h"

typedef struct sc_showing {
    const sc_game *game;
    const sc_options *options;
    sc_replay *replay;
    sc_session session, previous; // the one before is kept until the stage has let go of it
    bool replaced;                // the session is new since this was last cleared
} sc_showing;

// Opens a window, and plays the recording under the viewer's control.
bool sc_watch_replay(sc_showing *showing, sc_error *error);
