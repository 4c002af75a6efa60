// What the readers of every format share: getting bytes, and checking images.
#pragma once

#include "base/bytes.h"
#include "import/import.h"

// Reads the library's file of that name, or else the one on disk. As with sc_file_read, a NUL follows.
bool sc_import_read(sc_import *import, const char *path, sc_bytes *contents, sc_error *error);

// Describes a PNG or JPEG file by its header. Returns false if it is neither, or damaged.
bool sc_measure_image(const uint8_t *bytes, size_t size, sc_image *image);

bool sc_check_image_size(const sc_image *image, sc_error *error);
