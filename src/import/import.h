// Reads files from disk into a library.
//
//     sc_import import = {.library = library, .warnings = &warnings};
//     sc_asset level = sc_import_model(&import, "levels/tomb.glb", &error);
//     sc_import_release(&import);
//
// A path that names a file in the library is read from there, and not from the disk.
// Errors and warnings name the file. After a failure the library may hold parts of the file, but no model.
#pragma once

#include "base/memory.h"

#include <scoria/asset.h>
#include <scoria/world.h>

// A file that was imported by name, as opposed to one that a glTF file refers to.
typedef struct sc_import_source {
    char *path, *name;
    bool is_gltf;
} sc_import_source;

typedef struct sc_import {
    sc_library *library;
    sc_warnings *warnings;  // or NULL
    SC_ARRAY(char *) paths; // of every file that was read or looked for: what a live reload must watch
    SC_ARRAY(sc_import_source) sources;
} sc_import;

// Reads a .glb or .gltf file, or a sketch in a .txt or .png, and returns its model, or none. The model is
// named after the file, without its folder. If the library has one of that name already, that is the result.
sc_asset sc_import_model(sc_import *import, const char *path, sc_error *error);

// Adds a .glb or .gltf file as a model, a picture as an image, and any other, such as a sound, as a file.
bool sc_import_asset(sc_import *import, const char *path, const char *name, sc_error *error);

// Adds the files that the properties of a loaded level name, from beside the level. A file that cannot be
// read becomes a warning in the world.
void sc_import_references(sc_import *import, sc_world *world, const char *level);

void sc_import_release(sc_import *import); // frees the paths and the sources
