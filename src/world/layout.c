#include "world/layout.h"

#include "base/text.h"

const char *sc_type_name(const sc_type *type) {
    return type->tag + (strncmp(type->tag, "sc_", 3) == 0 ? 3 : 0);
}

const sc_type *sc_type_tagged(const sc_type *const *types, const char *tag) {
    while (*types && strcmp((*types)->tag, tag) != 0) types++;
    return *types;
}

const sc_field *sc_find_field(const sc_type *type, const char *name) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (sc_equal_ignoring_case(type->fields[i].name, name)) return &type->fields[i];
    }
    return NULL;
}

static double clamped(double number, double low, double high) {
    if (!(number > low)) return low;
    return number < high ? number : high;
}

bool sc_store_number(sc_kind kind, void *value, double number) {
    switch (kind) {
    case SC_KIND_BOOL: *(bool *)value = number != 0; return true;
    case SC_KIND_UINT8: *(uint8_t *)value = (uint8_t)clamped(number, 0, UINT8_MAX); return true;
    case SC_KIND_INT32: *(int32_t *)value = (int32_t)clamped(number, INT32_MIN, INT32_MAX); return true;
    case SC_KIND_UINT32: *(uint32_t *)value = (uint32_t)clamped(number, 0, UINT32_MAX); return true;
    case SC_KIND_UINT64: *(uint64_t *)value = (uint64_t)clamped(number, 0, 0x1.fffffffffffffp63); return true;
    case SC_KIND_FLOAT: *(float *)value = (float)number; return true;
    default: return false;
    }
}

static void set_default(sc_world *world, const sc_field *field, void *value) {
    const double *initial = field->initial;
    const sc_quat numbers = {(float)initial[0], (float)initial[1], (float)initial[2], (float)initial[3]};
    switch (field->kind) {
    case SC_KIND_RECORD: sc_set_defaults(world, field->record, value); break;
    case SC_KIND_VEC2:
    case SC_KIND_VEC3:
    case SC_KIND_VEC4:
    case SC_KIND_COLOR: memcpy(value, &numbers, field->size); break;
    case SC_KIND_QUAT: *(sc_quat *)value = sc_quat_normalized(numbers); break;
    case SC_KIND_NAME:
    case SC_KIND_ASSET:
        *(sc_name *)value = sc_intern(world, field->initial_text ? field->initial_text : "");
        break;
    case SC_KIND_ENTITY:
    case SC_KIND_RANDOM: memset(value, 0, field->size); break;
    default: sc_store_number(field->kind, value, initial[0]);
    }
}

void sc_set_defaults(sc_world *world, const sc_type *type, void *value) {
    for (const sc_field *field = type->fields; field && field < type->fields + type->field_count; field++) {
        char *first = (char *)value + field->offset;
        if (field->form == SC_FORM_LIST) {
            *(sc_list *)first = (sc_list){0};
            continue;
        }
        for (uint32_t i = 0; i < field->count; i++) set_default(world, field, first + i * field->size);
    }
}

static void check_field(const sc_type *type, const sc_field *field) {
    bool is_record = field->kind == SC_KIND_RECORD;
    SC_ASSERT(!is_record || (field->record && field->record->size == field->size),
              "%s.%s cannot be saved: it is a pointer, a type that sc_kind does not list, or a struct "
              "without its table as .record",
              type->tag, field->name);
    SC_ASSERT(!field->choices || field->kind == SC_KIND_INT32 || field->kind == SC_KIND_UINT32 ||
                  field->kind == SC_KIND_UINT8,
              "%s.%s has .choices, so it must be an enum or an integer", type->tag, field->name);
}

static void map_fields(sc_layout *layout, const sc_type *type, uint32_t offset);

static void map_value(sc_layout *layout, const sc_field *field, uint32_t offset) {
    if (field->kind == SC_KIND_RECORD) {
        map_fields(layout, field->record, offset);
        return;
    }
    memset(layout->mask + offset, 0xFF, field->size);
    if (field->kind == SC_KIND_ENTITY) SC_PUSH(layout->entities, offset);
}

static sc_layout blank_layout(uint32_t size) {
    return (sc_layout){.size = size, .mask = SC_NEW(uint8_t, size)};
}
static bool has_no_gaps(const sc_layout *layout) { return !memchr(layout->mask, 0, layout->size); }

static void map_list(sc_layout *layout, const sc_type *type, const sc_field *field, uint32_t offset) {
    SC_ASSERT(layout->type, "%s.%s: the items of a list cannot hold lists", type->tag, field->name);
    sc_layout *item = SC_NEW(sc_layout, 1);
    *item = blank_layout(field->size);
    map_value(item, field, 0);
    item->dense = has_no_gaps(item);
    SC_PUSH(layout->lists, (sc_list_field){offset, item});
    memset(layout->mask + offset + offsetof(sc_list, count), 0xFF, sizeof(uint32_t));
}

static void map_fields(sc_layout *layout, const sc_type *type, uint32_t offset) {
    for (uint32_t f = 0; f < type->field_count; f++) {
        const sc_field *field = &type->fields[f];
        check_field(type, field);
        if (field->form == SC_FORM_LIST) {
            map_list(layout, type, field, offset + field->offset);
            continue;
        }
        for (uint32_t i = 0; i < field->count; i++)
            map_value(layout, field, offset + field->offset + i * field->size);
    }
}

sc_layout sc_layout_of(sc_world *world, const sc_type *type) {
    sc_layout layout = blank_layout(type->size);
    layout.type = type;
    map_fields(&layout, type, 0);
    layout.dense = has_no_gaps(&layout);
    layout.defaults = SC_NEW(char, type->size);
    sc_set_defaults(world, type, layout.defaults);
    return layout;
}

void sc_layout_release(sc_layout *layout) {
    SC_ITEMS(list, layout->lists) {
        sc_layout_release(list->item);
        free(list->item);
    }
    SC_RELEASE(layout->lists);
    SC_RELEASE(layout->entities);
    free(layout->mask);
    free(layout->defaults);
}

enum { VECTOR = 16 }; // bytes

static inline void copy_masked_vector(uint8_t *to, const uint8_t *from, const uint8_t *mask, size_t at) {
    uint8_t __attribute__((vector_size(VECTOR))) bytes, keep;
    memcpy(&bytes, from + at, VECTOR);
    memcpy(&keep, mask + at, VECTOR);
    bytes &= keep;
    memcpy(to + at, &bytes, VECTOR);
}

static void copy_masked(uint8_t *to, const uint8_t *from, const uint8_t *mask, size_t size) {
    if (size < VECTOR) {
        for (size_t at = 0; at < size; at++) to[at] = from[at] & mask[at];
        return;
    }
    for (size_t at = 0; at < size - VECTOR; at += VECTOR) copy_masked_vector(to, from, mask, at);
    copy_masked_vector(to, from, mask, size - VECTOR); // which may overlap the one before
}

void sc_write_masked(sc_bytes *out, const sc_layout *layout, const void *values, size_t count) {
    size_t size = layout->size;
    if (layout->dense) {
        sc_bytes_write(out, values, count * size);
        return;
    }
    uint8_t *to = sc_bytes_extend(out, count * size);
    for (size_t i = 0; i < count; i++)
        copy_masked(to + i * size, (const uint8_t *)values + i * size, layout->mask, size);
}
