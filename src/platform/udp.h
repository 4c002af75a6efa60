// UDP as the transport of an online game, for a local network or a host whose port is open. Desktops only.
#pragma once

#include "net/transport.h"

// A host's address is "[ADDRESS:]PORT", and without the first part it listens on every IPv4 address. A
// guest's is its host's "ADDRESS:PORT". An ADDRESS is a name, or an IPv4 address, or an IPv6 one in brackets.
sc_transport *sc_udp_open(const char *address, bool hosts, sc_error *error);
