// Picks the reader for a file.
#include "asset/library.h"
#include "base/file.h"
#include "import/files.h"
#include "import/gltf/gltf.h"

sc_asset sc_import_model(sc_import *import, const char *path, sc_error *error) {
    return sc_import_model_as(import, path, sc_path_name(path), error);
}

sc_asset sc_import_model_as(sc_import *import, const char *path, const char *name, sc_error *error) {
    if (sc_library_holds(import->library, SC_ASSET_MODEL, name)) return sc_asset_named(name);
    sc_bytes contents = {0};
    bool read =
        sc_import_read(import, path, &contents, error) && sc_read_gltf(import, path, name, &contents, error);
    SC_RELEASE(contents);
    return read ? sc_asset_named(name) : (sc_asset){0};
}

static bool add_file(sc_library *library, const char *name, const sc_bytes *contents, sc_error *error) {
    sc_image image;
    if (!sc_measure_image(contents->items, contents->count, &image)) {
        if (!sc_library_holds(library, SC_ASSET_FILE, name))
            sc_library_add_file(library, name, &(sc_file){contents->items, contents->count});
        return true;
    }
    if (!sc_check_image_size(&image, error)) return false;
    if (!sc_library_holds(library, SC_ASSET_IMAGE, name)) sc_library_add_image(library, name, &image);
    return true;
}

bool sc_import_file(sc_import *import, const char *path, const char *name, sc_error *error) {
    sc_bytes contents = {0};
    bool added = sc_import_read(import, path, &contents, error) &&
                 (add_file(import->library, name, &contents, error) || sc_fail_in(error, "%s", path));
    SC_RELEASE(contents);
    return added;
}

void sc_import_release(sc_import *import) {
    SC_ITEMS(path, import->paths) free(*path);
    SC_RELEASE(import->paths);
}
