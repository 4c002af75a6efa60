// One run of a game, from level to level, with its script, save and recording: what `sim` and `play` share.
//
//     while (!sc_playthrough_is_over(&run)) {
//         if (sc_wants_next_level(run.session.world)) sc_playthrough_next_level(&run, &error);
//         sc_playthrough_tick(&run, &(sc_tick_input){0});
//         sc_playthrough_serve_slots(&run);
//     }
//     sc_playthrough_finish(&run, &error);
#pragma once

#include "app/input/script.h"
#include "app/session/net_thread.h"
#include "app/session/session.h"
#include "app/user/slots.h"
#include "net/net.h"
#include "net/relay.h"
#include "net/sync_test.h"

#include "world/save/recording.h"

// What the command adds to an online game (online.h). Only `show_level` is needed.
typedef struct sc_online_hooks {
    void *context;
    void (*take_input)(void *context, sc_tick_input *inputs); // of the devices, where there is no script
    void (*notify)(void *context, sc_net_event event);
    void (*show_level)(void *context, const sc_error *problem); // the session was replaced, or could not be
    void (*observe)(void *context);                             // after each final tick, once and in order
} sc_online_hooks;

typedef struct sc_playthrough {
    const sc_options *options;
    sc_session session; // replaced, with its world, by a change of level or a reload
    sc_action_map map;
    sc_script *script;
    sc_recorder *recorder;
    sc_error recording_fault; // why the recording ended early; empty if it did not
    sc_save_slots slots;      // only in memory, unless a person plays

    sc_sync_test *sync_test;
    sc_error sync_fault; // what it found; empty if nothing

    // While online.
    sc_net *net;
    sc_net_thread *net_thread;
    sc_online_hooks hooks;
    sc_room_code room;      // once a relay has let this machine in
    sc_session own_session; // a guest's, set aside
    uint32_t latest_tick;   // the highest that has run
    sc_arena level_texts;
} sc_playthrough;

// Applies the options of sc_session_init_options, and --input. After a failure there is nothing to close.
bool sc_playthrough_open(sc_playthrough *run, const sc_game *game, const sc_options *options,
                         sc_error *error);
void sc_playthrough_close(sc_playthrough *run);

// Starts the recording of --record, and goes online as the options ask. Call it once the world is ready for
// its first tick.
bool sc_playthrough_begin(sc_playthrough *run, sc_error *error);

// Spends the inputs, with the script's if there is one. An online game runs its ticks itself.
void sc_playthrough_tick(sc_playthrough *run, sc_tick_input *inputs);
void sc_playthrough_record_tick(sc_playthrough *run);   // only sc_tick, and the recording of it
bool sc_playthrough_is_over(const sc_playthrough *run); // by --ticks, or by a sync test that has failed

// Carries out the change of level or the restart that the world asks for.
// After a failure the old level goes on, and no longer asks.
bool sc_playthrough_next_level(sc_playthrough *run, sc_error *error);

// Reads the level and the assets again, keeps the players where they stand, and ends the recording.
// After a failure nothing has changed.
bool sc_playthrough_reload(sc_playthrough *run, sc_error *error);

// Tells the recording, if there is one, that the world has changed by other means than a tick.
void sc_playthrough_cut(sc_playthrough *run);

bool sc_save_session(const sc_session *session, const char *path, sc_error *error);

// Writes the files of --save and --record.
bool sc_playthrough_finish(sc_playthrough *run, sc_error *error);

// The exit status of a run that has finished. It prints what a sync test has found.
int sc_playthrough_verdict(const sc_playthrough *run);

// ---- save_slots.c

bool sc_playthrough_save_slot(sc_playthrough *run, uint32_t slot, const char *name, sc_error *error);

// Replaces the session, as a change of level does. After a failure nothing has changed.
bool sc_playthrough_load_slot(sc_playthrough *run, uint32_t slot, sc_error *error);

// Call it right after each tick, to save and load as that tick asked. Returns whether it has replaced the
// session.
bool sc_playthrough_serve_slots(sc_playthrough *run);
