// The ECS: entities and their components. Each type is kept in pages indexed by entity, with a bit for each
// entity that has one. So adding and removing flip a bit, nothing ever moves, and the order of a loop does
// not depend on history.
#include "world/state.h"

#define RARELY(condition) __builtin_expect(!!(condition), 0)

// Generations are read at random, so a long list of them should lie in huge pages, which realloc would not
// give it.
static void reserve_generations(sc_world *world, size_t count) {
    if (count <= world->generations.capacity) return;
    uint32_t *items = sc_allocate_aligned(2 * count, sizeof *items);
    if (world->generations.count)
        memcpy(items, world->generations.items, world->generations.count * sizeof *items);
    sc_free_aligned(world->generations.items);
    world->generations.items = items;
    world->generations.capacity = (uint32_t)(2 * count);
}

void sc_extend_pages(sc_world *world, uint32_t count) {
    SC_ASSERT(count <= SC_MOST_ENTITIES / SC_PAGE, "a world holds at most %d entities", SC_MOST_ENTITIES);
    size_t entities = (size_t)count * SC_PAGE;
    SC_EXTEND(world->alive, count);
    SC_EXTEND(world->enabled, count);
    reserve_generations(world, entities);
    SC_EXTEND(world->generations, entities);
    SC_EXTEND(world->page_storages, count);
}

SC_OUT_OF_LINE static sc_entity spawn_in_a_later_page(sc_world *world) {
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

sc_entity sc_spawn_with_index(sc_world *world, uint32_t index) {
    sc_extend_pages(world, index / SC_PAGE + 1);
    uint32_t *generations = world->generations.items;
    for (uint32_t skipped = index - 1; !generations[skipped]; skipped--)
        generations[skipped] = 2; // as if used
    world->alive.items[index / SC_PAGE] |= sc_bit_of(index);
    world->enabled.items[index / SC_PAGE] |= sc_bit_of(index);
    return (sc_entity){index, ++generations[index]};
}

bool sc_exists(const sc_world *world, sc_entity entity) { return sc_lives(world, entity); }

sc_entity sc_entity_at(const sc_world *world, uint32_t index) {
    bool lives = index < world->generations.count && world->generations.items[index] % 2;
    return lives ? (sc_entity){index, world->generations.items[index]} : SC_NO_ENTITY;
}

sc_component_page *sc_open_page(sc_storage *storage, uint32_t number) {
    SC_EXTEND(storage->pages, number + 1);
    sc_component_page *page = &storage->pages.items[number];
    if (page->values) return page;

    sc_page_storages *open = &storage->world->page_storages.items[number];
    SC_PUSH(*open, storage);
    if (storage->slow_to_destroy) {
        SC_SWAP(open->items[open->slow_count], SC_LAST(*open));
        open->slow_count++;
    }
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
static inline void *copy_defaults(char *value, const char *defaults, size_t size) {
    uint64_t head, tail;
    if (size < sizeof head || size > sizeof head + sizeof tail) return memcpy(value, defaults, size);
    memcpy(&head, defaults, sizeof head);
    memcpy(&tail, defaults + size - sizeof tail, sizeof tail);
    memcpy(value + size - sizeof tail, &tail, sizeof tail);
    return memcpy(value, &head, sizeof head);
}

static inline void *insert_component(const sc_storage *storage, sc_component_page *page, uint32_t index) {
    page->members |= sc_bit_of(index);
    size_t size = storage->layout.size;
    return copy_defaults(page->values + index % SC_PAGE * size, storage->layout.defaults, size);
}

SC_OUT_OF_LINE static void *add_slowly(sc_world *world, sc_entity entity, const sc_type *type) {
    SC_ASSERT(sc_lives(world, entity), "cannot add `%s` to an entity that is gone", type->tag);
    void *value = sc_get_type(world, entity, type);
    if (value) return value;
    sc_assert_alone(world, "add a component");
    sc_storage *storage = sc_storage_for(world, type);
    sc_component_page *page = sc_open_page(storage, entity.index / SC_PAGE);
    sc_touch(storage, page);
    return insert_component(storage, page, entity.index);
}

void *sc_add_type(sc_world *world, sc_entity entity, const sc_type *type) {
    const sc_storage *storage = world->storage_cache[sc_storage_cache_slot(type)];
    uint32_t number = entity.index / SC_PAGE;
    if (RARELY(storage->layout.type != type) || RARELY(number >= storage->pages.count) ||
        RARELY(world->shared))
        return add_slowly(world, entity, type);

    // Only an open page is ever touched.
    sc_component_page *page = &storage->pages.items[number];
    if (RARELY(world->generations.items[entity.index] != entity.generation) ||
        RARELY(page->changed != world->change_clock) || RARELY(sc_is_member(page, entity.index)))
        return add_slowly(world, entity, type);
    return insert_component(storage, page, entity.index);
}

SC_OUT_OF_LINE static void remove_slowly(sc_storage *storage, uint32_t index) {
    void *value = sc_value_at(storage, index);
    if (!value) return;
    sc_component_page *page = &storage->pages.items[index / SC_PAGE];
    sc_touch(storage, page);
    sc_free_lists(storage->world, &storage->layout, value);
    page->members &= ~sc_bit_of(index);
}

// Removes a component by clearing its bit. Returns false, having done nothing, if that is not enough.
static inline bool remove_quickly(const sc_world *world, const sc_storage *storage, uint32_t index) {
    sc_component_page *page = &storage->pages.items[index / SC_PAGE];
    if (RARELY(page->changed != world->change_clock) || RARELY(storage->layout.lists.count)) return false;
    page->members &= ~sc_bit_of(index);
    return true;
}

void sc_remove_type(sc_world *world, sc_entity entity, const sc_type *type) {
    sc_assert_alone(world, "remove a component");
    sc_storage *storage = sc_storage_for(world, type);
    if (entity.index / SC_PAGE >= storage->pages.count || !sc_lives(world, entity)) return;
    if (!remove_quickly(world, storage, entity.index)) remove_slowly(storage, entity.index);
}

// ---- Destroying

static inline void free_index(sc_world *world, uint32_t index) {
    uint32_t page = index / SC_PAGE;
    world->alive.items[page] &= ~sc_bit_of(index);
    world->enabled.items[page] &= ~sc_bit_of(index);
    world->generations.items[index]++;
    if (RARELY(page < world->first_page_with_room)) world->first_page_with_room = page;
}

static inline bool has_label(const sc_world *world, uint32_t index) {
    const sc_pages_ *pages = &world->labels->pages;
    return index / SC_PAGE < pages->count && sc_is_member(&pages->items[index / SC_PAGE], index);
}

static inline bool is_in_hierarchy(const sc_world *world, uint32_t index) {
    return index < world->hierarchy.count &&
           (world->hierarchy.items[index].parent || world->hierarchy.items[index].first_child);
}

static void destroy_childless(sc_world *world, sc_entity entity) {
    if (has_label(world, entity.index)) sc_announce_destruction(world, entity);
    SC_ITEMS(storage, world->page_storages.items[entity.index / SC_PAGE])
        remove_slowly(*storage, entity.index);
    free_index(world, entity.index);
}

void sc_destroy_unseen(sc_world *world, sc_entity entity) {
    // From the leaves up, without recursion, since a chain may be any length.
    for (uint32_t at = entity.index; at < world->hierarchy.count;) {
        const sc_hierarchy_node hierarchy = world->hierarchy.items[at];
        if (hierarchy.first_child) {
            at = hierarchy.first_child;
            continue;
        }
        sc_unlink(world, at);
        if (at == entity.index) break;
        destroy_childless(world, sc_entity_at(world, at));
        at = hierarchy.parent;
    }
    destroy_childless(world, entity);
}

SC_OUT_OF_LINE static void destroy_slowly(sc_world *world, sc_entity entity) {
    sc_assert_alone(world, "destroy");
    if (!sc_lives(world, entity)) return;
    SC_ASSERT(entity.index != SC_WORLD_ENTITY.index, "cannot destroy SC_WORLD_ENTITY");
    SC_ITEMS(part, world->farewells) {
        SC_FAMILY(world, member, entity) (*part)->farewell(world, member);
    }
    sc_destroy_unseen(world, entity);
}

// Whether the entity has a component that takes more to destroy than clearing its bit.
static inline bool is_slow_to_destroy(const sc_world *world, uint32_t index) {
    const sc_page_storages *open = &world->page_storages.items[index / SC_PAGE];
    for (uint32_t i = 0; i < open->slow_count; i++) {
        if (sc_is_member(&open->items[i]->pages.items[index / SC_PAGE], index)) return true;
    }
    return false;
}

// An entity with no name, wire, list, parent or child, such as a bullet, takes the fast path and sends no
// event.
void sc_destroy(sc_world *world, sc_entity entity) {
    uint32_t index = entity.index;
    if (RARELY(world->shared) || RARELY(!sc_lives(world, entity)) || RARELY(index == SC_WORLD_ENTITY.index) ||
        RARELY(world->bids_all_farewell) || RARELY(is_in_hierarchy(world, index)) ||
        RARELY(is_slow_to_destroy(world, index))) {
        destroy_slowly(world, entity);
        return;
    }
    free_index(world, index);
    const sc_page_storages open = world->page_storages.items[index / SC_PAGE];
    for (uint32_t i = open.slow_count; i < open.count; i++) {
        sc_component_page *page = &open.items[i]->pages.items[index / SC_PAGE];
        if (!sc_is_member(page, index)) continue;
        page->members &= ~sc_bit_of(index);
        sc_touch(open.items[i], page);
    }
}

// ---- Reading

const sc_storage *sc_storage_of(const sc_world *world, const sc_type *type) {
    return sc_storage_for(world, type);
}

SC_OUT_OF_LINE static const void *read_slowly(const sc_world *world, sc_entity entity, const sc_type *type) {
    return sc_storage_read(sc_storage_for(world, type), entity);
}

const void *sc_read_type(const sc_world *world, sc_entity entity, const sc_type *type) {
    const sc_storage *storage = world->storage_cache[sc_storage_cache_slot(type)];
    if (RARELY(storage->layout.type != type)) return read_slowly(world, entity, type);
    const void *value = sc_value_at(storage, entity.index);
    return value && world->generations.items[entity.index] == entity.generation ? value : NULL;
}

void *sc_get_type(sc_world *world, sc_entity entity, const sc_type *type) {
    sc_storage *storage = sc_storage_for(world, type);
    void *value = (void *)sc_storage_read(storage, entity);
    if (value) sc_touch(storage, &storage->pages.items[entity.index / SC_PAGE]);
    return value;
}

void sc_touch_entity(sc_world *world, uint32_t index) {
    SC_ITEMS(storage, world->page_storages.items[index / SC_PAGE]) {
        sc_component_page *page = &(*storage)->pages.items[index / SC_PAGE];
        if (sc_is_member(page, index)) sc_touch(*storage, page);
    }
}
