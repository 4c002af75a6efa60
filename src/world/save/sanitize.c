#include "world/save/sanitize.h"

// A property's range binds only levels, since code may go beyond it. That of another field is its invariant.
static bool is_out_of_range(const sc_field *field, const void *value) {
    if (field->kind < SC_KIND_UINT8 || field->kind > SC_KIND_UINT32) return false;
    uint32_t bits = 0, choices = 0;
    memcpy(&bits, value, field->size);
    while (field->choices && field->choices[choices]) choices++;
    if (choices) return bits >= choices;

    double number = field->kind == SC_KIND_INT32 ? (double)(int32_t)bits : bits;
    bool has_invariant = !field->property && field->range[0] < field->range[1];
    return has_invariant && (number < field->range[0] || number > field->range[1]);
}

static bool holds_floats(sc_kind kind) { return kind >= SC_KIND_FLOAT && kind <= SC_KIND_QUAT; }

static void sanitize_floats(const sc_field *field, float *numbers) {
    for (size_t i = 0; i < field->size / sizeof *numbers; i++) {
        if (!sc_is_finite(numbers[i])) numbers[i] = (float)field->initial[i];
    }
}

static void sanitize_item(const sc_world *world, const sc_field *field, bool is_built_in, void *value) {
    if (field->kind == SC_KIND_RECORD) {
        sc_sanitize_value(world, field->record, value);
    } else if (field->kind == SC_KIND_BOOL) {
        *(bool *)value = *(const uint8_t *)value != 0;
    } else if (field->kind == SC_KIND_ENTITY) {
        if (((const sc_entity *)value)->generation % 2 == 0) *(sc_entity *)value = SC_NO_ENTITY;
    } else if (is_built_in && holds_floats(field->kind)) {
        sanitize_floats(field, value);
    } else if (is_built_in && is_out_of_range(field, value)) {
        sc_store_number(field->kind, value, field->initial[0]);
    }
}

void sc_sanitize_value(const sc_world *world, const sc_type *type, void *value) {
    const bool is_built_in = sc_type_name(type) != type->tag;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const sc_field *field = &type->fields[i];
        char *values = (char *)value + field->offset;
        uint32_t count = field->count;
        if (field->form == SC_FORM_LIST) {
            count = ((const sc_list *)values)->count;
            values = sc_list_items(world, *(const sc_list *)values);
        }
        for (size_t k = 0; k < count; k++) sanitize_item(world, field, is_built_in, values + k * field->size);
    }
}

// Spawning takes the lowest free index, so the indices that were never used come last.
static bool was_spawned_in_order(const sc_world *world) {
    const uint32_t *generations = world->generations.items;
    for (uint32_t i = 1; i < world->generations.count; i++) {
        if (generations[i] == UINT32_MAX || (generations[i] && !generations[i - 1])) return false;
    }
    return true;
}

static bool sanitize_events(const sc_world *world, const sc_queue *queue) {
    const uint64_t *serials = queue->serials.items;
    for (size_t i = 0; i < queue->serials.count; i++) {
        if (serials[i] > world->clock.serial || (i > 0 && serials[i] < serials[i - 1])) return false;
        if (queue->layout.size)
            sc_sanitize_value(world, queue->layout.type, queue->values.items + i * queue->layout.size);
    }
    return true;
}

bool sc_sanitize_world(sc_world *world) {
    for (const sc_type *const *type = world->types.items; *type; type++) {
        SC_EACH_EVEN_DISABLED(world, entity, *type)
            sc_sanitize_value(world, *type, sc_get_type(world, entity, *type));
    }
    SC_ITEMS(queue, world->queues) {
        if (!sanitize_events(world, queue)) return false;
    }
    return was_spawned_in_order(world);
}
