// system.h for Linux and its kin.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "platform/system.h"

#include "base/text.h"

#include <errno.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

double sc_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void sc_sleep_until(double clock) {
    const struct timespec moment = {(time_t)clock, (long)(fmod(clock, 1) * 1e9)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &moment, NULL);
}

// The place is that of the XDG Base Directory Specification.
char *sc_user_folder(const char *title, sc_error *error) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    bool has_data = data && data[0] == '/';
    if (!has_data && !home) {
        sc_fail(error, "no folder for the user's files: set HOME or XDG_DATA_HOME");
        return NULL;
    }
    char *folder = has_data ? sc_format("%s/%s", data, title) : sc_format("%s/.local/share/%s", home, title);

    // Whatever the title holds, it names one folder, and not a hidden one.
    char *name = folder + strlen(folder) - strlen(title);
    if (*name == '.') *name = '_';
    for (char *slash; (slash = strchr(name, '/'));) *slash = '_';
    return folder;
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

void sc_run_frames(bool (*frame)(void *context), void *context) {
    while (frame(context)) continue;
}
