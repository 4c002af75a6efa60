// udp.h on Berkeley sockets, of which Winsock is a dialect.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "platform/udp.h"

#include "base/text.h"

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
#else
#include <errno.h>
#include <fcntl.h>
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
#endif

enum {
    RECEIVE_BUFFER = 1 << 20, // bytes: what seven guests send while a level loads
    MOST_SKIPPED = 64,        // useless datagrams in one read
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

static size_t receive(sc_transport *transport, sc_net_address *from, uint8_t datagram[SC_NET_DATAGRAM]) {
    const udp *self = (udp *)transport;
    for (int i = 0; i < MOST_SKIPPED; i++) {
        endpoint place = {0};
        socklen_t place_size = sizeof place;
        char bytes[SC_NET_DATAGRAM + 1];
        const long size = recvfrom(self->handle, bytes, sizeof bytes, 0, &place.any, &place_size);
        if (size < 0 && !failed_for_one_datagram()) break;
        if (size <= 0 || size > SC_NET_DATAGRAM) continue;
        memcpy(datagram, bytes, (size_t)size);
        *from = address_of(&place);
        return (size_t)size;
    }
    return 0;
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
