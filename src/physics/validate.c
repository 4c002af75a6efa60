// Repairs components in which game code has left a NaN or a value out of range, and warns of it.
#include "physics/validate.h"

#include "base/text.h"

void sc_warn_of_value(sc_world *world, sc_entity entity, const char *what, const char *remedy) {
    const char *name = sc_name_of(world, entity);
    sc_warn(sc_world_warnings(world), "physics", name, "\"%s\" (entity %u): %s is NaN or out of range, so %s",
            name, entity.index, what, remedy);
}

static bool holds_floats(const sc_field *field) {
    return field->kind == SC_KIND_FLOAT || field->kind == SC_KIND_VEC3;
}

static float bound_of(const sc_field *field, bool is_upper) {
    if (field->range[0] < field->range[1]) return (float)field->range[is_upper];
    return is_upper ? SC_FARTHEST : -SC_FARTHEST;
}

static bool holds_valid_floats(const sc_field *field, const float *values) {
    for (size_t i = 0; i < field->size / sizeof *values; i++) {
        if (!sc_in_range(values[i], bound_of(field, false), bound_of(field, true))) return false;
    }
    return true;
}

sc_word_ranges sc_word_ranges_of(const sc_type *type) {
    SC_ASSERT(type->size <= SC_RANGED_WORDS * sizeof(float), "%s is too large", type->tag);
    sc_word_ranges ranges = {0};
    for (const sc_field *field = type->fields; field < type->fields + type->field_count; field++) {
        for (size_t at = 0; holds_floats(field) && at < field->size; at += sizeof(float)) {
            size_t word = (field->offset + at) / sizeof(float);
            ranges.low[word] = bound_of(field, false);
            ranges.high[word] = bound_of(field, true);
            ranges.is_float[word] = 1;
        }
    }
    return ranges;
}

void sc_repair_fields(sc_world *world, sc_entity entity, const sc_type *type, void *component) {
    for (const sc_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (!holds_floats(field)) continue;
        float *values = (float *)((char *)component + field->offset);
        if (holds_valid_floats(field, values)) continue;

        for (size_t i = 0; i < field->size / sizeof *values; i++) values[i] = (float)field->initial[i];
        char *what = sc_format("%s.%s", sc_type_name(type), field->name);
        sc_warn_of_value(world, entity, what, "it is back at its default");
        free(what);
    }
}
