#include "net/wire.h"

enum { SHORTEST_GAP = 3 }; // equal bytes that are worth ending a run for

void sc_write_varint(sc_bytes *out, uint32_t number) {
    for (; number >= 128; number >>= 7) SC_PUSH(*out, (uint8_t)(number | 128));
    SC_PUSH(*out, (uint8_t)number);
}

uint32_t sc_read_varint(sc_reader *in) {
    uint32_t number = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        uint8_t byte;
        SC_READ(in, byte);
        number |= (uint32_t)(byte & 127) << shift;
        if (byte < 128) return number;
    }
    in->failed = true;
    return 0;
}

// ---- Changed runs: the size; for each run its length, the gap before it and its bytes; then 0

static bool differs(const sc_bytes *before, const sc_bytes *bytes, uint32_t at) {
    return bytes->items[at] != (at < before->count ? before->items[at] : 0);
}

void sc_write_changed_runs(sc_bytes *out, const sc_bytes *before, const sc_bytes *bytes) {
    sc_write_varint(out, bytes->count);
    for (uint32_t at = 0, written = 0; at < bytes->count; at++) {
        if (!differs(before, bytes, at)) continue;
        uint32_t end = at + 1;
        for (uint32_t next = end; next < SC_MIN(bytes->count, end + SHORTEST_GAP); next++) {
            if (differs(before, bytes, next)) end = next + 1;
        }
        sc_write_varint(out, end - at);
        sc_write_varint(out, at - written);
        sc_bytes_write(out, bytes->items + at, end - at);
        written = at = end;
    }
    sc_write_varint(out, 0);
}

void sc_read_changed_runs(sc_reader *in, sc_bytes *bytes, uint32_t most) {
    uint32_t size = sc_read_varint(in);
    in->failed |= size > most;
    if (in->failed) return;
    SC_EXTEND(*bytes, size);
    bytes->count = size;
    for (uint64_t at = 0, length; (length = sc_read_varint(in)); at += length) {
        at += sc_read_varint(in);
        in->failed |= at + length > size;
        if (in->failed) return;
        sc_reader_read(in, bytes->items + at, (size_t)length);
    }
}

// ---- Text

// The length of the printable character that the text starts with, or 0.
static size_t printable_length(const uint8_t *text) {
    static const uint32_t LEAST[] = {0, 0x20, 0xA0, 0x800, 0x10000}; // for each length
    size_t length = *text < 0x7F ? 1 : *text < 0xC0 ? 0 : *text < 0xE0 ? 2 : *text < 0xF0 ? 3 : 4;
    uint32_t code = length == 1 ? *text : *text & 0xFFu >> length;
    for (size_t i = 1; i < length; i++) {
        if (text[i] >> 6 != 2) return 0;
        code = code << 6 | (text[i] & 63u);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < LEAST[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

void sc_copy_peer_text(char *copy, size_t size, const char *text) {
    size_t used = 0;
    while (*text) {
        size_t length = printable_length((const uint8_t *)text), step = SC_MAX(length, 1);
        if (used + step >= size) break;
        memcpy(copy + used, length ? text : "?", step);
        used += step;
        text += step;
    }
    copy[used] = '\0';
}

// ---- SipHash

static uint64_t rotated(uint64_t word, int bits) { return word << bits | word >> (64 - bits); }

static void sip_rounds(uint64_t v[4], int count) {
    while (count-- > 0) {
        v[0] += v[1], v[1] = rotated(v[1], 13) ^ v[0], v[0] = rotated(v[0], 32);
        v[2] += v[3], v[3] = rotated(v[3], 16) ^ v[2];
        v[0] += v[3], v[3] = rotated(v[3], 21) ^ v[0];
        v[2] += v[1], v[1] = rotated(v[1], 17) ^ v[2], v[2] = rotated(v[2], 32);
    }
}

uint64_t sc_siphash(const uint64_t key[2], const void *bytes, size_t size) {
    uint64_t v[4] = {key[0] ^ 0x736F6D6570736575u, key[1] ^ 0x646F72616E646F6Du, key[0] ^ 0x6C7967656E657261u,
                     key[1] ^ 0x7465646279746573u};
    for (size_t at = 0; at <= size; at += 8) {
        uint64_t word = size - at < 8 ? (uint64_t)size << 56 : 0;
        memcpy(&word, (const char *)bytes + at, SC_MIN(size - at, 8));
        v[3] ^= word;
        sip_rounds(v, 2);
        v[0] ^= word;
    }
    v[2] ^= 0xFF;
    sip_rounds(v, 4);
    return v[0] ^ v[1] ^ v[2] ^ v[3];
}
