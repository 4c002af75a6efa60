// What the importer's readers share: reading bytes and checking images; and the readers of sketches.
#pragma once

#include "base/bytes.h"
#include "import/import.h"

// Reads the library's file of that name, or else the one on disk. As with sc_file_read, a NUL follows.
bool sc_import_read(sc_import *import, const char *path, sc_bytes *contents, sc_error *error);

// Describes a PNG, JPEG or WebP file by its header. Returns false if it is none of them, or damaged.
bool sc_measure_image(const uint8_t *bytes, size_t size, sc_image *image);

bool sc_check_image_size(const sc_image *image, sc_error *error);

// What a file is wanted for. A file of unknown use is judged by its extension.
typedef enum sc_import_use { SC_USE_UNKNOWN, SC_USE_IMAGE, SC_USE_SOUND } sc_import_use;

// Warns if the asset `name` will not show or play. `referrer` says what names it, and `object` may be "".
void sc_import_check_use(sc_import *import, const char *name, sc_import_use use, const char *referrer,
                         const char *object);

// sketch.c: a level drawn as a text grid or a small PNG, with the fixed legend of docs/tiles.md. Each
// function adds the model `name`.
bool sc_read_text_sketch(sc_library *library, const char *name, const sc_bytes *contents, sc_error *error);
bool sc_read_picture_sketch(sc_library *library, const char *name, const sc_image *picture, sc_error *error);
