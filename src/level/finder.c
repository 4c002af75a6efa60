// Scoped name lookup, from the innermost instance outward. An instance, or the world, is indexed when a
// search first reaches it, and each answer is kept, so that many askers of one name cost no more than one.
#include "base/sort.h"
#include "base/text.h"

#include <scoria/internal/names.h>
#include <scoria/level.h>

enum { MOST_NAMES_COMPARED = 1 << 20 }; // by all guesses together: past some hundreds, advice helps nobody

// The entities of one name in one scope are chained.
typedef struct entry {
    sc_entity entity;
    sc_name name;
    uint32_t next; // or SC_ABSENT
} entry;

typedef struct range {
    uint32_t first, count;
} range;

// A scope is an instance, or none for the world.
struct sc_finder {
    const sc_world *world;
    SC_ARRAY(entry) entries;
    SC_ARRAY(range) ranges;
    sc_map scopes;  // the range of entries of each
    sc_map chains;  // the first entry, by scope and name
    sc_map answers; // the range of `kept`, by scope and name or pattern
    sc_named_entities kept, found, scratch;
    uint32_t names_compared;
};

sc_finder *sc_finder_create(const sc_world *world) {
    sc_finder *finder = SC_NEW(sc_finder, 1);
    finder->world = world;
    return finder;
}

void sc_finder_destroy(sc_finder *finder) {
    if (!finder) return;
    SC_RELEASE(finder->entries);
    SC_RELEASE(finder->ranges);
    SC_RELEASE(finder->kept);
    SC_RELEASE(finder->found);
    SC_RELEASE(finder->scratch);
    sc_map_release(&finder->scopes);
    sc_map_release(&finder->chains);
    sc_map_release(&finder->answers);
    free(finder);
}

static uint64_t key_of(sc_entity scope, sc_name name) { return sc_hash_word(name.hash, scope.index); }

static range keep_range(sc_finder *finder, sc_map *map, uint64_t key, range kept) {
    sc_map_set(map, key, finder->ranges.count);
    SC_PUSH(finder->ranges, kept);
    return kept;
}

static void add_entry(sc_finder *finder, sc_entity scope, sc_entity entity) {
    const sc_label *label = sc_read(finder->world, entity, sc_label);
    if (!label || !label->name.hash) return;
    uint64_t key = key_of(scope, label->name);
    SC_PUSH(finder->entries, (entry){entity, label->name, sc_map_get(&finder->chains, key)});
    sc_map_set(&finder->chains, key, finder->entries.count - 1);
}

static range entries_of(sc_finder *finder, sc_entity scope) {
    uint32_t known = sc_map_get(&finder->scopes, scope.index), first = finder->entries.count;
    if (known != SC_ABSENT) return finder->ranges.items[known];
    if (scope.generation) {
        SC_FAMILY(finder->world, member, scope) add_entry(finder, scope, member);
    } else {
        SC_EACH_EVEN_DISABLED(finder->world, entity, &sc_label_type) add_entry(finder, scope, entity);
    }
    return keep_range(finder, &finder->scopes, scope.index, (range){first, finder->entries.count - first});
}

// The nearest instance above the entity, or none.
static sc_entity instance_around(const sc_world *world, sc_entity entity) {
    do entity = sc_parent_of(world, entity);
    while (entity.generation && !sc_has(world, entity, sc_instance));
    return entity;
}

static void search(sc_finder *finder, sc_entity scope, const char *name) {
    if (strchr(name, '*')) {
        sc_find_named(finder->world, scope, name, &finder->found);
        return;
    }
    entries_of(finder, scope);
    const entry *entries = finder->entries.items;
    finder->found.count = 0;
    for (uint32_t i = sc_map_get(&finder->chains, key_of(scope, sc_name_for(name))); i != SC_ABSENT;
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

static range answer_in(sc_finder *finder, sc_entity scope, const char *name) {
    uint64_t key = key_of(scope, sc_name_for(name));
    uint32_t known = sc_map_get(&finder->answers, key);
    if (known != SC_ABSENT) return finder->ranges.items[known];

    search(finder, scope, name);
    if (!strchr(name, '*')) prefer_own(finder, scope);
    unwrap(finder, name);
    SC_RESERVE(finder->scratch, finder->found.count);
    sc_sort(finder->found.items, finder->found.count, sizeof(sc_entity), finder->scratch.items,
            has_lower_index);

    const range answer = {finder->kept.count, finder->found.count};
    SC_ITEMS(entity, finder->found) SC_PUSH(finder->kept, *entity);
    return keep_range(finder, &finder->answers, key, answer);
}

sc_found sc_finder_find(sc_finder *finder, sc_entity asker, const char *name) {
    const sc_world *world = finder->world;
    sc_entity scope = sc_has(world, asker, sc_instance) ? asker : instance_around(world, asker);
    for (;; scope = instance_around(world, scope)) {
        range answer = answer_in(finder, scope, name);
        if (answer.count > 0) return (sc_found){finder->kept.items + answer.first, answer.count};
        if (!scope.generation) return (sc_found){0};
    }
}

const char *sc_finder_guess(sc_finder *finder, const char *name) {
    if (finder->names_compared > MOST_NAMES_COMPARED) return NULL;
    const range all = entries_of(finder, SC_NO_ENTITY);
    finder->names_compared += all.count;
    sc_guess guess = {.typed = name};
    for (uint32_t i = all.first; i < all.first + all.count; i++) {
        const entry *candidate = &finder->entries.items[i];
        if (candidate->next == SC_ABSENT) sc_guess_consider(&guess, sc_text(finder->world, candidate->name));
    }
    return guess.best;
}
