// Making and ending a world, and finding what it was made from.
#include "world/input.h"
#include "world/serialize.h"
#include "world/time_scale.h"

const sc_part sc_core_part = {
    .name = "world",
    .types = SC_TYPES(&sc_label_type, &sc_transform_type, &sc_parent_type, &sc_disabled_type, &sc_prefab_type,
                      &sc_commands_type, &sc_time_state_type),
    .events = SC_TYPES(&sc_destroyed_type),
    .systems = SC_SYSTEMS({.run = sc_place_all_children, .name = "children", .phase = SC_PHASE_PHYSICS},
                          {.run = sc_place_all_children, .name = "children", .phase = SC_PHASE_REACT},
                          {.run = sc_place_all_children, .name = "children", .phase = INT32_MAX}),
};

// Inserts the types in order of tag, so that the state does not depend on the order in which types are
// listed.
static void register_types(sc_type_list *list, const sc_type *const *types) {
    for (; types && *types; types++) {
        uint32_t at = 0;
        while (at < list->count && strcmp(list->items[at]->tag, (*types)->tag) < 0) at++;
        if (at < list->count && list->items[at] == *types) continue;
        SC_ASSERT(at == list->count || strcmp(list->items[at]->tag, (*types)->tag) != 0,
                  "two types are called `%s`", (*types)->tag);
        SC_PUSH(*list, NULL);
        memmove(&list->items[at + 1], &list->items[at], (list->count - 1 - at) * sizeof *list->items);
        list->items[at] = *types;
    }
}

static void register_part(sc_world *world, const sc_part *part) {
    register_types(&world->types, part->types);
    register_types(&world->event_types, part->events);
    sc_schedule(world, part->systems);
}

// A part that is already in the world keeps its place.
static void add_parts(sc_world *world, const sc_part *const *parts) {
    for (; parts && *parts; parts++) {
        bool is_new = true;
        SC_ITEMS(added, world->parts) is_new &= *added != *parts;
        if (!is_new) continue;
        register_part(world, *parts);
        SC_PUSH(world->parts, *parts);
        if ((*parts)->farewell) SC_PUSH(world->farewells, *parts);
        add_parts(world, (*parts)->includes);
    }
}

static const sc_field *entity_field(const sc_type *type, const char *name) {
    const sc_field *field = sc_find_field(type, name);
    return field && field->kind == SC_KIND_ENTITY && field->form == SC_FORM_SINGLE ? field : NULL;
}

static sc_type_slot *claim_slot(sc_world *world, const sc_type *type) {
    sc_type_slot *slot = sc_slot_for(world, type);
    slot->type = type;
    return slot;
}

static void make_room_for_types(sc_world *world) {
    uint32_t slot_count = 64; // at most an eighth full, so that a lookup seldom takes a second step
    while (slot_count < 8 * (world->types.count + world->event_types.count)) slot_count *= 2;
    world->slots = SC_NEW(sc_type_slot, slot_count);
    world->slot_mask = slot_count - 1;

    SC_EXTEND(world->storages, world->types.count);
    for (size_t i = 0; i < SC_COUNT(world->storage_cache); i++)
        world->storage_cache[i] = world->storages.items;
    for (uint32_t i = 0; i < world->types.count; i++) {
        sc_storage *storage = claim_slot(world, world->types.items[i])->storage = &world->storages.items[i];
        storage->pages =
            (sc_pages_){.generations = &world->generations.items, .value_size = world->types.items[i]->size};
        storage->world = world;
        world->storage_cache[sc_storage_cache_slot(world->types.items[i])] = storage;
        storage->layout = sc_layout_of(world, world->types.items[i]);
    }
    SC_EXTEND(world->queues, world->event_types.count);
    for (uint32_t i = 0; i < world->event_types.count; i++) {
        const sc_type *type = world->event_types.items[i];
        sc_queue *queue = claim_slot(world, type)->queue = &world->queues.items[i];
        queue->layout = sc_layout_of(world, type);
        queue->entity = entity_field(type, "entity");
        queue->other = entity_field(type, "other");
        SC_ASSERT(queue->layout.lists.count == 0, "the event `%s` cannot hold a list", type->tag);
    }
    SC_PUSH(world->types, NULL);
    SC_PUSH(world->event_types, NULL);
    world->labels = sc_storage_for(world, &sc_label_type);
}

static void note_what_slows_destruction(sc_world *world) {
    SC_ITEMS(storage, world->storages) storage->slow_to_destroy = storage->layout.lists.count > 0;
    world->labels->slow_to_destroy = true;
    SC_ITEMS(part, world->farewells) {
        if ((*part)->farewell_needs) sc_storage_for(world, (*part)->farewell_needs)->slow_to_destroy = true;
        world->bids_all_farewell |= !(*part)->farewell_needs;
    }
}

static void create_private_data(sc_world *world, const sc_part *part) {
    for (const sc_type *const *type = part->types; part->unhashed && type && *type; type++)
        sc_storage_for(world, *type)->unhashed = true;
    for (const sc_store *const *store = part->stores; store && *store; store++) {
        void *data = (*store)->create ? (*store)->create(world) : NULL;
        SC_PUSH(world->stores, (sc_owned_store){*store, data});
        if ((*store)->pages) SC_PUSH(world->paged_stores, SC_LAST(world->stores));
    }
    void *cache = part->create_cache ? part->create_cache(world) : NULL;
    SC_PUSH(world->caches, cache);
}

static void destroy_private_data(sc_world *world) {
    for (uint32_t i = world->caches.count; i-- > 0;) {
        const sc_part *part = world->parts.items[i];
        if (part->destroy_cache) part->destroy_cache(world->caches.items[i]);
    }
    for (uint32_t i = world->stores.count; i-- > 0;) {
        const sc_owned_store *owned = &world->stores.items[i];
        if (owned->store->destroy) owned->store->destroy(owned->data);
    }
    SC_RELEASE(world->caches);
}

sc_world *sc_world_create(const sc_world_desc *desc) {
    sc_world *world = SC_NEW(sc_world, 1);
    world->library = desc->library;
    world->pool = sc_pool_create(desc->threads);
    world->clock.random = sc_random_seeded(desc->seed);
    world->change_clock = 1;
    world->scratch = SC_NEW(sc_world_scratch, 1);
    sc_count_presses_after(world, SC_NO_PAST_PRESSES);

    register_part(world, &sc_core_part);
    add_parts(world, desc->parts);
    SC_PUSH(world->parts, NULL);
    register_part(world, &(sc_part){.types = desc->types, .events = desc->events, .systems = desc->systems});
    sc_plan_batches(world);
    make_room_for_types(world);
    note_what_slows_destruction(world);

    sc_extend_pages(world, 1);
    sc_add(world, sc_spawn(world), sc_commands);
    for (const sc_part *const *part = world->parts.items; *part; part++) create_private_data(world, *part);
    world->schema = sc_schema_fingerprint(world);
    sc_mark_start(world);
    return world;
}

void sc_world_destroy(sc_world *world) {
    if (!world) return;
    destroy_private_data(world);
    sc_forget_baseline(world);
    SC_ITEMS(storage, world->storages) {
        SC_ITEMS(slab, storage->slabs) sc_free_aligned(*slab);
        SC_RELEASE(storage->slabs);
        SC_RELEASE(storage->pages);
        sc_layout_release(&storage->layout);
    }
    SC_ITEMS(queue, world->queues) {
        SC_RELEASE(queue->serials);
        SC_RELEASE(queue->values);
        sc_layout_release(&queue->layout);
    }
    SC_ITEMS(page_storages, world->page_storages) SC_RELEASE(*page_storages);
    sc_free_aligned(world->generations.items);
    sc_pool_destroy(world->pool);
    sc_snapshot_destroy(world->scratch->latest);
    sc_name_index_destroy(world->scratch->names);
    sc_map_release(&world->copies);
    sc_names_release(&world->names);
    sc_names_release(&world->scratch->bound_actions);
    sc_names_release(&world->scratch->checked_actions);
    sc_warnings_clear(&world->warnings);
    void *blocks[] = {
        world->alive.items,
        world->enabled.items,
        world->page_storages.items,
        world->hierarchy.items,
        world->storages.items,
        world->queues.items,
        world->types.items,
        world->event_types.items,
        world->slots,
        world->list_heap.items,
        world->systems.items,
        world->batches.items,
        world->parts.items,
        world->farewells.items,
        world->stores.items,
        world->paged_stores.items,
        world->start.items,
        world->scratch->page.items,
        world->scratch,
        world,
    };
    for (size_t i = 0; i < SC_COUNT(blocks); i++) free(blocks[i]);
}

void *sc_store_of(const sc_world *world, const sc_store *store) {
    SC_ITEMS(owned, world->stores) {
        if (owned->store == store) return owned->data;
    }
    return NULL;
}

void *sc_cache_of(const sc_world *world, const sc_part *part) {
    for (uint32_t i = 0; i < world->caches.count; i++) {
        if (world->parts.items[i] == part) return world->caches.items[i];
    }
    return NULL;
}

static const sc_type *find_named(const sc_type *const *types, const char *name) {
    const sc_type *built_in = NULL;
    for (; *types; types++) {
        if (!sc_equal_ignoring_case(sc_type_name(*types), name)) continue;
        if (sc_type_name(*types) == (*types)->tag) return *types;
        built_in = *types;
    }
    return built_in;
}

const sc_type *sc_find_type(const sc_world *world, const char *name) {
    return find_named(world->types.items, name);
}
const sc_type *sc_find_event(const sc_world *world, const char *name) {
    return find_named(world->event_types.items, name);
}
const sc_type *const *sc_world_types(const sc_world *world) { return world->types.items; }
const sc_type *const *sc_world_events(const sc_world *world) { return world->event_types.items; }
const sc_part *const *sc_world_parts(const sc_world *world) { return world->parts.items; }
const struct sc_library *sc_world_library(const sc_world *world) { return world->library; }
sc_pool *sc_world_pool(const sc_world *world) { return world->pool; }
sc_warnings *sc_world_warnings(sc_world *world) { return &world->warnings; }

sc_random *sc_world_random(sc_world *world) {
    sc_assert_alone(world, "use sc_world_random");
    return &world->clock.random;
}

bool sc_prepare_entities(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error) {
    for (const sc_part *const *part = world->parts.items; *part; part++) {
        if ((*part)->prepare && !(*part)->prepare(world, entities, count, error)) return false;
    }
    return true;
}
