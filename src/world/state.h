// The inside of a world: the storage of the ECS, the event queues and the schedule. For this module's files
// alone.
#pragma once

#include "base/text.h"
#include "world/layout.h"
#include "world/probe.h"
#include "world/store.h"

// The rare cases of hot functions stand apart, so that the common ones need no stack frame.
#define SC_OUT_OF_LINE __attribute__((noinline))

typedef sc_page_ sc_component_page;

struct sc_storage {
    sc_pages_ pages; // first, for sc_storage_read
    sc_world *world;
    uint64_t changed;
    sc_layout layout;
    bool unhashed;
    bool slow_to_destroy; // an entity with this component has lists, a name or a part's farewell to see to

    // Pages are cut from slabs, so that neighbouring pages are neighbours in memory too.
    SC_ARRAY(char *) slabs;
    char *slab_next;
    size_t slab_left;
};

// The events of one type, oldest first.
typedef struct sc_queue {
    SC_ARRAY(uint64_t) serials;
    sc_bytes values;
    sc_layout layout;
    const sc_field *entity, *other;
} sc_queue;

// Finds a type's storage or queue from the address of its descriptor.
typedef struct sc_type_slot {
    const sc_type *type;
    sc_storage *storage;
    sc_queue *queue;
} sc_type_slot;

// Systems that may run side by side, and so see the same events.
typedef struct sc_system_batch {
    uint32_t first, count;
    bool shared;          // they list their types
    uint64_t events_seen; // serials below this
} sc_system_batch;

// An entity's place in its family, derived from the sc_parent components. Links are indices, and 0 is
// none, since the world's own entity has no family.
typedef struct sc_hierarchy_node {
    uint32_t parent, first_child, last_child, previous, next;
    sc_pose settled; // where sc_place_all_children left it, with its children in place; or all ones
} sc_hierarchy_node;

typedef struct sc_owned_store {
    const sc_store *store;
    void *data;
} sc_owned_store;

typedef struct sc_name_index sc_name_index;

// What a call that is given a const world may still write. None of it is state.
typedef struct sc_world_scratch {
    struct sc_snapshot *latest;   // the last state that was taken, restored or hashed; made when first needed
    uint64_t latest_mark;         // pages that have not changed since are as `latest` has them
    sc_bytes page;                // the one being compared
    sc_name_index *names;         // made when first needed
    uint32_t presses_after;       // see sc_count_presses_after
    struct sc_baseline *baseline; // see sc_baseline_of

    // For warning of misspelt actions. Any thread may note one name, which is looked at when the tick ends.
    sc_names bound_actions, checked_actions;
    _Atomic bool has_unknown_action;
    char unknown_action[64];
} sc_world_scratch;

// The events that one thread sends within sc_parallel, held back so that they can be queued in a fixed order.
typedef struct sc_deferred_event {
    uint32_t range; // the first number of the range that sent it
    const sc_type *type;
    void *value;
} sc_deferred_event;

typedef struct sc_outbox {
    uint32_t range; // that the thread is working on
    SC_ARRAY(sc_deferred_event) events;
} sc_outbox;

typedef SC_ARRAY(const sc_type *) sc_type_list;

// The storages that have one page open. Those that are slow to destroy come first; there is no other order.
typedef struct sc_page_storages {
    sc_storage **items;
    uint32_t count, capacity, slow_count;
} sc_page_storages;

enum { SC_MOST_ENTITIES = 1 << 26, SC_LIST_CLASSES = 32, SC_STORAGE_CACHE_BITS = 10 };

struct sc_world {
    // Entities. A generation is odd while its entity lives.
    SC_ARRAY(uint32_t) generations;
    SC_ARRAY(uint64_t) alive, enabled;        // a word for each page
    SC_ARRAY(sc_page_storages) page_storages; // for each page
    uint32_t first_page_with_room;
    SC_ARRAY(sc_hierarchy_node) hierarchy;
    sc_map copies; // for sc_instantiate: from the index of each original to that of its copy

    // Components and events, in order of tag.
    SC_ARRAY(sc_storage) storages;
    SC_ARRAY(sc_queue) queues;
    sc_type_list types, event_types; // each ends with NULL
    sc_type_slot *slots;
    uint32_t slot_mask;
    sc_storage *labels;
    uint64_t change_clock;
    uint64_t children_placed, tick_ended; // change marks

    SC_ARRAY(uint64_t) list_heap;
    uint32_t free_lists[SC_LIST_CLASSES];

    // What a snapshot copies as it is.
    struct {
        uint64_t serial;               // for the next event
        uint64_t tick_begin, tick_end; // the serials of the last tick's events
        uint64_t forgotten;            // events below this are gone
        sc_random random;
        uint32_t now, paused;
    } clock;

    SC_ARRAY(sc_system) systems;
    SC_ARRAY(sc_system_batch) batches;
    uint64_t inbox_begin, inbox_end; // the serials that SC_EVENTS gives at the moment
    bool ticking;
    bool in_paused_tick; // the world was paused as the running tick began
    bool shared;         // other threads may be looking, so the world's structure must stay as it is
    sc_outbox *outboxes[SC_MOST_THREADS]; // for each thread that is in a job of sc_parallel

    SC_ARRAY(const sc_part *) parts;               // ends with NULL
    SC_ARRAY(const sc_part *) farewells;           // those that have one
    bool bids_all_farewell;                        // one of them has no `farewell_needs`
    SC_ARRAY(void *) caches;                       // one for each part
    SC_ARRAY(sc_owned_store) stores, paged_stores; // the second lists again those that have pages
    const struct sc_library *library;
    sc_pool *pool;
    sc_probe *probe;
    sc_names names;
    sc_warnings warnings;

    uint64_t schema;         // see sc_schema_fingerprint
    sc_bytes start;          // the state that saves are relative to, without the stores
    uint32_t names_at_start; // worlds made alike share these
    sc_world_scratch *scratch;

    // A direct-mapped cache in front of `slots`. No entry is NULL, so a lookup only compares the type.
    sc_storage *storage_cache[1 << SC_STORAGE_CACHE_BITS];
};

extern const sc_part sc_core_part;

static inline bool sc_is_member(const sc_component_page *page, uint32_t index) {
    return page->members >> index % SC_PAGE & 1;
}

static inline bool sc_lives(const sc_world *world, sc_entity entity) {
    return entity.index < world->generations.count &&
           world->generations.items[entity.index] == entity.generation;
}

static inline void sc_assert_alone(const sc_world *world, const char *doing) {
    SC_ASSERT(!world->shared, "cannot %s in sc_parallel, or in a system that lists what it reads and writes",
              doing);
}

// Has the next sc_place_all_children that finds the entity's page changed look at it and its children afresh.
static inline void sc_unsettle(sc_hierarchy_node *node) {
    memset(&node->settled, 0xFF, sizeof node->settled);
}

// The slot that holds the type, or else the empty one where it belongs.
static inline sc_type_slot *sc_slot_for(const sc_world *world, const sc_type *type) {
    uint32_t at = (uint32_t)((uintptr_t)type * SC_GOLDEN_RATIO >> 40) & world->slot_mask;
    while (__builtin_expect(world->slots[at].type != type, 0) && world->slots[at].type)
        at = (at + 1) & world->slot_mask;
    return &world->slots[at];
}

static inline uint32_t sc_storage_cache_slot(const sc_type *type) {
    return (uint32_t)(uintptr_t)type * (uint32_t)(SC_GOLDEN_RATIO >> 32) >> (32 - SC_STORAGE_CACHE_BITS);
}

static inline sc_storage *sc_storage_for(const sc_world *world, const sc_type *type) {
    sc_storage *storage = world->storage_cache[sc_storage_cache_slot(type)];
    if (__builtin_expect(storage->layout.type == type, 1)) return storage;
    storage = sc_slot_for(world, type)->storage;
    SC_ASSERT(storage, "the component `%s` is not among the game's .types or .parts", type->tag);
    return storage;
}

// The component at an index, or NULL.
static inline char *sc_value_at(const sc_storage *storage, uint32_t index) {
    if (index / SC_PAGE >= storage->pages.count) return NULL;
    const sc_component_page *page = &storage->pages.items[index / SC_PAGE];
    return sc_is_member(page, index) ? page->values + (size_t)(index % SC_PAGE) * storage->layout.size : NULL;
}

static inline bool sc_is_touched(const sc_world *world, const sc_component_page *page) {
    return __atomic_load_n(&page->changed, __ATOMIC_RELAXED) == world->change_clock;
}

// Threads may touch one page at once. All write the same number, and only the first needs to.
static inline void sc_touch(sc_storage *storage, sc_component_page *page) {
    if (sc_is_touched(storage->world, page)) return;
    uint64_t now = storage->world->change_clock;
    __atomic_store_n(&page->changed, now, __ATOMIC_RELAXED);
    __atomic_store_n(&storage->changed, now, __ATOMIC_RELAXED);
}

// entity.c
void sc_extend_pages(sc_world *world, uint32_t count);
sc_component_page *sc_open_page(sc_storage *storage, uint32_t number);
sc_entity sc_spawn_with_index(sc_world *world, uint32_t index); // which must be free
void sc_destroy_unseen(sc_world *world, sc_entity entity);      // without the parts' farewells
void sc_touch_entity(sc_world *world, uint32_t index);

// list.c
void sc_free_lists(sc_world *world, const sc_layout *layout, void *value);
void sc_copy_lists(sc_world *world, const sc_layout *layout,
                   void *value); // gives a copied value lists of its own

// hierarchy.c
void sc_link(sc_world *world, uint32_t child, uint32_t parent);
void sc_unlink(sc_world *world, uint32_t index);

// Links all entities anew from their sc_parent components. False if those form a loop, or a parent is gone.
bool sc_rebuild_hierarchy(sc_world *world);

// Brings the links and enabled flags of these pages in line with their restored generations and components.
void sc_relink_pages(sc_world *world, const sc_words *pages); // a bit for each

// The entity after `member` in a walk of `root`'s subtree that skips all below `member`.
sc_entity sc_next_outside(const sc_world *world, sc_entity member, sc_entity root);

// transform.c
void sc_place_all_children(sc_world *world);

// label.c
void sc_announce_destruction(sc_world *world, sc_entity entity);

// name_index.c
void sc_name_index_destroy(sc_name_index *index);

// event.c
sc_queue *sc_queue_for(const sc_world *world, const sc_type *type);
void sc_forget_events(sc_world *world, uint64_t before);
void sc_visit_events_between(const sc_world *world, uint64_t begin, uint64_t end,
                             void (*visit)(void *context, const sc_any_event *event), void *context);

// save/entity_keys.c
void sc_forget_baseline(sc_world *world);

// schedule.c
void sc_schedule(sc_world *world, const sc_system *systems);
void sc_plan_batches(sc_world *world);
