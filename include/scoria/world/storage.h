// For a hot loop of lookups: find where a type is kept once, and look there.
//
//     const sc_storage *healths = sc_storage_of(world, &sc_health_type);
//     for (uint32_t i = 0; i < count; i++) {
//         const sc_health *health = sc_storage_read(healths, targets[i]);
//     }
#pragma once

#include <scoria/world/entity.h>

// It lasts as long as the world.
const sc_storage *sc_storage_of(const sc_world *world, const sc_type *type);

// What follows is the engine's own, and is here only so that sc_storage_read can be inline.
enum { SC_PAGE = 64 };

// The components of one type for 64 consecutive entities.
typedef struct sc_page_ {
    uint64_t members;
    char *values;     // NULL until first needed; from then on it never moves
    uint64_t changed; // the world's change clock when it was last touched
} sc_page_;

typedef struct sc_pages_ {
    sc_page_ *items;
    uint32_t count, capacity;
    uint32_t *const *generations; // the world's, which cover every page
    uint32_t value_size;
} sc_pages_;

// As sc_read. It reads the storage before it decides anything, so that a compiler can do that outside a loop.
static inline const void *sc_storage_read(const sc_storage *storage, sc_entity entity) {
    const sc_pages_ pages = *(const sc_pages_ *)storage;
    const uint32_t *generations = *pages.generations;
    size_t number = entity.index / SC_PAGE, slot = entity.index % SC_PAGE;
    if (number >= pages.count) return NULL;
    const sc_page_ *page = &pages.items[number];
    if (!(page->members >> slot & 1) || generations[entity.index] != entity.generation) return NULL;
    return page->values + slot * pages.value_size;
}
