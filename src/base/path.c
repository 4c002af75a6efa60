// Splitting, joining and normalising file paths.
#include "base/path.h"

#include "base/bytes.h"
#include "base/text.h"

static bool is_separator(char letter) { return letter && strchr(SC_PATH_SEPARATORS, letter); }

// The length of the first part, with the separator after it.
static size_t step_over(const char *path) {
    size_t length = strcspn(path, SC_PATH_SEPARATORS);
    return length + (path[length] != '\0');
}

size_t sc_path_root_length(const char *path) {
#ifdef _WIN32
    if (is_separator(path[0]) && is_separator(path[1])) {
        size_t share = 2 + step_over(path + 2);
        return share + step_over(path + share);
    }
#endif
    bool is_letter = (path[0] >= 'A' && path[0] <= 'Z') || (path[0] >= 'a' && path[0] <= 'z');
    return is_letter && path[1] == ':' && is_separator(path[2]) ? 3 : is_separator(path[0]);
}

bool sc_path_is_absolute(const char *path) { return sc_path_root_length(path) > 0; }

const char *sc_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) name--;
    return name;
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
    const size_t root = sc_path_root_length(path);
    char *result = sc_format("%s", path), *first = result + root, *end = first;
    for (char *at = result; at < first; at++) {
        if (is_separator(*at)) *at = '/';
    }
    for (path += root; *path; path += step_over(path)) {
        size_t length = strcspn(path, SC_PATH_SEPARATORS);
        if (length == 2 && path[0] == '.' && path[1] == '.') {
            if (end == first && root == 0) {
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
    size_t length = strlen(folder);
    if (length > 0 && folder[length - 1] == '/') length--; // only a root ends so
    return strncmp(path, folder, length) == 0 && path[length] == '/' && path[length + 1];
}

char *sc_path_relative(const char *path, const char *folder) {
    size_t root = sc_path_root_length(folder);
    if (root != sc_path_root_length(path) || strncmp(path, folder, root) != 0) return sc_format("%s", path);
    char *common = sc_format("%s", folder);
    if (root > 0 && !common[root] && common[root - 1] == '/') common[root - 1] = '\0';
    sc_bytes way = {0};
    for (char *slash; !sc_path_is_inside(path, common) && (slash = strrchr(common, '/')); *slash = '\0')
        sc_bytes_print(&way, "../");
    sc_bytes_print(&way, "%s", path + strlen(common) + (path[strlen(common)] == '/'));
    free(common);
    return (char *)way.items;
}
