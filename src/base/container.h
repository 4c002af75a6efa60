// The outside of a save, a recording or a pack, which stays the same in every version:
//
//     8 bytes of signature, u32 version, u32 size, the contents, u64 hash of all before it
//
// A file that grows while the program runs has more containers, its sequels, after the first.
#pragma once

#include "base/bytes.h"

typedef struct sc_file_format {
    const char *name;      // for messages
    const char *signature; // 8 bytes
    uint32_t version;
    bool has_sequels;
} sc_file_format;

enum { SC_CONTAINER_BYTES = 24 }; // around the contents

bool sc_write_container(const sc_file_format *format, const char *path, const sc_bytes *contents,
                        sc_error *error);

// Adds a sequel. `file_size` is how long the file is, and grows.
bool sc_append_container(const sc_file_format *format, const char *path, const sc_bytes *contents,
                         size_t *file_size, sc_error *error);

// Reads the file into `file`, which the caller releases in any case, and points `contents` into it.
bool sc_read_container(const sc_file_format *format, const char *path, sc_bytes *file, sc_reader *contents,
                       sc_error *error);

// Lengthens the contents by those of each sequel, up to any that a crash has torn. False if nothing follows.
bool sc_join_sequels(const sc_file_format *format, sc_bytes *file, sc_reader *contents);
