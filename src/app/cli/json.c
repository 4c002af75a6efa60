// A JSON writer: escapes strings, and prints floats in few digits that read back exactly.
#include "app/cli/json.h"

#include <stdio.h>

void sc_json_raw(sc_bytes *out, const char *json) { sc_bytes_write(out, json, strlen(json)); }

// How many bytes the character has, or 0 if it is not well formed: see table 3-7 of the Unicode Standard.
static size_t utf8_length(const uint8_t *text) {
    uint8_t lead = text[0];
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    uint8_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (text[1] < low || text[1] > high) return 0;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (size_t i = 2; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
    }
    return length;
}

// The code to write as \uXXXX in place of the character, or 0.
static uint32_t escape_for(const char *text, size_t length) {
    if (length == 0) return 0xFFFD;
    if (length == 1) return *text < ' ' ? (uint32_t)*text : 0;

    // Some readers of JSON Lines also end a line at these.
    if (strncmp(text, "\xC2\x85", 2) == 0) return 0x85;
    if (strncmp(text, "\xE2\x80\xA8", 3) == 0) return 0x2028;
    return strncmp(text, "\xE2\x80\xA9", 3) == 0 ? 0x2029 : 0;
}

void sc_json_text(sc_bytes *out, const char *text) {
    SC_PUSH(*out, '"');
    for (size_t length; *text; text += SC_MAX(length, 1)) {
        length = utf8_length((const uint8_t *)text);
        uint32_t escape = escape_for(text, length);
        if (escape) {
            sc_bytes_print(out, "\\u%04x", escape);
            continue;
        }
        if (*text == '"' || *text == '\\') SC_PUSH(*out, '\\');
        for (size_t i = 0; i < length; i++) SC_PUSH(*out, (uint8_t)text[i]);
    }
    SC_PUSH(*out, '"');
}

void sc_json_item(sc_bytes *out) {
    if (SC_LAST(*out) != '[' && SC_LAST(*out) != '{') sc_json_raw(out, ", ");
}

void sc_json_key(sc_bytes *out, const char *key) {
    sc_json_item(out);
    sc_json_text(out, key);
    sc_json_raw(out, ": ");
}

// Writes number / 10^decimals.
static void write_decimal(sc_bytes *out, bool negative, uint64_t number, int decimals) {
    char digits[32], *end = digits + sizeof digits, *first = end;
    for (int place = 0; number || place <= decimals; place++, number /= 10) {
        if (decimals && place == decimals) *--first = '.';
        *--first = (char)('0' + number % 10);
    }
    if (negative) *--first = '-';
    sc_bytes_write(out, first, (size_t)(end - first));
}

void sc_json_integer(sc_bytes *out, int64_t number) {
    write_decimal(out, number < 0, number < 0 ? -(uint64_t)number : (uint64_t)number, 0);
}

// Tries ever more decimals, until they lie clearly nearer to this float than to either of its neighbours.
// A double has digits enough to decide that. printf would take most of the time of a trace.
static bool write_shortest(sc_bytes *out, float number) {
    enum { MOST_DECIMALS = 22 }; // 10^22 is the highest power of ten that a double holds exactly
    const double clearly = 0.999;
    float size = sc_abs(number);
    if (size >= 1 << 24) return false;
    double leeway = clearly * (size - nextafterf(size, 0)) / 2, power = 1;
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++, power *= 10) {
        uint64_t digits = (uint64_t)llrint(size * power);
        if (fabs((double)digits - size * power) > leeway * power) continue;
        write_decimal(out, number < 0, digits, decimals);
        return true;
    }
    return false;
}

void sc_json_float(sc_bytes *out, float number) {
    if (!sc_is_finite(number)) {
        sc_json_raw(out, "null");
    } else if (number == 0) {
        sc_json_raw(out, signbit(number) ? "-0.0" : "0");
    } else if (!write_shortest(out, number)) {
        sc_bytes_print(out, "%.9g", number);
    }
}

void sc_json_floats(sc_bytes *out, const float *numbers, uint32_t count) {
    sc_json_raw(out, "[");
    for (uint32_t i = 0; i < count; i++) {
        sc_json_item(out);
        sc_json_float(out, numbers[i]);
    }
    sc_json_raw(out, "]");
}

void sc_json_vec3(sc_bytes *out, sc_vec3 vector) {
    sc_json_floats(out, (const float[]){vector.x, vector.y, vector.z}, 3);
}
