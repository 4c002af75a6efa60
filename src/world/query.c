// ECS queries: the members of a page that match are the AND of a word for each type.
#include "world/state.h"

uint32_t sc_page_count(const sc_world *world) { return world->alive.count; }

static uint64_t members_of(const sc_storage *storage, uint32_t page) {
    return page < storage->pages.count ? storage->pages.items[page].members : 0;
}

uint64_t sc_page_members(const sc_storage *storage, uint32_t page) {
    uint64_t members = members_of(storage, page);
    return members ? members & storage->world->enabled.items[page] : 0;
}

uint64_t sc_take_change_mark(sc_world *world) { return world->change_clock++; }

uint64_t sc_change_time(const sc_world *world) { return world->change_clock; }

bool sc_page_changed(const sc_storage *storage, uint32_t page, uint64_t mark) {
    return page < storage->pages.count &&
           __atomic_load_n(&storage->pages.items[page].changed, __ATOMIC_RELAXED) > mark;
}

bool sc_any_changed(const sc_storage *storage, uint64_t mark) {
    return __atomic_load_n(&storage->changed, __ATOMIC_RELAXED) > mark;
}

sc_query sc_query_of(const sc_world *world, const sc_type *const *types) {
    sc_query query; // clearing the unused storages would take longer than most loops do
    query.world = world;
    query.storage_count = query.next = 0;
    query.with_disabled = false;
    for (; *types; types++) {
        SC_ASSERT(query.storage_count < SC_MOST_QUERY_TYPES, "a loop takes at most %d types",
                  SC_MOST_QUERY_TYPES);
        query.storages[query.storage_count++] = sc_storage_for(world, *types);
    }
    return query;
}

static inline uint64_t matches_in(const sc_query *query, uint32_t page) {
    uint64_t matches = query->with_disabled ? UINT64_MAX : query->world->enabled.items[page];
    for (uint32_t i = 0; i < query->storage_count; i++) matches &= members_of(query->storages[i], page);
    return matches;
}

// Moves `next` to the next match, and returns the matches of its page from there on. 0 at the end.
static inline uint64_t seek(sc_query *query) {
    uint32_t pages = SC_MIN(query->storages[0]->pages.count, query->world->alive.count);
    uint64_t ahead = UINT64_MAX << query->next % SC_PAGE;
    for (uint32_t page = query->next / SC_PAGE; page < pages; page++, ahead = UINT64_MAX) {
        if (!query->storages[0]->pages.items[page].members) continue;
        uint64_t matches = matches_in(query, page) & ahead;
        if (!matches) continue;
        query->next = page * SC_PAGE + (uint32_t)__builtin_ctzll(matches);
        return matches >> query->next % SC_PAGE;
    }
    return 0;
}

static inline void *values_of(const sc_storage *storage, uint32_t first) {
    return storage->pages.items[first / SC_PAGE].values + (size_t)(first % SC_PAGE) * storage->layout.size;
}

static inline bool yield_entity(sc_query *query, uint32_t index, sc_entity *entity) {
    *entity = (sc_entity){index, query->world->generations.items[index]};
    query->next = index + 1;
    return true;
}

SC_OUT_OF_LINE static bool seek_entity(sc_query *query, sc_entity *entity) {
    return seek(query) && yield_entity(query, query->next, entity);
}

// Most loops are over one type, and most of their steps stay within a page.
bool sc_query_next(sc_query *query, sc_entity *entity) {
    uint32_t next = query->next, page = next / SC_PAGE;
    if (query->storage_count > 1 || next % SC_PAGE == 0) return seek_entity(query, entity);
    uint64_t ahead = query->storages[0]->pages.items[page].members;
    if (!query->with_disabled) ahead &= query->world->enabled.items[page];
    ahead >>= next % SC_PAGE;
    if (!ahead) return seek_entity(query, entity);
    uint32_t index = next + (uint32_t)__builtin_ctzll(ahead);

    // Where members lie a few places apart, the processor does not foresee the next one.
    uint64_t later = ahead & (ahead - 1);
    if (later) __builtin_prefetch(values_of(query->storages[0], next + (uint32_t)__builtin_ctzll(later)));
    return yield_entity(query, index, entity);
}

uint32_t sc_count_types(const sc_world *world, const sc_type *const *types) {
    const sc_query query = sc_query_of(world, types);
    uint32_t count = 0;
    for (uint32_t page = 0; page < world->alive.count; page++)
        count += __builtin_popcountll(matches_in(&query, page));
    return count;
}

static uint32_t leading_run(uint64_t matches) {
    return matches == UINT64_MAX ? SC_PAGE : (uint32_t)__builtin_ctzll(~matches);
}

// How many of the pages from `page` on, at most `most`, are full and lie right after the one before.
static uint32_t full_pages_following(const sc_storage *storage, uint32_t page, uint32_t most) {
    const sc_component_page *pages = storage->pages.items;
    size_t page_bytes = (size_t)storage->layout.size * SC_PAGE;
    uint32_t end = SC_MIN(page + most, storage->pages.count), at = page;
    while (at < end && pages[at].members == UINT64_MAX &&
           pages[at].values == pages[at - 1].values + page_bytes)
        at++;
    return at - page;
}

SC_OUT_OF_LINE static bool seek_span(sc_span *span) {
    enum { MOST_PAGES = 128 }; // bounds the look ahead, which another type may cut short
    sc_query *query = &span->query;
    uint64_t matches = seek(query);
    span->count = leading_run(matches);
    query->next += span->count;
    span->ahead = query->next % SC_PAGE ? matches >> span->count : 0;
    if (span->count == 0 || query->next % SC_PAGE) return span->count > 0;

    const sc_world *world = query->world;
    uint32_t page = query->next / SC_PAGE, more = SC_MIN(MOST_PAGES, world->enabled.count - page),
             enabled = 0;
    for (uint32_t i = 0; i < query->storage_count; i++)
        more = full_pages_following(query->storages[i], page, more);
    while (enabled < more && world->enabled.items[page + enabled] == UINT64_MAX) enabled++;
    span->count += enabled * SC_PAGE;
    query->next += enabled * SC_PAGE;
    return true;
}

// Characters lie between their children, so a page may hold many short runs.
bool sc_span_next(sc_span *span) {
    if (!span->ahead) return seek_span(span);
    uint32_t gap = (uint32_t)__builtin_ctzll(span->ahead);
    uint32_t count = (uint32_t)__builtin_ctzll(~(span->ahead >> gap));
    span->ahead >>= gap + count;
    span->count = count;
    span->query.next += gap + count;
    return true;
}

static uint32_t first_of(const sc_span *span) { return span->query.next - span->count; }

sc_entity sc_span_entity(const sc_span *span, uint32_t i) {
    return sc_entity_at(span->query.world, first_of(span) + i);
}

static inline sc_storage *storage_in(const sc_span *span, const sc_type *type) {
    uint32_t i = 0;
    while (i < span->query.storage_count && span->query.storages[i]->layout.type != type) i++;
    SC_ASSERT(i < span->query.storage_count, "`%s` is not one of the types of this SC_SPANS", type->tag);
    return (sc_storage *)span->query.storages[i];
}

const void *sc_span_read_type(const sc_span *span, const sc_type *type) {
    return values_of(storage_in(span, type), first_of(span));
}

void *sc_span_get_type(const sc_span *span, const sc_type *type) {
    sc_storage *storage = storage_in(span, type);
    for (uint32_t page = first_of(span) / SC_PAGE; page * SC_PAGE < span->query.next; page++) {
        sc_touch(storage, &storage->pages.items[page]);
    }
    return values_of(storage, first_of(span));
}

void *sc_page_values_to_change(sc_world *world, const sc_type *type, uint32_t page) {
    sc_storage *storage = sc_storage_for(world, type);
    sc_touch(storage, &storage->pages.items[page]);
    return storage->pages.items[page].values;
}
