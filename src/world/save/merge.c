#include "world/save/merge.h"

#include "world/save/derived.h"
#include "world/state.h"

// One value in the loaded world, in the old level and in the level of today.
typedef struct versions {
    char *played;
    const char *old, *patched;
} versions;

typedef struct merge_job {
    sc_world *world;
    const sc_world *old_level, *level;
} merge_job;

static versions moved_by(versions value, size_t offset) {
    return (versions){value.played + offset, value.old + offset, value.patched + offset};
}

// For the items of lists, which hold no lists.
static bool same_value(const sc_field *field, const char *a, const char *b) {
    if (field->kind != SC_KIND_RECORD) return memcmp(a, b, field->size) == 0;
    for (uint32_t i = 0; i < field->record->field_count; i++) {
        const sc_field *member = &field->record->fields[i];
        for (size_t k = 0, at = member->offset; k < member->count; k++, at += member->size) {
            if (!same_value(member, a + at, b + at)) return false;
        }
    }
    return true;
}

static bool same_items(const sc_field *field, const char *a, const char *b, uint32_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!same_value(field, a + i * field->size, b + i * field->size)) return false;
    }
    return true;
}

static void merge_fields(const merge_job *job, const sc_type *type, versions owner);

static void merge_value(const merge_job *job, const sc_field *field, versions value) {
    if (field->kind == SC_KIND_RECORD) {
        merge_fields(job, field->record, value);
    } else if (same_value(field, value.played, value.old)) {
        memcpy(value.played, value.patched, field->size);
    }
}

// Which old item a patched one continues: an equal one, or in a list of the same length, the one in its
// place.
static uint32_t forerunner_of(const sc_field *field, const char *item, uint32_t place, const char *old_items,
                              uint32_t old_count, bool same_length) {
    for (size_t i = 0; i < old_count; i++) {
        size_t candidate = (place + i) % old_count;
        if (same_value(field, item, old_items + candidate * field->size)) return (uint32_t)candidate;
    }
    return same_length ? place : SC_ABSENT;
}

// The result is the patched list with play's edits, and then the items that play appended. A list that play
// has shortened stays as it is, since nothing tells which items went; so does one whose edits would find no
// item.
static void merge_list(const merge_job *job, const sc_field *field, versions value) {
    sc_list *list = (sc_list *)value.played;
    const sc_list old = *(const sc_list *)value.old, patched = *(const sc_list *)value.patched;
    if (list->count < old.count || (!old.count && !patched.count)) return;
    const char *played_items = sc_list_items(job->world, *list),
               *old_items = sc_list_items(job->old_level, old);
    const char *patched_items = sc_list_items(job->level, patched);
    const size_t size = field->size;

    if (old.count == patched.count && same_items(field, old_items, patched_items, old.count)) return;
    bool can_match_items = field->kind == SC_KIND_RECORD && patched.count > 0;
    if (!can_match_items && !same_items(field, played_items, old_items, old.count)) return;

    sc_bytes merged = {0};
    for (uint32_t i = 0; i < patched.count; i++) {
        const char *item = patched_items + i * size;
        uint32_t source = forerunner_of(field, item, i, old_items, old.count, old.count == patched.count);
        char *result = sc_bytes_extend(&merged, size);
        memcpy(result, source == SC_ABSENT ? item : played_items + source * size, size);
        if (source != SC_ABSENT) merge_value(job, field, (versions){result, old_items + source * size, item});
    }
    for (size_t i = old.count; i < list->count; i++) sc_bytes_write(&merged, played_items + i * size, size);

    list->count = 0;
    if (merged.count)
        memcpy(sc_list_append(job->world, list, size, (uint32_t)(merged.count / size)), merged.items,
               merged.count);
    SC_RELEASE(merged);
}

static void merge_fields(const merge_job *job, const sc_type *type, versions owner) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const sc_field *field = &type->fields[i];
        if (field->form == SC_FORM_LIST) {
            merge_list(job, field, moved_by(owner, field->offset));
            continue;
        }
        for (size_t k = 0; k < field->count; k++)
            merge_value(job, field, moved_by(owner, field->offset + k * field->size));
    }
}

// ---- Entities

// The hierarchy's components are whole values: half of one attachment and half of another would be neither.
static bool is_structural(const sc_type *type) {
    return type == &sc_parent_type || type == &sc_prefab_type || type == &sc_disabled_type;
}

static bool is_a_copys_own(const sc_type *type) {
    return type == &sc_label_type || type == &sc_transform_type || type == &sc_derived_type;
}

// `original` is the entity itself, or the member of a prefab that it is a copy of.
static void merge_entity(const merge_job *job, sc_entity entity, sc_entity original) {
    const bool is_copy = !sc_same(entity, original);
    for (uint32_t i = 0; i < job->world->storages.count; i++) {
        const sc_storage *storage = &job->world->storages.items[i];
        const sc_type *type = storage->layout.type;
        const char *old = sc_value_at(&job->old_level->storages.items[i], original.index);
        const char *patched = sc_value_at(&job->level->storages.items[i], original.index);
        if ((!old && !patched) || is_structural(type) || (is_copy && is_a_copys_own(type))) continue;

        bool has_it = sc_value_at(storage, entity.index);
        if (!patched) {
            sc_remove_type(job->world, entity, type);
        } else if (old ? has_it : is_copy && !has_it) {
            char *played = sc_add_type(job->world, entity, type);
            merge_fields(job, type, (versions){played, old ? old : storage->layout.defaults, patched});
        }
    }
}

// From a name to the index of the only member of a prefab that bears it, or to 0 if several do.
static sc_map prefab_members_by_name(const sc_world *level) {
    sc_map members = {0};
    SC_EACH_EVEN_DISABLED(level, entity, &sc_label_type) {
        uint64_t name = sc_read(level, entity, sc_label)->name.hash;
        if (name && sc_in_prefab(level, entity))
            sc_map_set(&members, name, sc_map_get(&members, name) == SC_ABSENT ? entity.index : 0);
    }
    return members;
}

// A copy is known by its name. It takes only values that it still shares with the old prefab.
void sc_merge_patch(sc_world *world, const sc_patch *patch) {
    const merge_job job = {world, patch->old_level, patch->level};
    sc_map members = prefab_members_by_name(patch->level);
    for (uint32_t index = 0; index < world->generations.count; index++) {
        sc_entity entity = sc_entity_at(world, index);
        if (!entity.generation) continue;
        const sc_label *label = sc_read(world, entity, sc_label);
        uint32_t member = label && !label->path.hash ? sc_map_get(&members, label->name.hash) : SC_ABSENT;
        if (sc_lives(patch->level, entity)) {
            merge_entity(&job, entity, entity);
        } else if (member != SC_ABSENT && member != 0) {
            merge_entity(&job, entity, sc_entity_at(patch->level, member));
        }
    }
    sc_map_release(&members);
}
