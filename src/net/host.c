// The host: it answers guests, confirms every seat's input, and passes that on with its states and hashes.
#include "net/state.h"
#include "net/transfer.h"

#include <scoria/scene.h>

#include <math.h>

enum {
    LARGEST_MESSAGE = 2 * SC_LARGEST_PACKED_INPUT, // bytes, from a guest
    MOST_EARLY = 2 * SC_NET_FRAMES,                // ticks by which an input may be ahead of the host's clock
    IDLE_FROM = 30,                                // missed ticks after which a player lets go of everything
    MESSAGE_RATE = 4096,                           // bytes a second of a guest's game messages
    MESSAGE_BURST = 4 * MESSAGE_RATE,
    LARGEST_BACKLOG = SC_NET_LARGEST_STATE + (4 << 20), // bytes that wait for one guest
};

static const double GREETING_SECONDS = 5; // for a new link to introduce itself, or to take its refusal
static const double STALLED_FROM =
    0.3; // seconds unheard, after which a guest counts as loading or stalled too
static const double STATE_INTERVAL = 1; // seconds between the states that one guest can ask for

// ---- Inputs

static bool is_seated(const sc_net_member *owner) { return owner && owner->presence != SC_MEMBER_LOADING; }

// A join or a leave goes with the seat's next input, and so happens in the same tick everywhere.
static void confirm(sc_net *net, uint32_t seat, sc_bytes *packed, uint32_t flags) {
    sc_net_seat *state = &net->host.seats[seat];
    const bool in_world = is_seated(sc_roster_owner(net, seat));
    if (in_world != state->in_world) flags |= in_world ? SC_PACKED_JOINS : SC_PACKED_LEAVES;
    state->in_world = in_world;
    if (state->late.count && in_world) sc_merge_inputs(packed, &state->late);
    state->late.count = 0;
    if (sc_roster_owner(net, seat) == net->members && sc_packed_message_bytes(packed))
        flags |= SC_PACKED_HOSTS_OWN;
    sc_set_host_flags(packed, flags);
    sc_timeline_confirm(&net->timeline, seat, packed);
}

// Confirms for a player whose input has not come what everyone has predicted, so that nothing rolls back.
static void fill_in(sc_net *net, uint32_t seat, uint32_t last_tick) {
    const sc_input_stream *stream = &net->timeline.seats[seat];
    sc_net_seat *state = &net->host.seats[seat];
    const bool is_taken = is_seated(sc_roster_owner(net, seat));
    sc_bytes packed = {0};
    while (stream->confirmed < last_tick) {
        packed.count = 0;
        state->missed = is_taken && !state->late.count ? state->missed + 1 : 0;
        if (is_taken && state->late.count) {
            SC_SWAP(packed, state->late);
        } else if (is_taken) {
            sc_bytes_write(&packed, stream->prediction.packed.items, stream->prediction.packed.count);
        }
        confirm(net, seat, &packed, state->missed > IDLE_FROM ? SC_PACKED_IDLE : 0);
    }
    SC_RELEASE(packed);
}

// An input whose tick is already confirmed goes with the next, so that no turn or message is lost.
static void take_input(sc_net *net, uint32_t seat, uint32_t tick, sc_bytes *packed) {
    sc_net_seat *state = &net->host.seats[seat];
    if (tick <= net->timeline.seats[seat].confirmed) {
        if (state->late.count) sc_merge_inputs(packed, &state->late);
        SC_SWAP(state->late, *packed);
        return;
    }
    fill_in(net, seat, tick - 1);
    state->missed = 0;
    confirm(net, seat, packed, 0);
}

static bool is_waited_for(const sc_net *net, const sc_net_peer *peer) {
    return peer && peer->is_scripted && net->timeline.scripted;
}

static void meet_deadlines(sc_net *net) {
    const uint32_t now = (uint32_t)net->clock;
    const bool is_at_end = now >= net->desc.last_tick;
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++) {
        const sc_net_member *owner = sc_roster_owner(net, seat);
        if (!is_seated(owner)) {
            fill_in(net, seat, now + SC_NET_MOST_DELAY);
        } else if (!is_waited_for(net, sc_roster_peer(net, owner))) {
            fill_in(net, seat, is_at_end ? now : now - SC_MIN(now, SC_NET_MOST_LATE));
        }
    }
}

// A guest's first input of each seat is a change from nothing.
static void forward_inputs(sc_net *net, sc_net_peer *peer) {
    static const sc_timed_input nothing = {0};
    sc_bytes *message = sc_net_begin_message(net, SC_MESSAGE_INPUTS);
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++) {
        while (peer->forwarded[seat] < net->timeline.seats[seat].confirmed) {
            const uint32_t tick = ++peer->forwarded[seat];
            const sc_bytes *packed = &sc_timeline_input(&net->timeline, seat, tick)->packed;
            const sc_bytes *before =
                &(tick == peer->first_tick ? &nothing : sc_timeline_input(&net->timeline, seat, tick - 1))
                     ->packed;
            const bool is_same = packed->count == before->count &&
                                 (!packed->count || memcmp(packed->items, before->items, packed->count) == 0);
            SC_PUSH(*message, (uint8_t)(seat | (is_same ? 0 : SC_INPUT_CHANGED)));
            if (!is_same) sc_write_changed_runs(message, before, packed);
        }
    }
    if (message->count > 1) sc_link_post(&peer->link, message);
}

// ---- Peers

static void drop_peer(sc_net *net, sc_net_peer *peer) {
    sc_net_host *host = &net->host;
    SC_ITEMS(place, host->peers) {
        if (*place == peer) *place = host->peers.items[--host->peers.count];
    }
    sc_link_release(&peer->link);
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++) SC_RELEASE(peer->last_input[seat]);
    free(peer);
}

static void dismiss(sc_net *net, sc_net_peer *peer) {
    sc_net_member *member = peer->id ? sc_roster_find(net, peer->id) : NULL;
    if (member) sc_roster_remove(net, member);
    drop_peer(net, peer);
}

static void refuse(sc_net *net, sc_net_peer *peer, const char *reason) {
    sc_net_member *member = peer->id ? sc_roster_find(net, peer->id) : NULL;
    if (member) sc_roster_remove(net, member);
    sc_bytes *message = sc_net_begin_message(net, SC_MESSAGE_REFUSE);
    sc_write_text(message, reason);
    sc_link_post(&peer->link, message);
    peer->id = 0;
    peer->is_refused = true;
    peer->has_state = peer->wants_state = false;
    peer->deadline = net->now + GREETING_SECONDS;
}

// When there is no room, the oldest link that is no member's makes way.
static void add_peer(sc_net *net, const sc_net_address *address, uint64_t token) {
    sc_net_peer *oldest = NULL;
    SC_ITEMS(peer, net->host.peers) {
        if (!(*peer)->id && (!oldest || (*peer)->deadline < oldest->deadline)) oldest = *peer;
    }
    if (net->host.peers.count >= SC_NET_MOST_PEERS) {
        if (!oldest) return;
        drop_peer(net, oldest);
    }
    sc_net_peer *peer = SC_NEW(sc_net_peer, 1);
    peer->link.address = *address;
    peer->link.token = token;
    peer->link.heard_at = net->now;
    peer->link.owes_ack = true;
    peer->deadline = net->now + GREETING_SECONDS;
    peer->message_allowance = MESSAGE_BURST;
    SC_PUSH(net->host.peers, peer);
}

static void drop_stale_peers(sc_net *net) {
    for (uint32_t i = net->host.peers.count; i-- > 0;) {
        sc_net_peer *peer = net->host.peers.items[i];
        const bool is_stale = peer->id ? !sc_roster_find(net, peer->id) : net->now > peer->deadline;
        if (is_stale || sc_link_backlog(&peer->link) > LARGEST_BACKLOG) dismiss(net, peer);
    }
}

// ---- A guest's messages. Each returns false if it makes no sense

static void admit(sc_net *net, sc_net_peer *peer, sc_reader in) {
    sc_error refusal;
    sc_net_member *member = sc_roster_admit(net, in, &peer->is_scripted, &refusal);
    if (!member) {
        refuse(net, peer, refusal.message);
        return;
    }
    sc_net_peer *former = sc_roster_peer(net, member);
    if (former) {
        peer->next_state_at = former->next_state_at;
        drop_peer(net, former);
    }
    peer->id = member->id;
    peer->wants_state = true;
}

static bool take_guest_input(sc_net *net, sc_net_peer *peer, const sc_net_member *member, sc_reader in) {
    uint8_t seat;
    uint32_t tick;
    SC_READ(&in, seat);
    SC_READ(&in, tick);
    if (seat >= SC_MOST_PLAYERS || tick <= peer->received[seat]) return false;
    sc_read_changed_runs(&in, &peer->last_input[seat], SC_LARGEST_PACKED_INPUT);
    if (in.failed) return false;
    peer->received[seat] = tick;
    if (!net->started || !is_seated(member) || sc_roster_owner(net, seat) != member ||
        tick > net->clock + MOST_EARLY)
        return true;

    sc_bytes *packed = &net->packed;
    packed->count = 0;
    sc_bytes_write(packed, peer->last_input[seat].items, peer->last_input[seat].count);
    const uint32_t message_bytes = is_waited_for(net, peer) ? 0 : sc_packed_message_bytes(packed);
    if (message_bytes > peer->message_allowance) {
        sc_drop_packed_messages(packed);
    } else {
        peer->message_allowance -= message_bytes;
    }
    take_input(net, seat, tick, packed);
    return true;
}

static bool take_message(sc_net *net, sc_net_peer *peer, sc_reader in) {
    uint8_t kind;
    if (!SC_READ(&in, kind)) return false;
    if (peer->is_refused) return true;
    if (!peer->id && kind == SC_MESSAGE_INTRODUCE) {
        admit(net, peer, in);
        return true;
    }
    sc_net_member *member = peer->id ? sc_roster_find(net, peer->id) : NULL;
    if (!member) return false;
    switch (kind) {
    case SC_MESSAGE_READY: return peer->is_ready = peer->has_state;
    case SC_MESSAGE_INPUT: return take_guest_input(net, peer, member, in);
    case SC_MESSAGE_WANT_SEATS: {
        uint8_t count;
        if (SC_READ(&in, count)) sc_roster_resize_seats(net, member, count);
        return !in.failed;
    }
    case SC_MESSAGE_DIVERGED:
        SC_READ(&in, peer->diverged_at);
        peer->wants_state = true;
        return SC_READ(&in, peer->least_state_tick);
    default: return false;
    }
}

// Only a guest that can receive at its address learns the token, and the host keeps nothing until then.
static uint64_t token_for(const sc_net *net, const sc_net_address *address, uint64_t nonce) {
    uint8_t both[sizeof *address + sizeof nonce];
    memcpy(both, address, sizeof *address);
    memcpy(both + sizeof *address, &nonce, sizeof nonce);
    return sc_siphash(net->desc.secret, both, sizeof both) | 1;
}

static sc_net_peer *peer_at(const sc_net *net, const sc_net_address *address, uint64_t token) {
    SC_ITEMS(peer, net->host.peers) {
        if ((*peer)->link.token == token && sc_same_address(&(*peer)->link.address, address)) return *peer;
    }
    return NULL;
}

static void shake_hands(sc_net *net, const sc_net_address *from, sc_packet_kind kind, uint64_t nonce,
                        sc_reader in) {
    const uint64_t token = token_for(net, from, nonce);
    const struct __attribute__((packed)) {
        uint32_t protocol;
        uint64_t token;
    } challenge = {SC_NET_PROTOCOL, token};
    uint64_t theirs;
    if (kind == SC_PACKET_HELLO && in.left >= sizeof challenge)
        sc_net_send_packet(net, from, SC_PACKET_CHALLENGE, nonce, &challenge, sizeof challenge);
    if (kind == SC_PACKET_CONNECT && SC_READ(&in, theirs) && theirs == token && !peer_at(net, from, token))
        add_peer(net, from, token);
}

void sc_host_receive(sc_net *net, const sc_net_address *from, sc_packet_kind kind, uint64_t word,
                     sc_reader in) {
    if (kind == SC_PACKET_HELLO || kind == SC_PACKET_CONNECT) shake_hands(net, from, kind, word, in);
    sc_net_peer *peer = peer_at(net, from, word);
    if (kind == SC_PACKET_BYE && peer) dismiss(net, peer);
    if (kind != SC_PACKET_DATA) return;
    if (!peer) {
        sc_net_send_packet(net, from, SC_PACKET_UNKNOWN, word, NULL, 0);
        return;
    }
    sc_link_receive(&peer->link, in, net->now);
    for (sc_reader message; sc_link_next_message(&peer->link, LARGEST_MESSAGE, &message);) {
        if (take_message(net, peer, message)) continue;
        dismiss(net, peer);
        return;
    }
}

// ---- States and hashes

static bool is_owed_state(const sc_net *net, const sc_net_peer *peer) {
    return peer->wants_state && net->now >= peer->next_state_at &&
           net->timeline.settled >= peer->least_state_tick && sc_link_backlog(&peer->link) < SC_NET_DATAGRAM;
}

// The world must be at its last settled tick.
static void send_state(sc_net *net, sc_net_peer *peer) {
    const sc_world *world = sc_net_world(net);
    if (peer->has_state) forward_inputs(net, peer);
    const sc_net_level level = net->desc.game.level(net->desc.game.context);
    sc_bytes *message = sc_net_begin_message(net, SC_MESSAGE_STATE);
    SC_PUSH(*message, net->timeline.scripted);
    sc_write_text(message, level.first);
    sc_write_text(message, level.path);
    sc_write_text(message, level.entrance);
    sc_write_transfer(message, world);
    if (message->count > SC_NET_LARGEST_STATE) {
        refuse(net, peer, "the game has changed too much since the level began to be sent");
        return;
    }
    sc_link_post(&peer->link, message);
    if (!peer->has_state) {
        peer->first_tick = sc_now(world) + 1;
        for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++) peer->forwarded[seat] = sc_now(world);
    }
    peer->has_state = true;
    peer->wants_state = sc_now(world) < peer->least_state_tick;
    peer->next_state_at = net->now + STATE_INTERVAL;
}

static void warn_of_divergence(sc_net *net, const sc_net_peer *peer) {
    const sc_net_member *member = sc_roster_find(net, peer->id);
    sc_warn(sc_world_warnings(sc_net_world(net)), "online", "",
            "the game of player %d had diverged by tick %u, and is put right; that machine lists the fields",
            member && member->player_count ? member->players[0] : 0, peer->diverged_at);
}

// Peers may come and go while the world settles, so that is done before any is picked.
static void send_owed_states(sc_net *net) {
    bool owes_any = false;
    SC_ITEMS(peer, net->host.peers) owes_any |= is_owed_state(net, *peer);
    if (!owes_any) return;
    sc_timeline_settle(&net->timeline);
    SC_ITEMS(peer, net->host.peers) {
        if (!is_owed_state(net, *peer)) continue;
        if ((*peer)->has_state) warn_of_divergence(net, *peer);
        send_state(net, *peer);
    }
}

void sc_host_share_state(sc_net *net) {
    SC_ITEMS(peer, net->host.peers) {
        if ((*peer)->has_state) send_state(net, *peer);
    }
}

void sc_host_note_hash(sc_net *net, uint32_t tick, uint64_t hash) {
    sc_bytes *message = sc_net_begin_message(net, SC_MESSAGE_HASH);
    SC_WRITE(message, tick);
    SC_WRITE(message, hash);
    SC_ITEMS(peer, net->host.peers) {
        if ((*peer)->has_state) sc_link_post(&(*peer)->link, message);
    }
}

// ---- Hosting

// A player whom the level has placed needs no join. Unless a script plays, empty seats leave.
static void start(sc_net *net) {
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++) {
        const bool is_placed = sc_find_player(sc_net_world(net), (int32_t)seat + 1).generation;
        net->host.seats[seat].in_world =
            is_seated(sc_roster_owner(net, seat)) ? is_placed : !net->timeline.scripted;
    }
    net->started = net->host.roster_changed = true;
}

// A guest that takes over goes on from its last final tick, and the others get its state as they reconnect.
void sc_host_begin(sc_net *net) {
    sc_timeline_settle(&net->timeline);
    sc_timeline_restart(&net->timeline);
    net->clock = net->sampled = net->timeline.settled;
    if (!net->status.is_borrowed) net->timeline.scripted = net->desc.scripted;
    net->status.is_host = true;
    net->status.silence = 0;
    if (net->started) start(net);
    sc_roster_begin(net);
}

static bool may_start(sc_net *net) {
    uint32_t players = 0;
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++) players += is_seated(sc_roster_owner(net, seat));
    return net->host.is_told_to_start || (net->desc.start_with && players >= net->desc.start_with);
}

static double longest_round_trip(sc_net *net) {
    double longest = 0;
    SC_ITEMS(peer, net->host.peers) {
        const sc_net_member *member = (*peer)->is_ready ? sc_roster_find(net, (*peer)->id) : NULL;
        if (member && member->player_count) longest = fmax(longest, (*peer)->link.round_trip);
    }
    return longest;
}

static void tend_peers(sc_net *net, double seconds) {
    sc_roster_update(net);
    drop_stale_peers(net);
    SC_ITEMS(peer, net->host.peers)
        (*peer)->message_allowance = fmin((*peer)->message_allowance + seconds * MESSAGE_RATE, MESSAGE_BURST);
    net->host.unplayed = net->started ? fmin(net->host.unplayed + seconds, SC_NET_LONGEST_STEP) : 0;
}

static void keep_time(sc_net *net) {
    sc_net_advance_clock(net, net->host.unplayed * SC_TICKS_PER_SECOND);
    net->host.unplayed = 0;
}

static void send_news(sc_net *net) {
    SC_ITEMS(peer, net->host.peers) {
        if ((*peer)->has_state) forward_inputs(net, *peer);
    }
    sc_roster_publish(net); // after the inputs, from whose end a guest starts to fill a new seat
    SC_ITEMS(peer, net->host.peers) sc_net_flush(net, &(*peer)->link);
}

void sc_host_update(sc_net *net, double seconds) {
    if (net->wants_seats) sc_roster_resize_seats(net, net->members, net->desc.local_players);
    net->wants_seats = false;
    tend_peers(net, seconds);
    if (!net->started && may_start(net)) start(net);
    net->status.phase = net->started ? SC_NET_PLAYING : SC_NET_LOBBY;
    if (net->started) {
        keep_time(net);
        sc_net_adapt_delay(net, longest_round_trip(net));
        sc_net_sample(net, take_input);
        meet_deadlines(net);
    }
    send_owed_states(net);
    send_news(net);
    sc_net_run(net);
}

static bool is_anyone_watching(const sc_net *net) {
    SC_ITEMS(peer, net->host.peers) {
        if ((*peer)->is_ready && net->now - (*peer)->link.heard_at < STALLED_FROM) return true;
    }
    return false;
}

// The host's own players are filled in as a slow guest's are. While every machine is busy, as with loading
// the next level, the game waits for the first.
void sc_host_serve(sc_net *net, double seconds) {
    tend_peers(net, seconds);
    if (net->started) {
        if (is_anyone_watching(net)) keep_time(net);
        meet_deadlines(net);
    }
    send_news(net);
}

bool sc_host_has_sent_all(const sc_net *net) {
    SC_ITEMS(peer, net->host.peers) {
        if ((*peer)->has_state && !sc_link_is_drained(&(*peer)->link)) return false;
    }
    return true;
}

void sc_host_release(sc_net *net) {
    sc_net_host *host = &net->host;
    while (host->peers.count) {
        sc_net_say_goodbye(net, &host->peers.items[0]->link);
        drop_peer(net, host->peers.items[0]);
    }
    SC_RELEASE(host->peers);
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++) SC_RELEASE(host->seats[seat].late);
}
