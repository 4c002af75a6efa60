// Entities and their components. Each type is kept in pages indexed by entity, with a bit for each
// entity that has one. So adding and removing flip a bit, nothing ever moves, and the order of a loop does
// not depend on history.
#include "world/state.h"

enum { SLAB_BYTES = 64 * 1024 };

#define OUT_OF_LINE __attribute__((noinline))

void sc_set_page_count(sc_world *world, uint32_t count) {
    SC_ASSERT(count <= SC_MOST_ENTITIES / SC_PAGE, "a world holds at most %d entities", SC_MOST_ENTITIES);
    size_t entities = (size_t)count * SC_PAGE;
    SC_EXTEND(world->alive, count);
    SC_EXTEND(world->enabled, count);
    SC_EXTEND(world->generations, entities);
    SC_EXTEND(world->masks, entities * world->mask_words);
    world->alive.count = world->enabled.count = count;
    world->generations.count = (uint32_t)entities;
}

sc_entity sc_spawn(sc_world *world) {
    sc_assert_alone(world, "spawn");
    uint32_t page = world->first_page_with_room;
    while (page < world->alive.count && world->alive.items[page] == UINT64_MAX) page++;
    if (page == world->alive.count) sc_set_page_count(world, page + 1);
    world->first_page_with_room = page;

    uint32_t index = page * SC_PAGE + (uint32_t)__builtin_ctzll(~world->alive.items[page]);
    world->alive.items[page] |= sc_bit_of(index);
    world->enabled.items[page] |= sc_bit_of(index);
    return (sc_entity){index, ++world->generations.items[index]};
}

bool sc_exists(const sc_world *world, sc_entity entity) { return sc_lives(world, entity); }

sc_entity sc_entity_at(const sc_world *world, uint32_t index) {
    bool lives = index < world->generations.count && world->generations.items[index] % 2;
    return lives ? (sc_entity){index, world->generations.items[index]} : SC_NO_ENTITY;
}

sc_page *sc_open_page(sc_storage *storage, uint32_t number) {
    SC_EXTEND(storage->pages, number + 1);
    sc_page *page = &storage->pages.items[number];
    if (page->values) return page;

    size_t page_bytes = (size_t)storage->layout.size * SC_PAGE;
    uint32_t pages_in_slab = (uint32_t)(SLAB_BYTES / SC_MAX(page_bytes, 1)) + 1;
    if (storage->pages_left_in_slab == 0) {
        SC_PUSH(storage->slabs, sc_allocate_aligned(pages_in_slab, page_bytes));
        storage->pages_left_in_slab = pages_in_slab;
    }
    page->values = SC_LAST(storage->slabs) + (pages_in_slab - storage->pages_left_in_slab--) * page_bytes;
    return page;
}

// Most components are a few words long, where two overlapping moves beat a call to memcpy.
static inline void *copy_defaults(char *value, const sc_layout *layout) {
    size_t size = layout->size;
    const char *defaults = layout->defaults;
    if (size < 8 || size > 16) return memcpy(value, defaults, size);
    memcpy(value + size - 8, defaults + size - 8, 8);
    return memcpy(value, defaults, 8);
}

// The rare cases of the hot functions below stand apart, so that those need no stack frame.
OUT_OF_LINE static void *add_after_checking(sc_world *world, sc_entity entity, const sc_type *type) {
    SC_ASSERT(sc_lives(world, entity), "cannot add `%s` to an entity that is gone", type->tag);
    sc_storage *storage = sc_storage_for(world, type);
    if (sc_value_at(storage, entity.index)) return sc_get_type(world, entity, type);
    sc_assert_alone(world, "add a component");
    sc_touch(storage, sc_open_page(storage, entity.index / SC_PAGE));
    return sc_add_type(world, entity, type);
}

void *sc_add_type(sc_world *world, sc_entity entity, const sc_type *type) {
    sc_storage *storage = sc_slot_for(world, type)->storage;
    uint32_t number = entity.index / SC_PAGE;
    if (!storage || !sc_lives(world, entity) || number >= storage->pages.count || world->shared) {
        return add_after_checking(world, entity, type);
    }
    // Only an open page is ever touched.
    sc_page *page = &storage->pages.items[number];
    if (!sc_is_touched(world, page) || page->members & sc_bit_of(entity.index)) {
        return add_after_checking(world, entity, type);
    }
    page->members |= sc_bit_of(entity.index);
    sc_mask_of(world, entity.index)[storage->number / 64] |= sc_bit_of(storage->number);
    return copy_defaults(page->values + (size_t)(entity.index % SC_PAGE) * storage->layout.size, &storage->layout);
}

static inline void vacate(sc_world *world, sc_storage *storage, uint32_t index) {
    sc_page *page = &storage->pages.items[index / SC_PAGE];
    page->members &= ~sc_bit_of(index);
    if (!sc_is_touched(world, page)) sc_touch(storage, page);
    if (storage->layout.lists.count) {
        sc_free_lists(world, &storage->layout, page->values + (size_t)(index % SC_PAGE) * storage->layout.size);
    }
}

void sc_remove_type(sc_world *world, sc_entity entity, const sc_type *type) {
    sc_assert_alone(world, "remove a component");
    sc_storage *storage = sc_storage_for(world, type);
    if (!sc_lives(world, entity)) return;
    uint64_t *mask = &sc_mask_of(world, entity.index)[storage->number / 64];
    if (!(*mask & sc_bit_of(storage->number))) return;
    *mask &= ~sc_bit_of(storage->number);
    vacate(world, storage, entity.index);
}

static void destroy_childless(sc_world *world, sc_entity entity) {
    if (sc_value_at(world->labels, entity.index)) sc_announce_destruction(world, entity);
    uint64_t *mask = sc_mask_of(world, entity.index);
    for (uint32_t word = 0; word < world->mask_words; word++) {
        SC_BITS(bit, mask[word]) vacate(world, &world->storages.items[word * 64 + bit], entity.index);
        mask[word] = 0;
    }
    uint32_t page = entity.index / SC_PAGE;
    world->alive.items[page] &= ~sc_bit_of(entity.index);
    world->enabled.items[page] &= ~sc_bit_of(entity.index);
    world->generations.items[entity.index]++;
    world->first_page_with_room = SC_MIN(world->first_page_with_room, page);
}

void sc_destroy_unseen(sc_world *world, sc_entity entity) {
    // From the leaves up, without recursion, since a chain may be any length.
    for (uint32_t at = entity.index; at < world->kin.count;) {
        const sc_kin kin = world->kin.items[at];
        if (kin.first_child) {
            at = kin.first_child;
            continue;
        }
        sc_unlink(world, at);
        if (at == entity.index) break;
        destroy_childless(world, sc_entity_at(world, at));
        at = kin.parent;
    }
    destroy_childless(world, entity);
}

void sc_destroy(sc_world *world, sc_entity entity) {
    sc_assert_alone(world, "destroy");
    if (!sc_lives(world, entity)) return;
    SC_ASSERT(entity.index != SC_WORLD_ENTITY.index, "cannot destroy SC_WORLD_ENTITY");
    SC_ITEMS(part, world->farewells) {
        SC_FAMILY(world, member, entity) (*part)->farewell(world, member);
    }
    sc_destroy_unseen(world, entity);
}

const sc_storage *sc_storage_of(const sc_world *world, const sc_type *type) {
    return sc_storage_for(world, type);
}

const void *sc_storage_read(const sc_storage *storage, sc_entity entity) {
    return sc_lives(storage->world, entity) ? sc_value_at(storage, entity.index) : NULL;
}

const void *sc_read_type(const sc_world *world, sc_entity entity, const sc_type *type) {
    const sc_storage *storage = sc_storage_for(world, type);
    return sc_lives(world, entity) ? sc_value_at(storage, entity.index) : NULL;
}

void *sc_get_type(sc_world *world, sc_entity entity, const sc_type *type) {
    sc_storage *storage = sc_storage_for(world, type);
    char *value = sc_lives(world, entity) ? sc_value_at(storage, entity.index) : NULL;
    if (value) sc_touch(storage, &storage->pages.items[entity.index / SC_PAGE]);
    return value;
}

void sc_touch_entity(sc_world *world, uint32_t index) {
    for (uint32_t word = 0; word < world->mask_words; word++) {
        SC_BITS(bit, sc_mask_of(world, index)[word]) {
            sc_storage *storage = &world->storages.items[word * 64 + bit];
            sc_touch(storage, &storage->pages.items[index / SC_PAGE]);
        }
    }
}
