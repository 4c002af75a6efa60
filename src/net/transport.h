// A transport carries datagrams between the machines of one game: UDP, a relay, or a test's simulated
// network. It may lose, delay, double and reorder them. Guests talk only to the host.
//
// An implementation puts an sc_transport first in a struct of its own.
#pragma once

#include <scoria/base.h>

#include <string.h>

// Bytes. With a relay's header, a datagram stays within the 1,200 that every path carries whole.
enum { SC_NET_DATAGRAM = 1160 };

// Names a machine. Only the transport knows what the bytes mean; those that it does not use are zero.
typedef struct sc_net_address {
    uint8_t bytes[20];
} sc_net_address;

static inline bool sc_same_address(const sc_net_address *a, const sc_net_address *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

typedef enum sc_host_place {
    SC_HOST_PENDING, // not known yet, or not for the moment
    SC_HOST_HERE,    // this machine
    SC_HOST_THERE,   // at the address
    SC_HOST_FAILED,  // the transport is of no more use; the error says why
} sc_host_place;

// No call may block.
typedef struct sc_transport sc_transport;
struct sc_transport {
    void (*send)(sc_transport *transport, const sc_net_address *to, const void *datagram, size_t size);

    // Returns the size of the next datagram, or 0 if none is waiting.
    size_t (*receive)(sc_transport *transport, sc_net_address *from, uint8_t datagram[SC_NET_DATAGRAM]);

    // Called first in each update of the session. When the answer changes, the game moves to the new host.
    sc_host_place (*find_host)(sc_transport *transport, sc_net_address *host, sc_error *error);

    void (*close)(sc_transport *transport); // and frees it

    bool replaces_host; // `find_host` will name another machine once the host has gone
};

// What --lag and --loss add to a link. Half of the lag goes to each direction, and the loss to both.
typedef struct sc_impairment {
    double lag; // seconds of round trip
    float loss; // the share of datagrams, from 0 to 1
    uint64_t seed;
    double (*clock)(void); // in seconds
} sc_impairment;

// Wraps the transport, and takes it over.
sc_transport *sc_impair_transport(sc_transport *transport, const sc_impairment *impairment);
