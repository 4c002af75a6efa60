// An online session: one game on several machines, by deterministic lockstep with prediction and rollback.
// docs/internals/online.md explains it. It has no socket and no clock of its own.
//
//     sc_net *net = sc_net_create(&(sc_net_desc){.transport = udp, .game = callbacks, ...});
//     while (sc_net_status_of(net)->phase != SC_NET_ENDED) sc_net_update(net, clock());
//     sc_net_destroy(net);
//
// One thread makes all the calls and gets all the callbacks, except that any other may call sc_net_serve.
#pragma once

#include "net/transport.h"
#include "world/input.h"

#include <scoria/gameplay/seats.h>

typedef struct sc_net sc_net;

// What has happened to the world, for whoever shows it.
typedef enum sc_net_event {
    SC_NET_TICKED,      // a tick has run, perhaps not for the first time
    SC_NET_ROLLED_BACK, // it was restored to an earlier tick
    SC_NET_REPLACED,    // it has taken on the host's state. SC_NET_ROLLED_BACK follows
} sc_net_event;

// A level, in words that mean the same on every machine.
typedef struct sc_net_level {
    const char *first;    // the file name of the level that the host's program was started with
    const char *path;     // of this level, from that one's folder
    const char *entrance; // as in sc_origin's `options`
} sc_net_level;

// How the session drives the game.
typedef struct sc_net_game {
    void *context;
    sc_world *(*world)(void *context);

    // Adds the input of this machine's players for the tick. `players` are their indices.
    void (*take_input)(void *context, uint32_t tick, const int32_t *players, uint32_t count,
                       sc_tick_input *inputs);

    // Runs sc_tick. See sc_net_desc for `is_observed`.
    void (*tick)(void *context, bool is_observed);
    void (*notify)(void *context, sc_net_event event);

    // Carries out the change of level that the world asks for, or else drops the request.
    void (*change_level)(void *context);

    // On the host: saves and loads as the last tick, which is final, has asked by sc_slot_request.
    void (*serve_slots)(void *context);

    sc_net_level (*level)(void *context); // its texts last until the next call

    // Makes the world one of the host's level, unless it is. The texts are the host's, and not to be trusted.
    bool (*open_level)(void *context, const sc_net_level *level, sc_error *error);
} sc_net_game;

// Texts are copied.
typedef struct sc_net_desc {
    sc_transport *transport; // the session takes it over. It decides who hosts
    sc_net_game game;
    const char *game_id, *version; // a guest with others than the host's is refused
    int32_t max_players;
    uint64_t secret[2]; // random, and known to no one else

    const char *name;       // of this machine's player; optional
    uint32_t local_players; // 0 is a spectator
    int32_t seat;           // the index that the first of them asks for, or 0 for any
    uint32_t start_with;    // a host starts once this many players have joined; with 0, at sc_net_start
    uint32_t last_tick;     // 0 is none

    // The input is a script's, for exactly the ticks that it names. A scripted host waits for scripted
    // guests.
    bool scripted;

    // Each tick is run once when it is final, in order and with `is_observed`: for a trace or a recording.
    bool observed;
} sc_net_desc;

sc_net *sc_net_create(const sc_net_desc *desc);
void sc_net_destroy(sc_net *net); // says goodbye to the others

// Once a frame: receives, runs the ticks that are due, and sends. `now` is in seconds. Afterwards the world
// may be a prediction.
void sc_net_update(sc_net *net, double now);

// While the next update is late, as in a hitch or a level's loading, this does a host's work for its guests
// without the world, which catches up later. Otherwise it does nothing. `now` is by the clock of the updates.
void sc_net_serve(sc_net *net, double now);

// Takes the world back to its latest final tick until the next update: for saving it, or its progress.
void sc_net_settle(sc_net *net);

// Whether the last tick is settled, and the guests have all that they need to settle it too.
bool sc_net_is_finished(const sc_net *net);

// The player's command with the inputs that still wait out the input delay, so that the view need not.
sc_command sc_net_latest_command(sc_net *net, int32_t player);

// ---- For a lobby. The answers are as of the last update

typedef enum sc_net_phase {
    SC_NET_CONNECTING, // also again, after losing the host. The world stands still
    SC_NET_LOBBY,      // until the host starts
    SC_NET_PLAYING,
    SC_NET_ENDED, // `reason` says why
} sc_net_phase;

typedef struct sc_net_statistics {
    uint32_t rollbacks, deepest_rollback, ticks_rolled_back; // for wrong predictions
    uint32_t repairs;                                        // of this machine's world, after it diverged
    uint64_t bytes_sent, bytes_received;                     // in datagrams, without the transport's headers
} sc_net_statistics;

typedef struct sc_net_status {
    sc_net_phase phase;
    sc_error reason;
    bool is_host;
    bool is_borrowed;     // the world has come from another machine, so its progress is not this player's
    float silence;        // seconds since a guest last heard from its host
    float fraction;       // as in sc_frame
    uint32_t input_delay; // ticks
    uint32_t final_tick;  // the last for which every input is known
    sc_net_statistics statistics;
} sc_net_status;

const sc_net_status *sc_net_status_of(const sc_net *net);

enum { SC_NET_MOST_MEMBERS = 16, SC_NET_NAME_BYTES = 32 };

typedef enum sc_presence {
    SC_MEMBER_LOADING, // its players are not in the world yet
    SC_MEMBER_PRESENT,
    SC_MEMBER_SILENT, // for a second or more. After ten it is given up
} sc_presence;

// A machine in the game.
typedef struct sc_net_member {
    uint64_t id;                  // the same after it reconnects
    char name[SC_NET_NAME_BYTES]; // printable UTF-8, perhaps empty
    int32_t players[SC_MOST_PLAYERS];
    uint32_t player_count; // 0 for a spectator
    sc_presence presence;
    uint32_t ping; // ms to the host and back
} sc_net_member;

// The host comes first. The list lasts until the next update.
const sc_net_member *sc_net_members(const sc_net *net, uint32_t *count);
const sc_net_member *sc_net_self(const sc_net *net); // NULL until the host has let this machine in

void sc_net_start(sc_net *net); // on a guest it does nothing

// Asks for more seats at this machine, or gives up the last ones. The next update gets as many as are free.
void sc_net_want_seats(sc_net *net, uint32_t count);
