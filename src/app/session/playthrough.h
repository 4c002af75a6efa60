// One run of a game, from level to level, with its script, save and recording: what `sim` and `play` share.
//
//     while (!sc_playthrough_is_over(&run)) {
//         if (sc_wants_next_level(run.session.world)) sc_playthrough_next_level(&run, &error);
//         sc_playthrough_tick(&run);
//     }
//     sc_playthrough_finish(&run, &error);
#pragma once

#include "app/input/script.h"
#include "app/session/session.h"

#include "world/save/recording.h"

typedef struct sc_playthrough {
    const sc_options *options;
    sc_session session; // replaced, with its world, by a change of level or a reload
    sc_action_map map;
    sc_script *script;
    sc_recorder *recorder;
    sc_error recording_fault; // why the recording ended early; empty if it did not
} sc_playthrough;

// Applies the options of sc_session_init_options, and --input. After a failure there is nothing to close.
bool sc_playthrough_open(sc_playthrough *run, const sc_game *game, const sc_options *options,
                         sc_error *error);
void sc_playthrough_close(sc_playthrough *run);

// Starts the recording of --record. Call it once the world is ready for its first tick.
bool sc_playthrough_begin(sc_playthrough *run, sc_error *error);

void sc_playthrough_tick(sc_playthrough *run);          // with the script's commands, if there is one
bool sc_playthrough_is_over(const sc_playthrough *run); // by --ticks

// Carries out the change of level or the restart that the world asks for.
// After a failure the old level goes on, and no longer asks.
bool sc_playthrough_next_level(sc_playthrough *run, sc_error *error);

// Reads the level and the assets again, keeps the players where they stand, and ends the recording.
// After a failure nothing has changed.
bool sc_playthrough_reload(sc_playthrough *run, sc_error *error);

// Tells the recording, if there is one, that the world has changed by other means than a tick.
void sc_playthrough_cut(sc_playthrough *run);

bool sc_playthrough_save(const sc_playthrough *run, const char *path, sc_error *error);

// Writes the files of --save and --record.
bool sc_playthrough_finish(sc_playthrough *run, sc_error *error);
