// What the importer's readers share: reading bytes and checking images; and the readers of sketches.
#pragma once

#include "base/bytes.h"
#include "import/import.h"

// Reads the library's file of that name, or else the one on disk. As with sc_file_read, a NUL follows.
bool sc_import_read(sc_import *import, const char *path, sc_bytes *contents, sc_error *error);

// Describes a PNG or JPEG file by its header. Returns false if it is neither, or damaged.
bool sc_measure_image(const uint8_t *bytes, size_t size, sc_image *image);

bool sc_check_image_size(const sc_image *image, sc_error *error);

// sketch.c: a level drawn as a text grid or a small PNG, with the fixed legend of docs/tiles.md. Each
// function adds the model `name`.
bool sc_read_text_sketch(sc_library *library, const char *name, const sc_bytes *contents, sc_error *error);
bool sc_read_picture_sketch(sc_library *library, const char *name, const sc_image *picture, sc_error *error);
