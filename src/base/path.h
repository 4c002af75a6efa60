// File paths as text, with "/" between their parts. Nothing here looks at the disk.
#pragma once

#include <scoria/base.h>

bool sc_path_is_absolute(const char *path);
const char *sc_path_name(const char *path); // the file name: the part after the last slash

// `extension` has its dot, as in ".glb". Letter case is ignored.
bool sc_path_has_extension(const char *path, const char *extension);

// Resolves `relative` against the folder that holds `file`. The caller frees the result.
char *sc_path_beside(const char *file, const char *relative);

// Removes each ".", ".." and repeated or final slash. Returns NULL if a relative path climbs out of the
// folder that it starts in; the parent of the root is the root. The caller frees the result.
char *sc_path_normalize(const char *path);

// The way from a folder to `path`, with ".." where it is needed. Both must be absolute and normalised. The
// caller frees the result.
char *sc_path_relative(const char *path, const char *folder);

// Whether `path` names something below `folder`. Both must be normalised.
bool sc_path_is_inside(const char *path, const char *folder);
