// A playthrough that is online: it hands its ticks to an online session (net/net.h), which is `run->net`.
//
//     sc_go_online(&run, transport, &desc);
//     while (sc_net_status_of(run.net)->phase != SC_NET_ENDED) sc_net_update(run.net, sc_clock());
//     sc_go_offline(&run);
//
// A guest's own game is set aside while it plays the host's, and comes back as it was.
#pragma once

#include "app/session/playthrough.h"

// As in sc_net_desc.
typedef struct sc_online_desc {
    const char *name;
    uint32_t local_players, start_with;
    int32_t seat;
} sc_online_desc;

// Takes over the transport, which decides whether this machine hosts. It adds --lag and --loss to it.
// Set `run->hooks` first.
void sc_go_online(sc_playthrough *run, sc_transport *transport, const sc_online_desc *desc);

// Goes online if the command line asks for that, and otherwise seats the players of --players.
bool sc_follow_online_options(sc_playthrough *run, sc_error *error);

// A host plays on, and the others' players leave. A guest returns to its own game.
void sc_go_offline(sc_playthrough *run);

// Whether the world has come from another machine. Nothing of it may then go into the user's files.
static inline bool sc_is_borrowed(const sc_playthrough *run) { return run->own_session.world != NULL; }

// The session whose progress and saves are this user's.
static inline sc_session *sc_own_session(sc_playthrough *run) {
    return sc_is_borrowed(run) ? &run->own_session : &run->session;
}

// ---- room.c

// A file of this name among the assets holds the URL of the game's relay. `pack --relay` writes it.
#define SC_RELAY_FILE "relay-url"

// That of --relay, or else of the variable SCORIA_RELAY, or else the one that the game was packed with; or
// NULL. The caller frees it.
char *sc_find_relay(const sc_options *options);

// A transport for that room of the game's relay, or for a new room if the code is empty. A new room's code is
// printed once it is known, if --relay was given.
sc_transport *sc_open_room(sc_playthrough *run, const sc_room_code *room, sc_error *error);
