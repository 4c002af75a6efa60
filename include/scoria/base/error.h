// A programmer's mistake asserts. Bad input returns false or NULL, and says why in an sc_error:
//
//     sc_error error;
//     if (!load(path, &error)) puts(error.message);
//
// What is wrong but can be lived with is added to a list of warnings.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Has the compiler check the arguments of a function whose printf format is its parameter of this number.
#ifdef __MINGW32__ // where `printf` means a dialect without %zu
#define SC_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, format_at + 1)))
#else
#define SC_PRINTF(format_at) __attribute__((format(printf, format_at, format_at + 1)))
#endif

// Stops the program, in every kind of build, with a printf-style message.
#define SC_ASSERT(condition, ...) ((condition) ? (void)0 : sc_panic(__FILE__, __LINE__, __VA_ARGS__))
_Noreturn void sc_panic(const char *file, int line, const char *format, ...) SC_PRINTF(3);

// Why something failed. It needs no setting up, and is written only on failure. It is never optional.
typedef struct sc_error {
    char message[1024]; // such as `level.glb: object "Jar": body.mass = heavy: not a number`
} sc_error;

// Sets the message. Returns false, for `return sc_fail(...)`.
bool sc_fail(sc_error *error, const char *format, ...) SC_PRINTF(2);

// Says where a failure happened, by putting "PLACE: " before its message. Returns false.
bool sc_fail_in(sc_error *error, const char *format, ...) SC_PRINTF(2);

// Something that is wrong, but did not stop the work. Its texts belong to the list that holds it.
typedef struct sc_warning {
    char *kind;   // one word, such as "property", "wiring" or "texture"
    char *object; // the name of what it concerns; may be empty
    char *message;
} sc_warning;

// A list of them, which starts as {0}.
typedef struct sc_warnings {
    sc_warning *items;
    uint32_t count;

    // The engine's own.
    uint32_t capacity;
} sc_warnings;

// Adds one with a printf-style message. Does nothing if `warnings` is NULL.
void sc_warn(sc_warnings *warnings, const char *kind, const char *object, const char *format, ...)
    SC_PRINTF(4);

// Frees the warnings, and leaves the list empty and usable.
void sc_warnings_clear(sc_warnings *warnings);
