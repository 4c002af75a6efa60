#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "support/test.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void check_between(double value, double low, double high, const char *what, const char *file, int line) {
    if (value >= low && value <= high) return;
    print_error("%s is %.9g, not between %.9g and %.9g\n", what, value, low, high);
    _fail(file, line);
}

void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                int line) {
    check_between(value, expected - tolerance, expected + tolerance, what, file, line);
}

void check_vec3_near(sc_vec3 value, sc_vec3 expected, double tolerance, const char *what, const char *file,
                     int line) {
    if (sc_distance(value, expected) <= tolerance) return;
    print_error("%s is (%.9g, %.9g, %.9g), not within %g of (%.9g, %.9g, %.9g)\n", what, value.x, value.y,
                value.z, tolerance, expected.x, expected.y, expected.z);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text, part);
    _fail(file, line);
}

void check_panics(void (*function)(void), const char *part, const char *file, int line) {
    FILE *errors = tmpfile();
    pid_t child = fork();
    if (child == 0) {
        dup2(fileno(errors), STDERR_FILENO);
        function();
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    char message[1024];
    rewind(errors);
    message[fread(message, 1, sizeof message - 1, errors)] = '\0';
    fclose(errors);
    check_contains(message, part, file, line);
    _assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT, "it aborts", file, line);
}

// ---- For LeakSanitizer, which should see only the project's own leaks.

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

// SDL starts D-Bus, and never shuts it down.
const char *__lsan_default_suppressions(void) { return "leak:libdbus-1.so"; }

// Once a GPU driver is unloaded, all that its globals pointed at would count as lost.
int dlclose(void *library) {
    (void)library;
    return 0;
}
#endif
#endif
