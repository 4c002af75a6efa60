// relay_link.h for a page, which has one link at a time: see web/page/relay-link.js.
#include "platform/page.h"
#include "platform/relay_link.h"

static void send_packet(sc_relay_link *link, const void *packet, size_t size) {
    (void)link;
    sc_page_send_packet(packet, size);
}

static size_t receive(sc_relay_link *link, uint8_t packet[SC_RELAY_PACKET]) {
    (void)link;
    return sc_page_receive_packet(packet, SC_RELAY_PACKET);
}

static void close_link(sc_relay_link *link) {
    (void)link;
    sc_page_close_link();
}

sc_relay_link *sc_relay_link_open(const char *url, sc_error *error) {
    static sc_relay_link link = {send_packet, receive, close_link};
    if (sc_page_open_link(url)) return &link;
    sc_fail(error,
            "the browser refuses this URL; a page that came by https needs one that starts with wss://");
    return NULL;
}
