// Reads a level that is sketched as a text grid or a small PNG, by a fixed legend. docs/tiles.md lists it.
#pragma once

#include "base/bytes.h"

#include <scoria/asset.h>

// Each adds the model `name`, and its errors name that.
bool sc_read_text_sketch(sc_library *library, const char *name, const sc_bytes *contents, sc_error *error);
bool sc_read_picture_sketch(sc_library *library, const char *name, const sc_image *picture, sc_error *error);
