#include "world/save/pending.h"

#include "world/save/fields.h"
#include "world/save/patch.h"
#include "world/save/sanitize.h"

// ---- Records

void sc_keep(const sc_keeper *keeper, const sc_type *type, const void *record) {
    sc_write_text(keeper->out, type->tag);
    uint32_t section = sc_begin_section(keeper->out);
    sc_write_fields(keeper->out, keeper->keys, type, record);
    sc_end_section(keeper->out, section);
}

void sc_write_kept_records(sc_bytes *out, const sc_entity_keys *keys, bool is_brief) {
    SC_ITEMS(owned, keys->world->stores) {
        if (owned->store->keep)
            owned->store->keep(owned->data, &(sc_keeper){keys->world, is_brief, out, keys});
    }
}

static bool read_record(sc_reader fields, const sc_entity_keys *keys, const sc_type *type, void *record) {
    memset(record, 0, type->size);
    sc_set_defaults(keys->world, type, record);
    sc_read_fields(&fields, keys, type, record);
    sc_sanitize_value(keys->world, type, record);
    return !fields.failed;
}

bool sc_next_kept(const sc_patch *patch, sc_reader *in, const sc_type *type, void *record) {
    while (in->left && !in->failed) {
        const char *tag = sc_read_text(in);
        sc_reader fields = sc_read_section(in);
        if (strcmp(tag, type->tag) == 0 && read_record(fields, patch->keys, type, record)) return true;
    }
    return false;
}

// ---- Events

static const char *name_of(const sc_system *system) { return system->name ? system->name : ""; }

void sc_write_events(sc_bytes *out, const sc_entity_keys *keys) {
    const sc_world *world = keys->world;
    SC_WRITE(out, world->clock.serial);
    SC_WRITE(out, world->clock.tick_begin);
    SC_WRITE(out, world->clock.tick_end);
    SC_WRITE(out, world->clock.forgotten);

    uint32_t section = sc_begin_section(out);
    SC_ITEMS(batch, world->batches) {
        for (uint32_t i = batch->first; i < batch->first + batch->count; i++) {
            SC_WRITE(out, (int32_t){world->systems.items[i].phase});
            sc_write_text(out, name_of(&world->systems.items[i]));
            SC_WRITE(out, batch->events_seen);
        }
    }
    sc_end_section(out, section);

    SC_ITEMS(queue, world->queues) {
        for (size_t i = 0; i < queue->serials.count; i++) {
            SC_WRITE(out, queue->serials.items[i]);
            const void *event = queue->layout.size ? queue->values.items + i * queue->layout.size : NULL;
            sc_keep(&(sc_keeper){.out = out, .keys = keys}, queue->layout.type, event);
        }
    }
}

void sc_clear_events(sc_world *world) {
    SC_ITEMS(queue, world->queues) queue->serials.count = queue->values.count = 0;
    SC_ITEMS(batch, world->batches) batch->events_seen = 0;
    world->clock.serial = world->clock.tick_begin = world->clock.tick_end = world->clock.forgotten = 0;
    world->inbox_begin = world->inbox_end = 0;
}

// A system is known by its phase, its name, and its rank among namesakes. A new one has read as much as the
// last system that ran no later than its phase.
static uint64_t events_seen_by(const sc_world *world, const sc_system *system, sc_reader saved) {
    uint32_t namesakes = 0;
    for (const sc_system *other = world->systems.items; other < system; other++)
        namesakes += other->phase == system->phase && strcmp(name_of(other), name_of(system)) == 0;

    uint64_t seen = world->clock.tick_begin;
    for (int32_t phase; saved.left && SC_READ(&saved, phase) && phase <= system->phase;) {
        const char *name = sc_read_text(&saved);
        SC_READ(&saved, seen);
        if (phase == system->phase && strcmp(name, name_of(system)) == 0 && namesakes-- == 0) break;
    }
    return SC_MIN(seen, world->clock.serial);
}

static bool read_event(sc_reader *in, const sc_entity_keys *keys) {
    uint64_t serial;
    SC_READ(in, serial);
    const sc_type *type = sc_type_tagged(keys->world->event_types.items, sc_read_text(in));
    sc_reader fields = sc_read_section(in);
    if (!type || in->failed) return !in->failed;

    sc_queue *queue = sc_queue_for(keys->world, type);
    if (serial > keys->world->clock.serial || (queue->serials.count && serial < SC_LAST(queue->serials)))
        return false;
    void *event = sc_allocate(1, type->size);
    bool is_whole = read_record(fields, keys, type, event);
    SC_PUSH(queue->serials, serial);
    sc_write_masked(&queue->values, &queue->layout, event, 1);
    free(event);
    return is_whole;
}

bool sc_read_events(sc_reader in, const sc_entity_keys *keys) {
    sc_world *world = keys->world;
    sc_clear_events(world);
    SC_READ(&in, world->clock.serial);
    SC_READ(&in, world->clock.tick_begin);
    SC_READ(&in, world->clock.tick_end);
    SC_READ(&in, world->clock.forgotten);
    if (world->clock.tick_begin > world->clock.tick_end || world->clock.tick_end > world->clock.serial ||
        world->clock.serial > INT64_MAX)
        return false;
    world->inbox_begin = world->clock.tick_begin;
    world->inbox_end = world->clock.tick_end;

    sc_reader systems = sc_read_section(&in);
    SC_ITEMS(batch, world->batches)
        batch->events_seen = events_seen_by(world, &world->systems.items[batch->first], systems);
    while (in.left) {
        if (!read_event(&in, keys)) return false;
    }
    return !in.failed;
}

void sc_backdate_events(sc_world *world, void (*system)(sc_world *world)) {
    bool has_passed = false;
    SC_ITEMS(batch, world->batches) {
        if (has_passed) batch->events_seen = world->clock.serial;
        for (uint32_t i = 0; i < batch->count; i++)
            has_passed |= world->systems.items[batch->first + i].run == system;
    }
    world->inbox_end = world->clock.tick_end = world->clock.serial;
}
