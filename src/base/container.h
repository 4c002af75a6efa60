// The container format of saves, recordings and packs, which is the same in every release:
//
//     8 bytes of signature, u32 version, u32 size, the contents, u64 hash of all before it
//
// A file that grows while the program runs has further containers, called chunks, after the first.
#pragma once

#include "base/bytes.h"

typedef struct sc_file_format {
    const char *name;      // for messages
    const char *signature; // 8 bytes
    uint32_t version;
    bool has_chunks;
} sc_file_format;

enum { SC_CONTAINER_BYTES = 24 }; // of header and checksum

// Wraps the contents in a container in memory. `file` starts empty.
bool sc_build_container(const sc_file_format *format, const sc_bytes *contents, sc_bytes *file,
                        sc_error *error);

bool sc_write_container(const sc_file_format *format, const char *path, const sc_bytes *contents,
                        sc_error *error);

// Appends a chunk to the file, and adds its length to `file_size`.
bool sc_append_container(const sc_file_format *format, const char *path, const sc_bytes *contents,
                         size_t *file_size, sc_error *error);

// Validates a container in memory, and points `contents` into it. Errors give only the cause.
bool sc_parse_container(const sc_file_format *format, const sc_bytes *file, sc_reader *contents,
                        sc_error *error);

// Reads the file into `file`, which the caller releases in any case, and points `contents` into it.
bool sc_read_container(const sc_file_format *format, const char *path, sc_bytes *file, sc_reader *contents,
                       sc_error *error);

// Extends `contents` with each further chunk, stopping at one that a crash cut short. Returns whether any
// bytes follow the first container.
bool sc_join_chunks(const sc_file_format *format, sc_bytes *file, sc_reader *contents);
