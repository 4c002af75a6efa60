// Small pieces of the network protocol: variable-length numbers, deltas, untrusted text and keyed hashes.
#pragma once

#include "base/bytes.h"

// Seven bits to a byte, lowest first.
void sc_write_varint(sc_bytes *out, uint32_t number);
uint32_t sc_read_varint(sc_reader *in);

static inline sc_reader sc_reader_of(const sc_bytes *bytes) {
    return (sc_reader){.next = bytes->items, .left = bytes->count};
}

// Writes the runs in which `bytes` differ from `before`, which counts as zeros past its end.
void sc_write_changed_runs(sc_bytes *out, const sc_bytes *before, const sc_bytes *bytes);

// Turns `bytes` from the one into the other. The reader fails if the result is longer than `most`.
void sc_read_changed_runs(sc_reader *in, sc_bytes *bytes, uint32_t most);

// Copies as much of a peer's text as fits, with "?" for control characters and for what is not UTF-8.
void sc_copy_peer_text(char *copy, size_t size, const char *text);

// SipHash-2-4, by Aumasson and Bernstein: without the key, its results cannot be predicted.
uint64_t sc_siphash(const uint64_t key[2], const void *bytes, size_t size);
