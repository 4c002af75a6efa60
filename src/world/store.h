// For engine modules: state of their own inside a world, and a cheap way to notice what changed.
#pragma once

#include "base/bytes.h"
#include "base/thread_pool.h"

#include <scoria/world.h>

struct sc_keeper;
struct sc_patch;

// State that a store keeps for each entity. Snapshots and hashes ask only for the pages that have changed.
typedef struct sc_store_pages {
    // Whether the page may differ from what it was at the mark: see sc_change_time. Reading changes it too.
    bool (*changed)(const void *data, uint32_t page, uint64_t mark);

    // The rules of sc_store's `write` apply. An empty page has no bytes.
    void (*write)(const void *data, uint32_t page, sc_bytes *out);

    // Called before the store's own `read`. `in` is NULL for an empty page.
    bool (*read)(void *data, sc_world *world, uint32_t page, sc_reader *in);
} sc_store_pages;

// A module's private data, one for each world. Whatever in it can influence a later tick must be written
// by `write` or `pages`; the rest is a cache, which must give the same results however it came to be.
typedef struct sc_store {
    const char *name;
    void *(*create)(sc_world *world); // this and `destroy` are NULL for a store that has no data
    void (*destroy)(void *data);

    // Optional. The bytes are hashed, and kept in snapshots and saves, so they hold no pointers or padding
    // and are the same on every platform and for any number of threads.
    void (*write)(const void *data, sc_bytes *out);

    // Optional. Called once the components are restored. `in` is NULL for a save
    // from another build or level: start afresh from the components. Returns false if `in` makes no sense.
    bool (*read)(void *data, sc_world *world, sc_reader *in);

    // Optional, for a save from another build or level: see save/patch.h. `keep` lists the store's state by
    // name. `resume` takes it back, once every store has started afresh.
    void (*keep)(const void *data, const struct sc_keeper *out);
    void (*resume)(void *data, sc_world *world, const struct sc_patch *patch);

    const sc_store_pages *pages; // optional
} sc_store;
#define SC_STORES(...) ((const sc_store *const[]){__VA_ARGS__, NULL})

// NULL if none of the world's parts lists the store.
void *sc_store_of(const sc_world *world, const sc_store *store);

sc_pool *sc_world_pool(const sc_world *world);

// Entities lie in pages of SC_PAGE indices.
uint32_t sc_page_count(const sc_world *world);
sc_entity sc_entity_at(const sc_world *world, uint32_t index); // none if the index is free

// A bit for each enabled entity of the page that has the component.
uint64_t sc_page_members(const sc_storage *storage, uint32_t page);

// For a page with members: its components and its entities' generations, by place in the page.
static inline const void *sc_page_values(const sc_storage *storage, uint32_t page) {
    return ((const sc_pages_ *)storage)->items[page].values;
}
void *sc_page_values_to_change(sc_world *world, const sc_type *type, uint32_t page);
static inline const uint32_t *sc_page_generations(const sc_storage *storage, uint32_t page) {
    return *((const sc_pages_ *)storage)->generations + page * SC_PAGE;
}

// To follow changes, keep a mark, at first 0. Visit the pages for which sc_page_changed holds, then take a
// new mark. A page counts as changed for a type when such a component in it was added, removed or handed
// out for writing, or its entity enabled or disabled. It may count as changed for no reason, as a restore
// leaves it: so compare with what you saw last, and never let a result depend on it.
uint64_t sc_take_change_mark(sc_world *world);
uint64_t sc_change_time(const sc_world *world); // the stamp for a change now: later than every mark
bool sc_page_changed(const sc_storage *storage, uint32_t page, uint64_t mark);
bool sc_any_changed(const sc_storage *storage, uint64_t mark);

// Runs the `prepare` of each part, in order.
bool sc_prepare_entities(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error);
