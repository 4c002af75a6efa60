// UDP as the transport of an online game, for a local network or a host whose port is open. Desktops only.
#pragma once

#include "net/transport.h"

// A host's address is "[ADDRESS:]PORT", and without the first part it listens on every IPv4 address. A
// guest's is its host's "ADDRESS:PORT". An ADDRESS is a name, or an IPv4 address, or an IPv6 one in brackets.
sc_transport *sc_udp_open(const char *address, bool hosts, sc_error *error);

// The transport's `receive`, for datagrams of another size than a game's: `most` may be up to 1,200 bytes.
size_t sc_udp_receive(sc_transport *transport, sc_net_address *from, uint8_t *datagram, size_t most);

// Writes where others on the network can reach this machine, as in "192.168.1.5 or 10.8.0.2": the first two
// IPv4 addresses that it has.
void sc_udp_own_addresses(char *text, size_t size);
