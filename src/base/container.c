// Encodes and validates the checksummed container of saves, recordings and packs.
#include "base/container.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/limits.h"

enum { SIGNATURE_BYTES = 8, HEAD_BYTES = SIGNATURE_BYTES + 8 };

// ---- Writing

static bool encode(const sc_file_format *format, const sc_bytes *contents, size_t bytes_before, sc_bytes *out,
                   sc_error *error) {
    if ((uint64_t)bytes_before + SC_CONTAINER_BYTES + contents->count > SC_LARGEST_FILE)
        return sc_fail(error, "the %s is over the limit of %d MB", format->name, SC_LARGEST_FILE >> 20);
    sc_bytes_write(out, format->signature, SIGNATURE_BYTES);
    SC_WRITE(out, format->version);
    SC_WRITE_ARRAY(out, *contents);
    uint64_t checksum = sc_hash_bytes(0, out->items, out->count);
    SC_WRITE(out, checksum);
    return true;
}

bool sc_build_container(const sc_file_format *format, const sc_bytes *contents, sc_bytes *file,
                        sc_error *error) {
    return encode(format, contents, 0, file, error);
}

bool sc_write_container(const sc_file_format *format, const char *path, const sc_bytes *contents,
                        sc_error *error) {
    sc_bytes encoded = {0};
    if (!encode(format, contents, 0, &encoded, error)) return sc_fail_in(error, "%s", path);
    bool written = sc_file_write(path, encoded.items, encoded.count, error);
    SC_RELEASE(encoded);
    return written;
}

bool sc_append_container(const sc_file_format *format, const char *path, const sc_bytes *contents,
                         size_t *file_size, sc_error *error) {
    sc_bytes encoded = {0};
    if (!encode(format, contents, *file_size, &encoded, error)) return sc_fail_in(error, "%s", path);
    bool written = sc_file_append(path, encoded.items, encoded.count, error);
    *file_size += encoded.count;
    SC_RELEASE(encoded);
    return written;
}

// ---- Reading

static bool decode(const sc_file_format *format, sc_reader *in, sc_reader *contents, sc_error *error) {
    const uint8_t *start = sc_reader_take(in, SIGNATURE_BYTES);
    if (!start || memcmp(start, format->signature, SIGNATURE_BYTES) != 0)
        return sc_fail(error, "not a Scoria %s", format->name);

    uint32_t version;
    uint64_t checksum;
    SC_READ(in, version);
    *contents = sc_read_section(in);
    if (!SC_READ(in, checksum)) return sc_fail(error, "the %s is cut short", format->name);
    if (checksum != sc_hash_bytes(0, start, HEAD_BYTES + contents->left))
        return sc_fail(error, "the %s is damaged: its checksum is wrong", format->name);
    if (in->left && !format->has_chunks)
        return sc_fail(error, "the %s is damaged: it goes on past its end", format->name);
    if (version <= format->version) return true;
    return sc_fail(error, "a newer release wrote this %s, in format %u; this one reads up to %u",
                   format->name, version, format->version);
}

bool sc_parse_container(const sc_file_format *format, const sc_bytes *file, sc_reader *contents,
                        sc_error *error) {
    if (file->count == 0) return sc_fail(error, "the file is empty");
    return decode(format, &(sc_reader){.next = file->items, .left = file->count}, contents, error);
}

bool sc_read_container(const sc_file_format *format, const char *path, sc_bytes *file, sc_reader *contents,
                       sc_error *error) {
    return sc_file_read(path, SC_LARGEST_FILE, file, error) &&
           (sc_parse_container(format, file, contents, error) || sc_fail_in(error, "%s", path));
}

bool sc_join_chunks(const sc_file_format *format, sc_bytes *file, sc_reader *contents) {
    const size_t first_size = SC_CONTAINER_BYTES + contents->left;
    sc_reader rest = {.next = file->items + first_size, .left = file->count - first_size};
    for (sc_reader chunk; decode(format, &rest, &chunk, &(sc_error){0}); contents->left += chunk.left)
        memmove(file->items + HEAD_BYTES + contents->left, chunk.next, chunk.left);
    return file->count > first_size;
}
