// Writes the trace of `sim`: for each tick, a line of JSON with the events and the watched entities.
#include "app/cli/trace.h"

#include "app/cli/values.h"
#include "app/cli/words.h"
#include "world/store.h"

#include <inttypes.h>

typedef struct pattern {
    const char *text;
    bool matched;
} pattern;

typedef struct watched {
    sc_entity entity;
    uint32_t namesake; // from 1, among the watched entities of one name
} watched;

typedef struct column {
    const sc_type *type;
    const char *key;
} column;

struct sc_tracer {
    char *watch; // cut up into the patterns
    SC_ARRAY(pattern) patterns;

    // Matching every name in every tick would cost more than the tick, so the matches are cached.
    SC_ARRAY(watched) entities;
    uint64_t mark;
    SC_ARRAY(column) columns;

    sc_bytes line;
};

sc_tracer *sc_tracer_create(const char *watch) {
    sc_tracer *trace = SC_NEW(sc_tracer, 1);
    trace->watch = sc_format("%s", watch ? watch : "");
    for (char *rest = trace->watch, *item; (item = sc_next_item(&rest));)
        SC_PUSH(trace->patterns, (pattern){item, false});
    return trace;
}

void sc_tracer_destroy(sc_tracer *trace) {
    free(trace->watch);
    SC_RELEASE(trace->patterns);
    SC_RELEASE(trace->entities);
    SC_RELEASE(trace->columns);
    SC_RELEASE(trace->line);
    free(trace);
}

void sc_tracer_forget_world(sc_tracer *trace) {
    trace->mark = 0;
    trace->columns.count = 0;
}

// The scene is no object, so a pattern such as * leaves it out.
static bool is_watched(sc_tracer *trace, const char *name, bool is_scene) {
    bool any = false;
    SC_ITEMS(candidate, trace->patterns) {
        if (is_scene ? strcmp(candidate->text, name) == 0 : sc_matches(candidate->text, name)) {
            any = candidate->matched = true;
        }
    }
    return any;
}

static void watch_entity(sc_tracer *trace, sc_map *namesakes, sc_entity entity, const char *name) {
    uint64_t key = sc_name_for(name).hash;
    uint32_t before = sc_map_get(namesakes, key), namesake = before == SC_ABSENT ? 1 : before + 1;
    sc_map_set(namesakes, key, namesake);
    SC_PUSH(trace->entities, (watched){entity, namesake});
}

static void find_entities(sc_tracer *trace, sc_world *world) {
    if (trace->mark && !sc_any_changed(sc_storage_of(world, &sc_label_type), trace->mark)) return;
    trace->mark = sc_take_change_mark(world);
    trace->entities.count = 0;
    sc_map namesakes = {0};
    SC_EACH_EVEN_DISABLED(world, entity, &sc_label_type) {
        const char *name = sc_name_of(world, entity);
        if (*name && !sc_in_prefab(world, entity) && is_watched(trace, name, false)) {
            watch_entity(trace, &namesakes, entity, name);
        }
    }
    if (is_watched(trace, SC_SCENE_NAME, true))
        watch_entity(trace, &namesakes, SC_WORLD_ENTITY, SC_SCENE_NAME);
    sc_map_release(&namesakes);
}

static void find_columns(sc_tracer *trace, const sc_world *world) {
    const sc_type *const *types = sc_world_types(world);
    if (!types[trace->columns.count]) return; // a world's types only grow in number
    for (trace->columns.count = 0; *types; types++) {
        const char *name = sc_type_name(*types);
        bool hidden = sc_find_type(world, name) != *types;
        SC_PUSH(trace->columns, (column){*types, hidden ? (*types)->tag : name});
    }
}

static void write_entity(sc_tracer *trace, const sc_world *world, const watched *subject) {
    sc_bytes *out = &trace->line;
    sc_json_item(out);
    sc_json_entity(out, world, subject->entity);
    if (subject->namesake > 1) {
        out->count--; // back into the quotes
        sc_bytes_print(out, "#%" PRIu32 "\"", subject->namesake);
    }
    sc_json_raw(out, ": {");
    SC_ITEMS(kind, trace->columns) {
        const void *component = sc_read_type(world, subject->entity, kind->type);
        if (!component) continue;
        sc_json_key(out, kind->key);
        sc_json_record(out, world, kind->type, component);
    }
    sc_json_raw(out, "}");
}

typedef struct event_writer {
    sc_bytes *out;
    const sc_world *world;
} event_writer;

static void write_event(void *context, const sc_any_event *event) {
    event_writer *writer = context;
    sc_json_item(writer->out);
    sc_json_event(writer->out, writer->world, event->type, event->value);
}

const sc_bytes *sc_tracer_tick(sc_tracer *trace, sc_world *world) {
    sc_bytes *out = &trace->line;
    out->count = 0;
    sc_bytes_print(out, "{\"tick\": %" PRIu32 ", \"hash\": \"%016" PRIx64 "\", \"events\": [", sc_now(world),
                   sc_world_hash(world));
    sc_visit_events(world, write_event, &(event_writer){out, world});
    sc_json_raw(out, "], \"entities\": {");
    if (trace->patterns.count > 0) {
        find_entities(trace, world);
        find_columns(trace, world);
        SC_ITEMS(subject, trace->entities) write_entity(trace, world, subject);
    }
    sc_json_raw(out, "}}\n");
    return out;
}

void sc_tracer_warn_of_unmatched(const sc_tracer *trace, sc_world *world) {
    SC_ITEMS(unmatched, trace->patterns) {
        if (unmatched->matched) continue;
        sc_guess guess = {.typed = unmatched->text};
        SC_EACH_EVEN_DISABLED(world, entity, &sc_label_type)
            sc_guess_consider(&guess, sc_name_of(world, entity));
        sc_error error;
        sc_fail_unknown(&error, "entity", &guess);
        sc_warn(sc_world_warnings(world), "watch", "", "--watch: %s", error.message);
    }
}
