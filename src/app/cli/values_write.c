// Writes components and events as JSON by reflection.
#include "app/cli/values.h"

#include <inttypes.h>

void sc_json_entity(sc_bytes *out, const sc_world *world, sc_entity entity) {
    const char *name = sc_name_of(world, entity);
    if (sc_same(entity, SC_NO_ENTITY)) {
        sc_json_raw(out, "null");
    } else if (*name || sc_same(entity, SC_WORLD_ENTITY)) {
        sc_json_text(out, *name ? name : SC_SCENE_NAME);
    } else {
        sc_bytes_print(out, "\"#%" PRIu32 "\"", entity.index);
    }
}

static void write_integer(sc_bytes *out, const sc_field *field, int64_t number) {
    for (int64_t choice = 0; field->choices && field->choices[choice]; choice++) {
        if (choice != number) continue;
        sc_json_text(out, field->choices[choice]);
        return;
    }
    sc_json_integer(out, number);
}

static void write_name(sc_bytes *out, const sc_world *world, sc_name name) {
    const char *text = sc_text(world, name);
    sc_json_text(out, text ? text : "");
}

void sc_json_value(sc_bytes *out, const sc_world *world, const sc_field *field, const void *value) {
    switch (field->kind) {
    case SC_KIND_RECORD: sc_json_record(out, world, field->record, value); break;
    case SC_KIND_BOOL: sc_json_raw(out, *(const bool *)value ? "true" : "false"); break;
    case SC_KIND_UINT8: write_integer(out, field, *(const uint8_t *)value); break;
    case SC_KIND_INT32: write_integer(out, field, *(const int32_t *)value); break;
    case SC_KIND_UINT32: write_integer(out, field, *(const uint32_t *)value); break;
    case SC_KIND_UINT64: // as text, since many readers of JSON keep only 53 bits of a number
    case SC_KIND_RANDOM: sc_bytes_print(out, "\"%016" PRIx64 "\"", *(const uint64_t *)value); break;
    case SC_KIND_FLOAT: sc_json_float(out, *(const float *)value); break;
    case SC_KIND_VEC2:
    case SC_KIND_VEC3:
    case SC_KIND_VEC4:
    case SC_KIND_COLOR:
    case SC_KIND_QUAT: sc_json_floats(out, value, field->size / sizeof(float)); break;
    case SC_KIND_NAME:
    case SC_KIND_ASSET: write_name(out, world, *(const sc_name *)value); break;
    case SC_KIND_ENTITY: sc_json_entity(out, world, *(const sc_entity *)value); break;
    }
}

static void write_field(sc_bytes *out, const sc_world *world, const sc_field *field, const void *record) {
    const char *values = (const char *)record + field->offset;
    uint32_t count = field->count;
    if (field->form == SC_FORM_SINGLE) {
        sc_json_value(out, world, field, values);
        return;
    }
    if (field->form == SC_FORM_LIST) {
        sc_list list = *(const sc_list *)values;
        values = sc_list_items(world, list);
        count = list.count;
    }
    sc_json_raw(out, "[");
    for (size_t i = 0; i < count; i++) {
        sc_json_item(out);
        sc_json_value(out, world, field, values + i * field->size);
    }
    sc_json_raw(out, "]");
}

void sc_json_record(sc_bytes *out, const sc_world *world, const sc_type *type, const void *record) {
    sc_json_raw(out, "{");
    for (uint32_t i = 0; i < type->field_count; i++) {
        sc_json_key(out, type->fields[i].name);
        write_field(out, world, &type->fields[i], record);
    }
    sc_json_raw(out, "}");
}

const char *sc_event_key(const sc_field *field) {
    return strcmp(field->name, "type") == 0 ? "type_" : field->name;
}

void sc_json_event(sc_bytes *out, const sc_world *world, const sc_type *type, const void *event) {
    sc_json_raw(out, "{\"type\": ");
    sc_json_text(out, sc_type_name(type));
    for (uint32_t i = 0; i < type->field_count; i++) {
        sc_json_key(out, sc_event_key(&type->fields[i]));
        write_field(out, world, &type->fields[i], event);
    }
    sc_json_raw(out, "}");
}
