// Packs a component's fields by name, and unpacks them in another world.
#include "gameplay/flow/packing.h"

static bool is_text(const sc_field *field) {
    return field->kind == SC_KIND_NAME || field->kind == SC_KIND_ASSET;
}

static bool may_be_enum(const sc_field *field) {
    return field->kind >= SC_KIND_UINT8 && field->kind <= SC_KIND_UINT32;
}

// "" unless the value is one of the field's choices.
static const char *choice_of(const sc_field *field, const uint8_t *value) {
    uint32_t number = 0;
    memcpy(&number, value, field->size);
    for (uint32_t i = 0; field->choices && field->choices[i]; i++) {
        if (i == number) return field->choices[i];
    }
    return "";
}

static void pack_value(sc_bytes *out, const sc_world *world, const sc_field *field, const uint8_t *value) {
    if (field->kind == SC_KIND_RECORD) {
        uint32_t section = sc_begin_section(out);
        sc_pack_fields(out, world, field->record, value);
        sc_end_section(out, section);
    } else if (is_text(field)) {
        sc_write_text(out, sc_text(world, *(const sc_name *)(const void *)value));
    } else if (field->kind == SC_KIND_ENTITY) {
        SC_PUSH(*out, 0);
    } else {
        sc_bytes_write(out, value, field->size);
        if (may_be_enum(field)) sc_write_text(out, choice_of(field, value));
    }
}

void sc_pack_fields(sc_bytes *out, const sc_world *world, const sc_type *type, const void *value) {
    for (const sc_field *field = type->fields; field && field < type->fields + type->field_count; field++) {
        const uint8_t *values = (const uint8_t *)value + field->offset;
        uint32_t count = field->count;
        if (field->form == SC_FORM_LIST) {
            sc_list list = *(const sc_list *)(const void *)values;
            count = list.count;
            values = sc_list_items(world, list);
        }
        sc_write_text(out, field->name);
        SC_PUSH(*out, (uint8_t)field->kind);
        uint32_t section = sc_begin_section(out);
        for (size_t i = 0; i < count; i++) pack_value(out, world, field, values + i * field->size);
        sc_end_section(out, section);
    }
}

static void unpack_value(sc_reader *in, sc_world *world, const sc_field *field, uint8_t *value) {
    if (field->kind == SC_KIND_RECORD) {
        sc_unpack_fields(sc_read_section(in), world, field->record, value);
    } else if (is_text(field)) {
        *(sc_name *)(void *)value = sc_intern(world, sc_read_text(in));
    } else if (field->kind == SC_KIND_ENTITY) {
        sc_reader_take(in, 1);
    } else {
        sc_reader_read(in, value, field->size);
        if (field->kind == SC_KIND_BOOL) *value = *value != 0;
        const char *choice = may_be_enum(field) ? sc_read_text(in) : "";
        for (uint32_t i = 0; field->choices && field->choices[i]; i++) {
            if (strcmp(field->choices[i], choice) == 0) memcpy(value, &i, field->size);
        }
    }
}

void sc_unpack_fields(sc_reader in, sc_world *world, const sc_type *type, void *value) {
    while (in.left && !in.failed) {
        const sc_field *field = sc_find_field(type, sc_read_text(&in));
        uint8_t kind;
        SC_READ(&in, kind);
        sc_reader values = sc_read_section(&in);
        if (!field || field->kind != kind) continue;

        uint8_t *first = (uint8_t *)value + field->offset;
        sc_list *list = field->form == SC_FORM_LIST ? (sc_list *)(void *)first : NULL;
        if (list) list->count = 0;
        for (size_t i = 0; values.left && !values.failed && (list || i < field->count); i++) {
            unpack_value(&values, world, field,
                         list ? sc_list_append(world, list, field->size, 1) : first + i * field->size);
        }
    }
}
