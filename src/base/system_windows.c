// system.h for Windows: aligned memory, replacing and syncing files, file stamps and the core count.
#include "base/system.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread_pool.h"
#include "base/win32.h"

#include <errno.h>
#include <io.h>
#include <malloc.h>

void *sc_system_allocate(size_t alignment, size_t bytes) { return _aligned_malloc(bytes, alignment); }

void sc_free_aligned(void *memory) { _aligned_free(memory); }

uint32_t sc_core_count(void) {
    SYSTEM_INFO facts;
    GetSystemInfo(&facts);
    return facts.dwNumberOfProcessors;
}

bool sc_system_process_lives(long id) {
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process) return GetLastError() != ERROR_INVALID_PARAMETER;
    bool lives = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return lives;
}

bool sc_win32_set_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: errno = ENOENT; break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT: errno = EACCES; break;
    case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
    case ERROR_INVALID_NAME: errno = EINVAL; break;
    case ERROR_FILENAME_EXCED_RANGE: errno = ENAMETOOLONG; break;
    case ERROR_DISK_FULL: errno = ENOSPC; break;
    default: errno = EIO;
    }
    return false;
}

// ---- Paths

// Opens a file or folder, through any links, without keeping others from writing or removing it.
static HANDLE open_to_ask(const char *path) {
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

char *sc_win32_path(const wchar_t *path) {
    int size = WideCharToMultiByte(CP_UTF8, 0, path, -1, NULL, 0, NULL, NULL);
    char *text = SC_NEW(char, size + 1);
    WideCharToMultiByte(CP_UTF8, 0, path, -1, text, size, NULL, NULL);
    for (char *backslash; (backslash = strchr(text, '\\'));) *backslash = '/';
    return text;
}

char *sc_win32_final_path(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    wchar_t full[SC_WIN32_LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(file, full, SC_COUNT(full), FILE_NAME_NORMALIZED);
    CloseHandle(file);
    if (length == 0 || length >= SC_COUNT(full)) return NULL;

    // Windows answers with \\?\C:\folder or \\?\UNC\server\share.
    bool is_shared = wcsncmp(full, L"\\\\?\\UNC\\", 8) == 0;
    if (is_shared) full[6] = L'\\';
    return sc_win32_path(full + (is_shared ? 6 : 4));
}

char *sc_follow_links(const char *path) {
    DWORD attributes = GetFileAttributesA(path);
    bool is_link = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
    char *target = is_link ? sc_win32_final_path(path) : NULL;
    return target ? target : sc_format("%s", path);
}

// ---- Files

// For a folder that is there, but where this user may not write, CreateDirectory can say "access denied".
bool sc_system_make_folder(const char *path) {
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES || CreateDirectoryA(path, NULL) ||
           sc_win32_set_errno();
}

bool sc_system_sync(FILE *file) { return _commit(_fileno(file)) == 0; }

// A file cannot be replaced while it is open, and a virus scanner or an indexer opens every new one briefly.
bool sc_system_replace(const char *from, const char *to) {
    enum { MOST_TRIES = 50, PAUSE = 20 }; // milliseconds
    for (int tries = 1; !MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH); tries++) {
        sc_win32_set_errno();
        if (errno != EACCES || tries == MOST_TRIES) return false;
        Sleep(PAUSE);
    }
    return true;
}

// The volume and the index tell two files apart that have the same size and time, as unzipped ones do.
uint64_t sc_file_stamp(const char *path) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) return 0;
    BY_HANDLE_FILE_INFORMATION facts = {0};
    GetFileInformationByHandle(file, &facts);
    CloseHandle(file);
    const uint32_t parts[] = {facts.dwVolumeSerialNumber,
                              facts.nFileIndexHigh,
                              facts.nFileIndexLow,
                              facts.nFileSizeHigh,
                              facts.nFileSizeLow,
                              facts.ftLastWriteTime.dwHighDateTime,
                              facts.ftLastWriteTime.dwLowDateTime};
    return sc_hash_bytes(0, parts, sizeof parts) | 1;
}
