// udp.h on Berkeley sockets, of which Winsock is a dialect.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "platform/udp.h"

#include "base/bytes.h"
#include "base/text.h"

#include <stdio.h>

#ifdef _WIN32
#include "base/win32.h"

#include <winsock2.h>
#include <ws2tcpip.h>

typedef SOCKET socket_handle;

static void start_sockets(void) { WSAStartup(MAKEWORD(2, 2), &(WSADATA){0}); }
static bool stop_blocking(socket_handle handle) {
    return ioctlsocket(handle, (long)FIONBIO, &(u_long){1}) == 0;
}
static void close_socket(socket_handle handle) { closesocket(handle); }

// Winsock reports a datagram that was too long, and an earlier one that nobody took, as errors of a read.
static bool failed_for_one_datagram(void) {
    return WSAGetLastError() == WSAEMSGSIZE || WSAGetLastError() == WSAECONNRESET;
}

static bool fail_with_cause(sc_error *error) {
    char cause[256] = "";
    FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                   NULL, (DWORD)WSAGetLastError(), 0, cause, sizeof cause, NULL);
    return sc_fail(error, "%s", cause);
}

// On Windows, the empty name has all the machine's addresses.
static void list_own_addresses(void (*add)(sc_bytes *list, const struct sockaddr *address), sc_bytes *list) {
    struct addrinfo *found;
    if (getaddrinfo("", NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found) != 0) return;
    for (const struct addrinfo *next = found; next; next = next->ai_next) add(list, next->ai_addr);
    freeaddrinfo(found);
}
#else
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

typedef int socket_handle;
#define INVALID_SOCKET (-1)

static void start_sockets(void) {}
static bool stop_blocking(socket_handle handle) {
    return fcntl(handle, F_SETFL, O_NONBLOCK) == 0 && fcntl(handle, F_SETFD, FD_CLOEXEC) == 0;
}
static void close_socket(socket_handle handle) { close(handle); }
static bool failed_for_one_datagram(void) { return errno == EINTR; }
static bool fail_with_cause(sc_error *error) { return sc_fail(error, "%s", strerror(errno)); }

static void list_own_addresses(void (*add)(sc_bytes *list, const struct sockaddr *address), sc_bytes *list) {
    struct ifaddrs *found;
    if (getifaddrs(&found) != 0) return;
    for (const struct ifaddrs *next = found; next; next = next->ifa_next) add(list, next->ifa_addr);
    freeifaddrs(found);
}
#endif

enum {
    RECEIVE_BUFFER = 1 << 20, // bytes: what seven guests send while a level loads
    LARGEST_DATAGRAM = 1200,
    MOST_SKIPPED = 64, // useless datagrams in one read
};

typedef union endpoint {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} endpoint;

// What an sc_net_address holds. The family is the socket's.
typedef struct packed_endpoint {
    uint8_t address[16];
    uint16_t port, scope;
} packed_endpoint;
_Static_assert(sizeof(packed_endpoint) == sizeof(sc_net_address), "an address holds an endpoint");

typedef struct udp {
    sc_transport transport;
    socket_handle handle;
    bool is_v6, hosts;
    sc_net_address host;
} udp;

static sc_net_address address_of(const endpoint *place) {
    packed_endpoint packed = {.port = place->v4.sin_port};
    if (place->any.sa_family == AF_INET6) {
        packed = (packed_endpoint){.port = place->v6.sin6_port, .scope = (uint16_t)place->v6.sin6_scope_id};
        memcpy(packed.address, &place->v6.sin6_addr, sizeof place->v6.sin6_addr);
    } else {
        memcpy(packed.address, &place->v4.sin_addr, sizeof place->v4.sin_addr);
    }
    sc_net_address address;
    memcpy(&address, &packed, sizeof address);
    return address;
}

static socklen_t size_of(const udp *self) {
    return self->is_v6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in);
}

static endpoint endpoint_of(const udp *self, const sc_net_address *address) {
    packed_endpoint packed;
    memcpy(&packed, address, sizeof packed);
    endpoint place = {.v6 = {.sin6_family = AF_INET6, .sin6_port = packed.port}};
    if (self->is_v6) {
        place.v6.sin6_scope_id = packed.scope;
        memcpy(&place.v6.sin6_addr, packed.address, sizeof place.v6.sin6_addr);
    } else {
        place.v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = packed.port};
        memcpy(&place.v4.sin_addr, packed.address, sizeof place.v4.sin_addr);
    }
    return place;
}

// ---- The transport

// A datagram that cannot be sent is one more that is lost.
static void send_datagram(sc_transport *transport, const sc_net_address *to, const void *bytes, size_t size) {
    const udp *self = (udp *)transport;
    const endpoint place = endpoint_of(self, to);
    sendto(self->handle, bytes, (uint16_t)size, 0, &place.any, size_of(self));
}

size_t sc_udp_receive(sc_transport *transport, sc_net_address *from, uint8_t *datagram, size_t most) {
    const udp *self = (udp *)transport;
    for (int i = 0; i < MOST_SKIPPED; i++) {
        endpoint place = {0};
        socklen_t place_size = sizeof place;
        char bytes[LARGEST_DATAGRAM + 1];
        const long size = recvfrom(self->handle, bytes, sizeof bytes, 0, &place.any, &place_size);
        if (size < 0 && !failed_for_one_datagram()) break;
        if (size <= 0 || (size_t)size > SC_MIN(most, LARGEST_DATAGRAM)) continue;
        memcpy(datagram, bytes, (size_t)size);
        *from = address_of(&place);
        return (size_t)size;
    }
    return 0;
}

static size_t receive(sc_transport *transport, sc_net_address *from, uint8_t datagram[SC_NET_DATAGRAM]) {
    return sc_udp_receive(transport, from, datagram, SC_NET_DATAGRAM);
}

static sc_host_place find_host(sc_transport *transport, sc_net_address *host, sc_error *error) {
    (void)error;
    const udp *self = (udp *)transport;
    *host = self->host;
    return self->hosts ? SC_HOST_HERE : SC_HOST_THERE;
}

static void close_transport(sc_transport *transport) {
    close_socket(((udp *)transport)->handle);
    free(transport);
}

// ---- Opening

// Of a name's addresses it takes one of IPv4 if it can, since that is where a host listens by default.
static bool look_up(const char *name, const char *port, endpoint *place, sc_error *error) {
    struct addrinfo *found;
    if (getaddrinfo(name, port, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found) != 0)
        return sc_fail(error, "no machine is known as \"%s\"", name);
    const struct addrinfo *best = found;
    for (const struct addrinfo *next = found; next && best->ai_family != AF_INET; next = next->ai_next) {
        if (next->ai_family == AF_INET) best = next;
    }
    memcpy(place, best->ai_addr, SC_MIN((size_t)best->ai_addrlen, sizeof *place));
    freeaddrinfo(found);
    return true;
}

static bool parse(const char *text, bool hosts, endpoint *place, sc_error *error) {
    const char *colon = strrchr(text, ':'), *port = colon ? colon + 1 : text;
    const long number = strspn(port, "0123456789") == strlen(port) ? strtol(port, NULL, 10) : 0;
    if (number < 1 || number > UINT16_MAX || colon == text || (!colon && !hosts))
        return sc_fail(error, hosts ? "expected a port such as 7777"
                                    : "expected an address such as 192.168.1.5:7777");
    const bool has_brackets = colon && *text == '[' && colon[-1] == ']';
    char *name = colon ? sc_format("%.*s", (int)(colon - text) - 2 * has_brackets, text + has_brackets)
                       : sc_format("0.0.0.0");
    bool found = look_up(name, port, place, error);
    free(name);
    return found;
}

sc_transport *sc_udp_open(const char *address, bool hosts, sc_error *error) {
    start_sockets();
    endpoint place = {0};
    if (!parse(address, hosts, &place, error)) return NULL;
    udp self = {
        .transport = {send_datagram, receive, find_host, close_transport, false},
        .handle = socket(place.any.sa_family, SOCK_DGRAM, 0),
        .is_v6 = place.any.sa_family == AF_INET6,
        .hosts = hosts,
        .host = address_of(&place),
    };
    if (self.handle == INVALID_SOCKET || !stop_blocking(self.handle) ||
        (hosts && bind(self.handle, &place.any, size_of(&self)) != 0)) {
        fail_with_cause(error);
        if (self.handle != INVALID_SOCKET) close_socket(self.handle);
        return NULL;
    }
    setsockopt(self.handle, SOL_SOCKET, SO_RCVBUF, (const char *)&(int){RECEIVE_BUFFER}, sizeof(int));
    return memcpy(SC_NEW(udp, 1), &self, sizeof self);
}

// ---- This machine's addresses

static void add_own_address(sc_bytes *list, const struct sockaddr *address) {
    enum { LOOPBACK = 127, ROOM_FOR_ANOTHER = 16 }; // the first byte of an address; bytes of text
    if (!address || address->sa_family != AF_INET || list->count > ROOM_FOR_ANOTHER) return;
    const uint8_t *bytes = (const uint8_t *)address + offsetof(struct sockaddr_in, sin_addr);
    if (bytes[0] == LOOPBACK) return;
    sc_bytes_print(list, "%s%d.%d.%d.%d", list->count ? " or " : "", bytes[0], bytes[1], bytes[2], bytes[3]);
}

void sc_udp_own_addresses(char *text, size_t size) {
    start_sockets();
    sc_bytes list = {0};
    list_own_addresses(add_own_address, &list);
    snprintf(text, size, "%s", list.count ? (char *)list.items : "127.0.0.1");
    SC_RELEASE(list);
}
