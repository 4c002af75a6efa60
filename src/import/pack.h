// A pack is a game's files in one, for the web, where there is no glTF reader. In place of each glTF file it
// holds an empty one, and beside that the library that reading it made: the file is "cooked".
//
//     sc_bytes pack = {0};
//     sc_pack_file(&pack, "sounds/step.ogg", &contents);
//     sc_pack_write(&pack, "game.pack", &error);
#pragma once

#include "base/bytes.h"
#include "import/import.h"

// A path in a pack is relative, and has no "." or "..".
void sc_pack_file(sc_bytes *pack, const char *path, const sc_bytes *contents);
void sc_pack_cooked(sc_bytes *pack, const char *path, const char *name, const sc_library *library);
bool sc_pack_write(const sc_bytes *pack, const char *path, sc_error *error);

// Checks the pack, and writes its files into the folder.
bool sc_unpack(const char *path, const char *folder, sc_error *error);

// Adds the model `name` and its parts, from what was unpacked in place of the glTF file at `path`.
bool sc_read_cooked(sc_library *library, const char *path, const char *name, sc_error *error);
