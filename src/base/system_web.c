// The operating system, for a web page. It also takes the place of file.c: the page holds each file as an
// array of bytes, which is far less code than a file system, and has no folders.
#include "base/file.h"
#include "base/memory.h"
#include "base/system.h"
#include "base/text.h"
#include "base/thread_pool.h"

// These are in web/library.js.
uint32_t sc_page_file_stamp(const char *path); // 0 if there is no such file
uint32_t sc_page_file_size(const char *path);
void sc_page_read_file(const char *path, void *contents);
bool sc_page_write_file(const char *path, const void *contents, uint32_t size);

void *sc_system_allocate(size_t alignment, size_t bytes) { return aligned_alloc(alignment, bytes); }
void sc_free_aligned(void *memory) { free(memory); }
uint32_t sc_core_count(void) { return 1; }

uint64_t sc_file_stamp(const char *path) { return sc_page_file_stamp(path); }

bool sc_file_read(const char *path, size_t limit, sc_bytes *contents, sc_error *error) {
    if (!sc_file_stamp(path)) return sc_fail(error, "%s: no such file", path);
    size_t size = sc_page_file_size(path);
    if (size > limit) return sc_fail(error, "%s: over the limit of %zu bytes", path, limit);
    SC_RESERVE(*contents, size + 1);
    contents->count = (uint32_t)size;
    sc_page_read_file(path, contents->items);
    contents->items[size] = '\0';
    return true;
}

bool sc_file_write(const char *path, const void *data, size_t size, sc_error *error) {
    return sc_page_write_file(path, data, size) ||
           sc_fail(error, "%s: the browser's storage is full or off", path);
}

char *sc_follow_links(const char *path) { return sc_format("%s", path); }

bool sc_file_check_writable(const char *path, sc_error *error) {
    (void)path, (void)error;
    return true;
}

bool sc_file_append(const char *path, const void *data, size_t size, sc_error *error) {
    sc_bytes all = {0};
    if (sc_file_stamp(path) && !sc_file_read(path, SIZE_MAX, &all, error)) return false;
    sc_bytes_write(&all, data, size);
    bool written = sc_file_write(path, all.items, all.count, error);
    SC_RELEASE(all);
    return written;
}

bool sc_folder_create_for(const char *file, sc_error *error) {
    (void)file, (void)error;
    return true;
}
