// The operating system, for Windows with MinGW. Paths are in the program's code page.
#include "base/system.h"

#ifdef _WIN32
#include "base/file.h"
#include "base/hash.h"
#include "base/thread_pool.h"

#include <direct.h>
#include <errno.h>
#include <io.h>
#include <malloc.h>
#include <windows.h>

void *sc_system_allocate(size_t alignment, size_t bytes) { return _aligned_malloc(bytes, alignment); }

void sc_free_aligned(void *memory) { _aligned_free(memory); }

bool sc_system_make_folder(const char *path) { return _mkdir(path) == 0; }

bool sc_system_sync(FILE *file) { return _commit(_fileno(file)) == 0; }

bool sc_system_replace(const char *from, const char *to) {
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return true;
    errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : EIO;
    return false;
}

uint64_t sc_file_stamp(const char *path) {
    WIN32_FILE_ATTRIBUTE_DATA facts;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &facts)) return 0;
    const uint32_t parts[] = {facts.nFileSizeHigh, facts.nFileSizeLow, facts.ftLastWriteTime.dwHighDateTime,
                              facts.ftLastWriteTime.dwLowDateTime};
    return sc_hash_bytes(0, parts, sizeof parts) | 1;
}

uint32_t sc_core_count(void) {
    SYSTEM_INFO facts;
    GetSystemInfo(&facts);
    return facts.dwNumberOfProcessors;
}
#endif
