// A data packet is a `header` and then chunks, each a u16 number, a u16 size and its bytes.
#include "net/link.h"

#include <math.h>

typedef struct __attribute__((packed)) header {
    uint16_t stamp; // the sender's time in ms, of which only differences count
    uint16_t echo;  // the newest stamp from the other side, plus the ms for which it was held
    uint8_t has_echo;
    uint8_t clock_fraction; // in 256ths of a tick
    uint32_t clock;
    uint16_t ack;      // every chunk before this one has come
    uint64_t ack_bits; // and so have these, counted from `ack`
} header;

enum {
    PREFIX = 1 + sizeof(uint64_t), // bytes of kind and token
    CHUNK_PREFIX = 2 * sizeof(uint16_t),
    LARGEST_CHUNK = SC_NET_DATAGRAM - PREFIX - sizeof(header) - CHUNK_PREFIX,
    SMALL_CHUNK = 400, // bytes: a tick's input of eight players
    REPEATS = 3,       // sends of a small chunk before its acknowledgement is waited for
    MOST_DATAGRAMS = 8 // in one flush, which limits a link to about a megabyte a second
};

static const double SHORTEST_PAUSE = 0.008; // seconds between flushes, however often they are asked for
static const double REPEAT_PAUSE = 0.015;   // seconds before a flush that has nothing new: about a tick
static const double HEARTBEAT = 0.1;        // seconds between datagrams on an idle link
static const double SILENCE = 1;            // seconds unheard, after which only heartbeats are sent
static const double ACK_MARGIN = 0.04;      // seconds that an acknowledgement may wait for the peer's frame

void sc_link_release(sc_net_link *link) {
    for (int i = 0; i < SC_LINK_WINDOW; i++) {
        SC_RELEASE(link->outgoing[i].bytes);
        SC_RELEASE(link->incoming[i].bytes);
    }
    SC_RELEASE(link->queue);
    SC_RELEASE(link->inbox);
    *link = (sc_net_link){0};
}

static uint16_t milliseconds(double seconds) { return (uint16_t)(uint64_t)(seconds * 1000); }

// Forgets the bytes before `start`, once that moves no more than it frees.
static void compact(sc_bytes *bytes, uint32_t *start) {
    if (*start == 0 || *start < bytes->count - *start) return;
    bytes->count -= *start;
    memmove(bytes->items, bytes->items + *start, bytes->count);
    *start = 0;
}

// ---- Sending

void sc_link_post(sc_net_link *link, const sc_bytes *message) {
    sc_write_varint(&link->queue, message->count);
    sc_bytes_write(&link->queue, message->items, message->count);
}

static uint16_t chunks_under_way(const sc_net_link *link) {
    return (uint16_t)(link->next_to_send - link->first_unacked);
}

static bool cut_chunks(sc_net_link *link) {
    bool has_cut = false;
    while (sc_link_backlog(link) && chunks_under_way(link) < SC_LINK_WINDOW) {
        sc_link_chunk *chunk = &link->outgoing[link->next_to_send++ % SC_LINK_WINDOW];
        uint32_t size = SC_MIN(sc_link_backlog(link), (uint32_t)LARGEST_CHUNK);
        chunk->bytes.count = chunk->sends = 0;
        sc_bytes_write(&chunk->bytes, link->queue.items + link->queue_start, size);
        link->queue_start += size;
        has_cut = true;
    }
    compact(&link->queue, &link->queue_start);
    return has_cut;
}

static bool is_due(const sc_net_link *link, const sc_link_chunk *chunk, double now) {
    if (!chunk->bytes.count) return false;
    if (chunk->sends < (chunk->bytes.count <= SMALL_CHUNK ? REPEATS : 1)) return true;
    return now - chunk->sent_at > 1.25 * link->round_trip + ACK_MARGIN;
}

static size_t write_header(const sc_net_link *link, uint8_t *datagram, double now, double clock) {
    header head = {
        .stamp = milliseconds(now),
        .echo = (uint16_t)(link->peer_stamp + milliseconds(now - link->peer_clock_at)),
        .has_echo = link->has_heard,
        .clock_fraction = (uint8_t)((clock - floor(clock)) * 256),
        .clock = (uint32_t)clock,
        .ack = link->next_to_deliver,
    };
    for (uint32_t i = 0; i < SC_LINK_WINDOW; i++)
        head.ack_bits |= (uint64_t)(link->incoming[(head.ack + i) % SC_LINK_WINDOW].bytes.count > 0) << i;
    datagram[0] = SC_PACKET_DATA;
    memcpy(datagram + 1, &link->token, sizeof link->token);
    memcpy(datagram + PREFIX, &head, sizeof head);
    return PREFIX + sizeof head;
}

// Adds the chunks that are due, from `*number` on, until one does not fit.
static size_t add_chunks(sc_net_link *link, uint8_t *datagram, size_t size, uint16_t *number, double now) {
    for (; *number != link->next_to_send; ++*number) {
        sc_link_chunk *chunk = &link->outgoing[*number % SC_LINK_WINDOW];
        if (!is_due(link, chunk, now)) continue;
        if (size + CHUNK_PREFIX + chunk->bytes.count > SC_NET_DATAGRAM) break;
        const uint16_t prefix[] = {*number, (uint16_t)chunk->bytes.count};
        memcpy(datagram + size, prefix, CHUNK_PREFIX);
        memcpy(datagram + size + CHUNK_PREFIX, chunk->bytes.items, chunk->bytes.count);
        size += CHUNK_PREFIX + chunk->bytes.count;
        chunk->sent_at = now;
        chunk->sends++;
    }
    return size;
}

size_t sc_link_flush(sc_net_link *link, sc_transport *transport, double now, double clock) {
    const double pause = now - link->sent_at;
    const bool is_silent = now - link->heard_at > SILENCE;
    if (pause < (is_silent ? HEARTBEAT : SHORTEST_PAUSE)) return 0;
    if (!cut_chunks(link) && pause < REPEAT_PAUSE) return 0;

    uint8_t datagram[SC_NET_DATAGRAM];
    const size_t bare = write_header(link, datagram, now, clock);
    size_t total = 0;
    uint16_t number = link->first_unacked;
    for (int count = 0; count < (is_silent ? 1 : MOST_DATAGRAMS); count++) {
        size_t size = add_chunks(link, datagram, bare, &number, now);
        if (size == bare && (count > 0 || (!link->owes_ack && pause < HEARTBEAT))) break;
        transport->send(transport, &link->address, datagram, size);
        total += size;
        link->sent_at = now;
        link->owes_ack = false;
    }
    return total;
}

// ---- Receiving

// One late answer, from a peer that was busy, must not count for much.
static void measure_round_trip(sc_net_link *link, uint16_t echo, double now) {
    double sample = SC_MAX((int16_t)(milliseconds(now) - echo), 1) / 1000.0, known = link->round_trip;
    link->round_trip =
        known > 0 ? known + (fmin(sample, 2 * known + ACK_MARGIN) - known) / 16 : fmin(sample, 1);
}

static void take_acks(sc_net_link *link, const header *head) {
    if ((uint16_t)(head->ack - link->first_unacked) > chunks_under_way(link)) return; // an old packet
    link->first_unacked = head->ack;
    SC_BITS(i, head->ack_bits) {
        if (i < chunks_under_way(link)) link->outgoing[(head->ack + i) % SC_LINK_WINDOW].bytes.count = 0;
    }
}

static void take_chunks(sc_net_link *link, sc_reader packet) {
    while (packet.left) {
        uint16_t number, size;
        SC_READ(&packet, number);
        SC_READ(&packet, size);
        const void *bytes = sc_reader_take(&packet, size);
        if (packet.failed) return;
        link->owes_ack = true;
        sc_bytes *place = &link->incoming[number % SC_LINK_WINDOW].bytes;
        if ((uint16_t)(number - link->next_to_deliver) < SC_LINK_WINDOW && !place->count)
            sc_bytes_write(place, bytes, size);
    }
}

void sc_link_receive(sc_net_link *link, sc_reader packet, double now) {
    header head;
    if (!SC_READ(&packet, head)) return;
    if (!link->has_heard || (int16_t)(head.stamp - link->peer_stamp) > 0 ||
        now - link->peer_clock_at > SILENCE) {
        if (head.has_echo) measure_round_trip(link, head.echo, now);
        link->peer_stamp = head.stamp;
        link->peer_clock = head.clock + head.clock_fraction / 256.0;
        link->peer_clock_at = now;
    }
    link->has_heard = true;
    link->heard_at = now;
    take_acks(link, &head);
    take_chunks(link, packet);

    compact(&link->inbox, &link->inbox_start);
    for (sc_bytes *next; (next = &link->incoming[link->next_to_deliver % SC_LINK_WINDOW].bytes)->count;) {
        sc_bytes_write(&link->inbox, next->items, next->count);
        next->count = 0;
        link->next_to_deliver++;
    }
}

bool sc_link_next_message(sc_net_link *link, uint32_t most, sc_reader *message) {
    enum { LONGEST_VARINT = 5 };
    const uint32_t waiting = link->inbox.count - link->inbox_start;
    if (!waiting) return false;
    sc_reader in = {.next = link->inbox.items + link->inbox_start, .left = waiting};
    uint32_t size = sc_read_varint(&in);
    if (in.failed && waiting < LONGEST_VARINT) return false;
    *message = (sc_reader){in.next, size, in.failed || size > most};
    if (message->failed) return true;
    if (size > in.left) return false;
    link->inbox_start = link->inbox.count - (uint32_t)in.left + size;
    return true;
}
