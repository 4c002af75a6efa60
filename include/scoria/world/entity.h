// Entities, their components, and loops over them.
//
//     sc_entity jar = sc_spawn(world);
//     sc_add(world, jar, sc_health)->max = 10;
//
// A pointer to a component stays valid until the component is removed. But take it anew in each run of a
// system: the engine looks for changes only where sc_get, sc_add or SC_SPANS have been.
// An entity that is gone has no components, and removing from it or destroying it does nothing.
#pragma once

#include <scoria/internal/loops.h>
#include <scoria/world/type.h>

// A game's worlds are made by sc_run, and lent to its systems.
typedef struct sc_world sc_world;

#define SC_NO_ENTITY ((sc_entity){0, 0})    // none
#define SC_WORLD_ENTITY ((sc_entity){0, 1}) // holds the singletons, and the properties of the Blender scene

// A list of types, each written as `&tag_type`.
#define SC_TYPES(...) ((const sc_type *const[]){__VA_ARGS__, NULL})

// Whether two handles mean one entity.
static inline bool sc_same(sc_entity a, sc_entity b) {
    return a.index == b.index && a.generation == b.generation;
}

// A new entity has no components. It exists until it is destroyed, enabled or not.
sc_entity sc_spawn(sc_world *world);
void sc_destroy(sc_world *world, sc_entity entity); // at once, with whatever is attached to it
bool sc_exists(const sc_world *world, sc_entity entity);

// ---- Components

// Adds the component with its defaults, or returns the one that is there.
#define sc_add(world, entity, tag) ((struct tag *)sc_add_type(world, entity, &tag##_type))
#define sc_remove(world, entity, tag) sc_remove_type(world, entity, &tag##_type)
#define sc_has(world, entity, tag) (sc_read_type(world, entity, &tag##_type) != NULL)

// The component, to change or only to read; NULL if the entity lacks it.
#define sc_get(world, entity, tag) ((struct tag *)sc_get_type(world, entity, &tag##_type))
#define sc_read(world, entity, tag) ((const struct tag *)sc_read_type(world, entity, &tag##_type))

// World-wide state, such as a score. It is added on first use. On a const world, sc_read SC_WORLD_ENTITY.
#define sc_singleton(world, tag) sc_add(world, SC_WORLD_ENTITY, tag)

// The same, for a type that is known only at run time.
void *sc_add_type(sc_world *world, sc_entity entity, const sc_type *type);
void sc_remove_type(sc_world *world, sc_entity entity, const sc_type *type);
void *sc_get_type(sc_world *world, sc_entity entity, const sc_type *type);
const void *sc_read_type(const sc_world *world, sc_entity entity, const sc_type *type);

// ---- Loops

// Visits each enabled entity that has all the types, up to 16, in order of index. The body may spawn,
// destroy, add and remove: what no longer matches is skipped, and what is new may or may not be visited.
#define SC_EACH(world, entity, ...)                                                                         \
    for (sc_query entity##_query = sc_query_of(world, SC_TYPES(__VA_ARGS__)); entity##_query.storage_count; \
         entity##_query.storage_count = 0)                                                                  \
        for (sc_entity entity; sc_query_next(&entity##_query, &entity);)

// The same entities, as runs that lie in plain arrays. The body must not spawn, destroy, add or remove.
//
//     SC_SPANS(world, span, &spark_type) {
//         struct spark *sparks = sc_span_get(&span, spark);
//         for (uint32_t i = 0; i < span.count; i++) sparks[i].age += SC_TICK;
//     }
#define SC_SPANS(world, span, ...) \
    for (sc_span span = {.query = sc_query_of(world, SC_TYPES(__VA_ARGS__))}; sc_span_next(&span);)
#define sc_span_get(span, tag) ((struct tag *)sc_span_get_type(span, &tag##_type))
#define sc_span_read(span, tag) ((const struct tag *)sc_span_read_type(span, &tag##_type))

// One such run.
typedef struct sc_span {
    uint32_t count; // of entities

    // The engine's own.
    sc_query query;
    uint64_t ahead;
} sc_span;

sc_entity sc_span_entity(const sc_span *span, uint32_t i); // whose components are at that place in the arrays

// How many SC_EACH would visit.
#define sc_count(world, ...) sc_count_types(world, SC_TYPES(__VA_ARGS__))

// For types that are known only at run time. The list ends with NULL.
void *sc_span_get_type(const sc_span *span, const sc_type *type);
const void *sc_span_read_type(const sc_span *span, const sc_type *type);
uint32_t sc_count_types(const sc_world *world, const sc_type *const *types);

// Like SC_EACH, but also visits disabled entities and prefabs.
#define SC_EACH_EVEN_DISABLED(world, entity, ...)                                    \
    for (sc_query entity##_query = sc_query_of(world, SC_TYPES(__VA_ARGS__));        \
         !entity##_query.with_disabled;)                                             \
        for (sc_entity entity = (entity##_query.with_disabled = true, SC_NO_ENTITY); \
             sc_query_next(&entity##_query, &entity);)

// ---- Lists. A list belongs to the component that holds it, and goes when the component does.
// A pointer to items is good until any list of the world next grows. Events cannot hold lists.

// Pushing takes a pointer to the list, and returns the new item, which is zero. The others take the list
// itself, and return its first item. To shorten a list, lower its `count`.
#define sc_list_push(world, list, item_type) ((item_type *)sc_list_append(world, list, sizeof(item_type), 1))
#define sc_list_get(world, list, item_type) ((item_type *)sc_list_items(world, list))
#define sc_list_read(world, list, item_type) ((const item_type *)sc_list_items(world, list))

// The same by size. sc_list_append returns the first new item.
void *sc_list_append(sc_world *world, sc_list *list, size_t item_size, uint32_t count);
void *sc_list_items(const sc_world *world, sc_list list);

// ---- Names

// From text to a name, and back: "" for a name whose text neither the world nor its library has seen.
sc_name sc_intern(sc_world *world, const char *text);
const char *sc_text(const sc_world *world, sc_name name); // lasts as long as the world

// The component that holds an entity's name.
typedef struct sc_label {
    sc_name name; // the Blender object's
    sc_name path; // where in the level it came from, which identifies it in saves; none if spawned later
} sc_label;
SC_DECLARE_TYPE(sc_label);

// Names need not be unique.
void sc_set_name(sc_world *world, sc_entity entity, const char *name);

// "" if it has none. An entity that was destroyed keeps its name for as long as events can mention it.
const char *sc_name_of(const sc_world *world, sc_entity entity);

// The first entity of that name, enabled or not, or none. It searches, so keep the handle.
sc_entity sc_find(const sc_world *world, const char *name);
