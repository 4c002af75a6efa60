// How SC_EACH, SC_SPANS and SC_EVENTS work. No part of the API.
#pragma once

#include <scoria/world/type.h>

struct sc_world;
struct sc_span;

enum { SC_MOST_QUERY_TYPES = 16 };

// The state of a loop over entities.
typedef struct sc_query {
    const struct sc_world *world;
    const struct sc_storage *storages[SC_MOST_QUERY_TYPES];
    uint32_t storage_count, next;
    bool with_disabled;
} sc_query;

sc_query sc_query_of(const struct sc_world *world, const sc_type *const *types);
bool sc_query_next(sc_query *query, sc_entity *entity);
bool sc_span_next(struct sc_span *span);

// The state of a loop over events.
typedef struct sc_inbox {
    const struct sc_world *world;
    void *copy;
    uint32_t queue, next, end;
} sc_inbox;

sc_inbox sc_inbox_of(const struct sc_world *world, const sc_type *type, void *copy);
const void *sc_inbox_next(sc_inbox *inbox);
