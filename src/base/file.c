// File input and output on the desktop. A write is atomic: it goes to a temporary file, which is renamed.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "base/file.h"

#include "base/system.h"
#include "base/text.h"

#include <dirent.h>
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

bool sc_file_check_writable(const char *path, sc_error *error) {
    struct stat facts;
    bool exists = stat(path, &facts) == 0;
    if (exists && !S_ISREG(facts.st_mode)) return sc_fail(error, "%s: not a regular file", path);
    if (!exists && errno != ENOENT) return fail_with_errno(path, error);

    char *target = sc_follow_links(path), *folder = sc_path_beside(target, ".");
    bool is_writable = access(folder, W_OK) == 0 || fail_with_errno(path, error);
    free(folder);
    free(target);
    return is_writable;
}

// The process that a draft of this file belongs to, from a name such as "slot.save.1234.part"; otherwise 0.
static long writer_of(const char *name, const char *file) {
    enum { MOST_DIGITS = 9 };
    size_t length = strlen(file);
    if (strncmp(name, file, length) != 0 || name[length] != '.') return 0;
    const char *number = name + length + 1;
    size_t digits = strspn(number, "0123456789");
    return digits <= MOST_DIGITS && strcmp(number + digits, ".part") == 0 ? strtol(number, NULL, 10) : 0;
}

static void remove_abandoned_drafts(const char *path) {
    char *folder = sc_path_beside(path, ".");
    DIR *entries = opendir(folder);
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        long writer = writer_of(entry->d_name, sc_path_name(path));
        if (!writer || sc_system_process_lives(writer)) continue;
        char *draft = sc_path_beside(path, entry->d_name);
        remove(draft);
        free(draft);
    }
    if (entries) closedir(entries);
    free(folder);
}

bool sc_file_write(const char *path, const void *data, size_t size, sc_error *error) {
    if (!sc_file_check_writable(path, error)) return false;
    char *target = sc_follow_links(path), *draft = sc_format("%s.%ld.part", target, (long)getpid());
    remove_abandoned_drafts(target); // first, since they may be what fills the disk
    bool replaced = (write_to_disk(draft, data, size) && sc_system_replace(draft, target)) ||
                    fail_with_errno(path, error);
    if (!replaced) remove(draft);
    free(draft);
    free(target);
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
    char *slash = folder + SC_MAX(sc_path_root_length(folder), 1);
    for (; made && (slash = strpbrk(slash, SC_PATH_SEPARATORS)); slash++) {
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
