#include "world/serialize.h"

typedef struct run {
    uint32_t first, count;
} run;

// Takes the lowest run of ones out of the word.
static run take_run(uint64_t *members) {
    uint64_t rest = *members & (*members + (*members & -*members)), ones = *members ^ rest;
    *members = rest;
    return (run){(uint32_t)__builtin_ctzll(ones), (uint32_t)__builtin_popcountll(ones)};
}

static void write_lists(const sc_world *world, const sc_layout *layout, const char *values, uint32_t count,
                        sc_bytes *out) {
    SC_ITEMS(field, layout->lists) {
        for (size_t i = 0; i < count; i++) {
            const sc_list *list = (const sc_list *)(values + i * layout->size + field->offset);
            if (list->count) sc_write_masked(out, field->item, sc_list_items(world, *list), list->count);
        }
    }
}

static void read_lists(sc_world *world, const sc_layout *layout, char *values, uint32_t count,
                       sc_reader *in) {
    SC_ITEMS(field, layout->lists) {
        for (size_t i = 0; i < count; i++) {
            sc_list *list = (sc_list *)(values + i * layout->size + field->offset);
            uint32_t length = list->count;
            size_t size = field->item->size;
            *list = (sc_list){0};
            in->failed |= length > in->left / size;
            if (length && !in->failed)
                sc_reader_read(in, sc_list_append(world, list, size, length), length * size);
        }
    }
}

// Writes each page that has members (its number, its bit mask and its values), and then SC_ABSENT.
static void write_storage(const sc_storage *storage, sc_bytes *out) {
    const sc_layout *layout = &storage->layout;
    for (uint32_t number = 0; number < storage->pages.count; number++) {
        const sc_component_page *page = &storage->pages.items[number];
        if (!page->members) continue;
        SC_WRITE(out, number);
        SC_WRITE(out, page->members);
        for (uint64_t left = page->members; left;) {
            run next = take_run(&left);
            const char *values = page->values + (size_t)next.first * layout->size;
            sc_write_masked(out, layout, values, next.count);
            write_lists(storage->world, layout, values, next.count, out);
        }
    }
    SC_WRITE(out, (uint32_t){SC_ABSENT});
}

static bool read_storage(sc_world *world, sc_storage *storage, sc_reader *in) {
    const sc_layout *layout = &storage->layout;
    for (uint32_t number; SC_READ(in, number) && number != SC_ABSENT;) {
        uint64_t members;
        SC_READ(in, members);
        if (number >= world->alive.count || members & ~world->alive.items[number]) return false;
        sc_component_page *page = sc_open_page(storage, number);
        page->members = members;
        sc_touch(storage, page);
        while (members) {
            run next = take_run(&members);
            char *values = page->values + (size_t)next.first * layout->size;
            sc_reader_read(in, values, (size_t)next.count * layout->size);
            read_lists(world, layout, values, next.count, in);
        }
    }
    return !in->failed;
}

static void remove_all_components(sc_world *world) {
    SC_ITEMS(storage, world->storages) {
        SC_ITEMS(page, storage->pages) {
            if (page->members) sc_touch(storage, page);
            page->members = 0;
        }
    }
    world->list_heap.count = 0;
    memset(world->free_lists, 0, sizeof world->free_lists);
}

// A world never gives pages back, so that whoever follows changes still visits those that were emptied.
// The serialised state leaves out the pages that were never used.
static uint32_t pages_ever_used(const sc_world *world) {
    uint32_t count = world->alive.count;
    while (world->generations.items[(size_t)(count - 1) * SC_PAGE] == 0) count--;
    return count;
}

static bool read_entities(sc_world *world, sc_reader *in) {
    const size_t page_bytes = SC_PAGE * sizeof(uint32_t);
    uint32_t used = sc_reader_count(in, page_bytes), pages = SC_MAX(used, world->alive.count);
    if (used > SC_MOST_ENTITIES / SC_PAGE) return false;
    sc_extend_pages(world, pages);
    memset(world->generations.items, 0, pages * page_bytes);
    sc_reader_read(in, world->generations.items, used * page_bytes);
    for (uint32_t page = 0; page < pages; page++) {
        const uint32_t *generations = &world->generations.items[(size_t)page * SC_PAGE];
        uint64_t alive = 0;
        for (uint32_t i = 0; i < SC_PAGE; i++) alive |= (uint64_t)(generations[i] % 2) << i;
        world->alive.items[page] = alive;
    }
    world->first_page_with_room = 0;
    return sc_lives(world, SC_WORLD_ENTITY);
}

static void write_ecs(const sc_world *world, bool for_hash, sc_bytes *out) {
    uint32_t pages = pages_ever_used(world);
    SC_WRITE(out, pages);
    sc_bytes_write(out, world->generations.items, (size_t)pages * SC_PAGE * sizeof(uint32_t));
    SC_ITEMS(storage, world->storages) {
        if (!for_hash || !storage->unhashed) write_storage(storage, out);
    }
    SC_WRITE(out, world->clock);
    SC_ITEMS(queue, world->queues) {
        SC_WRITE_ARRAY(out, queue->serials);
        SC_WRITE_ARRAY(out, queue->values);
    }
}

void sc_serialize_ecs(const sc_world *world, sc_bytes *out) { write_ecs(world, false, out); }

bool sc_deserialize_ecs(sc_world *world, sc_reader *in) {
    SC_ASSERT(!world->ticking, "a world can be restored only between ticks");
    remove_all_components(world);
    if (!read_entities(world, in)) return false;
    SC_ITEMS(storage, world->storages) {
        if (!read_storage(world, storage, in)) return false;
    }
    SC_READ(in, world->clock);
    world->inbox_begin = world->clock.tick_begin;
    world->inbox_end = world->clock.tick_end;
    SC_ITEMS(queue, world->queues) {
        SC_READ_ARRAY(in, queue->serials);
        SC_READ_ARRAY(in, queue->values);
        if (queue->values.count != (uint64_t)queue->serials.count * queue->layout.size) return false;
    }
    return !in->failed && sc_rebuild_hierarchy(world);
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

uint64_t sc_world_hash(const sc_world *world) {
    sc_bytes *bytes = &world->scratch->hashed;
    bytes->count = 0;
    write_ecs(world, true, bytes);
    write_stores(world, bytes);
    return sc_hash_bytes(0, bytes->items, bytes->count);
}

void sc_serialize_world(const sc_world *world, sc_bytes *out) {
    SC_WRITE(out, (uint32_t){world->names.texts.count - world->names_at_start});
    for (uint32_t i = world->names_at_start; i < world->names.texts.count; i++)
        sc_write_text(out, world->names.texts.items[i]);
    write_ecs(world, false, out);
    write_stores(world, out);
}

bool sc_deserialize_names_and_ecs(sc_world *world, sc_reader *in) {
    for (uint32_t names = sc_reader_count(in, 1); names > 0; names--) sc_intern(world, sc_read_text(in));
    return sc_deserialize_ecs(world, in);
}

bool sc_deserialize_stores(sc_world *world, sc_reader *in) {
    SC_ITEMS(batch, world->batches) SC_READ(in, batch->events_seen);
    SC_ITEMS(owned, world->stores) {
        sc_reader section = owned->store->write ? sc_read_section(in) : (sc_reader){0};
        if (in->failed) return false;
        if (owned->store->read && !owned->store->read(owned->data, world, &section)) return false;
        if (section.failed || section.left) return false;
    }
    return !in->failed;
}

bool sc_deserialize_world(sc_world *world, sc_reader *in) {
    return sc_deserialize_names_and_ecs(world, in) && sc_deserialize_stores(world, in);
}

void sc_reset_stores(sc_world *world) {
    SC_ITEMS(owned, world->stores) {
        if (owned->store->read) owned->store->read(owned->data, world, NULL);
    }
}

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
        if (owned->store->write) hash = hash_text(hash, owned->store->name);
    }
    return hash;
}
