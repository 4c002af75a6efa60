// system.h for the desktop: the clock, folders and the running program.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "platform/system.h"

#include "base/path.h"
#include "base/text.h"

#include <SDL.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

// ---- The clock and the folders, from SDL. None of these calls needs SDL_Init or a display

double sc_clock(void) { return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency(); }

void sc_sleep_until(double clock) {
    for (double left; (left = clock - sc_clock()) > 0;) SDL_Delay((Uint32)ceil(left * 1000));
}

// Moves a text from SDL's allocator to ours.
static char *adopt(char *text) {
    char *copy = sc_format("%s", text ? text : "");
    SDL_free(text);
    return copy;
}

char *sc_program_folder(void) { return adopt(SDL_GetBasePath()); }

char *sc_user_folder(const char *title, sc_error *error) {
    // The XDG Base Directory Specification says to ignore an empty or relative value, but SDL would use it.
    const char *data = getenv("XDG_DATA_HOME");
    if (data && !sc_path_is_absolute(data)) unsetenv("XDG_DATA_HOME");

    // Whatever the title holds, it names one folder, and not a hidden one.
    char *name = sc_format("%s", title);
    if (*name == '.') *name = '_';
    for (char *slash; (slash = strchr(name, '/'));) *slash = '_';
    char *folder = SDL_GetPrefPath("", name);
    free(name);
    if (folder) return adopt(folder);
    sc_fail(error, "no folder for the user's files: %s", SDL_GetError());
    return NULL;
}

// ---- What SDL does not offer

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

void sc_run_frames(bool (*frame)(void *context), void *context) {
    while (frame(context)) continue;
}
