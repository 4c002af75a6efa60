// Reads glTF 2.0, as specified at https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html
#pragma once

#include "base/bytes.h"
#include "import/import.h"

// Adds the default scene of a .glb or .gltf file to the library, as the model `name`.
// `path` is where the contents came from: other files are looked for beside it.
bool sc_read_gltf(sc_import *import, const char *path, const char *name, const sc_bytes *contents,
                  sc_error *error);
