// The stage's private state, for the files that stand between its API and the renderer.
#pragma once

#include "base/bytes.h"
#include "stage/draw/renderer.h"
#include "stage/driver.h"
#include "stage/subsystem.h"

// How far back a rollback may go and still have its new cues shown: about two seconds.
enum { SC_CUE_LOG_TICKS = 128 };

// The cues that one tick has given so far, however often it has run.
typedef struct sc_cue_log {
    uint32_t tick;
    SC_ARRAY(struct sc_cue_fingerprint) cues; // by serial
} sc_cue_log;

// Starts as {0}.
typedef struct sc_cues {
    sc_bytes queue;                               // the cues that the next frame shows
    size_t tick_start;                            // where the last tick's cues begin in the queue
    sc_cue_log logs[SC_CUE_LOG_TICKS];            // a ring, by tick
    SC_ARRAY(struct sc_cue_candidate) candidates; // scratch: the events of one tick
} sc_cues;

struct sc_stage {
    sc_renderer renderer;
    sc_world *world;
    uint32_t width, height;
    sc_screen_fit fit;

    sc_frame frame;      // its fraction is of the last tick that the time scale did not skip
    float tick_fraction; // the fraction as the program gave it
    double seconds, scaled_seconds;
    sc_cues cues;
    uint32_t latest_tick; // the highest since the last reset or rewind
    uint32_t drawn_tick;  // what that was at the last frame
    uint32_t shown_tick;  // the last that the renderer has had
    bool rolling_back;    // the world has gone back from that tick, and has yet to reach it again
    bool repeating;       // the last tick had run before

    bool has_remote_players; // until set, every player is local
    SC_ARRAY(int32_t) local_players;

    SC_ARRAY(sc_presenter) presenters;
    void **subsystem_data; // one for each subsystem
};

// cues.c
void sc_cues_gather(sc_stage *stage); // queues the new cues of the tick that has just run
void sc_cues_release(sc_cues *cues);  // and leaves them as {0}
