// The functions of file.h that only work on text.
#include "base/file.h"
#include "base/text.h"

const char *sc_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *sc_path_beside(const char *file, const char *relative) {
    int folder_length = relative[0] == '/' ? 0 : (int)(sc_path_name(file) - file);
    return sc_format("%.*s%s", folder_length, file, relative);
}
