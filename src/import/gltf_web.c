// gltf.h for the web, where each glTF file has been read already, by the `pack` command.
#include "import/gltf/gltf.h"

#include "import/pack.h"

bool sc_read_gltf(sc_import *import, const char *path, const char *name, const sc_bytes *contents,
                  sc_error *error) {
    (void)contents;
    return sc_read_cooked(import->library, path, name, error);
}
