#include "network.h"

#include "base/hash.h"
#include "gameplay/flow/seats.h"

#include <scoria/level.h>
#include <scoria/nav.h>
#include <scoria/physics.h>
#include <scoria/world/save.h>

#include <stdio.h>

struct network network;

static const double STEP = 1.0 / 240; // seconds

// ---- The game

SC_TYPE(pawn, "A player's piece", SC_FIELD(presses, "Of jump"), SC_FIELD(gifts, "That it has sent"),
        SC_FIELD(joins, "So far"), SC_FIELD(departures, "So far"), SC_FIELD(trail, "All that it has done"));
SC_TYPE(gift, "A message", SC_FIELD(player, "Who sent it"), SC_FIELD(level, "It changes the level"),
        SC_FIELD(wins, "It wins the game"), SC_FIELD(loads, "It loads a slot"));

static void play_pawns(sc_world *world) {
    sc_run_join_requests(world);
    SC_EVENTS(world, join, sc_join) sc_get(world, join->entity, pawn)->joins++;
    SC_EVENTS(world, depart, sc_depart) sc_get(world, depart->entity, pawn)->departures++;
    SC_EVENTS(world, sent, gift) {
        struct pawn *sender = sc_get(world, sc_find_player(world, sent->player), pawn);
        if (sender) sender->gifts++;
        if (sent->level) sc_change_level(world, &(sc_level_change){0});
        if (sent->loads) sc_load_game(world, 0);
        if (sent->wins) sc_set_state(world, SC_STATE_WON);
    }
    SC_EACH(world, entity, &pawn_type) {
        const int32_t player = sc_read(world, entity, sc_player)->index;
        const sc_command command = sc_command_of(world, player);
        struct pawn *pawn = sc_get(world, entity, pawn);
        pawn->presses += sc_pressed(world, player, "jump");
        pawn->trail = sc_hash_bytes(pawn->trail + pawn->presses, &command, sizeof command);
    }
}

// The engine's types without its systems.
static void load_level(machine *self, const char *name) {
    static sc_part types_only[2];
    types_only[0] = (sc_part){.types = sc_gameplay_part.types, .events = sc_gameplay_part.events};
    types_only[1] = sc_physics_part;
    types_only[1].systems = NULL;
    types_only[1].includes = NULL;
    sc_world *old = self->world;
    sc_world *world = self->world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &types_only[1], &types_only[0]),
        .types = SC_TYPES(&pawn_type),
        .events = SC_TYPES(&gift_type),
        .systems = SC_SYSTEMS({.run = play_pawns}),
    });
    snprintf(self->level, sizeof self->level, "%s", name);
    sc_entity first = sc_spawn_at(world, sc_splat(0));
    sc_add(world, first, sc_player);
    sc_add(world, first, pawn)->trail = sc_hash_bytes(0, name, strlen(name));
    sc_mark_start(world);
    if (!old) return;
    sc_carry_over_seats(world, old, true);
    sc_world_continue(world, old);
    sc_world_destroy(old);
    self->levels_loaded++;
}

const struct pawn *pawn_of(const machine *self, int32_t player) {
    SC_EACH_EVEN_DISABLED(self->world, entity, &pawn_type) {
        if (sc_read(self->world, entity, sc_player)->index == player)
            return sc_read(self->world, entity, pawn);
    }
    return NULL;
}

// ---- sc_net_game

static sc_world *world_of(void *self) { return ((machine *)self)->world; }

static void play_at_random(machine *self, uint32_t tick, sc_player_input *input) {
    (void)tick;
    if (sc_random_chance(&self->random, 0.05f)) self->command.move.x = sc_random_range(&self->random, -1, 1);
    if (sc_random_chance(&self->random, 0.03f)) input->turn.x = sc_random_range(&self->random, -9, 9);
    input->fields = SC_INPUT_MOVE;
    input->command = self->command;
    sc_input_set_control(input, "jump", self->command.move.x > 0);
}

static void take_input(void *context, uint32_t tick, const int32_t *players, uint32_t count,
                       sc_tick_input *inputs) {
    machine *self = context;
    for (uint32_t i = 0; i < count; i++)
        (self->play ? self->play : play_at_random)(self, tick, sc_input_of(inputs, players[i]));
    sc_player_input *first = sc_input_of(inputs, players[0]);
    first->turn.x += self->extra.turn.x;
    sc_bytes_write(&first->messages, self->extra.messages.items, self->extra.messages.count);
    self->extra.turn.x = 0;
    self->extra.messages.count = 0;
}

static void tick(void *context, bool is_observed) {
    machine *self = context;
    sc_tick(self->world);
    if (self->hitch > 0) {
        self->is_busy = true;
        run_for(self->hitch);
        self->is_busy = false;
        self->hitch = 0;
    }
    if (!is_observed) return;
    if (self->fault) sc_get(self->world, sc_find_player(self->world, 1), pawn)->presses += self->fault;
    self->fault = 0;

    const uint32_t now = sc_now(self->world);
    assert_int_equal(now, self->last_observed + 1);
    self->last_observed = now;
    self->observed++;
    SC_EXTEND(network.hashes, now + 1);
    const uint64_t hash = sc_world_hash(self->world);
    if (!network.hashes.items[now]) network.hashes.items[now] = hash;
    network.disagreements += network.hashes.items[now] != hash;
}

static void notify(void *context, sc_net_event event) {
    machine *self = context;
    if (event == SC_NET_REPLACED) self->last_observed = sc_now(self->world);
}

static void change_level(void *context) {
    machine *self = context;
    load_level(self, strcmp(self->level, "a") == 0 ? "b" : "a");
}

// The one slot holds a world in which player 1 has a thousand gifts.
static void serve_slots(void *context) {
    machine *self = context;
    sc_get(self->world, sc_find_player(self->world, 1), pawn)->gifts = 1000;
}

static sc_net_level describe_level(void *self) { return (sc_net_level){"a", ((machine *)self)->level, ""}; }

static bool open_level(void *context, const sc_net_level *level, sc_error *error) {
    (void)error;
    machine *self = context;
    const char *name = self->has_other_level ? "changed" : level->path;
    if (strcmp(self->level, name) != 0) load_level(self, name);
    return true;
}

// ---- The transport

sc_net_address address_of(const machine *self) {
    return (sc_net_address){{(uint8_t)(self - network.machines + 1), self->port}};
}

void deliver(machine *to, sc_net_address from, const void *bytes, size_t size) {
    datagram next = {
        network.now + network.delay + network.jitter * sc_random_range(&network.random, -1, 1), from, {0}};
    sc_bytes_write(&next.bytes, bytes, size);
    SC_PUSH(to->inbox, next);
    to->bytes_received += size;
}

static void send_datagram(sc_transport *transport, const sc_net_address *address, const void *bytes,
                          size_t size) {
    assert_in_range(size, 1, SC_NET_DATAGRAM);
    const machine *from = (machine *)transport;
    machine *to = &network.machines[address->bytes[0] - 1];
    if (from->is_cut_off || to->is_cut_off || to->port != address->bytes[1]) return;
    for (int copies = sc_random_chance(&network.random, network.doubling) ? 2 : 1; copies > 0; copies--) {
        if (!sc_random_chance(&network.random, network.loss)) deliver(to, address_of(from), bytes, size);
    }
}

static size_t receive(sc_transport *transport, sc_net_address *from, uint8_t bytes[SC_NET_DATAGRAM]) {
    machine *self = (machine *)transport;
    SC_ITEMS(next, self->inbox) {
        if (next->due > network.now) continue;
        const size_t size = next->bytes.count;
        *from = next->from;
        memcpy(bytes, next->bytes.items, size);
        SC_RELEASE(next->bytes);
        self->inbox.count--;
        memmove(next, next + 1, (size_t)(self->inbox.items + self->inbox.count - next) * sizeof *next);
        return size;
    }
    return 0;
}

static sc_host_place find_host(sc_transport *transport, sc_net_address *host, sc_error *error) {
    (void)error;
    *host = address_of(network.host);
    return (machine *)transport == network.host ? SC_HOST_HERE : SC_HOST_THERE;
}

static void close_transport(sc_transport *transport) { (void)transport; }

// ---- Running

void begin_network(uint64_t seed, double delay, float loss) {
    network = (struct network){.delay = delay,
                               .jitter = delay / 3,
                               .loss = loss,
                               .doubling = 0.02f,
                               .random = sc_random_seeded(seed)};
}

machine *switch_on(uint32_t number, sc_net_desc desc) {
    machine *self = &network.machines[number];
    switch_off(self);
    self->transport =
        (sc_transport){send_datagram, receive, find_host, close_transport, network.replaces_host};
    self->random = sc_random_seeded(sc_random_bits(&network.random));
    self->next_frame = network.now + sc_random_range(&network.random, 0, SC_TICK);
    load_level(self, "a");
    if (!network.host) network.host = self;

    desc.transport = &self->transport;
    desc.game = (sc_net_game){self,         world_of,    take_input,     tick,      notify,
                              change_level, serve_slots, describe_level, open_level};
    if (!desc.game_id) desc.game_id = "pawns";
    if (!desc.max_players) desc.max_players = SC_MOST_PLAYERS;
    for (int i = 0; i < 2; i++) desc.secret[i] = sc_random_bits(&network.random);
    self->net = sc_net_create(&desc);
    return self;
}

void switch_off(machine *self) {
    sc_net_destroy(self->net);
    if (self->world) sc_world_destroy(self->world);
    SC_ITEMS(waiting, self->inbox) SC_RELEASE(waiting->bytes);
    SC_RELEASE(self->inbox);
    sc_player_input_release(&self->extra);
    *self = (machine){0};
}

void end_network(void) {
    for (int pass = 0; pass < 2; pass++) { // the second clears the farewells
        for (uint32_t i = 0; i < MOST_MACHINES; i++) switch_off(&network.machines[i]);
    }
    SC_RELEASE(network.hashes);
}

// Each machine's clock is off by an amount of its own, and runs a little fast or slow.
void run_for(double seconds) {
    for (const double end = network.now + seconds; network.now < end; network.now += STEP) {
        for (uint32_t i = 0; i < MOST_MACHINES; i++) {
            machine *self = &network.machines[i];
            if (!self->net) continue;
            const double clock = 100.0 * i + network.now * (1 + 0.002 * (i % 3) - 0.002);
            sc_net_serve(self->net, clock);
            if (self->is_asleep || self->is_busy || network.now < self->next_frame) continue;
            self->next_frame = SC_MAX(self->next_frame + SC_TICK, network.now);
            sc_net_update(self->net, clock);
        }
    }
}
