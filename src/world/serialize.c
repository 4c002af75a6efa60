#include "world/serialize.h"

#include "world/column.h"

// ---- Columns: each page that is not empty, after its number, and then SC_ABSENT

static void write_columns(const sc_world *world, uint32_t first, uint32_t end, sc_bytes *out) {
    for (uint32_t column = first; column < end; column++) {
        for (uint32_t page = 0; page < sc_page_count(world); page++) {
            SC_WRITE(out, page);
            uint32_t start = out->count;
            sc_write_column_page(world, column, page, out);
            if (out->count == start) out->count -= sizeof page;
        }
        SC_WRITE(out, (uint32_t){SC_ABSENT});
    }
}

static void clear_column(sc_world *world, uint32_t column) {
    for (uint32_t page = 0; page < sc_page_count(world); page++)
        sc_read_column_page(world, column, page, NULL);
}

static bool read_columns(sc_world *world, uint32_t first, uint32_t end, sc_reader *in) {
    for (uint32_t column = first; column < end; column++) {
        clear_column(world, column);
        for (uint32_t page, least = 0; SC_READ(in, page) && page != SC_ABSENT; least = page + 1) {
            // Pages come into use in order, so the bytes pay for each one that the world gains.
            if (column == SC_GENERATIONS_COLUMN && page == least && page < SC_MOST_ENTITIES / SC_PAGE)
                sc_extend_pages(world, page + 1);
            if (page < least || page >= sc_page_count(world) || !sc_read_column_page(world, column, page, in))
                return false;
        }
    }
    return !in->failed;
}

// ---- The rest

void sc_serialize_names(const sc_world *world, sc_bytes *out) {
    SC_WRITE(out, (uint32_t){world->names.texts.count - world->names_at_start});
    for (uint32_t i = world->names_at_start; i < world->names.texts.count; i++)
        sc_write_text(out, world->names.texts.items[i]);
}

void sc_deserialize_names(sc_world *world, sc_reader *in) {
    for (uint32_t names = sc_reader_count(in, 1); names > 0; names--) sc_intern(world, sc_read_text(in));
}

static void write_clock_and_events(const sc_world *world, sc_bytes *out) {
    SC_WRITE(out, world->clock);
    SC_ITEMS(queue, world->queues) {
        SC_WRITE_ARRAY(out, queue->serials);
        SC_WRITE_ARRAY(out, queue->values);
    }
}

static bool read_clock_and_events(sc_world *world, sc_reader *in) {
    SC_READ(in, world->clock);
    world->inbox_begin = world->clock.tick_begin;
    world->inbox_end = world->clock.tick_end;
    SC_ITEMS(queue, world->queues) {
        SC_READ_ARRAY(in, queue->serials);
        SC_READ_ARRAY(in, queue->values);
        if (queue->values.count != (uint64_t)queue->serials.count * queue->layout.size) return false;
    }
    return !in->failed;
}

static void write_stores(const sc_world *world, sc_bytes *out) {
    SC_ITEMS(batch, world->batches) SC_WRITE(out, batch->events_seen);
    SC_ITEMS(owned, world->stores) {
        if (!owned->store->write) continue;
        uint32_t section = sc_begin_section(out);
        owned->store->write(owned->data, out);
        sc_end_section(out, section);
    }
}

static bool read_stores(sc_world *world, sc_reader *in) {
    SC_ITEMS(batch, world->batches) SC_READ(in, batch->events_seen);
    SC_ITEMS(owned, world->stores) {
        sc_reader section = owned->store->write ? sc_read_section(in) : (sc_reader){0};
        if (in->failed) return false;
        if (owned->store->read && !owned->store->read(owned->data, world, &section)) return false;
        if (section.failed || section.left) return false;
    }
    return !in->failed;
}

void sc_serialize_unpaged(const sc_world *world, sc_bytes *out) {
    write_clock_and_events(world, out);
    write_stores(world, out);
}

bool sc_deserialize_unpaged(sc_world *world, sc_reader *in) {
    return read_clock_and_events(world, in) && read_stores(world, in);
}

// ---- The whole

void sc_serialize_ecs(const sc_world *world, sc_bytes *out) {
    write_columns(world, 0, sc_first_store_column(world), out);
    write_clock_and_events(world, out);
}

bool sc_deserialize_ecs(sc_world *world, sc_reader *in) {
    SC_ASSERT(!world->ticking, "a world can be restored only between ticks");
    return read_columns(world, 0, sc_first_store_column(world), in) && sc_lives(world, SC_WORLD_ENTITY) &&
           read_clock_and_events(world, in) && sc_rebuild_hierarchy(world);
}

void sc_serialize_world(const sc_world *world, sc_bytes *out) {
    sc_serialize_names(world, out);
    sc_serialize_ecs(world, out);
    write_columns(world, sc_first_store_column(world), sc_column_count(world), out);
    write_stores(world, out);
}

bool sc_deserialize_names_and_ecs(sc_world *world, sc_reader *in) {
    sc_deserialize_names(world, in);
    return sc_deserialize_ecs(world, in);
}

bool sc_deserialize_stores(sc_world *world, sc_reader *in) {
    return read_columns(world, sc_first_store_column(world), sc_column_count(world), in) &&
           read_stores(world, in);
}

void sc_reset_stores(sc_world *world) {
    for (uint32_t column = sc_first_store_column(world); column < sc_column_count(world); column++)
        clear_column(world, column);
    SC_ITEMS(owned, world->stores) {
        if (owned->store->read) owned->store->read(owned->data, world, NULL);
    }
}

// ---- The schema

static uint64_t hash_text(uint64_t hash, const char *text) { return sc_hash_bytes(hash, text, strlen(text)); }

static uint64_t hash_type(uint64_t hash, const sc_type *type) {
    hash = sc_hash_word(hash_text(hash, type->tag), type->size);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const sc_field *field = &type->fields[i];
        const uint32_t shape[] = {field->kind, field->form, field->offset, field->count};
        hash = sc_hash_bytes(hash_text(hash, field->name), shape, sizeof shape);
        for (const char *const *choice = field->choices; choice && *choice; choice++)
            hash = hash_text(hash, *choice);
        if (field->kind == SC_KIND_RECORD) hash = hash_type(hash, field->record);
    }
    return hash;
}

uint64_t sc_schema_fingerprint(const sc_world *world) {
    uint64_t hash = hash_text(0, SC_VERSION);
    SC_ITEMS(storage, world->storages) hash = hash_type(hash, storage->layout.type);
    SC_ITEMS(queue, world->queues) hash = hash_type(hash, queue->layout.type);
    SC_ITEMS(batch, world->batches)
        hash = sc_hash_word(hash, (uint32_t)world->systems.items[batch->first].phase);
    SC_ITEMS(owned, world->stores) {
        if (owned->store->write || owned->store->pages) hash = hash_text(hash, owned->store->name);
    }
    return hash;
}
