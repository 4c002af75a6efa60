// Fuzzes what a relay sends to a game. An input is a series of packets, each after its size in one byte.
#include "net/relay.h"
#include "fuzz.h"

#define KEY "\x11\x22\x33\x44\x55\x66\x77\x08"

static sc_reader packets;
static double now;

static void take_packet(sc_relay_link *link, const void *packet, size_t size) {
    (void)link, (void)packet;
    SC_ASSERT(size <= SC_RELAY_PACKET, "a packet of %zu bytes was sent", size);
}

static size_t give_packet(sc_relay_link *link, uint8_t packet[SC_RELAY_PACKET]) {
    (void)link;
    uint8_t size = 0;
    if (!SC_READ(&packets, size)) return 0;
    const size_t length = SC_MIN(size == UINT8_MAX ? SC_RELAY_PACKET : size, packets.left);
    sc_reader_read(&packets, packet, length);
    return length;
}

static void close_link(sc_relay_link *link) { (void)link; }
static double read_clock(void) { return now; }

// A challenge, the room, a datagram from the host, and the news that this machine is the host.
static void sow_relay(void) {
    static const char talk[] = "\x11\xB0" KEY "biscuits"
                               "\x1D\xB1" KEY "\3\0\0\0\1\0\0\0007K2MQX9D4TNB"
                               "\x11\xB2" KEY "\1\0\0\0down"
                               "\x1D\xB1" KEY "\3\0\0\0\3\0\0\0007K2MQX9D4TNB";
    add_seed(talk, sizeof talk - 1);
    add_words(KEY);
}

static void run_relay(const uint8_t *data, size_t size) {
    packets = (sc_reader){.next = data, .left = size};
    now = 0;
    sc_relay_link link = {take_packet, give_packet, close_link};
    sc_relay_desc desc = {&link, .clock = read_clock};
    memcpy(&desc.key, KEY, sizeof desc.key);
    sc_transport *transport = sc_relay_enter(&desc);
    sc_net_address address;
    while (packets.left && transport->find_host(transport, &address, &(sc_error){0}) != SC_HOST_FAILED) {
        uint8_t datagram[SC_NET_DATAGRAM];
        const size_t length = transport->receive(transport, &address, datagram);
        if (length) transport->send(transport, &address, datagram, length);
        now += 0.1;
    }
    transport->close(transport);
}

const fuzzer relay_fuzzer = {"relay", sow_relay, run_relay, mutate_binary};
