// Splitting, joining and normalising file paths.
#include "base/path.h"

#include "base/bytes.h"
#include "base/text.h"

bool sc_path_is_absolute(const char *path) { return path[0] == '/'; }

const char *sc_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool sc_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(sc_path_name(path), '.');
    return dot && sc_equal_ignoring_case(dot, extension);
}

char *sc_path_beside(const char *file, const char *relative) {
    int folder_length = sc_path_is_absolute(relative) ? 0 : (int)(sc_path_name(file) - file);
    return sc_format("%.*s%s", folder_length, file, relative);
}

char *sc_path_normalize(const char *path) {
    const bool is_absolute = sc_path_is_absolute(path);
    char *result = sc_format("%s", path), *first = result + is_absolute, *end = first;
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (length == 2 && path[0] == '.' && path[1] == '.') {
            if (end == first && !is_absolute) {
                free(result);
                return NULL;
            }
            while (end > first && *--end != '/') continue;
        } else if (length > 1 || (length == 1 && path[0] != '.')) {
            if (end > first) *end++ = '/';
            memcpy(end, path, length);
            end += length;
        }
    }
    *end = '\0';
    return result;
}

bool sc_path_is_inside(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' && path[length + 1];
}

char *sc_path_relative(const char *path, const char *folder) {
    char *common = sc_format("%s", strcmp(folder, "/") == 0 ? "" : folder);
    sc_bytes way = {0};
    for (char *slash; !sc_path_is_inside(path, common) && (slash = strrchr(common, '/')); *slash = '\0')
        sc_bytes_print(&way, "../");
    sc_bytes_print(&way, "%s", path + strlen(common) + (path[strlen(common)] == '/'));
    free(common);
    return (char *)way.items;
}
