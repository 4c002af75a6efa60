#include "world/save/fields.h"

static const char *choice_of(const sc_field *field, const void *value) {
    if (!field->choices) return NULL;
    uint32_t number = field->kind == SC_KIND_UINT8 ? *(const uint8_t *)value : *(const uint32_t *)value;
    const char *const *choice = field->choices;
    for (; *choice && number > 0; number--) choice++;
    return *choice;
}

static void write_value(sc_bytes *out, const sc_entity_keys *table, const sc_field *field,
                        const void *value) {
    const char *choice = choice_of(field, value);
    SC_PUSH(*out, (uint8_t)(choice ? SC_KIND_NAME : field->kind));
    if (choice) {
        sc_write_text(out, choice);
    } else if (field->kind == SC_KIND_NAME || field->kind == SC_KIND_ASSET) {
        sc_write_text(out, sc_text(table->world, *(const sc_name *)value));
    } else if (field->kind == SC_KIND_ENTITY) {
        uint64_t key = sc_key_of(table, *(const sc_entity *)value);
        SC_WRITE(out, key);
    } else if (field->kind == SC_KIND_RECORD) {
        uint32_t section = sc_begin_section(out);
        sc_write_fields(out, table, field->record, value);
        sc_end_section(out, section);
    } else {
        sc_bytes_write(out, value, field->size);
    }
}

void sc_write_field(sc_bytes *out, const sc_entity_keys *table, const sc_field *field, const void *owner) {
    const char *values = (const char *)owner + field->offset;
    uint32_t count = field->count;
    if (field->form == SC_FORM_LIST) {
        count = ((const sc_list *)values)->count;
        values = sc_list_items(table->world, *(const sc_list *)values);
    }
    sc_write_text(out, field->name);
    uint32_t section = sc_begin_section(out);
    for (size_t i = 0; i < count; i++) write_value(out, table, field, values + i * field->size);
    sc_end_section(out, section);
}

void sc_write_fields(sc_bytes *out, const sc_entity_keys *table, const sc_type *type, const void *owner) {
    for (uint32_t i = 0; i < type->field_count; i++) sc_write_field(out, table, &type->fields[i], owner);
}

static bool read_number(sc_reader *in, sc_kind saved, const sc_field *field, void *value) {
    union {
        uint8_t byte;
        int32_t integer;
        uint32_t natural;
        uint64_t large;
        float real;
    } number = {.large = 0};
    sc_reader_read(in, &number,
                   saved == SC_KIND_UINT64                           ? 8
                   : saved == SC_KIND_BOOL || saved == SC_KIND_UINT8 ? 1
                                                                     : 4);
    if (saved == field->kind && saved != SC_KIND_BOOL) return memcpy(value, &number, field->size);
    if (saved == SC_KIND_FLOAT) return sc_store_number(field->kind, value, number.real);
    return sc_store_number(field->kind, value,
                           saved == SC_KIND_INT32 ? number.integer : (double)number.large);
}

static size_t floats_in(sc_kind kind) {
    if (kind == SC_KIND_VEC2 || kind == SC_KIND_VEC3) return kind == SC_KIND_VEC2 ? 2 : 3;
    return kind == SC_KIND_VEC4 || kind == SC_KIND_COLOR ? 4 : 0;
}

static bool read_vector(sc_reader *in, sc_kind saved, const sc_field *field, void *value) {
    float numbers[4];
    sc_reader_read(in, numbers, floats_in(saved) * sizeof(float));
    memcpy(value, numbers, SC_MIN(floats_in(saved), floats_in(field->kind)) * sizeof(float));
    return floats_in(field->kind) > 0;
}

static bool read_text(sc_reader *in, sc_world *world, const sc_field *field, void *value) {
    const char *text = sc_read_text(in);
    for (uint32_t i = 0; field->choices && field->choices[i]; i++) {
        if (strcmp(field->choices[i], text) == 0) return sc_store_number(field->kind, value, i);
    }
    if (field->kind != SC_KIND_NAME && field->kind != SC_KIND_ASSET) return false;
    *(sc_name *)value = sc_intern(world, text);
    return true;
}

// False if the saved value does not fit the field.
static bool read_value(sc_reader *in, const sc_entity_keys *table, const sc_field *field, void *value) {
    uint8_t saved;
    SC_READ(in, saved);
    if (saved >= SC_KIND_BOOL && saved <= SC_KIND_FLOAT) return read_number(in, saved, field, value);
    if (floats_in(saved)) return read_vector(in, saved, field, value);
    if (saved == SC_KIND_NAME || saved == SC_KIND_ASSET) return read_text(in, table->world, field, value);
    if (saved != field->kind) return false;

    if (saved == SC_KIND_RECORD) {
        sc_reader fields = sc_read_section(in);
        sc_read_fields(&fields, table, field->record, value);
        in->failed |= fields.failed;
    } else if (saved == SC_KIND_ENTITY) {
        uint64_t key;
        SC_READ(in, key);
        *(sc_entity *)value = sc_entity_of(table, key);
    } else {
        sc_reader_read(in, value, field->size);
    }
    return true;
}

static bool read_values(sc_reader *in, const sc_entity_keys *table, const sc_field *field, char *first) {
    sc_list *list = field->form == SC_FORM_LIST ? (sc_list *)first : NULL;
    if (list) list->count = 0;
    for (size_t i = 0; in->left && !in->failed && (list || i < field->count); i++) {
        void *value = list ? sc_list_append(table->world, list, field->size, 1) : first + i * field->size;
        if (list && field->kind == SC_KIND_RECORD) sc_set_defaults(table->world, field->record, value);
        if (read_value(in, table, field, value)) continue;
        if (list) list->count--;
        return false;
    }
    return true;
}

void sc_read_fields(sc_reader *in, const sc_entity_keys *table, const sc_type *type, void *owner) {
    while (in->left && !in->failed) {
        const char *name = sc_read_text(in);
        sc_reader values = sc_read_section(in);
        const sc_field *field = sc_find_field(type, name);
        if (field && !read_values(&values, table, field, (char *)owner + field->offset)) {
            sc_warn(&table->world->warnings, "save", "",
                    "a saved value no longer fits %s.%s, and is left out", sc_type_name(type), name);
        }
        in->failed |= values.failed;
    }
}
