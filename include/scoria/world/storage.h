// For a hot loop of lookups: find where a type is kept once, and look there.
//
//     const sc_storage *healths = sc_storage_of(world, &sc_health_type);
//     for (uint32_t i = 0; i < count; i++) {
//         const sc_health *health = sc_storage_read(healths, targets[i]);
//         if (health) total += health->current;
//     }
#pragma once

#include <scoria/internal/pages.h>
#include <scoria/world/entity.h>

// Where a world keeps one type. It lasts as long as the world.
typedef struct sc_storage sc_storage;
const sc_storage *sc_storage_of(const sc_world *world, const sc_type *type);

// As sc_read.
static inline const void *sc_storage_read(const sc_storage *storage, sc_entity entity) {
    // All is read before anything is decided, so that a compiler can do the reading outside a loop.
    const sc_pages_ pages = *(const sc_pages_ *)storage;
    const uint32_t *generations = *pages.generations;
    size_t number = entity.index / SC_PAGE, slot = entity.index % SC_PAGE;
    if (number >= pages.count) return NULL;
    const sc_page_ *page = &pages.items[number];
    if (!(page->members >> slot & 1) || generations[entity.index] != entity.generation) return NULL;
    return page->values + slot * pages.value_size;
}
