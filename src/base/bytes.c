// Byte buffers and bounds-checked readers: the primitives of binary serialisation.
#include "base/bytes.h"

#include <stdio.h>

void *sc_bytes_extend(sc_bytes *bytes, size_t size) {
    size_t start = bytes->count;
    SC_RESERVE(*bytes, start + size + 1); // one more for the NUL after text
    bytes->count = (uint32_t)(start + size);
    return bytes->items + start;
}

void sc_bytes_write(sc_bytes *bytes, const void *data, size_t size) {
    if (size) memcpy(sc_bytes_extend(bytes, size), data, size);
}

void sc_bytes_print(sc_bytes *bytes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *end = sc_bytes_extend(bytes, 0);
    size_t room = bytes->capacity - bytes->count, length = (size_t)vsnprintf(end, room, format, arguments);
    va_end(arguments);

    end = sc_bytes_extend(bytes, length);
    if (length < room) return;
    va_start(arguments, format);
    vsnprintf(end, length + 1, format, arguments);
    va_end(arguments);
}

const void *sc_reader_take(sc_reader *reader, size_t size) {
    reader->failed |= size > reader->left;
    if (reader->failed || !reader->next) return NULL;
    reader->next += size;
    reader->left -= size;
    return reader->next - size;
}

bool sc_reader_read(sc_reader *reader, void *data, size_t size) {
    const void *source = sc_reader_take(reader, size);
    if (size && source) memcpy(data, source, size);
    if (size && !source) memset(data, 0, size);
    return !reader->failed;
}

uint32_t sc_reader_count(sc_reader *reader, size_t size) {
    uint32_t count;
    SC_READ(reader, count);
    reader->failed |= (uint64_t)count * size > reader->left;
    return reader->failed ? 0 : count;
}

void sc_write_text(sc_bytes *bytes, const char *text) { sc_bytes_write(bytes, text, strlen(text) + 1); }

const char *sc_read_text(sc_reader *reader) {
    const uint8_t *end = reader->left ? memchr(reader->next, '\0', reader->left) : NULL;
    reader->failed |= !end;
    return reader->failed ? "" : sc_reader_take(reader, (size_t)(end - reader->next) + 1);
}

uint32_t sc_begin_section(sc_bytes *bytes) {
    sc_bytes_extend(bytes, sizeof(uint32_t));
    return bytes->count;
}

void sc_end_section(sc_bytes *bytes, uint32_t section) {
    uint32_t size = bytes->count - section;
    memcpy(bytes->items + section - sizeof size, &size, sizeof size);
}

sc_reader sc_read_section(sc_reader *reader) {
    uint32_t size = sc_reader_count(reader, 1);
    const uint8_t *first = sc_reader_take(reader, size);
    return (sc_reader){first, size, reader->failed};
}
