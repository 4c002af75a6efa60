// Delta encoding: bytes written as copies from a reference, and the literal bytes between those.
//
//     delta:  any number of: a section of literal bytes, then u32 offset and u32 length of a copy
#pragma once

#include "base/bytes.h"

// The reference, with a hash table of its blocks. Starts as {0}.
typedef struct sc_delta_encoder {
    sc_bytes reference;
    SC_ARRAY(uint32_t) blocks;
} sc_delta_encoder;

void sc_delta_set_reference(sc_delta_encoder *encoder, const void *bytes, size_t size);
void sc_delta_encode(const sc_delta_encoder *encoder, const sc_bytes *bytes, sc_bytes *delta); // appends
void sc_delta_encoder_release(sc_delta_encoder *encoder);

// Replaces `bytes` with what was encoded. False if the delta makes no sense.
bool sc_delta_decode(sc_reader reference, sc_reader delta, sc_bytes *bytes);
