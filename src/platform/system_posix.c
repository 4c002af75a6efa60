// system.h for Linux: folders and the running program.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "platform/system.h"

#include "base/path.h"
#include "base/text.h"

#include <SDL.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

// ---- The folders, from SDL. None of these calls needs SDL_Init or a display

// Moves a text from SDL's allocator to ours.
static char *adopt(char *text) {
    char *copy = sc_format("%s", text ? text : "");
    SDL_free(text);
    return copy;
}

char *sc_program_folder(void) { return adopt(SDL_GetBasePath()); }

char *sc_user_folder(const char *name, sc_error *error) {
    // The XDG Base Directory Specification says to ignore an empty or relative value, but SDL would use it.
    const char *data = getenv("XDG_DATA_HOME");
    if (data && !sc_path_is_absolute(data)) unsetenv("XDG_DATA_HOME");

    char *folder = SDL_GetPrefPath("", name);
    if (folder) return adopt(folder);
    sc_fail(error, "no folder for the user's files: %s", SDL_GetError());
    return NULL;
}

// ---- What SDL does not offer

int sc_lock_folder_of(const char *file) {
    char *folder = sc_path_beside(file, ".");
    int lock = open(folder, O_RDONLY | O_CLOEXEC);
    if (lock >= 0) flock(lock, LOCK_EX);
    free(folder);
    return lock;
}

void sc_unlock_folder(int lock) {
    if (lock >= 0) close(lock);
}

bool sc_move_file(const char *from, const char *to, sc_error *error) {
    return rename(from, to) == 0 || sc_fail(error, "%s: %s", from, strerror(errno));
}

uint64_t sc_system_random(void) {
    uint64_t bits = 0;
    int status = getentropy(&bits, sizeof bits);
    SC_ASSERT(status == 0, "the system has no random numbers: %s", strerror(errno));
    return bits;
}

char *sc_full_path(const char *path) {
    char *full = realpath(path, NULL);
    return full ? full : sc_format("%s", path);
}

bool sc_exec(const char *program, char *const *arguments, sc_error *error) {
    execv(program, arguments);
    return sc_fail(error, "%s: %s", program, strerror(errno));
}

char *sc_program_path(void) { return sc_full_path("/proc/self/exe"); }

bool sc_make_runnable(const char *program, sc_error *error) {
    return chmod(program, 0755) == 0 || sc_fail(error, "%s: %s", program, strerror(errno));
}

// ---- What only Windows has work to do for

bool sc_make_replaceable(const char *program, sc_error *error) {
    (void)program, (void)error;
    return true;
}

void sc_console_open(const char *title) { (void)title; }
void sc_console_close(bool failed) { (void)failed; }
