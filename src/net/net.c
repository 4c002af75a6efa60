// What every machine of an online session does: it receives, keeps the clock, takes its players' input, and
// runs the world. The rest depends on whether it is the host or a guest, which may change.
#include "net/state.h"
#include "world/state.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_DATAGRAMS = 4096, // read in one update, so that a flood cannot stop the game
    MOST_NEW_TICKS = 64,   // run in one update while catching up
    MOST_BEHIND =
        SC_NET_HISTORY - 4 * SC_NET_FRAMES, // ticks from the world to the clock; inputs come earlier
    GOODBYES = 3,                           // datagrams, since nothing answers them
};

static const double LATE_UPDATE = 0.025;         // seconds since the last, from which sc_net_serve stands in
static const double DELAY_PER_ROUND_TRIP = 0.25; // input delay hides half of the way to the others
static const double DELAY_HYSTERESIS = 0.75;     // ticks

uint64_t sc_net_draw(sc_net *net) {
    net->draws++;
    return sc_siphash(net->desc.secret, &net->draws, sizeof net->draws) | 1;
}

uint64_t sc_net_id_of(uint64_t ticket) { return sc_siphash((const uint64_t[2]){ticket}, "id", 2) | 1; }

static void note_hash(void *context, uint32_t tick, uint64_t hash) {
    sc_net *net = context;
    if (net->status.is_host) sc_host_note_hash(net, tick, hash);
    if (!net->status.is_host) sc_guest_note_hash(net, tick, hash, false);
}

// Only the host has the slots, so after a load the guests wait for its state.
static void serve_slots(void *context, bool loads) {
    sc_net *net = context;
    if (net->status.is_host) {
        pthread_mutex_unlock(&net->lock);
        net->desc.game.serve_slots(net->desc.game.context);
        pthread_mutex_lock(&net->lock);
    }
    if (loads) (net->status.is_host ? sc_host_share_state : sc_guest_await_state)(net);
}

static void report(sc_net *net) {
    sc_net_report *report = &net->report;
    report->status = net->status;
    report->status.final_tick = sc_timeline_final(&net->timeline);
    memcpy(report->members, net->members, sizeof net->members);
    report->member_count = net->member_count;
    report->is_finished = net->timeline.settled >= net->desc.last_tick &&
                          (net->status.is_host ? sc_host_has_sent_all(net) : net->status.is_borrowed);
}

sc_net *sc_net_create(const sc_net_desc *desc) {
    SC_ASSERT(desc->max_players <= SC_MOST_PLAYERS && desc->local_players <= (uint32_t)desc->max_players,
              "%u local players do not fit in a game for %d", desc->local_players, desc->max_players);
    sc_net *net = SC_NEW(sc_net, 1);
    pthread_mutex_init(&net->lock, NULL);
    net->desc = *desc;
    net->desc.game_id = sc_arena_text(&net->texts, desc->game_id);
    net->desc.version = sc_arena_text(&net->texts, desc->version ? desc->version : "");
    char *name = SC_ARENA_NEW(&net->texts, char, SC_NET_NAME_BYTES);
    sc_copy_peer_text(name, SC_NET_NAME_BYTES, desc->name ? desc->name : "");
    net->desc.name = name;
    if (!desc->last_tick) net->desc.last_tick = UINT32_MAX;

    net->ticket = sc_net_draw(net);
    net->id = sc_net_id_of(net->ticket);
    net->last_update = net->last_call = NAN;
    net->status.fraction = 1;
    net->guest.give_up_at = SC_NET_PATIENCE;

    sc_timeline *timeline = &net->timeline;
    timeline->game = &net->desc.game;
    timeline->lock = &net->lock;
    timeline->statistics = &net->status.statistics;
    timeline->observed = desc->observed;
    timeline->note_hash = note_hash;
    timeline->serve_slots = serve_slots;
    timeline->context = net;
    sc_timeline_restart(timeline);
    report(net);
    return net;
}

void sc_net_destroy(sc_net *net) {
    if (!net) return;
    sc_host_release(net);
    sc_net_say_goodbye(net, &net->guest.link);
    sc_guest_disconnect(net);
    net->desc.transport->close(net->desc.transport);
    sc_timeline_release(&net->timeline);
    sc_arena_release(&net->texts);
    SC_RELEASE(net->message);
    SC_RELEASE(net->packed);
    pthread_mutex_destroy(&net->lock);
    free(net);
}

void sc_net_end(sc_net *net, const char *format, ...) {
    if (net->status.phase == SC_NET_ENDED) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(net->status.reason.message, sizeof net->status.reason.message, format, arguments);
    va_end(arguments);
    net->status.phase = SC_NET_ENDED;
    sc_net_say_goodbye(net, &net->guest.link);
}

// ---- Sending

sc_bytes *sc_net_begin_message(sc_net *net, sc_message_kind kind) {
    net->message.count = 0;
    SC_PUSH(net->message, (uint8_t)kind);
    return &net->message;
}

void sc_net_send_packet(sc_net *net, const sc_net_address *to, sc_packet_kind kind, uint64_t word,
                        const void *rest, size_t size) {
    uint8_t datagram[SC_NET_HELLO_BYTES] = {(uint8_t)kind};
    memcpy(datagram + 1, &word, sizeof word);
    if (size) memcpy(datagram + 1 + sizeof word, rest, size);
    size = kind == SC_PACKET_HELLO ? sizeof datagram : 1 + sizeof word + size;
    net->desc.transport->send(net->desc.transport, to, datagram, size);
    net->status.statistics.bytes_sent += size;
}

void sc_net_say_goodbye(sc_net *net, const sc_net_link *link) {
    for (int i = 0; link->token && i < GOODBYES; i++)
        sc_net_send_packet(net, &link->address, SC_PACKET_BYE, link->token, NULL, 0);
}

void sc_net_flush(sc_net *net, sc_net_link *link) {
    net->status.statistics.bytes_sent += sc_link_flush(link, net->desc.transport, net->now, net->clock);
}

// ---- The clock, the input and the world

void sc_net_advance_clock(sc_net *net, double ticks) {
    const sc_timeline *timeline = &net->timeline;
    double limit = fmin((double)sc_timeline_final(timeline) + SC_NET_MOST_PREDICTED,
                        (double)timeline->settled + MOST_BEHIND);
    net->clock = fmax(net->clock, fmin(net->clock + ticks, fmin(limit, net->desc.last_tick)));
}

void sc_net_adapt_delay(sc_net *net, double round_trip) {
    double ideal = fmin(round_trip * SC_TICKS_PER_SECOND * DELAY_PER_ROUND_TRIP, SC_NET_MOST_DELAY);
    if (!net->desc.scripted && fabs(ideal - net->status.input_delay) > DELAY_HYSTERESIS)
        net->status.input_delay = (uint32_t)(ideal + 0.5);
}

// The ticks that the host has filled in meanwhile are skipped.
static uint32_t last_tick_given(const sc_net *net, const sc_net_member *self) {
    uint32_t confirmed = UINT32_MAX;
    for (uint32_t i = 0; i < self->player_count; i++)
        confirmed = SC_MIN(confirmed, net->timeline.seats[self->players[i] - 1].confirmed);
    return SC_MAX(net->sampled, confirmed);
}

void sc_net_sample(sc_net *net, void (*use)(sc_net *net, uint32_t seat, uint32_t tick, sc_bytes *packed)) {
    const sc_net_member *self = sc_roster_self(net);
    if (!self || !self->player_count || self->presence == SC_MEMBER_LOADING) return;
    report(net); // the game may ask which seats are this machine's
    const sc_trust trust = net->timeline.scripted ? SC_TRUST_SCRIPT
                           : net->status.is_host  ? SC_TRUST_HOST
                                                  : SC_TRUST_GUEST;
    const uint32_t due = SC_MIN((uint32_t)net->clock + net->status.input_delay, net->desc.last_tick);
    for (net->sampled = last_tick_given(net, self); net->sampled < due;) {
        const uint32_t tick = ++net->sampled;
        sc_tick_input inputs = {0};
        net->desc.game.take_input(net->desc.game.context, tick, self->players, self->player_count, &inputs);
        for (uint32_t i = 0; i < self->player_count; i++) {
            const uint32_t seat = (uint32_t)self->players[i] - 1;
            sc_pack_input(&net->packed, sc_input_of(&inputs, self->players[i]),
                          net->desc.scripted ? &net->script_views[seat] : NULL, sc_net_world(net), trust);
            use(net, seat, tick, &net->packed);
        }
        SC_ITEMS(input, inputs) sc_player_input_release(input);
        SC_RELEASE(inputs);
    }
}

void sc_net_run(sc_net *net) {
    const double clock = net->clock;
    const uint32_t due = (uint32_t)clock;
    sc_timeline_run_to(&net->timeline, SC_MIN(due, sc_now(sc_net_world(net)) + MOST_NEW_TICKS));
    net->status.fraction = sc_now(sc_net_world(net)) == due ? (float)(clock - due) : 1;
}

// ---- An update

static void follow_host(sc_net *net) {
    sc_net_address address = {0};
    sc_error error;
    const sc_host_place place = net->desc.transport->find_host(net->desc.transport, &address, &error);
    const sc_net_guest *guest = &net->guest;
    if (place == SC_HOST_FAILED) {
        sc_net_end(net, "%s", error.message);
    } else if (place == SC_HOST_HERE && !net->status.is_host) {
        if (guest->knows_host && !(net->status.is_borrowed && sc_roster_self(net))) {
            sc_net_end(net, "the host has left");
            return;
        }
        sc_guest_disconnect(net);
        sc_host_begin(net);
    } else if (place == SC_HOST_THERE &&
               (net->status.is_host || !guest->knows_host || !sc_same_address(&address, &guest->host))) {
        sc_host_release(net);
        net->status.is_host = false;
        sc_guest_connect(net, &address);
    }
}

static void receive(sc_net *net) {
    sc_transport *transport = net->desc.transport;
    for (int i = 0; i < MOST_DATAGRAMS && net->status.phase != SC_NET_ENDED; i++) {
        uint8_t datagram[SC_NET_DATAGRAM], kind;
        sc_net_address from;
        sc_reader in = {.next = datagram, .left = transport->receive(transport, &from, datagram)};
        if (!in.left) return;
        net->status.statistics.bytes_received += in.left;
        uint64_t word;
        SC_READ(&in, kind);
        if (!SC_READ(&in, word)) continue;
        (net->status.is_host ? sc_host_receive : sc_guest_receive)(net, &from, kind, word, in);
    }
}

// Returns the seconds since the last call. Two threads may read one clock out of order.
static double pass_time(sc_net *net, double now) {
    const double seconds = now > net->last_call ? fmin(now - net->last_call, SC_NET_LONGEST_STEP) : 0;
    net->last_call = fmax(net->last_call, now);
    net->now += seconds;
    return seconds;
}

void sc_net_update(sc_net *net, double now) {
    pthread_mutex_lock(&net->lock);
    const double seconds = pass_time(net, now);
    net->last_update = now;
    net->schema = sc_net_world(net)->schema;
    if (net->status.phase != SC_NET_ENDED) follow_host(net);
    receive(net);
    if (net->status.phase != SC_NET_ENDED)
        (net->status.is_host ? sc_host_update : sc_guest_update)(net, seconds);
    report(net);
    pthread_mutex_unlock(&net->lock);
}

// A script gives its input for exact ticks, so those cannot be filled in. A change of host waits for an
// update.
void sc_net_serve(sc_net *net, double now) {
    sc_transport *transport = net->desc.transport;
    pthread_mutex_lock(&net->lock);
    if (net->status.is_host && net->status.phase != SC_NET_ENDED && !net->desc.scripted &&
        now - net->last_update > LATE_UPDATE &&
        transport->find_host(transport, &(sc_net_address){0}, &(sc_error){0}) == SC_HOST_HERE) {
        const double seconds = pass_time(net, now);
        receive(net);
        sc_host_serve(net, seconds);
    }
    pthread_mutex_unlock(&net->lock);
}

void sc_net_settle(sc_net *net) {
    pthread_mutex_lock(&net->lock);
    sc_timeline_settle(&net->timeline);
    report(net);
    pthread_mutex_unlock(&net->lock);
}

// ---- Asking

bool sc_net_is_finished(const sc_net *net) { return net->report.is_finished; }

sc_command sc_net_latest_command(sc_net *net, int32_t player) {
    const sc_world *world = sc_net_world(net);
    sc_command command = sc_command_of(world, player);
    if (player < 1 || player > SC_MOST_PLAYERS) return command;
    pthread_mutex_lock(&net->lock);
    for (uint32_t tick = sc_now(world) + 1; tick <= net->sampled; tick++)
        command =
            sc_command_after(command, &sc_timeline_input(&net->timeline, (uint32_t)player - 1, tick)->packed);
    pthread_mutex_unlock(&net->lock);
    return command;
}

const sc_net_status *sc_net_status_of(const sc_net *net) { return &net->report.status; }

const sc_net_member *sc_net_members(const sc_net *net, uint32_t *count) {
    *count = net->report.member_count;
    return net->report.members;
}

const sc_net_member *sc_net_self(const sc_net *net) {
    for (uint32_t i = 0; i < net->report.member_count; i++) {
        if (net->report.members[i].id == net->id) return &net->report.members[i];
    }
    return NULL;
}

// ---- Wishes. Only an update reads them, so they need no lock, and a callback may make them

void sc_net_start(sc_net *net) { net->host.is_told_to_start = true; }

void sc_net_want_seats(sc_net *net, uint32_t count) {
    net->desc.local_players = SC_MIN(count, (uint32_t)net->desc.max_players);
    net->wants_seats = true;
}
