// Parses the text of a custom property into a field: numbers, vectors, colours, enums and names.
#include "level/value.h"

#include "base/bytes.h"
#include "base/text.h"

#define SPACES " \t\r\n"

enum { MOST_POWER = 400 }; // of ten: beyond any double

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static const char *after_spaces(const char *text) { return text + strspn(text, SPACES); }

char *sc_trimmed(sc_arena *arena, const char *text) {
    char *copy = sc_arena_text(arena, after_spaces(text));
    for (size_t end = strlen(copy); end > 0 && strchr(SPACES, copy[end - 1]); end--) copy[end - 1] = '\0';
    return copy;
}

// ---- Numbers. Not strtod, which follows the locale, and also takes "nan" and hexadecimal.

// Appends the digits at *text to the number, and returns how many there were.
static int take_digits(const char **text, double *number) {
    int count = 0;
    for (; is_digit(**text) && count < MOST_POWER; count++) *number = *number * 10 + (*(*text)++ - '0');
    return count;
}

static double take_sign(const char **text) {
    if (**text != '-' && **text != '+') return 1;
    return *(*text)++ == '-' ? -1 : 1;
}

// Returns what follows the number, or NULL if there is none.
static const char *take_number(const char *text, double *number) {
    double sign = take_sign(&text), digits = 0, exponent = 0;
    int whole = take_digits(&text, &digits), decimals = 0;
    if (*text == '.') text++, decimals = take_digits(&text, &digits);
    if (whole + decimals == 0) return NULL;
    if (*text == 'e' || *text == 'E') {
        text++;
        double exponent_sign = take_sign(&text);
        if (take_digits(&text, &exponent) == 0 || exponent > MOST_POWER) return NULL;
        exponent *= exponent_sign;
    }

    int power = (int)exponent - decimals;
    double scale = 1;
    for (int i = 0; i < abs(power); i++) scale *= 10;
    *number = sign * (power < 0 ? digits / scale : digits * scale);
    return *number > -SC_HUGE && *number < SC_HUGE ? text : NULL;
}

bool sc_parse_number(const char *text, double *number) {
    const char *rest = take_number(after_spaces(text), number);
    return rest && *after_spaces(rest) == '\0';
}

typedef SC_ARRAY(double) number_list;

// Parses numbers between commas or spaces, perhaps in brackets.
static bool parse_numbers(const char *text, number_list *numbers) {
    const char *closing = *text == '[' ? "]" : *text == '(' ? ")" : "";
    text = after_spaces(text + strlen(closing));
    while (strcmp(text, closing) != 0) {
        double number;
        const char *rest = take_number(text, &number);
        if (!rest || !strchr(SPACES ",])", *rest)) return false;
        SC_PUSH(*numbers, number);
        text = after_spaces(rest);
        if (*text == ',') text = after_spaces(text + 1);
    }
    return true;
}

bool sc_parse_bool(const char *text, bool *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < SC_COUNT(words); i++) {
        *value = i % 2;
        if (sc_equal_ignoring_case(text, words[i])) return true;
    }
    double number;
    if (!sc_parse_number(text, &number)) return false;
    *value = number == 1;
    return number == 0 || number == 1;
}

// ---- Fields

uint32_t sc_numbers_in(sc_kind kind) {
    switch (kind) {
    case SC_KIND_VEC2: return 2;
    case SC_KIND_VEC3: return 3;
    case SC_KIND_VEC4:
    case SC_KIND_COLOR:
    case SC_KIND_QUAT: return 4;
    default: return 1;
    }
}

static bool is_whole_between(double number, double low, double high, sc_error *error) {
    if (number < low || number > high) return sc_fail(error, "must be from %.0f to %.0f", low, high);
    return number == (double)(int64_t)number || sc_fail(error, "must be a whole number");
}

// Stores a number as the `i`th number of the field.
static bool store_number(sc_kind kind, double number, void *place, uint32_t i, sc_error *error) {
    switch (kind) {
    case SC_KIND_BOOL:
    case SC_KIND_UINT8:
        if (!is_whole_between(number, 0, kind == SC_KIND_BOOL ? 1 : UINT8_MAX, error)) return false;
        ((uint8_t *)place)[i] = (uint8_t)number;
        return true;
    case SC_KIND_INT32:
        if (!is_whole_between(number, INT32_MIN, INT32_MAX, error)) return false;
        ((int32_t *)place)[i] = (int32_t)number;
        return true;
    case SC_KIND_UINT32:
        if (!is_whole_between(number, 0, UINT32_MAX, error)) return false;
        ((uint32_t *)place)[i] = (uint32_t)number;
        return true;
    case SC_KIND_UINT64:
        if (!is_whole_between(number, 0, 0x1p53, error)) return false; // as far as a double counts exactly
        ((uint64_t *)place)[i] = (uint64_t)number;
        return true;
    default: ((float *)place)[i] = (float)number; return true;
    }
}

// Checks the field's range in floats, since Blender turns a limit of 0.1 into 0.100000001.
static bool check_range(const sc_field *field, const number_list *numbers, sc_error *error) {
    if (field->range[0] == 0 && field->range[1] == 0) return true;
    SC_ITEMS(number, *numbers) {
        if ((float)*number < (float)field->range[0])
            return sc_fail(error, "must be at least %g", field->range[0]);
        if ((float)*number > (float)field->range[1])
            return sc_fail(error, "must be at most %g", field->range[1]);
    }
    return true;
}

// A colour may be one grey level or lack its alpha, and a rotation may be Blender's three angles.
static void complete_shorthand(sc_kind kind, number_list *numbers) {
    if (kind == SC_KIND_COLOR && numbers->count == 1) {
        double grey = numbers->items[0];
        while (numbers->count < 3) SC_PUSH(*numbers, grey);
    }
    if (kind == SC_KIND_COLOR && numbers->count == 3) SC_PUSH(*numbers, 1);
    if (kind != SC_KIND_QUAT || numbers->count < 3 || numbers->count > 4) return;

    const double *typed = numbers->items;
    sc_vec3 xyz = sc_v3((float)typed[0], (float)typed[1], (float)typed[2]);
    sc_quat q = numbers->count == 3 ? sc_quat_from_euler(sc_scaled(xyz, sc_radians(1)))
                                    : sc_quat_normalized((sc_quat){xyz.x, xyz.y, xyz.z, (float)typed[3]});
    const double parts[] = {q.x, q.y, q.z, q.w};
    SC_RESIZE(*numbers, 4);
    memcpy(numbers->items, parts, sizeof parts);
}

static bool store_numbers(sc_world *world, const sc_field *field, const char *text, number_list *numbers,
                          void *place, sc_error *error) {
    const uint32_t width = sc_numbers_in(field->kind), wanted = width * field->count;
    bool readable = parse_numbers(text, numbers);
    if (readable && !check_range(field, numbers, error)) return false;

    if (field->form == SC_FORM_LIST) {
        if (!readable || numbers->count % width)
            return sc_fail(error, "needs numbers in groups of %u", width);
        ((sc_list *)place)->count = 0;
        if (numbers->count > 0) place = sc_list_append(world, place, field->size, numbers->count / width);
    } else {
        if (field->form == SC_FORM_SINGLE) complete_shorthand(field->kind, numbers);
        if (wanted == 1 && readable && numbers->count == 2 && strchr(text, ','))
            return sc_fail(error, "not one number; write decimals with a point, as in 2.5");
        if (!readable || numbers->count != wanted)
            return wanted == 1 ? sc_fail(error, "not a number")
                               : sc_fail(error, "needs %u numbers with commas between", wanted);
    }
    for (uint32_t i = 0; i < numbers->count; i++) {
        if (!store_number(field->kind, numbers->items[i], place, i, error)) return false;
    }
    return true;
}

static bool parse_choice(const sc_field *field, const char *text, void *place, sc_error *error) {
    double number = -1; // Blender exports the enums of a property group as numbers
    bool numeric = sc_parse_number(text, &number);
    for (uint32_t i = 0; field->choices[i]; i++) {
        if (sc_equal_ignoring_case(text, field->choices[i]) || (numeric && number == i))
            return store_number(field->kind, i, place, 0, error);
    }
    sc_bytes list = {0};
    for (uint32_t i = 0; field->choices[i]; i++)
        sc_bytes_print(&list, "%s%s", i ? ", " : "", field->choices[i]);
    sc_fail(error, "must be one of: %s", (const char *)list.items);
    SC_RELEASE(list);
    return false;
}

bool sc_parse_field(sc_world *world, const sc_field *field, const char *text, void *place, sc_error *error) {
    if (field->form == SC_FORM_SINGLE) {
        if (field->choices) return parse_choice(field, text, place, error);
        if (field->kind == SC_KIND_BOOL)
            return sc_parse_bool(text, place) || sc_fail(error, "not true or false");
        if (field->kind == SC_KIND_NAME || field->kind == SC_KIND_ASSET) {
            *(sc_name *)place = sc_intern(world, text);
            return true;
        }
    }
    if (field->kind == SC_KIND_RECORD || field->kind > SC_KIND_QUAT)
        return sc_fail(error, "a level cannot set this kind of field");

    number_list numbers = {0};
    bool stored = store_numbers(world, field, text, &numbers, place, error);
    SC_RELEASE(numbers);
    return stored;
}
