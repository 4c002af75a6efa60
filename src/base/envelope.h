// The outside of a save, a recording or a pack, which stays the same in every version:
//
//     8 bytes of signature, u32 version, u32 size, the contents, u64 hash of all before it
#pragma once

#include "base/bytes.h"

typedef struct sc_file_format {
    const char *name;      // for messages
    const char *signature; // 8 bytes
    uint32_t version;
} sc_file_format;

bool sc_write_envelope(const sc_file_format *format, const char *path, const sc_bytes *contents,
                       sc_error *error);

// Reads the file into `file`, which the caller releases in any case, and points `contents` into it.
bool sc_read_envelope(const sc_file_format *format, const char *path, sc_bytes *file, sc_reader *contents,
                      sc_error *error);
