// relay_link.h for a desktop.
#include "platform/relay_link.h"

#include "base/text.h"
#include "platform/udp.h"

enum { USUAL_PORT = 7470 }; // as in relay/main.js

// Returns "NAME:PORT", which the caller frees.
static char *udp_address_of(const char *url, sc_error *error) {
    const char *name = strncmp(url, "ws://", 5) == 0    ? url + 5
                       : strncmp(url, "wss://", 6) == 0 ? url + 6
                                                        : "";
    const size_t length =
        *name == '[' ? strcspn(name, "]") + (strchr(name, ']') != NULL) : strcspn(name, ":/");
    char *rest = (char *)name + length;
    const long port = *rest == ':' ? strtol(rest + 1, &rest, 10) : USUAL_PORT;
    if (length && port >= 1 && port <= UINT16_MAX && (!*rest || *rest == '/') && !strpbrk(url, " \r\n#@"))
        return sc_format("%.*s:%ld", (int)length, name, port);
    sc_fail(error, "expected a URL such as wss://relay.example.com or ws://192.168.1.5:%d", USUAL_PORT);
    return NULL;
}

bool sc_check_relay_url(const char *url, sc_error *error) {
    char *address = udp_address_of(url, error);
    const bool is_sound = address != NULL;
    free(address);
    return is_sound;
}

typedef struct udp_link {
    sc_relay_link link;
    sc_transport *udp; // whose host is the relay
    sc_net_address relay;
} udp_link;

static void send_packet(sc_relay_link *link, const void *packet, size_t size) {
    udp_link *self = (udp_link *)link;
    self->udp->send(self->udp, &self->relay, packet, size);
}

// It does not ask who sent a packet, since a server with several addresses may answer from another.
static size_t receive(sc_relay_link *link, uint8_t packet[SC_RELAY_PACKET]) {
    return sc_udp_receive(((udp_link *)link)->udp, &(sc_net_address){0}, packet, SC_RELAY_PACKET);
}

static void close_link(sc_relay_link *link) {
    sc_transport *udp = ((udp_link *)link)->udp;
    udp->close(udp);
    free(link);
}

sc_relay_link *sc_relay_link_open(const char *url, sc_error *error) {
    char *address = udp_address_of(url, error);
    sc_transport *udp = address ? sc_udp_open(address, false, error) : NULL;
    free(address);
    if (!udp) return NULL;
    udp_link *self = SC_NEW(udp_link, 1);
    *self = (udp_link){.link = {send_packet, receive, close_link}, .udp = udp};
    udp->find_host(udp, &self->relay, error);
    return &self->link;
}
