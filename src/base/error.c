// Failed assertions, error messages and lists of warnings.
#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>

void sc_panic(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

bool sc_fail(sc_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool sc_fail_in(sc_error *error, const char *format, ...) {
    const sc_error cause = *error;
    char place[sizeof error->message / 2]; // however long its name, leave room for the cause
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return sc_fail(error, "%s: %s", place, cause.message);
}

void sc_warn(sc_warnings *warnings, const char *kind, const char *object, const char *format, ...) {
    if (!warnings) return;
    va_list arguments;
    va_start(arguments, format);
    SC_PUSH(*warnings,
            (sc_warning){sc_format("%s", kind), sc_format("%s", object), sc_format_list(format, arguments)});
    va_end(arguments);
}

void sc_warnings_clear(sc_warnings *warnings) {
    SC_ITEMS(warning, *warnings) {
        free(warning->kind);
        free(warning->object);
        free(warning->message);
    }
    SC_RELEASE(*warnings);
}
