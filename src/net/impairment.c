// A transport that delays and drops the datagrams of another, for trying a game out on a bad link.
#include "base/memory.h"
#include "net/transport.h"

enum { MOST_HELD = 4096 }; // datagrams in each direction; more are dropped, as by a router

typedef struct held_datagram {
    double due;
    sc_net_address address;
    size_t size;
    uint8_t bytes[SC_NET_DATAGRAM];
} held_datagram;

typedef SC_ARRAY(held_datagram) delay_line;

typedef struct impaired {
    sc_transport transport, *inner;
    sc_impairment settings;
    sc_random random;
    delay_line outgoing, incoming;
} impaired;

static void hold(impaired *self, delay_line *line, held_datagram *datagram) {
    if (sc_random_chance(&self->random, self->settings.loss) || line->count == MOST_HELD) return;
    datagram->due = self->settings.clock() + self->settings.lag / 2;
    SC_PUSH(*line, *datagram);
}

static bool take_due(delay_line *line, double now, held_datagram *datagram) {
    if (!line->count || line->items->due > now) return false;
    *datagram = *line->items;
    memmove(line->items, line->items + 1, --line->count * sizeof *line->items);
    return true;
}

static void send_due(impaired *self, double now) {
    for (held_datagram datagram; take_due(&self->outgoing, now, &datagram);)
        self->inner->send(self->inner, &datagram.address, datagram.bytes, datagram.size);
}

static void send_datagram(sc_transport *transport, const sc_net_address *to, const void *bytes, size_t size) {
    impaired *self = (impaired *)transport;
    held_datagram datagram = {.address = *to, .size = size};
    memcpy(datagram.bytes, bytes, size);
    hold(self, &self->outgoing, &datagram);
    send_due(self, self->settings.clock());
}

static size_t receive(sc_transport *transport, sc_net_address *from, uint8_t bytes[SC_NET_DATAGRAM]) {
    impaired *self = (impaired *)transport;
    held_datagram datagram;
    for (int i = 0; i < MOST_HELD; i++) {
        datagram.size = self->inner->receive(self->inner, &datagram.address, datagram.bytes);
        if (!datagram.size) break;
        hold(self, &self->incoming, &datagram);
    }
    send_due(self, self->settings.clock());
    if (!take_due(&self->incoming, self->settings.clock(), &datagram)) return 0;
    *from = datagram.address;
    memcpy(bytes, datagram.bytes, datagram.size);
    return datagram.size;
}

static sc_host_place find_host(sc_transport *transport, sc_net_address *host, sc_error *error) {
    sc_transport *inner = ((impaired *)transport)->inner;
    return inner->find_host(inner, host, error);
}

static void close_transport(sc_transport *transport) {
    impaired *self = (impaired *)transport;
    send_due(self, self->settings.clock() + self->settings.lag); // the farewells
    self->inner->close(self->inner);
    SC_RELEASE(self->outgoing);
    SC_RELEASE(self->incoming);
    free(self);
}

sc_transport *sc_impair_transport(sc_transport *transport, const sc_impairment *impairment) {
    impaired *self = SC_NEW(impaired, 1);
    *self = (impaired){
        .transport = {send_datagram, receive, find_host, close_transport, transport->replaces_host},
        .inner = transport,
        .settings = *impairment,
        .random = sc_random_seeded(impairment->seed),
    };
    return &self->transport;
}
