// The playback of a recording, with the sessions that it plays in. Verifying and watching share it.
#pragma once

#include "app/session/session.h"

#include "world/save/recording.h"

typedef struct sc_replay_run {
    const sc_game *game;
    const sc_options *options;
    sc_replay *replay;
    sc_session session, previous; // the previous level stays loaded until the stage has let go of it
    bool replaced;                // the session is new since this was last cleared
} sc_replay_run;

// Opens a window, and plays the recording under the viewer's control.
bool sc_watch_replay(sc_replay_run *playback, sc_error *error);
