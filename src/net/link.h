// A link carries messages between a guest and its host, reliably and in order, over a transport that does
// neither.
//
// The stream of messages is cut into numbered chunks, and each datagram acknowledges those that have come. A
// small chunk rides in several datagrams in a row, so that a loss costs a frame and not a round trip.
#pragma once

#include "net/transport.h"
#include "net/wire.h"

// Every datagram starts with its kind and a u64.
typedef enum sc_packet_kind {
    SC_PACKET_HELLO = 0x53, // from a guest: its nonce, and padding to the size of the answer
    SC_PACKET_CHALLENGE,    // the nonce, u32 protocol, u64 token
    SC_PACKET_CONNECT,      // from a guest: the nonce, u64 token
    SC_PACKET_DATA,         // the token, a header, and chunks: see link.c
    SC_PACKET_UNKNOWN,      // the token, of a link that the host does not have
    SC_PACKET_BYE,          // the token
} sc_packet_kind;

enum { SC_LINK_WINDOW = 64 }; // chunks that may be under way

typedef struct sc_link_chunk {
    sc_bytes bytes; // empty once it is acknowledged, or delivered
    double sent_at;
    uint32_t sends;
} sc_link_chunk;

// Starts with its address, token and `heard_at`, and the rest zero. Times are in seconds.
typedef struct sc_net_link {
    sc_net_address address;
    uint64_t token;
    double heard_at, sent_at;
    double round_trip; // smoothed; 0 until it is measured

    // From the newest datagram that has come.
    bool has_heard, owes_ack;
    uint16_t peer_stamp;
    double peer_clock, peer_clock_at; // the peer's clock in ticks, and when that came

    sc_bytes queue; // messages that are not yet in chunks, from `queue_start` on
    uint32_t queue_start;
    sc_link_chunk outgoing[SC_LINK_WINDOW], incoming[SC_LINK_WINDOW];
    uint16_t next_to_send, first_unacked, next_to_deliver;
    sc_bytes inbox; // the stream as delivered, from `inbox_start` on
    uint32_t inbox_start;
} sc_net_link;

void sc_link_release(sc_net_link *link);

void sc_link_post(sc_net_link *link, const sc_bytes *message);

// Sends what is due, with `clock` for the peer to set its own by. Returns the bytes sent.
size_t sc_link_flush(sc_net_link *link, sc_transport *transport, double now, double clock);

// Takes a data packet, from after its token. One that makes no sense is ignored.
void sc_link_receive(sc_net_link *link, sc_reader packet, double now);

// Gives the next whole message, which lasts until the next packet. It has failed if it is longer than `most`.
bool sc_link_next_message(sc_net_link *link, uint32_t most, sc_reader *message);

static inline uint32_t sc_link_backlog(const sc_net_link *link) {
    return link->queue.count - link->queue_start;
}

// Whether the peer has all that was posted.
static inline bool sc_link_is_drained(const sc_net_link *link) {
    return sc_link_backlog(link) == 0 && link->first_unacked == link->next_to_send;
}
