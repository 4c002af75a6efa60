// system.h for Windows: folders and the running program.
#define _CRT_RAND_S // NOLINT(bugprone-reserved-identifier)
#include "platform/system.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/system.h"
#include "base/text.h"
#include "base/win32.h"

#include <errno.h>
#include <psapi.h>
#include <shlobj.h>

// ---- Folders

char *sc_full_path(const char *path) {
    char *full = sc_win32_final_path(path);
    return full ? full : sc_format("%s", path);
}

// Whether the name is one of those that stand for a device in every folder, such as "con" or "Aux.2".
static bool names_a_device(const char *name) {
    static const char *const DEVICES[] = {"con", "prn", "aux", "nul"};
    size_t length = strcspn(name, ".");
    while (length > 0 && name[length - 1] == ' ') length--;
    for (size_t i = 0; length == 3 && i < SC_COUNT(DEVICES); i++) {
        if (_strnicmp(name, DEVICES[i], 3) == 0) return true;
    }
    return length == 4 && strchr("0123456789", name[3]) &&
           (_strnicmp(name, "com", 3) == 0 || _strnicmp(name, "lpt", 3) == 0);
}

// Percent-encodes what Windows forbids in a name, as in "Hop 2: Hop Harder?", and the final dot or space
// that it would drop.
static char *allowed_name(const char *name) {
    sc_bytes allowed = {0};
    for (const char *at = name; *at; at++) {
        bool is_forbidden = (uint8_t)*at < ' ' || strchr("<>:\"/\\|?*", *at) ||
                            (!at[1] && strchr(". ", *at)) || (at == name && names_a_device(name));
        sc_bytes_print(&allowed, is_forbidden ? "%%%02X" : "%c", *at);
    }
    SC_PUSH(allowed, '\0');
    return (char *)allowed.items;
}

char *sc_user_folder(const char *name, sc_error *error) {
    wchar_t roaming[MAX_PATH];
    if (FAILED(SHGetFolderPathW(NULL, CSIDL_APPDATA | CSIDL_FLAG_CREATE, NULL, 0, roaming))) {
        sc_fail(error, "no folder for the user's files: Windows has no AppData folder for this user");
        return NULL;
    }
    char *parent = sc_win32_path(roaming), *allowed = allowed_name(name);
    char *folder = sc_format("%s/%s/", parent, allowed);
    free(parent);
    free(allowed);
    if (sc_folder_create(folder, error)) return folder;
    free(folder);
    return NULL;
}

// Windows cannot lock a folder, so a mutex that is named after it stands in. A handle fits in 32 bits.
int sc_lock_folder_of(const char *file) {
    char *folder = sc_path_beside(file, "."), *full = sc_full_path(folder);
    char *name = sc_format("scoria-folder-%016llx", (unsigned long long)sc_name_for(full).hash);
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    if (mutex) WaitForSingleObject(mutex, INFINITE);
    free(name);
    free(full);
    free(folder);
    return HandleToLong(mutex);
}

void sc_unlock_folder(int lock) {
    HANDLE mutex = LongToHandle(lock); // NOLINT(performance-no-int-to-ptr)
    if (!mutex) return;
    ReleaseMutex(mutex);
    CloseHandle(mutex);
}

bool sc_move_file(const char *from, const char *to, sc_error *error) {
    return sc_system_replace(from, to) || sc_fail(error, "%s: %s", from, strerror(errno));
}

uint64_t sc_system_random(void) {
    unsigned low = 0, high = 0;
    bool drawn = rand_s(&low) == 0 && rand_s(&high) == 0;
    SC_ASSERT(drawn, "the system has no random numbers");
    return (uint64_t)high << 32 | low;
}

// ---- The program

static char *path_of_module(HMODULE module) {
    wchar_t path[SC_WIN32_LONGEST_PATH] = L"";
    GetModuleFileNameW(module, path, SC_COUNT(path));
    return sc_win32_path(path);
}

char *sc_program_path(void) { return path_of_module(NULL); }

char *sc_program_folder(void) {
    char *program = sc_program_path(), *folder = sc_path_beside(program, "");
    free(program);
    return folder;
}

static bool copy_into(const char *folder, const char *path, sc_error *error) {
    char *copy = sc_format("%s/%s", folder, sc_path_name(path));
    sc_bytes contents = {0};
    bool copied = sc_file_read(path, SC_LARGEST_FILE, &contents, error) &&
                  sc_file_write(copy, contents.items, contents.count, error);
    SC_RELEASE(contents);
    free(copy);
    return copied;
}

// The program's own DLLs are those that it has loaded from its own folder. Module 0 is the program.
bool sc_copy_libraries(const char *folder, sc_error *error) {
    HMODULE modules[1024];
    DWORD bytes = 0;
    K32EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &bytes);
    char *own_folder = sc_program_folder();
    bool copied = true;
    for (size_t i = 1; copied && i < SC_MIN(bytes, sizeof modules) / sizeof(HMODULE); i++) {
        char *path = path_of_module(modules[i]), *home = sc_path_beside(path, "");
        if (sc_equal_ignoring_case(home, own_folder)) copied = copy_into(folder, path, error);
        free(home);
        free(path);
    }
    free(own_folder);
    return copied;
}

bool sc_make_runnable(const char *program, sc_error *error) {
    (void)program, (void)error;
    return true; // its name does that
}

// A running program cannot be written or removed, but it can be renamed. So a copy takes its place.
bool sc_make_replaceable(const char *program, sc_error *error) {
    char *running = sc_format("%s.old", program);
    bool moved = sc_system_replace(program, running);
    bool copied = moved && (CopyFileA(running, program, TRUE) || sc_win32_set_errno());
    if (!copied) sc_fail(error, "%s: %s", running, strerror(errno));
    if (moved && !copied) sc_system_replace(running, program);
    free(running);
    return copied;
}

// The command line is passed on as it came, since Windows has no list of arguments.
bool sc_exec(const char *program, char *const *arguments, sc_error *error) {
    (void)arguments;
    STARTUPINFOA start = {.cb = sizeof start};
    PROCESS_INFORMATION started;
    if (CreateProcessA(program, GetCommandLineA(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &started))
        ExitProcess(0);
    sc_win32_set_errno();
    return sc_fail(error, "%s: %s", program, strerror(errno));
}
