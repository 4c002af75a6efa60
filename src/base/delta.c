// Finds matches as rsync does: the reference is indexed in blocks, and the new bytes are looked up at any
// offset.
#include "base/delta.h"

#include "base/hash.h"

enum {
    BLOCK = 32,   // bytes: the shortest match
    STRIDE = 512, // bytes of a long match that one memcmp covers
    MOST_COPIES =
        4, // times the reference that a delta may copy, so that a small file cannot claim much memory
    MISSES_A_STEP = 64 // lookups in vain, after which the search takes longer steps
};

static uint32_t slot_of(const sc_delta_encoder *encoder, const uint8_t *block) {
    uint64_t words[BLOCK / 8], hash = 0;
    memcpy(words, block, BLOCK);
    for (size_t i = 0; i < SC_COUNT(words); i++) hash = sc_hash_word(hash, words[i]);
    return (uint32_t)((hash >> 32) * encoder->blocks.count >> 32);
}

void sc_delta_set_reference(sc_delta_encoder *encoder, const void *bytes, size_t size) {
    encoder->reference.count = encoder->blocks.count = 0;
    sc_bytes_write(&encoder->reference, bytes, size);
    SC_EXTEND(encoder->blocks, 2 * size / BLOCK + 1);

    // Backwards, so that the first of equal blocks stays: the longest run follows that one.
    for (size_t block = size / BLOCK; block-- > 0;)
        encoder->blocks.items[slot_of(encoder, encoder->reference.items + block * BLOCK)] =
            (uint32_t)(block * BLOCK);
}

// How many bytes agree from these two offsets on.
static uint32_t match_length(const sc_bytes *reference, uint32_t source, const sc_bytes *bytes, uint32_t at) {
    if (source >= reference->count) return 0;
    const uint8_t *a = reference->items + source, *b = bytes->items + at;
    uint32_t most = SC_MIN(reference->count - source, bytes->count - at), length = 0;
    if (most < BLOCK || memcmp(a, b, BLOCK) != 0) return 0;
    while (most - length >= STRIDE && memcmp(a + length, b + length, STRIDE) == 0) length += STRIDE;
    while (length < most && a[length] == b[length]) length++;
    return length;
}

static void write_step(sc_bytes *delta, const uint8_t *literal, uint32_t size, uint32_t source,
                       uint32_t length) {
    SC_WRITE(delta, size);
    sc_bytes_write(delta, literal, size);
    SC_WRITE(delta, source);
    SC_WRITE(delta, length);
}

void sc_delta_encode(const sc_delta_encoder *encoder, const sc_bytes *bytes, sc_bytes *delta) {
    const sc_bytes *reference = &encoder->reference;
    uint64_t allowance = (uint64_t)MOST_COPIES * reference->count;
    uint32_t written = 0, shift = 0, misses = 0; // `shift` is from a byte to its source in the last match
    for (uint32_t at = 0; at + BLOCK <= bytes->count;) {
        uint32_t source = at + shift, length = match_length(reference, source, bytes, at);
        if (!length) {
            source = encoder->blocks.items[slot_of(encoder, bytes->items + at)];
            length = match_length(reference, source, bytes, at);
        }
        if (!length || length > allowance) {
            at += length + (misses++ / MISSES_A_STEP | 1); // odd, so that it meets the start of some block
            continue;
        }
        for (; at > written && source > 0 && length < allowance; at--, source--, length++) {
            if (reference->items[source - 1] != bytes->items[at - 1]) break;
        }
        write_step(delta, bytes->items + written, at - written, source, length);
        allowance -= length;
        shift = source - at;
        written = at += length;
        misses = 0;
    }
    if (written < bytes->count) write_step(delta, bytes->items + written, bytes->count - written, 0, 0);
}

void sc_delta_encoder_release(sc_delta_encoder *encoder) {
    SC_RELEASE(encoder->reference);
    SC_RELEASE(encoder->blocks);
}

bool sc_delta_decode(sc_reader reference, sc_reader delta, sc_bytes *bytes) {
    uint64_t allowance = SC_MIN((uint64_t)MOST_COPIES * reference.left, INT32_MAX);
    bytes->count = 0;
    while (delta.left) {
        sc_reader literal = sc_read_section(&delta);
        uint32_t source, length;
        SC_READ(&delta, source);
        SC_READ(&delta, length);
        if (delta.failed || (uint64_t)source + length > reference.left || length > allowance) return false;
        allowance -= length;
        sc_bytes_write(bytes, literal.next, literal.left);
        if (length) sc_bytes_write(bytes, reference.next + source, length);
    }
    return true;
}
