// The transport of a game that is played in a room of a relay (relay/ in the repository). The relay passes
// datagrams between the room's machines, and names the oldest of them as the host.
//
//     sc_relay_link *link = sc_relay_link_open("wss://relay.example.com", &error);
//     sc_transport *transport = sc_relay_enter(&(sc_relay_desc){link, .key = random, .clock = sc_clock});
#pragma once

#include "net/transport.h"

// As people read it, such as "7K2M-QX9D-4TNB". It is empty for none.
typedef struct sc_room_code {
    char text[15];
} sc_room_code;

// Takes a code in either case, with or without its dashes, or a link that ends in "#room=" and a code.
bool sc_read_room_code(const char *text, sc_room_code *code, sc_error *error);

enum { SC_RELAY_PACKET = 1200 }; // bytes

// Carries packets to and from the relay. As with an sc_transport, it may lose them, and no call may block.
typedef struct sc_relay_link sc_relay_link;
struct sc_relay_link {
    void (*send)(sc_relay_link *link, const void *packet, size_t size);
    size_t (*receive)(sc_relay_link *link, uint8_t packet[SC_RELAY_PACKET]); // 0 if none is waiting
    void (*close)(sc_relay_link *link);
};

typedef struct sc_relay_desc {
    sc_relay_link *link;   // it is taken over
    sc_room_code room;     // to join; empty opens a new one
    uint64_t key;          // random, and known to no one else
    double (*clock)(void); // in seconds

    // Called once, when the relay has let this machine in. Optional.
    void (*entered)(void *context, const sc_room_code *room);
    void *context;
} sc_relay_desc;

sc_transport *sc_relay_enter(const sc_relay_desc *desc);
