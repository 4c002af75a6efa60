// Looks names up from the inside out. The index is built only if a search reaches the whole world.
#include "base/sort.h"
#include "base/text.h"

#include <scoria/level.h>

// Entities of one name are chained in order of index.
typedef struct entry {
    sc_entity entity;
    sc_name name;
    uint32_t next; // or SC_ABSENT
    bool first;
} entry;

struct sc_finder {
    const sc_world *world;
    bool indexed;
    SC_ARRAY(entry) entries;
    sc_map firsts;
    SC_ARRAY(sc_entity) found, scratch;
};

sc_finder *sc_finder_create(const sc_world *world) {
    sc_finder *finder = SC_NEW(sc_finder, 1);
    finder->world = world;
    return finder;
}

void sc_finder_destroy(sc_finder *finder) {
    if (!finder) return;
    SC_RELEASE(finder->entries);
    SC_RELEASE(finder->found);
    SC_RELEASE(finder->scratch);
    sc_map_release(&finder->firsts);
    free(finder);
}

static void build_index(sc_finder *finder) {
    if (finder->indexed) return;
    finder->indexed = true;
    SC_EACH_EVEN_DISABLED(finder->world, entity, &sc_label_type) {
        SC_PUSH(finder->entries,
                (entry){.entity = entity, .name = sc_read(finder->world, entity, sc_label)->name});
    }
    for (uint32_t i = finder->entries.count; i-- > 0;) {
        entry *earlier = &finder->entries.items[i];
        earlier->next = sc_map_get(&finder->firsts, earlier->name.hash);
        earlier->first = true;
        if (earlier->next != SC_ABSENT) finder->entries.items[earlier->next].first = false;
        sc_map_set(&finder->firsts, earlier->name.hash, i);
    }
}

// The nearest instance above the entity, or none.
static sc_entity instance_around(const sc_world *world, sc_entity entity) {
    do entity = sc_parent_of(world, entity);
    while (entity.generation && !sc_has(world, entity, sc_instance));
    return entity;
}

static void search_instance(sc_finder *finder, sc_entity instance, const char *name) {
    SC_FAMILY(finder->world, member, instance) {
        const char *text = sc_name_of(finder->world, member);
        if (*text && sc_matches(name, text)) SC_PUSH(finder->found, member);
    }
}

static void search_world(sc_finder *finder, const char *name) {
    build_index(finder);
    const entry *entries = finder->entries.items;
    if (strchr(name, '*')) {
        SC_ITEMS(candidate, finder->entries) {
            if (sc_matches(name, sc_text(finder->world, candidate->name)))
                SC_PUSH(finder->found, candidate->entity);
        }
        return;
    }
    for (uint32_t i = sc_map_get(&finder->firsts, sc_name_for(name).hash); i != SC_ABSENT;
         i = entries[i].next)
        SC_PUSH(finder->found, entries[i].entity);
}

// A plain name means the scope's own object, if it has one, and not its namesakes in instances further in.
static void prefer_own(sc_finder *finder, sc_entity scope) {
    uint32_t own = 0;
    SC_ITEMS(entity, finder->found) {
        if (sc_same(instance_around(finder->world, *entity), scope)) finder->found.items[own++] = *entity;
    }
    if (own > 0) finder->found.count = own;
}

// Replaces each wrapper by its object. One that a pattern has found as well is left to that match.
static void unwrap(sc_finder *finder, const char *name) {
    uint32_t kept = 0;
    SC_ITEMS(match, finder->found) {
        sc_entity entity = *match;
        bool repeated = false;
        while (sc_has(finder->world, entity, sc_wrapper) &&
               sc_first_child(finder->world, entity).generation) {
            entity = sc_first_child(finder->world, entity);
            repeated |= strchr(name, '*') && sc_matches(name, sc_name_of(finder->world, entity));
        }
        if (!repeated) finder->found.items[kept++] = entity;
    }
    finder->found.count = kept;
}

static bool has_lower_index(const void *a, const void *b) {
    return ((const sc_entity *)a)->index < ((const sc_entity *)b)->index;
}

sc_found sc_finder_find(sc_finder *finder, sc_entity asker, const char *name) {
    const sc_world *world = finder->world;
    finder->found.count = 0;
    sc_entity scope = sc_has(world, asker, sc_instance) ? asker : instance_around(world, asker);
    for (; scope.generation; scope = instance_around(world, scope)) {
        search_instance(finder, scope, name);
        if (finder->found.count > 0) break;
    }
    if (!scope.generation) search_world(finder, name);
    if (!strchr(name, '*')) prefer_own(finder, scope);
    unwrap(finder, name);

    SC_RESERVE(finder->scratch, finder->found.count);
    sc_sort(finder->found.items, finder->found.count, sizeof(sc_entity), finder->scratch.items,
            has_lower_index);
    return (sc_found){finder->found.items, finder->found.count};
}

const char *sc_finder_guess(sc_finder *finder, const char *name) {
    build_index(finder);
    sc_guess guess = {.typed = name};
    SC_ITEMS(candidate, finder->entries) {
        if (candidate->first) sc_guess_consider(&guess, sc_text(finder->world, candidate->name));
    }
    return guess.best;
}
