// find.h for the desktop: walks a path one folder at a time.
#include "import/find.h"

#include "base/file.h"
#include "base/text.h"

#include <dirent.h>

// Covers the capitals of English, of most other languages in Latin letters, of Greek and of Cyrillic.
static uint32_t lower_case(uint32_t letter) {
    static const struct {
        uint16_t first, last, step, distance;
    } capitals[] = {
        {'A', 'Z', 1, 32},     {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},   {0x100, 0x12E, 2, 1},
        {0x132, 0x136, 2, 1},  {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1},  {0x179, 0x17D, 2, 1},
        {0x391, 0x3AB, 1, 32}, {0x400, 0x40F, 1, 80}, {0x410, 0x42F, 1, 32},
    };
    for (size_t i = 0; i < SC_COUNT(capitals); i++) {
        uint32_t first = capitals[i].first;
        if (letter >= first && letter <= capitals[i].last && (letter - first) % capitals[i].step == 0)
            return letter + capitals[i].distance;
    }
    return letter;
}

// Those letters take one or two bytes of UTF-8. Any other byte is returned as a value that is no letter.
static uint32_t next_letter(const char **text) {
    uint32_t first = (uint8_t) * (*text)++;
    if (first < 0x80) return first;
    if (first >> 5 != 6 || (uint8_t) * *text >> 6 != 2) return first << 16;
    return (first & 0x1F) << 6 | (*(*text)++ & 0x3F);
}

static bool differ_only_in_case(const char *a, const char *b) {
    while (*a && *b) {
        if (lower_case(next_letter(&a)) != lower_case(next_letter(&b))) return false;
    }
    return *a == *b;
}

// Returns the path with its last part spelt as its folder has it. Fails, with NULL, if that is ambiguous.
static char *respelt(const char *path, sc_error *error) {
#ifndef _WIN32 // where a file opens under any spelling
    if (sc_file_stamp(path)) return sc_format("%s", path);
#endif
    const char *name = sc_path_name(path);
    char *folder = sc_path_beside(path, "."), *matches[2] = {0};
    DIR *entries = opendir(folder);
    bool is_exact = false;
    for (const struct dirent *entry; entries && !is_exact && (entry = readdir(entries));) {
        is_exact = strcmp(entry->d_name, name) == 0;
        if (!matches[1] && differ_only_in_case(entry->d_name, name))
            matches[matches[0] != NULL] = sc_path_beside(path, entry->d_name);
    }
    if (entries) closedir(entries);

    char *found = NULL;
    if (is_exact || !matches[1]) {
        found = sc_format("%s", is_exact || !matches[0] ? path : matches[0]);
    } else {
        if (strcmp(matches[0], matches[1]) > 0) SC_SWAP(matches[0], matches[1]);
        sc_fail(error, "%s is ambiguous: %s and %s differ only in letter case", path, matches[0], matches[1]);
    }
    free(matches[0]), free(matches[1]), free(folder);
    return found;
}

// Respells, in place, each part from `start` on. No spelling is longer than another.
static bool respell_parts(char *path, size_t start, sc_error *error) {
    for (char *end = path + start; *end;) {
        end += strspn(end, "/");
        end += strcspn(end, "/");
        char *head = sc_format("%.*s", (int)(end - path), path), *found = respelt(head, error);
        bool is_clear = found != NULL, exists = found && sc_file_stamp(found);
        if (exists && strlen(found) == strlen(head)) memcpy(path, found, (size_t)(end - path));
        free(head), free(found);
        if (!exists) return is_clear;
    }
    return true;
}

char *sc_find_beside(const char *file, const char *relative) {
    char *slashed = sc_path_with_slashes(relative), *path = sc_path_beside(file, slashed);
    respell_parts(path, strlen(path) - strlen(slashed) + sc_path_root_length(slashed), &(sc_error){0});
    free(slashed);
    if (sc_file_stamp(path)) return path;

    char *literal = sc_path_beside(file, relative); // outside Windows, a name can hold a backslash
    if (sc_file_stamp(literal)) SC_SWAP(path, literal);
    free(literal);
    return path;
}

bool sc_check_unambiguous(const char *path, sc_error *error) {
    char *copy = sc_format("%s", path);
    bool is_clear = respell_parts(copy, sc_path_root_length(copy), error);
    free(copy);
    return is_clear;
}
