// Reads the text of a property into a field, as people type it.
#pragma once

#include "base/memory.h"

#include <scoria/level.h>

// A copy without the white space at either end.
char *sc_trimmed(sc_arena *arena, const char *text);

// "true", "1", "yes" or "on", and their opposites, in any case.
bool sc_parse_bool(const char *text, bool *value);

// How many numbers make one value of this kind.
uint32_t sc_numbers_in(sc_kind kind);

// `text` is trimmed, and `place` is the field within its component. An error gives only the cause.
// Entities are not for this function: they take a finder.
bool sc_parse_field(sc_world *world, const sc_field *field, const char *text, void *place, sc_error *error);
