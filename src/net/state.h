// The inside of an online session: net.c has what every machine does, host.c and guest.c the two roles, and
// roster.c the host's list of members.
#pragma once

#include "net/link.h"
#include "net/timeline.h"

enum {
    SC_NET_PROTOCOL = 1,
    SC_NET_HELLO_BYTES = 32,                     // no answer to a stranger is longer
    SC_NET_LARGEST_STATE = 32 << 20,             // bytes of a host's message
    SC_NET_LONGEST_TEXT = 256,                   // bytes of a game's id, a version or a level's path
    SC_NET_MOST_DELAY = 3,                       // ticks of input delay
    SC_NET_MOST_LATE = 15,                       // ticks for which a host waits for an input
    SC_NET_MOST_PEERS = SC_NET_MOST_MEMBERS + 8, // with those that have yet to be let in
};
#define SC_NET_LONGEST_STEP 0.5 // seconds of a stall that count, as while a level loads
#define SC_NET_PATIENCE 10.0    // seconds of silence after which a peer is given up

// The first byte of a message on a link. Seats count from 0.
typedef enum sc_message_kind {
    // From a guest.
    SC_MESSAGE_INTRODUCE,  // game id, version, engine version, name; u64 schema, u64 ticket, u8 seat + 1,
                           // u8 players, u8 scripted
    SC_MESSAGE_READY,      // it has the world, and has caught up
    SC_MESSAGE_INPUT,      // u8 seat, u32 tick, the runs that changed since its last input for that seat
    SC_MESSAGE_WANT_SEATS, // u8 count
    SC_MESSAGE_DIVERGED,   // u32 the tick whose hash differed, u32 its last settled tick

    // From the host.
    SC_MESSAGE_REFUSE, // the reason
    SC_MESSAGE_ROSTER, // u8 started, then for each member: u64 id, name, u8 presence, u16 ping, its seats
    SC_MESSAGE_STATE,  // u8 scripted, the texts of an sc_net_level, a transfer (transfer.h)
    SC_MESSAGE_INPUTS, // for each confirmed input: u8 seat, + SC_INPUT_CHANGED and runs unless it is the same
    SC_MESSAGE_HASH,   // u32 tick, u64 hash
} sc_message_kind;
enum { SC_INPUT_CHANGED = 0x80 };

// What a host keeps for each link.
typedef struct sc_net_peer {
    sc_net_link link;
    uint64_t id;     // of its member, or 0 until it has introduced itself
    double deadline; // by which it must have, or a refused one is dropped
    bool is_refused, is_scripted, is_ready;

    bool has_state, wants_state;
    uint32_t diverged_at, least_state_tick;
    double next_state_at;

    uint32_t first_tick;                 // of its inputs: the one after its first state
    uint32_t forwarded[SC_MOST_PLAYERS]; // the last tick that it was sent, for each seat
    uint32_t received[SC_MOST_PLAYERS];  // the last that it sent
    sc_bytes last_input[SC_MOST_PLAYERS];
    double message_allowance; // bytes
} sc_net_peer;

// What a host keeps for each seat.
typedef struct sc_net_seat {
    uint64_t last_owner;
    bool in_world;   // by the inputs confirmed so far
    uint32_t missed; // ticks in a row that were filled in
    sc_bytes late;   // the inputs that came too late, merged, to go with the next
} sc_net_seat;

typedef struct sc_net_host {
    SC_ARRAY(sc_net_peer *) peers;
    sc_net_seat seats[SC_MOST_PLAYERS];
    double heard_at[SC_NET_MOST_MEMBERS]; // for each member
    bool is_told_to_start, roster_changed;
    double roster_due;
    double unplayed; // seconds by which the clock has yet to move on
} sc_net_host;

// A hash that waits for the other machine's.
typedef struct sc_hash_check {
    uint32_t tick;
    bool is_hosts;
    uint64_t hash;
} sc_hash_check;

typedef struct sc_net_guest {
    sc_net_address host;
    bool knows_host, host_has_left;
    uint64_t nonce; // of this attempt to connect
    double give_up_at, retry_at;
    sc_net_link link; // its token is 0 until the host has answered
    bool has_state, is_ready;
    sc_bytes last_sent[SC_MOST_PLAYERS], last_received[SC_MOST_PLAYERS];
    double clock_error; // ticks behind the host, smoothed

    sc_hash_check checks[SC_NET_HISTORY];
    uint32_t agreed_at, diverged_at; // ticks; the second is 0 unless a repair is awaited
    bool awaits_load;
} sc_net_guest;

// A copy of what the program may ask, which sc_net_serve leaves alone.
typedef struct sc_net_report {
    sc_net_status status;
    sc_net_member members[SC_NET_MOST_MEMBERS];
    uint32_t member_count;
    bool is_finished;
} sc_net_report;

struct sc_net {
    pthread_mutex_t lock; // held in each call, except while the game runs a tick or loads
    sc_net_report report;

    sc_net_desc desc;
    bool wants_seats; // `desc.local_players` has changed
    uint64_t schema;  // of the world
    sc_arena texts;
    sc_net_status status;
    uint64_t ticket, id; // the id is a hash of the ticket, which only hosts are shown
    uint64_t draws;

    sc_net_member members[SC_NET_MOST_MEMBERS];
    uint32_t member_count;
    bool started;

    double now;         // seconds, with stalls cut short
    double last_update; // by the caller's clock, or NAN
    double last_call;   // likewise, of an update or a serving
    double clock;       // ticks: the world runs to the whole part
    uint32_t sampled;   // the last tick for which this machine's input was taken
    sc_script_view script_views[SC_MOST_PLAYERS];

    sc_timeline timeline;
    sc_net_host host;
    sc_net_guest guest;
    sc_bytes message, packed; // scratch
};

// ---- net.c

static inline sc_world *sc_net_world(const sc_net *net) {
    return net->desc.game.world(net->desc.game.context);
}

uint64_t sc_net_draw(sc_net *net); // a number that no one else can predict
uint64_t sc_net_id_of(uint64_t ticket);
void sc_net_end(sc_net *net, const char *format, ...) SC_PRINTF(2);

// Starts the scratch message.
sc_bytes *sc_net_begin_message(sc_net *net, sc_message_kind kind);

// Sends a datagram of a kind, a word, and `size` more bytes.
void sc_net_send_packet(sc_net *net, const sc_net_address *to, sc_packet_kind kind, uint64_t word,
                        const void *rest, size_t size);
void sc_net_say_goodbye(sc_net *net, const sc_net_link *link);
void sc_net_flush(sc_net *net, sc_net_link *link);

// Moves the clock on, but no further than prediction may go.
void sc_net_advance_clock(sc_net *net, double ticks);
void sc_net_adapt_delay(sc_net *net, double round_trip);

// Takes this machine's input for the ticks that are due, and hands each to `use`.
void sc_net_sample(sc_net *net, void (*use)(sc_net *net, uint32_t seat, uint32_t tick, sc_bytes *packed));

// Runs the world toward the clock.
void sc_net_run(sc_net *net);

// ---- host.c and guest.c. A packet is given from after its kind and word

void sc_host_begin(sc_net *net);
void sc_host_receive(sc_net *net, const sc_net_address *from, sc_packet_kind kind, uint64_t word,
                     sc_reader in);
void sc_host_update(sc_net *net, double seconds);
void sc_host_serve(sc_net *net, double seconds);
void sc_host_note_hash(sc_net *net, uint32_t tick, uint64_t hash);
void sc_host_share_state(sc_net *net);
bool sc_host_has_sent_all(const sc_net *net);
void sc_host_release(sc_net *net);

void sc_guest_connect(sc_net *net, const sc_net_address *host);
void sc_guest_receive(sc_net *net, const sc_net_address *from, sc_packet_kind kind, uint64_t word,
                      sc_reader in);
void sc_guest_update(sc_net *net, double seconds);
void sc_guest_note_hash(sc_net *net, uint32_t tick, uint64_t hash, bool is_hosts);
void sc_guest_await_state(sc_net *net);
void sc_guest_disconnect(sc_net *net);

// ---- roster.c

// Puts this machine first, in place of a host that has left.
void sc_roster_begin(sc_net *net);

// Each gives NULL if there is none.
sc_net_member *sc_roster_find(sc_net *net, uint64_t id);
sc_net_member *sc_roster_self(sc_net *net);
sc_net_member *sc_roster_owner(sc_net *net, uint32_t seat);
sc_net_peer *sc_roster_peer(const sc_net *net, const sc_net_member *member);

// Adds the member that a guest's introduction describes, or finds the one that it was. NULL is a refusal.
sc_net_member *sc_roster_admit(sc_net *net, sc_reader introduction, bool *is_scripted, sc_error *refusal);
void sc_roster_remove(sc_net *net, sc_net_member *member);
void sc_roster_resize_seats(sc_net *net, sc_net_member *member, uint32_t count);

void sc_roster_update(sc_net *net);  // pings, presence, and giving up the silent
void sc_roster_publish(sc_net *net); // when it has changed, and now and then
