#include "world/save/changes.h"

#include "world/save/fields.h"

enum { MOST_LINES_DESCRIBED = 40 };

typedef struct comparison {
    const sc_entity_keys *now, *before;
    sc_bytes *out;
    sc_bytes other; // one field as it was before
} comparison;

static uint32_t begin_entry(sc_bytes *out, bool present) {
    SC_PUSH(*out, present);
    return sc_begin_section(out);
}

// Closes the section, or takes the whole entry back from `entry` if it says nothing.
static void end_entry(sc_bytes *out, uint32_t entry, uint32_t section, bool needed_even_if_empty) {
    if (out->count > section || needed_even_if_empty) {
        sc_end_section(out, section);
    } else {
        out->count = entry;
    }
}

static void write_field_if_changed(comparison *job, const sc_field *field, const void *now,
                                   const void *before) {
    uint32_t start = job->out->count;
    sc_write_field(job->out, job->now, field, now);
    if (!before) return;
    job->other.count = 0;
    sc_write_field(&job->other, job->before, field, before);
    bool same = job->out->count - start == job->other.count &&
                memcmp(job->out->items + start, job->other.items, job->other.count) == 0;
    if (same) job->out->count = start;
}

static void write_component(comparison *job, const sc_layout *layout, const void *now, const void *before) {
    if (!now && !before) return;
    bool is_plain = layout->lists.count == 0 && layout->entities.count == 0;
    if (now && before && is_plain && memcmp(now, before, layout->size) == 0) return;

    uint32_t entry = job->out->count;
    sc_write_text(job->out, layout->type->tag);
    uint32_t section = begin_entry(job->out, now);
    for (uint32_t i = 0; now && i < layout->type->field_count; i++) {
        write_field_if_changed(job, &layout->type->fields[i], now, before);
    }
    end_entry(job->out, entry, section, !now || !before);
}

static void write_entity(comparison *job, uint64_t key) {
    sc_entity now = sc_entity_of(job->now, key), before = sc_entity_of(job->before, key);
    uint32_t entry = job->out->count;
    SC_WRITE(job->out, key);
    uint32_t section = begin_entry(job->out, now.generation);
    for (uint32_t i = 0; now.generation && i < job->now->world->storages.count; i++) {
        const sc_storage *storage = &job->now->world->storages.items[i];
        write_component(job, &storage->layout, sc_storage_read(storage, now),
                        sc_storage_read(&job->before->world->storages.items[i], before));
    }
    end_entry(job->out, entry, section, !now.generation || !before.generation);
}

static void write_entities(sc_bytes *out, const sc_entity_keys *now, const sc_entity_keys *before) {
    comparison job = {.now = now, .before = before, .out = out};
    SC_ITEMS(key, now->keys) {
        if (*key) write_entity(&job, *key);
    }
    SC_ITEMS(key, before->keys) {
        if (*key && !sc_entity_of(now, *key).generation) write_entity(&job, *key);
    }
    SC_RELEASE(job.other);
}

void sc_write_changes(sc_bytes *out, const sc_entity_keys *now, const sc_entity_keys *before) {
    SC_WRITE(out, now->world->clock.now);
    SC_WRITE(out, now->world->clock.paused);
    SC_WRITE(out, now->world->clock.random);
    write_entities(out, now, before);
}

typedef struct entry {
    uint64_t key;    // of an entity
    const char *tag; // of a component
    uint8_t present;
    sc_reader inside;
} entry;

static bool finish_entry(sc_reader *in, entry *next) {
    SC_READ(in, next->present);
    next->inside = sc_read_section(in);
    return !in->failed;
}

static bool next_entity(sc_reader *in, entry *next) {
    return in->left && SC_READ(in, next->key) && finish_entry(in, next);
}

static bool next_component(sc_reader *in, entry *next) {
    if (!in->left) return false;
    next->tag = sc_read_text(in);
    return finish_entry(in, next);
}

static bool apply_components(sc_reader *in, const sc_entity_keys *table, sc_entity entity) {
    for (entry component; next_component(in, &component);) {
        const sc_type *type = sc_type_tagged(table->world->types.items, component.tag);
        if (type && !component.present) sc_remove_type(table->world, entity, type);
        if (!type || !component.present) continue;
        sc_read_fields(&component.inside, table, type, sc_add_type(table->world, entity, type));
        in->failed |= component.inside.failed;
    }
    return !in->failed;
}

// The level may have lost an object that something was attached to.
static bool relink(sc_world *world) {
    SC_EACH_EVEN_DISABLED(world, child, &sc_parent_type) {
        if (!sc_lives(world, sc_read(world, child, sc_parent)->entity)) sc_remove(world, child, sc_parent);
    }
    return sc_rebuild_hierarchy(world);
}

// Three passes: spawn, so that fields can point at any entity; set; and destroy, once families are right.
bool sc_apply_changes(sc_reader *in, sc_entity_keys *table) {
    sc_world *world = table->world;
    SC_READ(in, world->clock.now);
    SC_READ(in, world->clock.paused);
    SC_READ(in, world->clock.random);

    entry next;
    for (sc_reader pass = *in; next_entity(&pass, &next);) {
        if (table->indices.count >= SC_MOST_ENTITIES) return false;
        if (sc_was_spawned(next.key)) sc_entity_keys_add(table, sc_spawn(world), next.key);
    }
    for (sc_reader pass = *in; next_entity(&pass, &next);) {
        sc_entity entity = sc_entity_of(table, next.key);
        if (entity.generation && !apply_components(&next.inside, table, entity)) return false;
    }
    if (!relink(world)) return false;

    while (next_entity(in, &next)) {
        sc_entity entity = sc_entity_of(table, next.key);
        if (!next.present && entity.index) sc_destroy_unseen(world, entity);
    }
    return !in->failed;
}

typedef struct description {
    sc_bytes *text;
    const char *name;
    uint32_t index, lines;
} description;

static void add_line(description *job, const char *component, const char *joint, const char *rest) {
    if (job->lines++ >= MOST_LINES_DESCRIBED) return;
    if (*job->name) {
        sc_bytes_print(job->text, "%s: %s%s%s\n", job->name, component, joint, rest);
    } else {
        sc_bytes_print(job->text, "entity %u: %s%s%s\n", job->index, component, joint, rest);
    }
}

static void describe_components(description *job, sc_reader *in, const sc_world *before, sc_entity entity) {
    for (entry component; next_component(in, &component);) {
        const sc_type *type = sc_type_tagged(before->types.items, component.tag);
        if (!component.present || !sc_read_type(before, entity, type)) {
            add_line(job, sc_type_name(type), " ", component.present ? "is extra" : "is missing");
            continue;
        }
        for (sc_reader *fields = &component.inside; fields->left; sc_read_section(fields)) {
            add_line(job, sc_type_name(type), ".", sc_read_text(fields));
        }
    }
}

void sc_describe_changes(sc_bytes *text, const sc_entity_keys *now, const sc_entity_keys *before) {
    sc_bytes changes = {0};
    write_entities(&changes, now, before);
    description job = {.text = text};
    entry next;
    for (sc_reader in = {.next = changes.items, .left = changes.count}; next_entity(&in, &next);) {
        const sc_entity_keys *holder = next.present ? now : before;
        sc_entity entity = sc_entity_of(holder, next.key), earlier = sc_entity_of(before, next.key);
        job.name = entity.index ? sc_name_of(holder->world, entity) : "the world";
        job.index = entity.index;
        if (next.present && earlier.generation) {
            describe_components(&job, &next.inside, before->world, earlier);
        } else {
            add_line(&job, "", "", next.present ? "is extra" : "is missing");
        }
    }
    if (job.lines > MOST_LINES_DESCRIBED)
        sc_bytes_print(text, "and %u more\n", job.lines - MOST_LINES_DESCRIBED);
    SC_RELEASE(changes);
}
