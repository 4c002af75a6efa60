// Entities and their components. Each type is kept in pages indexed by entity, with a bit for each
// entity that has one. So adding and removing flip a bit, nothing ever moves, and the order of a loop does
// not depend on history.
#include "world/state.h"

// The rare cases of hot functions stand apart, so that the common ones need no stack frame.
#define OUT_OF_LINE __attribute__((noinline))

void sc_extend_pages(sc_world *world, uint32_t count) {
    SC_ASSERT(count <= SC_MOST_ENTITIES / SC_PAGE, "a world holds at most %d entities", SC_MOST_ENTITIES);
    size_t entities = (size_t)count * SC_PAGE;
    SC_EXTEND(world->alive, count);
    SC_EXTEND(world->enabled, count);
    SC_EXTEND(world->generations, entities);
    SC_EXTEND(world->masks, (size_t)count * world->mask_words);
}

OUT_OF_LINE static sc_entity spawn_in_a_later_page(sc_world *world) {
    uint32_t page = world->first_page_with_room;
    while (page < world->alive.count && world->alive.items[page] == UINT64_MAX) page++;
    sc_extend_pages(world, page + 1);
    world->first_page_with_room = page;
    return sc_spawn(world);
}

sc_entity sc_spawn(sc_world *world) {
    sc_assert_alone(world, "spawn");
    uint32_t page = world->first_page_with_room;
    if (world->alive.items[page] == UINT64_MAX) return spawn_in_a_later_page(world);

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

    sc_mask_of(storage->world, number)[storage->number / 64] |= sc_bit_of(storage->number);
    size_t page_bytes = (size_t)storage->layout.size * SC_PAGE;
    if (storage->slab_left < page_bytes || !storage->slab_next) {
        // Each slab is twice the last, so a rare type takes little memory and a common one few slabs.
        size_t bytes = SC_MIN(page_bytes << SC_MIN(storage->slabs.count, 16), SC_HUGE_PAGE);
        storage->slab_left = SC_MAX(bytes, page_bytes);
        storage->slab_next = sc_allocate_aligned(1, storage->slab_left);
        SC_PUSH(storage->slabs, storage->slab_next);
    }
    page->values = storage->slab_next;
    storage->slab_next += page_bytes;
    storage->slab_left -= page_bytes;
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
    if (!storage || number >= storage->pages.count ||
        world->generations.items[entity.index] != entity.generation || world->shared) {
        return add_after_checking(world, entity, type);
    }
    // Only an open page is ever touched.
    sc_page *page = &storage->pages.items[number];
    if (!sc_is_touched(world, page) || page->members & sc_bit_of(entity.index)) {
        return add_after_checking(world, entity, type);
    }
    page->members |= sc_bit_of(entity.index);
    return copy_defaults(page->values + (size_t)(entity.index % SC_PAGE) * storage->layout.size,
                         &storage->layout);
}

OUT_OF_LINE static void vacate_with_care(sc_storage *storage, sc_page *page, uint32_t index) {
    sc_touch(storage, page);
    sc_free_lists(storage->world, &storage->layout, sc_value_at(storage, index));
    page->members &= ~sc_bit_of(index);
}

static inline void vacate(sc_world *world, sc_storage *storage, uint32_t index) {
    sc_page *page = &storage->pages.items[index / SC_PAGE];
    if (!(page->members >> index % SC_PAGE & 1)) return;
    if (sc_is_touched(world, page) && storage->layout.lists.count == 0) {
        page->members &= ~sc_bit_of(index);
    } else {
        vacate_with_care(storage, page, index);
    }
}

void sc_remove_type(sc_world *world, sc_entity entity, const sc_type *type) {
    sc_assert_alone(world, "remove a component");
    sc_storage *storage = sc_storage_for(world, type);
    if (entity.index / SC_PAGE < storage->pages.count && sc_lives(world, entity))
        vacate(world, storage, entity.index);
}

static void destroy_childless(sc_world *world, sc_entity entity) {
    if (sc_value_at(world->labels, entity.index)) sc_announce_destruction(world, entity);
    const uint64_t *mask = sc_mask_of(world, entity.index / SC_PAGE);
    for (uint32_t word = 0; word < world->mask_words; word++) {
        SC_BITS(bit, mask[word]) vacate(world, &world->storages.items[word * 64 + bit], entity.index);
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

const void *sc_read_type(const sc_world *world, sc_entity entity, const sc_type *type) {
    return sc_storage_read(sc_storage_for(world, type), entity);
}

void *sc_get_type(sc_world *world, sc_entity entity, const sc_type *type) {
    sc_storage *storage = sc_storage_for(world, type);
    void *value = (void *)sc_storage_read(storage, entity);
    if (value) sc_touch(storage, &storage->pages.items[entity.index / SC_PAGE]);
    return value;
}

void sc_touch_entity(sc_world *world, uint32_t index) {
    for (uint32_t word = 0; word < world->mask_words; word++) {
        SC_BITS(bit, sc_mask_of(world, index / SC_PAGE)[word]) {
            sc_storage *storage = &world->storages.items[word * 64 + bit];
            if (sc_value_at(storage, index)) sc_touch(storage, &storage->pages.items[index / SC_PAGE]);
        }
    }
}
