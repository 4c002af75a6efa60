// The timeline: every seat's input by tick, and the world that is run from them with prediction and rollback.
//
//     settled ........ final ........ now
//
// The host *confirms* each seat's inputs in order, and a tick is *final* once it has done so for all seats.
// Later ticks run on predictions. When an input turns out otherwise, the world is restored from a snapshot,
// and those ticks run again. A tick is *settled* once it is final and has run with the right inputs.
#pragma once

#include "net/input.h"
#include "net/net.h"

#include <pthread.h>

enum {
    SC_NET_HISTORY = 2048,      // ticks of input that are kept: about how far a host's world may fall behind
    SC_NET_MOST_PREDICTED = 40, // ticks past the last settled one
    SC_NET_FRAMES = 64,         // a power of two above that
};

typedef struct sc_timed_input {
    uint32_t tick;
    uint64_t hash;
    sc_bytes packed;
} sc_timed_input;

typedef struct sc_input_stream {
    sc_timed_input inputs[SC_NET_HISTORY]; // a ring. Past `confirmed` it holds only this machine's own
    uint32_t confirmed;
    sc_timed_input prediction; // from the input of its `tick`, the latest
} sc_input_stream;

// A tick that has run, but is not settled.
typedef struct sc_timeline_frame {
    sc_snapshot *before; // the world before the tick, or NULL. The first tick that is not settled has one
    uint64_t inputs;     // the hash of those that it ran with
    uint64_t hash;       // of the world after it, if that is to be compared
} sc_timeline_frame;

// Starts with the first seven fields, and the rest zero.
typedef struct sc_timeline {
    const sc_net_game *game;
    pthread_mutex_t
        *lock; // which the caller holds. While the game ticks or loads, more inputs may be confirmed
    sc_net_statistics *statistics;
    bool observed;                                                  // as in sc_net_desc
    void (*note_hash)(void *context, uint32_t tick, uint64_t hash); // of a settled tick
    void (*serve_slots)(void *context, bool loads);                 // right after a settled tick that asked
    void *context;

    bool scripted;        // the host plays a script: any message may be sent, and every tick is compared
    uint32_t final_limit; // no later tick counts as final
    uint32_t settled;
    uint32_t rerun_to; // the last tick that the latest rollback took back
    uint32_t held; // a tick that would end the level or the game, or save or load it, and waits until it is
                   // final; or 0
    sc_input_stream seats[SC_MOST_PLAYERS];
    sc_timeline_frame frames[SC_NET_FRAMES];
    SC_ARRAY(sc_snapshot *) spare_snapshots;
    sc_player_input scratch;
} sc_timeline;

void sc_timeline_release(sc_timeline *timeline);

// Takes the world as it is now for settled. The second also forgets all inputs.
void sc_timeline_adopt_world(sc_timeline *timeline);
void sc_timeline_restart(sc_timeline *timeline);

// Seats count from 0 here. Confirming is for the seat's next tick, and proposing for a later one.
void sc_timeline_confirm(sc_timeline *timeline, uint32_t seat, const sc_bytes *packed);
void sc_timeline_propose(sc_timeline *timeline, uint32_t seat, uint32_t tick, const sc_bytes *packed);

// The seat's input in the tick, or else the prediction.
const sc_timed_input *sc_timeline_input(const sc_timeline *timeline, uint32_t seat, uint32_t tick);

uint32_t sc_timeline_final(const sc_timeline *timeline);

// Corrects the world, and brings it as near to the tick as prediction may go. It can go back, as far as the
// last settled tick.
void sc_timeline_run_to(sc_timeline *timeline, uint32_t tick);

// Takes the world back to the latest final tick that it has reached.
void sc_timeline_settle(sc_timeline *timeline);
