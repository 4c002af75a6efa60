// Reads events from JSON by reflection, for input scripts.
#include "app/cli/values.h"

#include "app/cli/words.h"
#include "world/layout.h"
#include "world/store.h"

#include <float.h>
#include <jansson.h>

// `target` and `input` are NULL while only checking.
typedef struct reading {
    sc_world *target;
    sc_player_input *input;
    sc_error *error;
} reading;

static bool read_record(const reading *context, const sc_type *type, json_t *json, void *record,
                        bool is_event);

bool sc_floats_from_json(const json_t *json, float *numbers, uint32_t count, sc_error *error) {
    bool fits = count == 1 || json_array_size(json) == count;
    for (uint32_t i = 0; fits && i < count; i++) {
        const json_t *item = count == 1 ? json : json_array_get(json, i);
        fits = json_is_number(item);
        if (fabs(json_number_value(item)) > FLT_MAX) return sc_fail(error, "the number is too large");
        numbers[i] = (float)json_number_value(item);
    }
    if (fits) return true;
    return count == 1 ? sc_fail(error, "expected a number")
                      : sc_fail(error, "expected a list of %u numbers", count);
}

static bool read_choice(const sc_field *field, const char *text, int64_t *number, sc_error *error) {
    sc_guess guess = {.typed = text};
    for (*number = 0; field->choices[*number]; ++*number) {
        if (sc_equal_ignoring_case(field->choices[*number], text)) return true;
        sc_guess_consider(&guess, field->choices[*number]);
    }
    return sc_fail_unknown(error, "choice", &guess);
}

static bool read_integer(const sc_field *field, const json_t *json, void *value, sc_error *error) {
    double low = field->kind == SC_KIND_INT32 ? INT32_MIN : 0;
    double high = field->kind == SC_KIND_INT32   ? INT32_MAX
                  : field->kind == SC_KIND_UINT8 ? UINT8_MAX
                                                 : UINT32_MAX;
    int64_t number;
    if (field->choices && json_is_string(json)) {
        if (!read_choice(field, json_string_value(json), &number, error)) return false;
    } else if (!sc_whole_from_json(json, low, high, &number, error)) {
        return false;
    }
    memcpy(value, &number, field->size); // the low bytes come first
    return true;
}

bool sc_whole_from_json(const json_t *json, double low, double high, int64_t *whole, sc_error *error) {
    double number = json_number_value(json);
    if (!json_is_number(json) || number != floor(number) || number < low || number > high) {
        return sc_fail(error, "expected a whole number from %.0f to %.0f", low, high);
    }
    *whole = (int64_t)number;
    return true;
}

static bool read_word(const json_t *json, uint64_t *word, sc_error *error) {
    const char *text = json_string_value(json);
    if (json_is_integer(json) && json_integer_value(json) >= 0) {
        *word = (uint64_t)json_integer_value(json);
    } else if (text && strlen(text) == 16 && strspn(text, "0123456789abcdefABCDEF") == 16) {
        *word = strtoull(text, NULL, 16);
    } else {
        return sc_fail(error, "expected a whole number, or 16 hexadecimal digits in quotes");
    }
    return true;
}

static bool read_entity(const reading *context, const json_t *json, sc_entity *entity) {
    const char *name = json_string_value(json);
    if (!name) return json_is_null(json) || sc_fail(context->error, "expected an entity's name, or null");
    if (!context->target) return true;
    *entity = sc_find(context->target, name);
    if (!entity->generation && strcmp(name, SC_SCENE_NAME) == 0) *entity = SC_WORLD_ENTITY;
    if (!entity->generation && name[0] == '#') {
        *entity = sc_entity_at(context->target, (uint32_t)strtoul(name + 1, NULL, 10));
    }
    return entity->generation || sc_fail(context->error, "there is no \"%s\"", name);
}

// The text goes into the input too, since a name is only a hash, and other machines have yet to learn it.
static bool read_name(const reading *context, const json_t *json, sc_name *name) {
    const char *text = json_string_value(json);
    if (!text) return sc_fail(context->error, "expected text in quotes");
    if (!context->target) return true;
    *name = sc_intern(context->target, text);
    if (strlen(text) < SC_MOST_INPUT_TEXT) sc_input_add_text(context->input, text);
    return true;
}

static bool read_value(const reading *context, const sc_field *field, json_t *json, void *value) {
    switch (field->kind) {
    case SC_KIND_RECORD: return read_record(context, field->record, json, value, false);
    case SC_KIND_BOOL:
        *(bool *)value = json_is_true(json);
        return json_is_boolean(json) || sc_fail(context->error, "expected true or false");
    case SC_KIND_UINT8:
    case SC_KIND_INT32:
    case SC_KIND_UINT32: return read_integer(field, json, value, context->error);
    case SC_KIND_UINT64:
    case SC_KIND_RANDOM: return read_word(json, value, context->error);
    case SC_KIND_NAME:
    case SC_KIND_ASSET: return read_name(context, json, value);
    case SC_KIND_ENTITY: return read_entity(context, json, value);
    default: return sc_floats_from_json(json, value, field->size / sizeof(float), context->error);
    }
}

static bool read_values(const reading *context, const sc_field *field, json_t *json, char *values) {
    if (field->form == SC_FORM_SINGLE) return read_value(context, field, json, values);
    if (field->form == SC_FORM_LIST || !json_is_array(json) || json_array_size(json) > field->count) {
        return sc_fail(context->error, "expected a list of at most %u values", field->count);
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (!read_value(context, field, json_array_get(json, i), values + i * field->size)) return false;
    }
    return true;
}

// Fails for a field that was not found.
static bool read_field(const reading *context, const sc_field *field, json_t *json, char *record) {
    return field && (read_values(context, field, json, record + field->offset) ||
                     sc_fail_in(context->error, "%s", field->name));
}

static const sc_field *find_field(const sc_type *type, const char *key, bool is_event, sc_error *error) {
    sc_guess guess = {.typed = key};
    for (const sc_field *field = type->fields; field && field < type->fields + type->field_count; field++) {
        const char *name = is_event ? sc_event_key(field) : field->name;
        if (sc_equal_ignoring_case(name, key)) return field;
        sc_guess_consider(&guess, name);
    }
    sc_fail_unknown(error, "field", &guess);
    return NULL;
}

static bool read_record(const reading *context, const sc_type *type, json_t *json, void *record,
                        bool is_event) {
    if (!json_is_object(json)) return sc_fail(context->error, "expected fields in { }");
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        if (is_event && strcmp(key, "type") == 0) continue;
        if (!read_field(context, find_field(type, key, is_event, context->error), value, record))
            return false;
    }
    return true;
}

static const sc_type *find_event(const sc_world *world, const json_t *json, sc_error *error) {
    const char *name = json_string_value(json_object_get(json, "type"));
    if (!name) {
        sc_fail(error, "expected an event such as {\"type\": \"flow_request\", \"request\": \"pause\"}");
        return NULL;
    }
    const sc_type *type = sc_find_event(world, name);
    if (type) return type;
    sc_guess guess = {.typed = name};
    for (const sc_type *const *known = sc_world_events(world); *known; known++) {
        sc_guess_consider(&guess, sc_type_name(*known));
    }
    sc_fail_unknown(error, "event", &guess);
    return NULL;
}

static bool read_event(const reading *context, const sc_world *world, json_t *json) {
    const sc_type *type = find_event(world, json, context->error);
    if (!type) return false;
    void *event = sc_allocate(1, type->size);
    if (context->target) sc_set_defaults(context->target, type, event);
    bool read =
        read_record(context, type, json, event, true) || sc_fail_in(context->error, "%s", sc_type_name(type));
    if (read && context->input) sc_input_add_message(context->input, type, event);
    free(event);
    return read;
}

bool sc_check_json_event(const sc_world *world, json_t *json, sc_error *error) {
    return read_event(&(reading){.error = error}, world, json);
}

bool sc_add_json_message(sc_player_input *input, sc_world *world, json_t *json, sc_error *error) {
    return read_event(&(reading){world, input, error}, world, json);
}
