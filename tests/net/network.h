// Machines that play a tiny game together over a simulated network, in simulated time.
//
// The game has a pawn for each player, which walks and turns by its commands and counts its presses, and
// nothing else, so that hours of it take seconds.
#pragma once

#include "net/net.h"
#include "support/test.h"

#include <scoria/gameplay.h>
#include <scoria/scene.h>

enum { MOST_MACHINES = 12 };

struct pawn {
    uint32_t presses, gifts, joins, departures;
    uint64_t trail; // hashes all that it has done, and when
};
SC_DECLARE_TYPE(pawn);

// A message. It may also change the level, end the game or load a slot.
struct gift {
    int32_t player;
    bool level, wins, loads;
};
SC_DECLARE_TYPE(gift);

typedef struct datagram {
    double due;
    sc_net_address from;
    sc_bytes bytes;
} datagram;

typedef struct machine {
    sc_transport transport;
    sc_net *net; // NULL while the machine is off
    sc_world *world;
    char level[16];
    SC_ARRAY(datagram) inbox;
    uint8_t port; // part of its address
    double next_frame;

    // For a test to set.
    bool is_cut_off; // nothing reaches it or leaves it
    bool is_asleep;  // it runs no frames
    double hitch;    // seconds that its next tick takes, in which the other machines go on
    bool is_busy;    // with that tick
    bool has_other_level;
    uint32_t fault; // added to its pawns' presses in the next tick that is final
    void (*play)(struct machine *self, uint32_t tick, sc_player_input *input); // NULL is random play
    sc_player_input extra; // its turn and messages go with the next input

    // What it has done.
    sc_random random;
    sc_command command;
    uint32_t levels_loaded, last_observed, observed;
    uint64_t bytes_received;
} machine;

extern struct network {
    double now, delay, jitter; // seconds; the last two for each direction
    float loss, doubling;      // chances for each datagram
    sc_random random;
    machine machines[MOST_MACHINES];
    machine *host;
    bool replaces_host;
    SC_ARRAY(uint64_t) hashes; // by tick, from the first machine that observed it
    uint32_t disagreements;    // of other machines with those
} network;

void begin_network(uint64_t seed, double delay, float loss);
void end_network(void);

// The first machine to be switched on hosts. `desc` needs only what differs from a game for eight.
machine *switch_on(uint32_t number, sc_net_desc desc);
void switch_off(machine *self);
void run_for(double seconds);

sc_net_address address_of(const machine *self);
void deliver(machine *to, sc_net_address from, const void *bytes, size_t size);

static inline const sc_net_status *status_of(const machine *self) { return sc_net_status_of(self->net); }
static inline int32_t seat_of(const machine *self) { return sc_net_self(self->net)->players[0]; }
const struct pawn *pawn_of(const machine *self, int32_t player); // also of one who has left; NULL if none
