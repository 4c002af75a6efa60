#include "base/envelope.h"

#include "base/file.h"
#include "base/hash.h"

enum { SIGNATURE_BYTES = 8, LARGEST_FILE = 1 << 30 };

bool sc_write_envelope(const sc_file_format *format, const char *path, const sc_bytes *contents,
                       sc_error *error) {
    sc_bytes file = {0};
    sc_bytes_write(&file, format->signature, SIGNATURE_BYTES);
    SC_WRITE(&file, format->version);
    SC_WRITE_ARRAY(&file, *contents);
    uint64_t checksum = sc_hash_bytes(0, file.items, file.count);
    SC_WRITE(&file, checksum);
    bool written = file.count <= LARGEST_FILE ? sc_file_write(path, file.items, file.count, error)
                                              : sc_fail(error, "%s: the %s is over the limit of %d bytes",
                                                        path, format->name, LARGEST_FILE);
    SC_RELEASE(file);
    return written;
}

bool sc_read_envelope(const sc_file_format *format, const char *path, sc_bytes *file, sc_reader *contents,
                      sc_error *error) {
    if (!sc_file_read(path, LARGEST_FILE, file, error)) return false;
    if (file->count == 0) return sc_fail(error, "%s: the file is empty", path);
    sc_reader in = {.next = file->items, .left = file->count};
    const void *signature = sc_reader_take(&in, SIGNATURE_BYTES);
    if (!signature || memcmp(signature, format->signature, SIGNATURE_BYTES) != 0) {
        return sc_fail(error, "%s: not a Scoria %s", path, format->name);
    }

    uint32_t version;
    uint64_t checksum;
    SC_READ(&in, version);
    *contents = sc_read_section(&in);
    size_t checked = file->count - in.left;
    if (!SC_READ(&in, checksum)) return sc_fail(error, "%s: the %s is cut short", path, format->name);
    if (in.left || checksum != sc_hash_bytes(0, file->items, checked)) {
        return sc_fail(error, "%s: the %s is damaged: its checksum is wrong", path, format->name);
    }
    if (version > format->version) {
        return sc_fail(error, "%s: a newer release wrote this %s, in format %u; this one reads up to %u",
                       path, format->name, version, format->version);
    }
    return true;
}
