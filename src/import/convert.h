// Converts, for `pack --web`, what a page has no decoder for: WebP to JPEG or PNG, and MP3 and FLAC to Ogg
// Vorbis. A file keeps its name, since the engine tells formats by their contents. What is damaged stays so.
#pragma once

#include "base/bytes.h"

#include <scoria/asset.h>

bool sc_convert_file_for_web(sc_bytes *contents, sc_error *error);
void sc_convert_images_for_web(sc_library *library);
