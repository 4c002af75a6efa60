// Writes and reads single pages of generations, of components and of stores.
#include "world/column.h"

// ---- Generations. Spawning and destroying are too quick to stamp them, so they always count as changed.

static void write_generations(const sc_world *world, uint32_t page, sc_bytes *out) {
    const uint32_t *generations = &world->generations.items[(size_t)page * SC_PAGE];
    if (generations[0]) sc_bytes_write(out, generations, SC_PAGE * sizeof *generations); // used in order
}

static bool read_generations(sc_world *world, uint32_t page, sc_reader *in) {
    uint32_t restored[SC_PAGE] = {0}, *generations = &world->generations.items[(size_t)page * SC_PAGE];
    if (in && !SC_READ(in, restored)) return false;
    uint64_t alive = 0;
    for (uint32_t i = 0; i < SC_PAGE; i++) {
        // Another entity in the same place may have components of the very same bytes.
        if (generations[i] != restored[i]) sc_touch_entity(world, page * SC_PAGE + i);
        generations[i] = restored[i];
        alive |= (uint64_t)(restored[i] % 2) << i;
    }
    world->alive.items[page] = alive;
    world->first_page_with_room = SC_MIN(world->first_page_with_room, page);
    return true;
}

// ---- Components: the page's bit mask, and then the values of each run of members, followed by their lists

typedef struct run {
    uint32_t first, count;
} run;

// Takes the lowest run of ones out of the word.
static run take_run(uint64_t *members) {
    uint32_t first = (uint32_t)__builtin_ctzll(*members);
    uint64_t carried = *members + (*members & -*members);
    *members &= carried;
    return (run){first, (carried ? (uint32_t)__builtin_ctzll(carried) : SC_PAGE) - first};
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

static void write_components(const sc_storage *storage, uint32_t number, sc_bytes *out) {
    if (number >= storage->pages.count || !storage->pages.items[number].members) return;
    const sc_layout *layout = &storage->layout;
    const sc_component_page *page = &storage->pages.items[number];
    SC_WRITE(out, page->members);
    for (uint64_t left = page->members; left;) {
        run next = take_run(&left);
        const char *values = page->values + (size_t)next.first * layout->size;
        sc_write_masked(out, layout, values, next.count);
        write_lists(storage->world, layout, values, next.count, out);
    }
}

static void clear_components(sc_storage *storage, uint32_t number) {
    if (number >= storage->pages.count || !storage->pages.items[number].members) return;
    sc_component_page *page = &storage->pages.items[number];
    SC_BITS(bit, storage->layout.lists.count ? page->members : 0)
        sc_free_lists(storage->world, &storage->layout, page->values + (size_t)bit * storage->layout.size);
    page->members = 0;
    sc_touch(storage, page);
}

static bool read_components(sc_storage *storage, uint32_t number, sc_reader *in) {
    clear_components(storage, number);
    if (!in) return true;
    uint64_t members;
    if (!SC_READ(in, members) || members & ~storage->world->alive.items[number]) return false;
    sc_component_page *page = sc_open_page(storage, number);
    page->members = members;
    sc_touch(storage, page);
    while (members) {
        run next = take_run(&members);
        char *values = page->values + (size_t)next.first * storage->layout.size;
        sc_reader_read(in, values, (size_t)next.count * storage->layout.size);
        read_lists(storage->world, &storage->layout, values, next.count, in);
    }
    return !in->failed;
}

// ---- Any column

uint32_t sc_column_count(const sc_world *world) {
    return sc_first_store_column(world) + world->paged_stores.count;
}

// Each of these two gives NULL for a column of another kind.
static sc_storage *storage_in(const sc_world *world, uint32_t column) {
    bool is_storage = column >= SC_FIRST_STORAGE_COLUMN && column < sc_first_store_column(world);
    return is_storage ? &world->storages.items[column - SC_FIRST_STORAGE_COLUMN] : NULL;
}
static const sc_owned_store *store_in(const sc_world *world, uint32_t column) {
    uint32_t first = sc_first_store_column(world);
    return column >= first ? &world->paged_stores.items[column - first] : NULL;
}

bool sc_column_is_hashed(const sc_world *world, uint32_t column) {
    const sc_storage *storage = storage_in(world, column);
    return !storage || !storage->unhashed;
}

bool sc_column_decides_hierarchy(const sc_world *world, uint32_t column) {
    const sc_storage *storage = storage_in(world, column);
    if (!storage) return column == SC_GENERATIONS_COLUMN;
    const sc_type *type = storage->layout.type;
    return type == &sc_parent_type || type == &sc_disabled_type || type == &sc_prefab_type;
}

// A list's items can be written without a stamp on its component's page, so such pages always count.
static uint32_t next_changed_components(const sc_storage *storage, uint32_t number, uint64_t mark) {
    uint64_t always = storage->layout.lists.count ? UINT64_MAX : 0;
    if (!always && storage->changed <= mark) return SC_ABSENT;
    for (; number < storage->pages.count; number++) {
        const sc_component_page *page = &storage->pages.items[number];
        if (page->changed > mark || page->members & always) return number;
    }
    return SC_ABSENT;
}

uint32_t sc_next_changed_page(const sc_world *world, uint32_t column, uint32_t page, uint64_t mark) {
    const sc_storage *storage = storage_in(world, column);
    if (storage) return next_changed_components(storage, page, mark);
    const sc_owned_store *owned = store_in(world, column);
    for (; page < world->alive.count; page++) {
        if (!owned || owned->store->pages->changed(owned->data, page, mark)) return page;
    }
    return SC_ABSENT;
}

void sc_write_column_page(const sc_world *world, uint32_t column, uint32_t page, sc_bytes *out) {
    const sc_owned_store *owned = store_in(world, column);
    if (column == SC_GENERATIONS_COLUMN) {
        write_generations(world, page, out);
    } else if (!owned) {
        write_components(storage_in(world, column), page, out);
    } else {
        owned->store->pages->write(owned->data, page, out);
    }
}

bool sc_read_column_page(sc_world *world, uint32_t column, uint32_t page, sc_reader *in) {
    if (column == SC_GENERATIONS_COLUMN) return read_generations(world, page, in);
    const sc_owned_store *owned = store_in(world, column);
    if (!owned) return read_components(storage_in(world, column), page, in);
    return owned->store->pages->read(owned->data, world, page, in);
}
