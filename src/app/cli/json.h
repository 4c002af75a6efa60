// Writing JSON by hand, which for a trace is many times faster than building a tree first.
#pragma once

#include "base/bytes.h"

void sc_json_raw(sc_bytes *out, const char *json);

// Writes a quoted string. A byte that is no part of valid UTF-8 becomes U+FFFD.
void sc_json_text(sc_bytes *out, const char *text);

// Starts the next item of an array, or member of an object, with a comma unless it is the first.
void sc_json_item(sc_bytes *out);
void sc_json_key(sc_bytes *out, const char *key);

void sc_json_integer(sc_bytes *out, int64_t number);

// Writes a float in few digits that read back as the same float. JSON has no NaN or infinity, so
// those become null.
void sc_json_float(sc_bytes *out, float number);
void sc_json_floats(sc_bytes *out, const float *numbers, uint32_t count); // as an array
void sc_json_vec3(sc_bytes *out, sc_vec3 vector);
