// String formatting, wildcard matching, interned names, and spelling suggestions by edit distance.
#include "base/text.h"

#include <stdio.h>

char *sc_format_list(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = SC_NEW(char, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *sc_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = sc_format_list(format, arguments);
    va_end(arguments);
    return text;
}

char *sc_arena_format(sc_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = sc_format_list(format, arguments), *kept = sc_arena_text(arena, text);
    va_end(arguments);
    free(text);
    return kept;
}

// Not tolower, which follows the locale.
static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool sc_equal_ignoring_case(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) a++, b++;
    return lower(*a) == lower(*b);
}

bool sc_matches(const char *pattern, const char *text) {
    const char *after_star = NULL, *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == *text) {
            pattern++;
            text++;
        } else if (after_star) { // let the last star take one more character
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

sc_name sc_name_for(const char *text) { return (sc_name){*text ? sc_hash_bytes(0, text, strlen(text)) : 0}; }
bool sc_name_is(sc_name name, const char *text) { return sc_same_name(name, sc_name_for(text)); }

sc_name sc_names_add(sc_names *names, const char *text) {
    sc_name name = sc_name_for(text);
    if (!sc_names_text(names, name)) {
        sc_map_set(&names->indices, name.hash, names->texts.count);
        SC_PUSH(names->texts, sc_arena_text(&names->arena, text));
    }
    return name;
}

const char *sc_names_text(const sc_names *names, sc_name name) {
    if (name.hash == 0) return "";
    uint32_t index = sc_map_get(&names->indices, name.hash);
    return index == SC_ABSENT ? NULL : names->texts.items[index];
}

void sc_names_release(sc_names *names) {
    sc_map_release(&names->indices);
    SC_RELEASE(names->texts);
    sc_arena_release(&names->arena);
}

enum { LONGEST_GUESS = 255 }; // bytes: the longest name that Blender allows

// The Damerau-Levenshtein distance, keeping three rows of its table. It stops once that must be over `most`.
static uint32_t slips_between(const char *a, size_t a_length, const char *b, size_t b_length, size_t most) {
    uint32_t rows[3][LONGEST_GUESS + 1];
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = (uint32_t)j;
    for (size_t i = 1; i <= a_length; i++) {
        uint32_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        uint32_t fewest = row[0] = (uint32_t)i;
        for (size_t j = 1; j <= b_length; j++) {
            uint32_t changed = above[j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
            uint32_t added_or_dropped = SC_MIN(above[j], row[j - 1]) + 1;
            row[j] = SC_MIN(changed, added_or_dropped);
            bool swapped =
                i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) && lower(a[i - 2]) == lower(b[j - 1]);
            if (swapped) row[j] = SC_MIN(row[j], two_above[j - 2] + 1);
            fewest = SC_MIN(fewest, row[j]);
        }
        if (fewest > most) return fewest;
    }
    return rows[a_length % 3][b_length];
}

void sc_guess_consider(sc_guess *guess, const char *candidate) {
    size_t typed_length = strlen(guess->typed), length = strlen(candidate);
    size_t longer = SC_MAX(typed_length, length), allowed = longer / 4;
    if (longer > LONGEST_GUESS || longer - SC_MIN(typed_length, length) > allowed) return;
    uint32_t slips = slips_between(guess->typed, typed_length, candidate, length, allowed);
    if (slips > allowed || (guess->best && slips >= guess->slips)) return;
    guess->best = candidate;
    guess->slips = slips;
}
