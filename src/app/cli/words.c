// Helpers for parsing typed text: comma-separated lists, unknown names and byte order marks.
#include "app/cli/words.h"

char *sc_next_item(char **rest) {
    char *item = *rest + strspn(*rest, ", "), *end = item + strcspn(item, ",");
    if (!*item) return NULL;
    *rest = *end ? end + 1 : end;
    while (end[-1] == ' ') end--;
    *end = '\0';
    return item;
}

bool sc_fail_unknown(sc_error *error, const char *what, const sc_guess *guess) {
    if (!guess->best) return sc_fail(error, "unknown %s \"%s\"", what, guess->typed);
    return sc_fail(error, "unknown %s \"%s\"; did you mean \"%s\"?", what, guess->typed, guess->best);
}

const char *sc_after_byte_order_mark(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

char *sc_copy_first_line(const char *text) {
    text = sc_after_byte_order_mark(text);
    text += strspn(text, " \t\r\n");
    size_t length = strcspn(text, "\r\n");
    while (length > 0 && strchr(" \t", text[length - 1])) length--;
    return sc_format("%.*s", (int)length, text);
}
