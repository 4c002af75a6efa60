// Strings: formatting, interned names, and spelling suggestions.
#pragma once

#include "base/hash.h"
#include "base/memory.h"

#include <stdarg.h>

// printf into new memory, which the caller frees.
char *sc_format(const char *format, ...) SC_PRINTF(1);
char *sc_format_list(const char *format, va_list arguments);
char *sc_arena_format(sc_arena *arena, const char *format, ...) SC_PRINTF(2); // the same, into an arena

bool sc_equal_ignoring_case(const char *a, const char *b); // of ASCII letters

// Hashes a text to its name, without interning the text.
sc_name sc_name_for(const char *text);

// An intern table, which maps names back to their texts. Starts as {0}.
typedef struct sc_names {
    sc_map indices;
    SC_ARRAY(const char *) texts;
    sc_arena arena;
} sc_names;

sc_name sc_names_add(sc_names *names, const char *text);
const char *sc_names_text(const sc_names *names, sc_name name); // NULL if it was never added
void sc_names_release(sc_names *names);

// Finds what a word was likely meant to be:
//
//     sc_guess guess = {.typed = "helth"};
//     sc_guess_consider(&guess, "health");
//     if (guess.best) ...
//
// A candidate counts if one slip in four letters, ignoring case, explains the difference.
typedef struct sc_guess {
    const char *typed;
    const char *best; // the first of the nearest candidates, or NULL
    uint32_t slips;   // letters added, dropped, changed or swapped
} sc_guess;

void sc_guess_consider(sc_guess *guess, const char *candidate);
