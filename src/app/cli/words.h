// Helpers for parsing text that people type: on the command line, in scripts and in settings.
#pragma once

#include "base/text.h"

// Cuts the next item, without the spaces round it, off a list separated by commas. NULL at the end.
char *sc_next_item(char **rest);

// Says `unknown WHAT "typed"`, and what was likely meant. Returns false.
bool sc_fail_unknown(sc_error *error, const char *what, const sc_guess *guess);

// Skips the byte order mark that editors on Windows put before UTF-8 text.
const char *sc_after_byte_order_mark(const char *text);

// The first line that holds anything, without such a mark or the spaces round it. The caller frees it.
char *sc_copy_first_line(const char *text);
