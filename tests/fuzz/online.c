// Fuzzes what arrives from other machines: a host's state of the yard, and packets to a host or a guest.
#include "fuzz.h"

#include "net/state.h"
#include "net/transfer.h"
#include "world/state.h"

// ---- States

static sc_world *stirred_yard(void) {
    sc_world *world = yard();
    exercise(world);
    return world;
}

static void sow_snapshot(void) {
    sc_bytes state = {0};
    sc_write_transfer(&state, stirred_yard());
    add_seed(state.items, state.count);
    add_words("Player Door fire");
    SC_RELEASE(state);
}

static void run_snapshot(const uint8_t *data, size_t size) {
    sc_world *world = yard();
    if (sc_restore_transfer((sc_reader){data, size, false}, world, &(sc_error){0})) exercise(world);
}

const fuzzer snapshot_fuzzer = {"snapshot", sow_snapshot, run_snapshot, mutate_binary};

// ---- Packets. An input is a byte that chooses the victim's role, and then steps: each a way and a section.
// The fuzzer has shaken hands with the victim, so that it gets past the token.

typedef enum way {
    AS_MESSAGE, // over a sound link
    AS_DATA,    // a data packet, from after its token
    AS_DATAGRAM,
    WAY_COUNT
} way;

enum { MOST_STEPS = 24, PREFIX = 1 + sizeof(uint64_t) };

static struct victim {
    sc_transport transport;
    sc_world *world;
    bool hosts;
    SC_ARRAY(sc_bytes) inbox;
    uint32_t read;
    sc_net_link link; // the fuzzer's end
    uint64_t nonce;   // of a victim that is a guest
    double now;
} victim;

static void hand_over(const void *start, size_t start_size, const void *rest, size_t size) {
    sc_bytes datagram = {0};
    sc_bytes_write(&datagram, start, start_size);
    sc_bytes_write(&datagram, rest, SC_MIN(size, SC_NET_DATAGRAM - start_size));
    SC_PUSH(victim.inbox, datagram);
}

static void hand_packet(sc_packet_kind kind, uint64_t word, const void *rest, size_t size) {
    uint8_t prefix[PREFIX] = {(uint8_t)kind};
    memcpy(prefix + 1, &word, sizeof word);
    hand_over(prefix, sizeof prefix, rest, size);
}

static void send_to_victim(sc_transport *transport, const sc_net_address *to, const void *bytes,
                           size_t size) {
    (void)transport, (void)to;
    hand_over(NULL, 0, bytes, size);
}

static void send_to_fuzzer(sc_transport *transport, const sc_net_address *to, const void *datagram,
                           size_t size) {
    (void)transport, (void)to;
    SC_ASSERT(size >= PREFIX && size <= SC_NET_DATAGRAM, "a datagram of %zu bytes", size);
    const uint8_t *bytes = datagram;
    if (*bytes == SC_PACKET_HELLO) memcpy(&victim.nonce, bytes + 1, sizeof victim.nonce);
    if (*bytes == SC_PACKET_CHALLENGE && !victim.link.token)
        memcpy(&victim.link.token, bytes + PREFIX + sizeof(uint32_t), sizeof victim.link.token);
    if (*bytes == SC_PACKET_DATA)
        sc_link_receive(&victim.link, (sc_reader){bytes + PREFIX, size - PREFIX, false}, victim.now);
}

static size_t receive(sc_transport *transport, sc_net_address *from, uint8_t datagram[SC_NET_DATAGRAM]) {
    (void)transport;
    if (victim.read == victim.inbox.count) return 0;
    const sc_bytes *next = &victim.inbox.items[victim.read++];
    *from = (sc_net_address){0};
    if (next->count) memcpy(datagram, next->items, next->count);
    return next->count;
}

static sc_host_place find_host(sc_transport *transport, sc_net_address *host, sc_error *error) {
    (void)transport, (void)host, (void)error;
    return victim.hosts ? SC_HOST_HERE : SC_HOST_THERE;
}

static void close_transport(sc_transport *transport) { (void)transport; }

static sc_world *world_of(void *context) { return (void)context, victim.world; }
static void tick(void *context, bool is_observed) { (void)context, (void)is_observed, sc_tick(victim.world); }
static void notify(void *context, sc_net_event event) { (void)context, (void)event; }
static void stay_in_level(void *context) {
    (void)context, sc_singleton(victim.world, sc_flow)->changing = false;
}
static sc_net_level level_of(void *context) { return (void)context, (sc_net_level){"", "", ""}; }

static bool open_level(void *context, const sc_net_level *level, sc_error *error) {
    return (void)context, (void)level, (void)error, true;
}

static void take_input(void *context, uint32_t now, const int32_t *players, uint32_t count,
                       sc_tick_input *inputs) {
    (void)context, (void)count;
    sc_input_set_control(sc_input_of(inputs, players[0]), "jump", (float)(now % 2));
}

static sc_net *create_victim(uint8_t role) {
    victim = (struct victim){
        {send_to_fuzzer, receive, find_host, close_transport, false}, yard(), .hosts = role & 1};
    return sc_net_create(&(sc_net_desc){
        .transport = &victim.transport,
        .game = {NULL, world_of, take_input, tick, notify, stay_in_level, stay_in_level, level_of,
                 open_level},
        .game_id = "Scoria",
        .max_players = SC_MOST_PLAYERS,
        .local_players = 1,
        .start_with = 1,
        .scripted = role & 2,
        .observed = role & 4,
    });
}

static void run_frame(sc_net *net) {
    victim.now += SC_TICK;
    sc_net_update(net, victim.now);
}

static void shake_hands(sc_net *net) {
    const uint32_t challenge[8] = {SC_NET_PROTOCOL, 1};
    if (victim.hosts) hand_packet(SC_PACKET_HELLO, 0, challenge, sizeof challenge);
    run_frame(net);
    if (victim.hosts) {
        hand_packet(SC_PACKET_CONNECT, 0, &victim.link.token, sizeof victim.link.token);
    } else {
        victim.link.token = 1;
        hand_packet(SC_PACKET_CHALLENGE, victim.nonce, challenge, sizeof challenge);
    }
}

static void destroy_victim(sc_net *net) {
    sc_net_destroy(net);
    SC_ITEMS(datagram, victim.inbox) SC_RELEASE(*datagram);
    SC_RELEASE(victim.inbox);
    sc_link_release(&victim.link);
}

static void run_packets(const uint8_t *data, size_t size) {
    if (!size) return;
    sc_net *net = create_victim(*data);
    shake_hands(net);
    sc_reader in = {data + 1, size - 1, false};
    for (int count = 0; count < MOST_STEPS && in.left && !in.failed; count++) {
        uint8_t how;
        SC_READ(&in, how);
        const sc_reader step = sc_read_section(&in);
        if (how % WAY_COUNT == AS_MESSAGE)
            sc_link_post(&victim.link, &(sc_bytes){(uint8_t *)step.next, (uint32_t)step.left, 0});
        if (how % WAY_COUNT == AS_DATA) hand_packet(SC_PACKET_DATA, victim.link.token, step.next, step.left);
        if (how % WAY_COUNT == AS_DATAGRAM) hand_over(NULL, 0, step.next, step.left);
        sc_link_flush(&victim.link, &(sc_transport){.send = send_to_victim}, victim.now, count);
        run_frame(net);
    }
    sc_net_settle(net);
    destroy_victim(net);
}

// ---- Seeds: what an honest guest and an honest host say

static uint32_t begin_step(sc_bytes *seed, sc_message_kind kind) {
    SC_PUSH(*seed, AS_MESSAGE);
    const uint32_t section = sc_begin_section(seed);
    SC_PUSH(*seed, (uint8_t)kind);
    return section;
}

static void add_step(sc_bytes *seed, sc_message_kind kind, const void *bytes, size_t size) {
    const uint32_t section = begin_step(seed, kind);
    sc_bytes_write(seed, bytes, size);
    sc_end_section(seed, section);
}

static void write_busy_input(sc_bytes *seed, uint32_t flags) {
    sc_player_input input = {.fields = SC_INPUT_WHOLE_COMMAND,
                             .command = {{0, 1}, 9, 9, {0, 0, 9}, {0, 0, -1}}};
    sc_input_set_control(&input, "fire", 1);
    sc_input_add_message(&input, &sc_flow_request_type, &(sc_flow_request){SC_REQUEST_RESUME});
    sc_input_add_message(&input, &sc_damage_type, &(sc_damage){.entity = {1, 1}, .amount = 1});
    sc_bytes packed = {0};
    sc_pack_input(&packed, &input, NULL, yard(), SC_TRUST_SCRIPT);
    sc_set_host_flags(&packed, flags);
    sc_write_changed_runs(seed, &(sc_bytes){0}, &packed);
    sc_player_input_release(&input);
    SC_RELEASE(packed);
}

static void write_guests_words(sc_bytes *seed) {
    uint32_t section = begin_step(seed, SC_MESSAGE_INTRODUCE);
    const char *const texts[] = {"Scoria", "", sc_version(), "Guest"};
    for (size_t i = 0; i < SC_COUNT(texts); i++) sc_write_text(seed, texts[i]);
    SC_WRITE(seed, yard()->schema);
    sc_bytes_write(seed, "a ticket\0\1\0", sizeof(uint64_t) + 3);
    sc_end_section(seed, section);
    add_step(seed, SC_MESSAGE_READY, NULL, 0);
    add_step(seed, SC_MESSAGE_WANT_SEATS, "\2", 1);
    for (uint32_t tick = 3; tick < 15; tick += 3) {
        section = begin_step(seed, SC_MESSAGE_INPUT);
        SC_PUSH(*seed, 1);
        SC_WRITE(seed, tick);
        write_busy_input(seed, 0);
        sc_end_section(seed, section);
    }
    for (int i = 0; i < 4; i++) add_step(seed, SC_MESSAGE_DIVERGED, (const uint32_t[]){1, 1}, 8);
}

static void write_state(sc_bytes *seed, const sc_world *world) {
    const uint32_t section = begin_step(seed, SC_MESSAGE_STATE);
    sc_bytes_write(seed, "\1\0\0", 4);
    sc_write_transfer(seed, world);
    sc_end_section(seed, section);
}

static void write_hosts_words(sc_bytes *seed, uint64_t guest_id) {
    write_state(seed, yard());
    uint32_t section = begin_step(seed, SC_MESSAGE_ROSTER);
    SC_PUSH(*seed, true);
    SC_WRITE(seed, guest_id);
    sc_bytes_write(seed, "Guest\0\1\0\0\1\1", 11);
    sc_end_section(seed, section);
    for (int tick = 1; tick <= 6; tick++) {
        section = begin_step(seed, SC_MESSAGE_INPUTS);
        SC_PUSH(*seed, 1 | SC_INPUT_CHANGED);
        write_busy_input(seed, tick == 1 ? SC_PACKED_JOINS : tick == 5 ? SC_PACKED_LEAVES : 0);
        sc_bytes_write(seed, "\0\2\3\4\5\6\7", 7);
        sc_end_section(seed, section);
    }
    for (int i = 0; i < 2; i++) add_step(seed, SC_MESSAGE_HASH, (const uint32_t[]){1, 0, 0}, 12);
    write_state(seed, stirred_yard());
    add_step(seed, SC_MESSAGE_REFUSE, "no", 3);
}

static void sow_packets(void) {
    for (uint8_t role = 0; role < 8; role++) {
        sc_net *net = create_victim(role);
        sc_bytes seed = {0};
        SC_PUSH(seed, role);
        if (victim.hosts) write_guests_words(&seed);
        if (!victim.hosts) write_hosts_words(&seed, net->id);
        add_seed(seed.items, seed.count);
        SC_RELEASE(seed);
        destroy_victim(net);
    }
    for (const sc_type *const *type = sc_world_events(yard()); *type; type++) add_words((*type)->tag);
}

const fuzzer packets_fuzzer = {"packets", sow_packets, run_packets, mutate_binary};
