// A guest: it connects to the host, takes the world from it, sends its own players' input, and keeps its
// clock and its world in step with the host's.
#include "net/state.h"
#include "net/transfer.h"
#include "world/save/saved_state.h"
#include "world/state.h"

#include <math.h>

static const double RETRY_SECONDS = 0.1;  // between tries of the handshake
static const double FRESH_SECONDS = 0.25; // for which the host's last word on its clock is trusted
static const double FAR_OFF = 12;         // ticks from the host's clock, past which a guest jumps or waits
static const double CLOCK_SMOOTHING = 4;  // 1/s: how fast the measured error is believed
static const double CLOCK_GAIN = 0.02;    // change of speed for each tick of error
static const double MOST_SLEW = 0.1;      // the largest such change
static const double LATE_MARGIN = 5;      // ticks by which a distant guest's input beats the host's deadline

// ---- Connecting

void sc_guest_disconnect(sc_net *net) {
    sc_net_guest *guest = &net->guest;
    sc_link_release(&guest->link);
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++) {
        SC_RELEASE(guest->last_sent[seat]);
        SC_RELEASE(guest->last_received[seat]);
    }
    guest->has_state = guest->is_ready = guest->awaits_load = false;
    guest->diverged_at = 0;
}

void sc_guest_connect(sc_net *net, const sc_net_address *host) {
    sc_net_guest *guest = &net->guest;
    guest->host = *host;
    sc_guest_disconnect(net);
    guest->knows_host = true;
    guest->host_has_left = false;
    guest->nonce = sc_net_draw(net);
    guest->retry_at = net->now;
    guest->give_up_at = net->now + SC_NET_PATIENCE;
    net->status.phase = SC_NET_CONNECTING;
    net->status.fraction = 1;
}

static void reconnect(sc_net *net) { sc_guest_connect(net, &net->guest.host); }

static void keep_trying(sc_net *net) {
    sc_net_guest *guest = &net->guest;
    if (net->now >= guest->give_up_at) {
        sc_net_end(net, guest->host_has_left      ? "the host has left"
                        : net->status.is_borrowed ? "the connection to the host was lost"
                                                  : "the host does not answer");
    } else if (guest->knows_host && !guest->host_has_left && net->now >= guest->retry_at) {
        const uint64_t token = guest->link.token;
        sc_net_send_packet(net, &guest->host, token ? SC_PACKET_CONNECT : SC_PACKET_HELLO, guest->nonce,
                           &token, sizeof token);
        guest->retry_at = net->now + RETRY_SECONDS;
    }
}

static void take_challenge(sc_net *net, sc_reader in) {
    uint32_t protocol;
    uint64_t token;
    SC_READ(&in, protocol);
    if (!SC_READ(&in, token)) return;
    if (protocol != SC_NET_PROTOCOL)
        sc_net_end(net, "the host's game was built with another release of Scoria");
    net->guest.link.address = net->guest.host;
    net->guest.link.token = token;
    net->guest.retry_at = net->now;
}

static void introduce(sc_net *net) {
    const sc_net_desc *desc = &net->desc;
    sc_bytes *message = sc_net_begin_message(net, SC_MESSAGE_INTRODUCE);
    sc_write_text(message, desc->game_id);
    sc_write_text(message, desc->version);
    sc_write_text(message, sc_version());
    sc_write_text(message, desc->name);
    SC_WRITE(message, net->schema);
    SC_WRITE(message, net->ticket);
    const uint8_t wishes[] = {(uint8_t)desc->seat, (uint8_t)desc->local_players, desc->scripted};
    SC_WRITE(message, wishes);
    sc_link_post(&net->guest.link, message);
}

// The ticks that are final still run, since a script's last may be among them.
static void lose_host(sc_net *net) {
    sc_timeline_run_to(&net->timeline, SC_MIN(sc_timeline_final(&net->timeline), net->desc.last_tick));
    reconnect(net);
    net->guest.host_has_left = true;
    if (!net->desc.transport->replaces_host) sc_net_end(net, "the host has left");
}

// ---- Comparing hashes

void sc_guest_note_hash(sc_net *net, uint32_t tick, uint64_t hash, bool is_hosts) {
    sc_net_guest *guest = &net->guest;
    if (!guest->has_state || guest->diverged_at || tick <= guest->agreed_at) return;
    if (guest->awaits_load && tick > net->timeline.settled) { // the host has gone on without loading
        guest->diverged_at = net->timeline.settled;
        net->timeline.final_limit = UINT32_MAX;
        return;
    }
    sc_hash_check *check = &guest->checks[tick % SC_NET_HISTORY];
    if (check->tick != tick || check->is_hosts == is_hosts) {
        *check = (sc_hash_check){tick, is_hosts, hash};
    } else if (check->hash == hash) {
        guest->agreed_at = tick;
    } else {
        guest->diverged_at = tick;
    }
}

void sc_guest_await_state(sc_net *net) {
    net->timeline.final_limit = net->timeline.settled;
    net->guest.awaits_load = true;
}

// No more ticks settle until the host's state has come, so that the two can be compared at one tick.
static void ask_for_repair(sc_net *net) {
    sc_timeline *timeline = &net->timeline;
    if (!net->guest.diverged_at || timeline->final_limit != UINT32_MAX) return;
    timeline->final_limit = timeline->settled;
    sc_bytes *message = sc_net_begin_message(net, SC_MESSAGE_DIVERGED);
    SC_WRITE(message, net->guest.diverged_at);
    SC_WRITE(message, timeline->settled);
    sc_link_post(&net->guest.link, message);
}

// `ours` is this machine's world at the tick of the host's, which the world now is; or it is empty.
static void report_divergence(sc_net *net, const sc_bytes *ours) {
    const sc_net_guest *guest = &net->guest;
    sc_world *world = sc_net_world(net);
    sc_bytes text = {0};
    if (guest->diverged_at == guest->agreed_at + 1) {
        sc_bytes_print(&text, "in tick %u", guest->diverged_at);
    } else {
        sc_bytes_print(&text, "between ticks %u and %u", guest->agreed_at, guest->diverged_at);
    }
    sc_bytes_print(&text, ", and was put right; --sync-test finds most causes");
    if (ours->count) {
        sc_bytes_print(&text, ". At tick %u, these differed:", sc_now(world));
        sc_describe_divergence(&text, ours, world);
    }
    sc_warn(sc_world_warnings(world), "online", "", "this game diverged from the host's %s",
            (char *)text.items);
    SC_RELEASE(text);
    net->status.statistics.repairs++;
}

// ---- The host's messages. Each returns false if it makes no sense

static bool read_level(sc_reader *in, char texts[3][SC_NET_LONGEST_TEXT], sc_net_level *level) {
    for (int i = 0; i < 3; i++) sc_copy_peer_text(texts[i], SC_NET_LONGEST_TEXT, sc_read_text(in));
    *level = (sc_net_level){texts[0], texts[1], texts[2]};
    return !in->failed;
}

static void adopt_world(sc_net *net) {
    sc_net_guest *guest = &net->guest;
    const sc_net_game *game = &net->desc.game;
    if (guest->has_state) {
        sc_timeline_adopt_world(&net->timeline);
    } else {
        sc_timeline_restart(&net->timeline);
        net->clock = net->sampled = net->timeline.settled;
        guest->clock_error = 0;
    }
    memset(guest->checks, 0, sizeof guest->checks);
    guest->agreed_at = net->timeline.settled;
    guest->diverged_at = 0;
    guest->has_state = true;
    guest->awaits_load = false;
    game->notify(game->context, SC_NET_REPLACED);
    game->notify(game->context, SC_NET_ROLLED_BACK);
}

static bool take_state(sc_net *net, sc_reader in) {
    sc_timeline *timeline = &net->timeline;
    const sc_net_game *game = &net->desc.game;
    char texts[3][SC_NET_LONGEST_TEXT];
    sc_net_level level;
    uint8_t scripted;
    SC_READ(&in, scripted);
    if (!read_level(&in, texts, &level)) return false;

    const uint32_t tick = sc_transfer_tick(in);
    const bool is_repair = net->guest.diverged_at;
    sc_bytes ours = {0};
    if (net->guest.has_state) {
        if (tick < timeline->settled) return true; // a load has made the repair needless
        timeline->final_limit = tick;
        if (sc_timeline_final(timeline) != tick) return false;
        sc_timeline_run_to(timeline, tick);
        if (is_repair) sc_write_keyframe(&ours, sc_net_world(net));
    } else {
        sc_timeline_settle(timeline);
    }
    const sc_world *before = sc_net_world(net);
    sc_error error;
    bool taken = game->open_level(game->context, &level, &error);
    net->status.is_borrowed |= taken;
    taken = taken && sc_restore_transfer(in, sc_net_world(net), &error);
    if (taken) {
        if (before != sc_net_world(net)) ours.count = 0;
        if (is_repair) report_divergence(net, &ours);
        timeline->scripted = scripted;
        adopt_world(net);
    } else {
        sc_timeline_restart(timeline);
        sc_net_end(net, "%s", error.message);
    }
    SC_RELEASE(ours);
    return true;
}

static bool read_member(sc_reader *in, sc_net_member *member, uint32_t *taken_seats) {
    uint8_t presence, count;
    uint16_t ping;
    SC_READ(in, member->id);
    sc_copy_peer_text(member->name, sizeof member->name, sc_read_text(in));
    SC_READ(in, presence);
    SC_READ(in, ping);
    SC_READ(in, count);
    member->presence = SC_MIN(presence, SC_MEMBER_SILENT);
    member->ping = ping;
    for (member->player_count = 0; member->player_count < count; member->player_count++) {
        uint8_t seat;
        if (!SC_READ(in, seat) || seat >= SC_MOST_PLAYERS || *taken_seats >> seat & 1) return false;
        *taken_seats |= 1u << seat;
        member->players[member->player_count] = seat + 1;
    }
    return !in->failed;
}

static bool take_roster(sc_net *net, sc_reader in) {
    uint8_t started;
    SC_READ(&in, started);
    net->started = started;
    uint32_t taken_seats = 0;
    for (net->member_count = 0; in.left; net->member_count++) {
        if (net->member_count == SC_NET_MOST_MEMBERS ||
            !read_member(&in, &net->members[net->member_count], &taken_seats))
            return false;
    }
    return !in.failed;
}

static bool take_inputs(sc_net *net, sc_reader in) {
    sc_timeline *timeline = &net->timeline;
    while (in.left && net->guest.has_state) {
        uint8_t head;
        SC_READ(&in, head);
        const uint32_t seat = head % SC_MOST_PLAYERS;
        sc_bytes *packed = &net->guest.last_received[seat];
        if (head & SC_INPUT_CHANGED) sc_read_changed_runs(&in, packed, SC_LARGEST_PACKED_INPUT);
        if (in.failed) return false;
        if (timeline->seats[seat].confirmed + 1 >= timeline->settled + SC_NET_HISTORY - SC_NET_FRAMES) {
            reconnect(net); // this machine is so far behind that a new state is quicker
            return true;
        }
        sc_timeline_confirm(timeline, seat, packed);
    }
    return net->guest.has_state;
}

static bool take_message(sc_net *net, sc_reader in) {
    uint8_t kind;
    if (!SC_READ(&in, kind)) return false;
    switch (kind) {
    case SC_MESSAGE_REFUSE: {
        char reason[3 * SC_NET_LONGEST_TEXT];
        sc_copy_peer_text(reason, sizeof reason, sc_read_text(&in));
        sc_net_end(net, "the host refuses: %s", reason);
        return true;
    }
    case SC_MESSAGE_HASH: {
        uint32_t tick;
        uint64_t hash;
        SC_READ(&in, tick);
        if (SC_READ(&in, hash)) sc_guest_note_hash(net, tick, hash, true);
        return !in.failed;
    }
    case SC_MESSAGE_ROSTER: return take_roster(net, in);
    case SC_MESSAGE_STATE: return take_state(net, in);
    case SC_MESSAGE_INPUTS: return take_inputs(net, in);
    default: return false;
    }
}

void sc_guest_receive(sc_net *net, const sc_net_address *from, sc_packet_kind kind, uint64_t word,
                      sc_reader in) {
    sc_net_guest *guest = &net->guest;
    sc_net_link *link = &guest->link;
    if (!guest->knows_host || guest->host_has_left || !sc_same_address(from, &guest->host)) return;
    if (kind == SC_PACKET_CHALLENGE && word == guest->nonce && !link->token) take_challenge(net, in);
    if (!link->token || word != link->token) return;
    if (kind == SC_PACKET_UNKNOWN) reconnect(net);
    if (kind == SC_PACKET_BYE) lose_host(net);
    if (kind != SC_PACKET_DATA) return;

    const bool had_heard = link->has_heard;
    sc_link_receive(link, in, net->now);
    if (link->has_heard && !had_heard) introduce(net);
    for (sc_reader message;
         net->status.phase != SC_NET_ENDED && sc_link_next_message(link, SC_NET_LARGEST_STATE, &message);) {
        if (!take_message(net, message)) sc_net_end(net, "the host has sent something that makes no sense");
    }
}

// ---- Playing

// A guest keeps the host's time, so that each predicts the other by half the round trip. One that is too far
// away for its input to meet the host's deadline runs ahead.
static double ideal_clock(const sc_net *net) {
    const sc_net_link *link = &net->guest.link;
    const double rate = SC_TICKS_PER_SECOND, one_way = link->round_trip / 2 * rate;
    const double lead = fmax(one_way + LATE_MARGIN - net->status.input_delay - SC_NET_MOST_LATE, 0);
    return link->peer_clock + (net->now - link->peer_clock_at) * rate + one_way + lead;
}

static void keep_time(sc_net *net, double seconds) {
    sc_net_guest *guest = &net->guest;
    double ticks = seconds * SC_TICKS_PER_SECOND;
    if (net->now - guest->link.peer_clock_at < FRESH_SECONDS) {
        const double error = ideal_clock(net) - (net->clock + ticks);
        if (fabs(error) > FAR_OFF) {
            ticks = fmax(ticks + error, 0);
            guest->clock_error = 0;
        } else {
            guest->clock_error += (error - guest->clock_error) * fmin(seconds * CLOCK_SMOOTHING, 1);
            ticks *= 1 + fmin(fmax(guest->clock_error * CLOCK_GAIN, -MOST_SLEW), MOST_SLEW);
        }
    }
    sc_net_advance_clock(net, ticks);
}

static void send_input(sc_net *net, uint32_t seat, uint32_t tick, sc_bytes *packed) {
    sc_bytes *message = sc_net_begin_message(net, SC_MESSAGE_INPUT), *last = &net->guest.last_sent[seat];
    SC_PUSH(*message, (uint8_t)seat);
    SC_WRITE(message, tick);
    sc_write_changed_runs(message, last, packed);
    sc_link_post(&net->guest.link, message);
    sc_timeline_propose(&net->timeline, seat, tick, packed);
    SC_SWAP(*last, *packed);
}

static void ask_for_seats(sc_net *net) {
    sc_bytes *message = sc_net_begin_message(net, SC_MESSAGE_WANT_SEATS);
    SC_PUSH(*message, (uint8_t)net->desc.local_players);
    sc_link_post(&net->guest.link, message);
    net->wants_seats = false;
}

void sc_guest_update(sc_net *net, double seconds) {
    sc_net_guest *guest = &net->guest;
    sc_net_link *link = &guest->link;
    if (link->has_heard && net->now - link->heard_at > SC_NET_PATIENCE) reconnect(net);
    if (!link->has_heard) {
        keep_trying(net);
        return;
    }
    if (net->wants_seats) ask_for_seats(net);
    net->status.silence = (float)(net->now - link->heard_at);
    if (guest->has_state) net->status.phase = net->started ? SC_NET_PLAYING : SC_NET_LOBBY;
    if (net->status.phase == SC_NET_PLAYING) {
        keep_time(net, seconds);
        sc_net_adapt_delay(net, link->round_trip);
        sc_net_sample(net, send_input);
        sc_net_flush(net, link); // before the ticks, which take time
        sc_net_run(net);
        ask_for_repair(net);
    }
    if (guest->has_state && !guest->is_ready &&
        sc_now(sc_net_world(net)) + FAR_OFF >= sc_timeline_final(&net->timeline)) {
        sc_link_post(link, sc_net_begin_message(net, SC_MESSAGE_READY));
        guest->is_ready = true;
    }
    sc_net_flush(net, link);
}
