#include "world/save/changes.h"

#include "world/save/fields.h"

enum { MOST_LINES_DESCRIBED = 40 };

// What an entry says of its entity or component. Files hold these numbers.
typedef enum presence { ABSENT, PRESENT, REPLACED } presence;

// ---- Writing

typedef enum extent { DIFFERENCES, WITH_PLACEMENT, WHOLE } extent;

typedef struct comparison {
    const sc_entity_keys *now, *before;
    sc_bytes *out;
    sc_bytes other;      // one field as it was before
    bool shares_handles; // a handle has the same key in both worlds
} comparison;

static uint32_t begin_entry(sc_bytes *out, presence present) {
    SC_PUSH(*out, (uint8_t)present);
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
    if (now && before && !layout->lists.count && memcmp(now, before, layout->size) == 0 &&
        (!layout->entities.count || job->shares_handles))
        return;

    uint32_t entry = job->out->count;
    sc_write_text(job->out, layout->type->tag);
    uint32_t section = begin_entry(job->out, now ? PRESENT : ABSENT);
    for (uint32_t i = 0; now && i < layout->type->field_count; i++) {
        write_field_if_changed(job, &layout->type->fields[i], now, before);
    }
    end_entry(job->out, entry, section, !now || !before);
}

static sc_entity living(const sc_entity_keys *table, uint64_t key) {
    sc_entity entity = sc_entity_of(table, key);
    return entity.generation && sc_lives(table->world, entity) ? entity : SC_NO_ENTITY;
}

static bool is_placement(const sc_type *type) {
    return type == &sc_transform_type || type == &sc_parent_type;
}

// Returns whether the entity differs.
static bool write_entity(comparison *job, uint64_t key, extent how_much) {
    sc_entity now = living(job->now, key),
              before = how_much == WHOLE ? SC_NO_ENTITY : living(job->before, key);
    uint32_t entry = job->out->count;
    SC_WRITE(job->out, key);
    uint32_t section = begin_entry(job->out, !now.generation     ? ABSENT
                                             : how_much == WHOLE ? REPLACED
                                                                 : PRESENT);
    for (uint32_t i = 0; now.generation && i < job->now->world->storages.count; i++) {
        const sc_storage *storage = &job->now->world->storages.items[i];
        const void *value = sc_storage_read(storage, now);
        const void *earlier = sc_storage_read(&job->before->world->storages.items[i], before);
        bool is_forced = how_much == WITH_PLACEMENT && value && is_placement(storage->layout.type);
        write_component(job, &storage->layout, value, is_forced ? NULL : earlier);
    }
    end_entry(job->out, entry, section, !now.generation || !before.generation);
    return job->out->count > entry;
}

static uint64_t members_of(const sc_storage *storage, uint32_t page) {
    return page < storage->pages.count ? storage->pages.items[page].members : 0;
}

// A bit for each entity of the page whose component has other bytes in the two worlds, or holds a list.
static uint64_t differing_in(const sc_storage *now, const sc_storage *before, uint32_t page) {
    uint64_t both = members_of(now, page) & members_of(before, page);
    uint64_t differing = members_of(now, page) ^ members_of(before, page);
    if (!both || now->layout.lists.count) return differing | both;
    const char *these = now->pages.items[page].values, *those = before->pages.items[page].values;
    size_t size = now->layout.size;
    if (memcmp(these, those, size * SC_PAGE) == 0) return differing;
    SC_BITS(bit, both) {
        if (memcmp(these + bit * size, those + bit * size, size) != 0) differing |= sc_bit_of((uint32_t)bit);
    }
    return differing;
}

// Writes the entities of one of the start's pages that play has changed, and their start values to `undo`.
static void write_page(comparison *job, comparison *undo, uint32_t page) {
    const sc_world *world = job->now->world, *start = job->before->world;
    uint64_t suspects = 0;
    for (uint32_t i = 0; i < world->storages.count; i++)
        suspects |= differing_in(&world->storages.items[i], &start->storages.items[i], page);

    SC_BITS(bit, start->alive.items[page]) {
        uint32_t index = page * SC_PAGE + (uint32_t)bit;
        sc_entity entity = {index, start->generations.items[index]};
        uint64_t key = job->now->start->keys[index];
        bool lives = sc_lives(world, entity);
        bool has_changed = (!lives || suspects >> bit & 1) && write_entity(job, key, DIFFERENCES);
        if (!undo->out) continue;
        if (!(start->enabled.items[page] >> bit & 1) && sc_in_prefab(start, entity)) {
            write_entity(undo, key, WHOLE);
        } else if (has_changed && lives) {
            write_entity(undo, key, WITH_PLACEMENT);
        }
    }
}

void sc_write_changes(sc_bytes *changes, sc_bytes *start_values, const sc_entity_keys *now) {
    const sc_entity_keys start = {.world = now->start->world, .start = now->start};
    comparison job = {.now = now, .before = &start, .out = changes, .shares_handles = true};
    comparison undo = {.now = &start, .before = now, .out = start_values, .shares_handles = true};
    SC_WRITE(changes, now->world->clock.now);
    SC_WRITE(changes, now->world->clock.paused);
    SC_WRITE(changes, now->world->clock.random);
    for (uint32_t page = 0; page < start.world->alive.count; page++) write_page(&job, &undo, page);
    SC_ITEMS(entity, now->spawned) write_entity(&job, sc_key_of(now, *entity), DIFFERENCES);
    SC_RELEASE(job.other);
    SC_RELEASE(undo.other);
}

void sc_write_slots(sc_bytes *out, const sc_entity_keys *now) {
    SC_ITEMS(entity, now->spawned) {
        uint64_t predecessor = entity->index < now->start->end ? now->start->keys[entity->index] : 0;
        int32_t past_end = (int32_t)entity->index - (int32_t)now->start->end;
        SC_WRITE(out, predecessor);
        SC_WRITE(out, past_end);
    }
}

// ---- Reading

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

// Format 1 does not say whether play added a component or only changed it. But it lists every field of an
// added one, and the engine's own types never double their fields.
static bool lists_few_fields(sc_reader fields, const sc_type *type) {
    uint32_t count = 0;
    for (; fields.left && !fields.failed; count++) {
        sc_read_text(&fields);
        sc_read_section(&fields);
    }
    return sc_type_name(type) != type->tag && 2 * count < type->field_count;
}

static bool apply_components(sc_reader *in, const sc_entity_keys *table, sc_entity entity, bool is_format_1) {
    for (entry component; next_component(in, &component);) {
        const sc_type *type = sc_type_tagged(table->world->types.items, component.tag);
        if (type && !component.present) sc_remove_type(table->world, entity, type);
        if (!type || !component.present) continue;
        bool level_has_lost_it = is_format_1 && sc_lives(table->start->world, entity) &&
                                 !sc_read_type(table->world, entity, type) &&
                                 lists_few_fields(component.inside, type);
        if (level_has_lost_it) continue;
        sc_read_fields(&component.inside, table, type, sc_add_type(table->world, entity, type));
        in->failed |= component.inside.failed;
    }
    return !in->failed;
}

static bool apply_entities(sc_reader in, const sc_entity_keys *table, bool is_format_1) {
    for (entry next; next_entity(&in, &next);) {
        sc_entity entity = living(table, next.key);
        if (!entity.generation) continue;
        for (const sc_type *const *type = table->world->types.items; next.present == REPLACED && *type;
             type++)
            sc_remove_type(table->world, entity, *type);
        if (!apply_components(&next.inside, table, entity, is_format_1)) return false;
    }
    return !in.failed;
}

// The index that a spawned entity would have had if play had begun from this start, or SC_ABSENT.
static uint32_t read_slot(sc_reader *slots, const sc_entity_keys *table) {
    enum { MOST_GAPS = 1 << 16 }; // indices left free: more would let a small file claim much memory
    uint64_t predecessor;
    int32_t past_end;
    SC_READ(slots, predecessor);
    SC_READ(slots, past_end);
    if (predecessor) return sc_map_get(&table->start->indices, predecessor);
    int64_t index = (int64_t)table->start->end + past_end;
    bool is_usable =
        index > 0 && index < SC_MOST_ENTITIES && past_end < (int64_t)table->spawned.count + MOST_GAPS;
    return is_usable && !slots->failed ? (uint32_t)index : SC_ABSENT;
}

// Systems visit entities in order of index, and new ones fill the gaps. So both the order and the gaps are
// kept.
static bool spawn_all(sc_reader in, sc_reader slots, sc_entity_keys *table) {
    for (entry next; next_entity(&in, &next);) {
        if (!sc_was_spawned(next.key)) continue;
        if (table->start->end + table->spawned.count >= SC_MOST_ENTITIES) return false;
        uint32_t index = read_slot(&slots, table);
        bool is_free = index != SC_ABSENT && !sc_entity_at(table->world, index).generation;
        SC_PUSH(table->spawned, is_free ? sc_spawn_with_index(table->world, index) : SC_NO_ENTITY);
    }
    SC_ITEMS(entity, table->spawned) {
        if (!entity->generation) *entity = sc_spawn(table->world);
    }
    return true;
}

// What was attached to an object that the level has lost comes loose. What the level has since attached to an
// object that play destroyed is destroyed too.
static bool relink(sc_world *world) {
    SC_ARRAY(sc_entity) doomed = {0};
    SC_EACH_EVEN_DISABLED(world, child, &sc_parent_type) {
        sc_entity parent = sc_read(world, child, sc_parent)->entity;
        if (parent.generation && sc_lives(world, parent)) continue;
        if (parent.index && child.index) SC_PUSH(doomed, child);
        sc_remove(world, child, sc_parent);
    }
    bool linked = sc_rebuild_hierarchy(world);
    for (uint32_t i = 0; linked && i < doomed.count; i++) sc_destroy_unseen(world, doomed.items[i]);
    SC_RELEASE(doomed);
    return linked;
}

// Three passes: destroy, which frees indices; spawn, so that fields can point at any entity; and set.
bool sc_apply_changes(sc_reader in, const sc_reader *slots, sc_entity_keys *table) {
    sc_world *world = table->world;
    SC_READ(&in, world->clock.now);
    SC_READ(&in, world->clock.paused);
    SC_READ(&in, world->clock.random);

    world->hierarchy.count = 0; // so that each entity goes alone: play may have detached its children first
    entry next;
    for (sc_reader pass = in; next_entity(&pass, &next);) {
        sc_entity entity = living(table, next.key);
        if (!next.present && entity.index) sc_destroy_unseen(world, entity);
    }
    return spawn_all(in, slots ? *slots : (sc_reader){0}, table) && apply_entities(in, table, !slots) &&
           relink(world);
}

bool sc_apply_start_values(sc_reader in, const sc_entity_keys *table) {
    return apply_entities(in, table, false);
}

// ---- Describing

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

static void write_entities(sc_bytes *out, const sc_entity_keys *now, const sc_entity_keys *before) {
    comparison job = {.now = now, .before = before, .out = out};
    for (uint32_t index = 0; index < now->start->end; index++) {
        uint64_t key = now->start->keys[index];
        if (living(now, key).generation || living(before, key).generation)
            write_entity(&job, key, DIFFERENCES);
    }
    const sc_entity_keys *fuller = now->spawned.count > before->spawned.count ? now : before;
    SC_ITEMS(entity, fuller->spawned) write_entity(&job, sc_key_of(fuller, *entity), DIFFERENCES);
    SC_RELEASE(job.other);
}

void sc_describe_changes(sc_bytes *text, const sc_entity_keys *now, const sc_entity_keys *before) {
    sc_bytes changes = {0};
    write_entities(&changes, now, before);
    description job = {.text = text};
    entry next;
    for (sc_reader in = {.next = changes.items, .left = changes.count}; next_entity(&in, &next);) {
        const sc_entity_keys *holder = next.present ? now : before;
        sc_entity entity = living(holder, next.key), earlier = living(before, next.key);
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
