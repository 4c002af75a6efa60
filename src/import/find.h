// Finds a file by a path as someone on Windows may write it: with backslashes, and in any letter case.
#pragma once

#include <scoria/base.h>

// As sc_path_beside, but spelt as on the disk, so that a level has the same name on every system. A name that
// matches exactly comes first. One that matches no file, or several, stays as it is. The caller frees the
// result.
char *sc_find_beside(const char *file, const char *relative);

// Fails if a part of the path matches several files, which differ only in case, and none exactly.
bool sc_check_unambiguous(const char *path, sc_error *error);

// A copy with slashes for backslashes. The caller frees it.
char *sc_path_with_slashes(const char *path);
