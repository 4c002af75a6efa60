// A machine's side of the relay's protocol. relay/protocol.js describes the packets.
#include "net/relay.h"

#include "base/bytes.h"

#include <math.h>

enum { VERSION = 1, CODE_LETTERS = 12, GROUP_LETTERS = 4 };
enum { ENTER = 0xA0, SEND, LEAVE, CHALLENGE = 0xB0, ROOM, DELIVER, REFUSE };
enum { OTHER_VERSION = 1, NO_ROOM, ROOM_FULL, RELAY_FULL, TOO_MANY, HOST_AWAY };
enum {
    MOST_SKIPPED = 64, // packets with no datagram for the game, in one read
    GOODBYES = 3,      // since nothing answers them
};

// Seconds.
static const double RETRY = 0.25, HEARTBEAT = 0.5; // between ENTERs, before and after getting in
static const double PATIENCE_TO_ENTER = 8;         // below the session's, so that the relay gets the blame
static const double PATIENCE = 20;                 // as long as a guest takes to give up its host for good
static const double LONGEST_STEP = 0.5;            // of a stall that counts, as while a level loads

// ---- Room codes

// Crockford's base 32 leaves out the letters that look like digits, and reads them as those.
static char code_letter(char typed) {
    const char letter = (char)(typed >= 'a' && typed <= 'z' ? typed - 'a' + 'A' : typed);
    if (letter == 'O') return '0';
    if (letter == 'I' || letter == 'L') return '1';
    return strchr("0123456789ABCDEFGHJKMNPQRSTVWXYZ", letter) ? letter : '\0';
}

static size_t place_of_letter(size_t index) { return index + index / GROUP_LETTERS; }

bool sc_read_room_code(const char *text, sc_room_code *code, sc_error *error) {
    static const char mark[] = "#room=";
    const char *in_link = strstr(text, mark);
    sc_room_code read = {"....-....-...."};
    size_t count = 0;
    for (text = in_link ? in_link + strlen(mark) : text; *text; text++) {
        if (*text == '-' || *text == ' ') continue;
        if (count == CODE_LETTERS || !code_letter(*text)) break;
        read.text[place_of_letter(count++)] = code_letter(*text);
    }
    if (*text || count < CODE_LETTERS)
        return sc_fail(error, "a room code has 12 letters and digits, such as 7K2M-QX9D-4TNB");
    *code = read;
    return true;
}

// ---- Talking with the relay

typedef struct relayed {
    sc_transport transport;
    sc_relay_desc desc;
    sc_bytes packet;

    uint64_t cookie;
    uint32_t number, host; // in the room; 0 until the relay has said
    uint8_t refusal;

    double last_update, silence, since_enter; // seconds
} relayed;

static void send_packet(relayed *self, uint8_t kind, const void *head, size_t head_size, const void *rest,
                        size_t size) {
    self->packet.count = 0;
    SC_WRITE(&self->packet, kind);
    SC_WRITE(&self->packet, self->desc.key);
    if (head) sc_bytes_write(&self->packet, head, head_size);
    if (rest) sc_bytes_write(&self->packet, rest, size);
    self->desc.link->send(self->desc.link, self->packet.items, self->packet.count);
}

static void send_enter(relayed *self) {
    uint8_t head[1 + sizeof self->cookie] = {VERSION};
    memcpy(head + 1, &self->cookie, sizeof self->cookie);
    char letters[CODE_LETTERS];
    for (size_t i = 0; i < CODE_LETTERS; i++) letters[i] = self->desc.room.text[place_of_letter(i)];
    send_packet(self, ENTER, head, sizeof head, letters, sizeof letters);
    self->since_enter = 0;
}

// A later host always has a higher number, so a packet that was overtaken changes nothing.
static void take_room(relayed *self, sc_reader in) {
    uint32_t number, host;
    char letters[CODE_LETTERS + 1] = "";
    sc_room_code room;
    SC_READ(&in, number);
    SC_READ(&in, host);
    if (!sc_reader_read(&in, letters, CODE_LETTERS) || !host || number < host ||
        !sc_read_room_code(letters, &room, &(sc_error){0}))
        return;
    if (!self->number) {
        self->desc.room = room;
        if (self->desc.entered) self->desc.entered(self->desc.context, &room);
    }
    self->number = SC_MAX(self->number, number);
    self->host = SC_MAX(self->host, host);
    self->silence = self->refusal = 0;
}

// ---- The transport. An address holds a machine's number in the room

static void send_datagram(sc_transport *transport, const sc_net_address *to, const void *bytes, size_t size) {
    send_packet((relayed *)transport, SEND, to->bytes, sizeof(uint32_t), bytes, size);
}

static size_t receive(sc_transport *transport, sc_net_address *from, uint8_t datagram[SC_NET_DATAGRAM]) {
    relayed *self = (relayed *)transport;
    for (int i = 0; i < MOST_SKIPPED; i++) {
        uint8_t packet[SC_RELAY_PACKET], kind;
        uint64_t key;
        sc_reader in = {.next = packet, .left = self->desc.link->receive(self->desc.link, packet)};
        if (!in.left) break;
        SC_READ(&in, kind);
        if (!SC_READ(&in, key) || key != self->desc.key) continue; // only the relay knows it
        if (kind == CHALLENGE && SC_READ(&in, self->cookie)) self->since_enter = HEARTBEAT;
        if (kind == REFUSE) SC_READ(&in, self->refusal);
        if (kind == ROOM) take_room(self, in);
        *from = (sc_net_address){0};
        if (kind != DELIVER || !sc_reader_read(&in, from->bytes, sizeof(uint32_t))) continue;
        if (!in.left || in.left > SC_NET_DATAGRAM) continue;
        memcpy(datagram, in.next, in.left);
        return in.left;
    }
    return 0;
}

static const char *fault_of(const relayed *self) {
    const bool is_late = self->silence > (self->number ? PATIENCE : PATIENCE_TO_ENTER);
    switch (self->refusal) {
    case 0:
        if (!is_late) return NULL;
        return self->number ? "the connection to the relay was lost" : "the relay does not answer";
    case HOST_AWAY: return is_late ? "the room's host does not answer" : NULL;
    case OTHER_VERSION: return "the relay is of another release of Scoria";
    case NO_ROOM: return self->number ? "the room has closed" : "no room has that code";
    case ROOM_FULL: return "the room is full";
    case RELAY_FULL: return "the relay is full";
    case TOO_MANY: return "the relay has had too many players or tries from this network";
    default: return "the relay refuses";
    }
}

static sc_host_place find_host(sc_transport *transport, sc_net_address *host, sc_error *error) {
    relayed *self = (relayed *)transport;
    const double now = self->desc.clock(), seconds = fmin(now - self->last_update, LONGEST_STEP);
    self->last_update = now;
    self->silence += seconds;
    self->since_enter += seconds;
    if (fault_of(self)) {
        sc_fail(error, "%s", fault_of(self));
        return SC_HOST_FAILED;
    }
    if (self->since_enter >= (self->number ? HEARTBEAT : RETRY)) send_enter(self);

    *host = (sc_net_address){0};
    memcpy(host->bytes, &self->host, sizeof self->host);
    return !self->number ? SC_HOST_PENDING : self->host == self->number ? SC_HOST_HERE : SC_HOST_THERE;
}

static void close_transport(sc_transport *transport) {
    relayed *self = (relayed *)transport;
    for (int i = 0; self->number && i < GOODBYES; i++) send_packet(self, LEAVE, NULL, 0, NULL, 0);
    self->desc.link->close(self->desc.link);
    SC_RELEASE(self->packet);
    free(self);
}

sc_transport *sc_relay_enter(const sc_relay_desc *desc) {
    relayed *self = SC_NEW(relayed, 1);
    self->transport =
        (sc_transport){send_datagram, receive, find_host, close_transport, .replaces_host = true};
    self->desc = *desc;
    self->last_update = desc->clock();
    self->since_enter = RETRY;
    return &self->transport;
}
