// The operating system, for Windows with MinGW. Paths are in the program's code page.
#include "base/system.h"

#ifdef _WIN32
#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/thread_pool.h"

#include <direct.h>
#include <errno.h>
#include <io.h>
#include <malloc.h>
#include <windows.h>

void *sc_system_allocate(size_t alignment, size_t bytes) { return _aligned_malloc(bytes, alignment); }

void sc_free_aligned(void *memory) { _aligned_free(memory); }

bool sc_system_process_lives(long id) {
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process) return GetLastError() != ERROR_INVALID_PARAMETER;
    bool lives = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return lives;
}

char *sc_follow_links(const char *path) {
    DWORD attributes = GetFileAttributesA(path), length = 0;
    char target[MAX_PATH];
    bool is_link = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
    HANDLE file = is_link
                      ? CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL)
                      : INVALID_HANDLE_VALUE;
    if (file != INVALID_HANDLE_VALUE) {
        length = GetFinalPathNameByHandleA(file, target, sizeof target, FILE_NAME_NORMALIZED);
        CloseHandle(file);
    }
    return sc_format("%s", length > 0 && length < sizeof target ? target : path);
}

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
