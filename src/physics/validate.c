// Repairs components in which game code has left a NaN or a value out of range, and warns of it.
#include "physics/validate.h"

#include "base/text.h"

void sc_warn_of_value(sc_world *world, sc_entity entity, const char *what, const char *remedy) {
    const char *name = sc_name_of(world, entity);
    sc_warn(sc_world_warnings(world), "physics", name, "\"%s\" (entity %u): %s is NaN or out of range, so %s",
            name, entity.index, what, remedy);
}

static bool holds_valid_floats(const sc_field *field, const float *values) {
    bool has_range = field->range[0] < field->range[1];
    float low = has_range ? (float)field->range[0] : -SC_FARTHEST;
    float high = has_range ? (float)field->range[1] : SC_FARTHEST;
    for (size_t i = 0; i < field->size / sizeof *values; i++) {
        if (!sc_in_range(values[i], low, high)) return false;
    }
    return true;
}

void sc_repair_fields(sc_world *world, sc_entity entity, const sc_type *type, void *component) {
    for (const sc_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->kind != SC_KIND_FLOAT && field->kind != SC_KIND_VEC3) continue;
        float *values = (float *)((char *)component + field->offset);
        if (holds_valid_floats(field, values)) continue;

        for (size_t i = 0; i < field->size / sizeof *values; i++) values[i] = (float)field->initial[i];
        char *what = sc_format("%s.%s", sc_type_name(type), field->name);
        sc_warn_of_value(world, entity, what, "it is back at its default");
        free(what);
    }
}
