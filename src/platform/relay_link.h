// The way to a relay: UDP on a desktop, and on a page a data channel or a WebSocket.
#pragma once

#include "net/relay.h"

// The URL is "ws://NAME[:PORT][/PATH]", or the same with "wss". A desktop sends to that UDP port of NAME, or
// to 7470 if there is none.
sc_relay_link *sc_relay_link_open(const char *url, sc_error *error);

bool sc_check_relay_url(const char *url, sc_error *error); // only how it is written. Desktops only
