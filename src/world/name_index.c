// The name index behind sc_find_named: a cache that keeps up with the labels by their change stamps.
//
// It has three layers. Each distinct name chains the entities that bear it. Each pattern lists the
// names that it matches. And once there are many patterns, an inverted index of n-grams (short runs of bytes)
// gives a new pattern the few names that are worth trying.

#include "base/sort.h"
#include "world/state.h"

#include <scoria/internal/names.h>

enum {
    SMALL_FAMILY = 64, // members, which are quicker to walk than to look up
    FEW_PATTERNS = 16, // which are quicker to try on every name than to find n-grams for
    SHORT_GRAM = 3,    // bytes: most patterns have a literal run of this length
    LONG_GRAM = 6,     // bytes: enough to tell numbered names apart
};

typedef struct name_entry {
    sc_name name;
    uint32_t first, count; // of the entities that bear it; the last one's `next` is SC_ABSENT
} name_entry;

typedef struct bearer {
    uint32_t name; // one more than its place in `names`, or 0
    uint32_t previous, next;
} bearer;

typedef struct pattern_entry {
    SC_ARRAY(uint32_t) names;
    uint32_t names_tried;
} pattern_entry;

// The names that hold one n-gram are chained, newest first.
typedef struct posting {
    uint32_t name, next;
    uint32_t length; // of the chain from here on
} posting;

struct sc_name_index {
    uint64_t mark;
    SC_ARRAY(name_entry) names; // only ever added to
    SC_ARRAY(bearer) bearers;   // by entity index
    SC_ARRAY(pattern_entry) patterns;
    SC_ARRAY(posting) postings;
    sc_map name_places, pattern_places, first_postings;
    uint32_t names_posted;
};

void sc_name_index_destroy(sc_name_index *index) {
    if (!index) return;
    SC_ITEMS(pattern, index->patterns) SC_RELEASE(pattern->names);
    SC_RELEASE(index->names);
    SC_RELEASE(index->bearers);
    SC_RELEASE(index->patterns);
    SC_RELEASE(index->postings);
    sc_map_release(&index->name_places);
    sc_map_release(&index->pattern_places);
    sc_map_release(&index->first_postings);
    free(index);
}

// ---- Who bears each name

static void remove_bearer(sc_name_index *index, uint32_t entity) {
    bearer *all = index->bearers.items, gone = all[entity];
    name_entry *entry = &index->names.items[gone.name - 1];
    *(gone.previous == SC_ABSENT ? &entry->first : &all[gone.previous].next) = gone.next;
    if (gone.next != SC_ABSENT) all[gone.next].previous = gone.previous;
    entry->count--;
    all[entity].name = 0;
}

static void add_bearer(sc_name_index *index, uint32_t entity, sc_name name) {
    uint32_t place = sc_map_get(&index->name_places, name.hash);
    if (place == SC_ABSENT) {
        place = index->names.count;
        sc_map_set(&index->name_places, name.hash, place);
        SC_PUSH(index->names, (name_entry){name, SC_ABSENT, 0});
    }
    name_entry *entry = &index->names.items[place];
    index->bearers.items[entity] = (bearer){place + 1, SC_ABSENT, entry->first};
    if (entry->first != SC_ABSENT) index->bearers.items[entry->first].previous = entity;
    entry->first = entity;
    entry->count++;
}

static void follow_labels(sc_name_index *index, const sc_world *world) {
    const sc_storage *labels = world->labels;
    if (!sc_any_changed(labels, index->mark)) return;
    SC_EXTEND(index->bearers, (size_t)labels->pages.count * SC_PAGE);
    for (uint32_t page = 0; page < labels->pages.count; page++) {
        if (!sc_page_changed(labels, page, index->mark)) continue;
        for (uint32_t entity = page * SC_PAGE; entity < (page + 1) * SC_PAGE; entity++) {
            const sc_label *label = (const sc_label *)sc_value_at(labels, entity);
            uint32_t known = index->bearers.items[entity].name;
            if (known && label && sc_same_name(index->names.items[known - 1].name, label->name)) continue;
            if (known) remove_bearer(index, entity);
            if (label) add_bearer(index, entity, label->name);
        }
    }
    index->mark = sc_take_change_mark(labels->world);
}

// ---- Which names match a pattern

// Calls `visit` with each n-gram of the text. The text counts as lying between two zero bytes, so that its
// ends have n-grams of their own. In a pattern, no n-gram crosses a star.
static void visit_grams(const char *text, bool is_pattern, void (*visit)(void *context, uint64_t gram),
                        void *context) {
    uint64_t recent = 0;
    uint32_t run = 1;
    do {
        recent = recent << 8 | (unsigned char)*text;
        run = is_pattern && *text == '*' ? 0 : run + 1;
        if (run >= SHORT_GRAM) visit(context, recent << (64 - 8 * SHORT_GRAM) | SHORT_GRAM);
        if (run >= LONG_GRAM) visit(context, recent << (64 - 8 * LONG_GRAM) | LONG_GRAM);
    } while (*text++);
}

static void post_name(void *context, uint64_t gram) {
    sc_name_index *index = context;
    uint32_t first = sc_map_get(&index->first_postings, gram);
    posting head = first == SC_ABSENT ? (posting){.name = SC_ABSENT} : index->postings.items[first];
    if (head.name == index->names_posted) return;
    sc_map_set(&index->first_postings, gram, index->postings.count);
    SC_PUSH(index->postings, (posting){index->names_posted, first, head.length + 1});
}

typedef struct rarest_gram {
    const sc_name_index *index;
    uint32_t first, length; // of its chain; the length is UINT32_MAX if the pattern has no n-gram
} rarest_gram;

static void consider_gram(void *context, uint64_t gram) {
    rarest_gram *rarest = context;
    uint32_t first = sc_map_get(&rarest->index->first_postings, gram);
    uint32_t length = first == SC_ABSENT ? 0 : rarest->index->postings.items[first].length;
    if (length < rarest->length) *rarest = (rarest_gram){rarest->index, first, length};
}

static rarest_gram rarest_gram_of(sc_name_index *index, const sc_world *world, const char *pattern) {
    rarest_gram rarest = {index, SC_ABSENT, UINT32_MAX};
    if (index->patterns.count <= FEW_PATTERNS) return rarest;
    for (; index->names_posted < index->names.count; index->names_posted++)
        visit_grams(sc_text(world, index->names.items[index->names_posted].name), false, post_name, index);
    visit_grams(pattern, true, consider_gram, &rarest);
    return rarest;
}

static void try_name(const sc_name_index *index, const sc_world *world, const char *pattern,
                     pattern_entry *entry, uint32_t name) {
    if (sc_matches(pattern, sc_text(world, index->names.items[name].name))) SC_PUSH(entry->names, name);
}

// The pattern's entry, having tried it on the names that are new to it.
static const pattern_entry *entry_for(sc_name_index *index, const sc_world *world, const char *pattern) {
    sc_name key = sc_name_for(pattern);
    if (sc_map_get(&index->pattern_places, key.hash) == SC_ABSENT) {
        sc_map_set(&index->pattern_places, key.hash, index->patterns.count);
        SC_PUSH(index->patterns, (pattern_entry){0});
    }
    pattern_entry *entry = &index->patterns.items[sc_map_get(&index->pattern_places, key.hash)];
    if (entry->names_tried == index->names.count) return entry;

    rarest_gram rarest = rarest_gram_of(index, world, pattern);
    if (rarest.length == UINT32_MAX) {
        for (uint32_t name = entry->names_tried; name < index->names.count; name++)
            try_name(index, world, pattern, entry, name);
    }
    const posting *postings = index->postings.items;
    for (uint32_t at = rarest.first; at != SC_ABSENT && postings[at].name >= entry->names_tried;
         at = postings[at].next)
        try_name(index, world, pattern, entry, postings[at].name);
    entry->names_tried = index->names.count;
    return entry;
}

// ---- Searching

static bool is_small_family(const sc_world *world, sc_entity scope) {
    uint32_t members = 0;
    SC_FAMILY(world, member, scope) {
        if (++members > SMALL_FAMILY) return false;
    }
    return true;
}

// Whether the family has fewer members than the pattern has matches. It takes as many steps as the lesser.
static bool is_outnumbered(const sc_name_index *index, const sc_world *world, sc_entity scope,
                           const pattern_entry *matches) {
    uint32_t next = 0, spare = 0;
    SC_FAMILY(world, member, scope) {
        if (spare == 0 && next == matches->names.count) return false;
        spare = spare ? spare - 1 : index->names.items[matches->names.items[next++]].count;
    }
    return true;
}

static void add_if_named(const sc_world *world, sc_entity entity, const char *pattern,
                         sc_named_entities *found) {
    const sc_label *label = sc_storage_read(world->labels, entity);
    if (label && sc_matches(pattern, sc_text(world, label->name))) SC_PUSH(*found, entity);
}

// Returns false, having found nothing, if a walk of the scope is quicker.
static bool search_index(const sc_world *world, sc_entity scope, const char *pattern,
                         sc_named_entities *found) {
    if (scope.generation && is_small_family(world, scope)) return false;
    if (!world->scratch->names) world->scratch->names = SC_NEW(sc_name_index, 1);
    sc_name_index *index = world->scratch->names;
    follow_labels(index, world);
    const pattern_entry *matches = entry_for(index, world, pattern);
    if (scope.generation && is_outnumbered(index, world, scope, matches)) return false;

    SC_ITEMS(name, matches->names) {
        for (uint32_t at = index->names.items[*name].first; at != SC_ABSENT;
             at = index->bearers.items[at].next) {
            sc_entity entity = sc_entity_at(world, at);
            if (!scope.generation || sc_is_within(world, entity, scope)) SC_PUSH(*found, entity);
        }
    }
    return true;
}

static void search_scope(const sc_world *world, sc_entity scope, const char *pattern,
                         sc_named_entities *found) {
    if (scope.generation) {
        SC_FAMILY(world, member, scope) add_if_named(world, member, pattern, found);
    } else {
        SC_EACH_EVEN_DISABLED(world, entity, &sc_label_type) add_if_named(world, entity, pattern, found);
    }
}

static bool has_lower_index(const void *a, const void *b) {
    return ((const sc_entity *)a)->index < ((const sc_entity *)b)->index;
}

// While other threads may be looking, the index is left alone.
void sc_find_named(const sc_world *world, sc_entity scope, const char *pattern, sc_named_entities *found) {
    found->count = 0;
    if (world->shared || !search_index(world, scope, pattern, found))
        search_scope(world, scope, pattern, found);
    if (found->count < 2) return;
    SC_RESERVE(*found, 2 * (size_t)found->count);
    sc_sort(found->items, found->count, sizeof *found->items, found->items + found->count, has_lower_index);
}
