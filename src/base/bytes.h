// Writing values to a growing buffer and reading them back. Every supported platform is little-endian.
#pragma once

#include "base/memory.h"

#include <stdarg.h>

typedef SC_ARRAY(uint8_t) sc_bytes;

void *sc_bytes_extend(sc_bytes *bytes, size_t size); // returns the new part, to be filled
void sc_bytes_write(sc_bytes *bytes, const void *data, size_t size);
#define SC_WRITE(bytes, value) sc_bytes_write(bytes, &(value), sizeof(value))

// Appends text. A NUL follows it but is not counted, so `items` is then a C string.
void sc_bytes_print(sc_bytes *bytes, const char *format, ...) SC_PRINTF(2);

// A read past the end gives zeros and sets `failed` for good, so check once, after the last read.
typedef struct sc_reader {
    const uint8_t *next;
    size_t left;
    bool failed;
} sc_reader;

const void *sc_reader_take(sc_reader *reader, size_t size); // not aligned; NULL past the end
bool sc_reader_read(sc_reader *reader, void *data, size_t size);
#define SC_READ(reader, value) sc_reader_read(reader, &(value), sizeof(value))

// Reads a count. The count is 0, and the reader fails, unless that many items of `size` bytes can follow.
uint32_t sc_reader_count(sc_reader *reader, size_t size);

// Writes and reads text with its NUL. The text that is read points into the reader's bytes, and is "" if the
// reader fails.
void sc_write_text(sc_bytes *bytes, const char *text);
const char *sc_read_text(sc_reader *reader);

// A section starts with its size, so that a reader can skip it, and cannot stray out of it.
uint32_t sc_begin_section(sc_bytes *bytes);
void sc_end_section(sc_bytes *bytes, uint32_t section);
sc_reader sc_read_section(sc_reader *reader);

// Writes and reads a whole SC_ARRAY whose items hold no pointers and no padding.
#define SC_WRITE_ARRAY(bytes, array) \
    (SC_WRITE(bytes, (array).count), \
     sc_bytes_write(bytes, (array).items, (array).count * sizeof *(array).items))
#define SC_READ_ARRAY(reader, array)                                                                   \
    ((array).count = sc_reader_count(reader, sizeof *(array).items), SC_RESERVE(array, (array).count), \
     (void)sc_reader_read(reader, (array).items, (array).count * sizeof *(array).items))
