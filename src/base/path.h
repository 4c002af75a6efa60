// File paths as text, with "/" between their parts. Nothing here looks at the disk.
// On Windows a backslash separates parts too.
#pragma once

#include <scoria/base.h>

#ifdef _WIN32
#define SC_PATH_SEPARATORS "/\\"
#else
#define SC_PATH_SEPARATORS "/"
#endif

// The length of the "/" or "C:/" that an absolute path starts with, or on Windows of "//server/share/". A
// drive counts on every system, since a save from Windows names its level so.
size_t sc_path_root_length(const char *path);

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
// To another drive there is no way, and the result is `path` itself.
char *sc_path_relative(const char *path, const char *folder);

// Whether `path` names something below `folder`. Both must be normalised.
bool sc_path_is_inside(const char *path, const char *folder);
