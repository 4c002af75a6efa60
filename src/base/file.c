// File input and output on the desktop. A write is atomic: it goes to a temporary file, which is renamed.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "base/file.h"

#include "base/system.h"
#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(const char *path, sc_error *error) {
    return sc_fail(error, "%s: %s", path, strerror(errno));
}

bool sc_file_read(const char *path, size_t limit, sc_bytes *contents, sc_error *error) {
    struct stat facts;
    if (stat(path, &facts) != 0) return fail_with_errno(path, error);
    if (!S_ISREG(facts.st_mode)) return sc_fail(error, "%s: not a regular file", path);
    if ((uint64_t)facts.st_size > limit)
        return sc_fail(error, "%s: over the limit of %zu bytes", path, limit);

    FILE *file = fopen(path, "rb");
    if (!file) return fail_with_errno(path, error);
    size_t size = (size_t)facts.st_size;
    contents->items = sc_reallocate(contents->items, size + 1, 1);
    contents->capacity = (uint32_t)size + 1;
    contents->count = (uint32_t)fread(contents->items, 1, size, file);
    contents->items[contents->count] = '\0';
    bool whole = !ferror(file) || fail_with_errno(path, error);
    fclose(file);
    return whole;
}

static bool write_to_disk(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    bool written =
        (size == 0 || fwrite(data, size, 1, file) == 1) && fflush(file) == 0 && sc_system_sync(file);
    return fclose(file) == 0 && written;
}

bool sc_file_write(const char *path, const void *data, size_t size, sc_error *error) {
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return sc_fail(error, "%s: not a regular file", path);

    char *draft = sc_format("%s.%ld.part", path, (long)getpid());
    bool replaced =
        (write_to_disk(draft, data, size) && sc_system_replace(draft, path)) || fail_with_errno(path, error);
    if (!replaced) remove(draft);
    free(draft);
    return replaced;
}

bool sc_file_append(const char *path, const void *data, size_t size, sc_error *error) {
    FILE *file = fopen(path, "ab");
    if (!file) return fail_with_errno(path, error);
    bool written = fwrite(data, 1, size, file) == size;
    return (fclose(file) == 0 && written) || fail_with_errno(path, error);
}

bool sc_folder_create(const char *path, sc_error *error) {
    char *folder = sc_format("%s/", path);
    bool made = true;
    for (char *slash = strchr(folder + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = sc_system_make_folder(folder) || errno == EEXIST || fail_with_errno(folder, error);
        *slash = '/';
    }
    free(folder);
    return made;
}

bool sc_folder_create_for(const char *file, sc_error *error) {
    char *folder = sc_path_beside(file, ".");
    bool created = sc_folder_create(folder, error);
    free(folder);
    return created;
}
