// Reads, merges and writes progress.json: the player's progress as names and numbers.

#include "app/cli/values.h"
#include "app/user/user_files.h"
#include "base/text.h"

#include <float.h>

// ---- The table

static sc_progress_entry *find_entry(const sc_progress_table *table, const char *name) {
    uint32_t index = sc_map_get(&table->indices, sc_name_for(name).hash);
    return index == SC_ABSENT ? NULL : &table->entries.items[index];
}

static sc_progress_entry *find_or_add_entry(sc_progress_table *table, const char *name) {
    sc_progress_entry *entry = find_entry(table, name);
    if (entry) return entry;
    sc_map_set(&table->indices, sc_name_for(name).hash, table->entries.count);
    SC_PUSH(table->entries, (sc_progress_entry){.name = sc_format("%s", name)});
    return &SC_LAST(table->entries);
}

void sc_progress_table_release(sc_progress_table *table) {
    SC_ITEMS(entry, table->entries) free(entry->name);
    SC_RELEASE(table->entries);
    sc_map_release(&table->indices);
    *table = (sc_progress_table){0};
}

// ---- The file

static bool read_entry(sc_progress_table *table, const sc_json_node *fact, sc_error *error) {
    if (fact->kind != SC_JSON_NUMBER) return sc_fail(error, "%s: expected a number", fact->key);
    if (fabs(fact->number) > FLT_MAX) return sc_fail(error, "%s: the number is too large", fact->key);
    find_or_add_entry(table, fact->key)->value = (float)fact->number;
    return true;
}

bool sc_read_progress(sc_progress_table *table, const char *path, sc_error *error) {
    sc_json_node *root = sc_read_user_json(path, error);
    if (!root) return false;
    const sc_json_node *facts = sc_json_member(root, "progress");
    bool is_valid = facts->kind == SC_JSON_OBJECT || facts->kind == SC_JSON_NULL ||
                    sc_fail(error, "expected names and numbers in { }");
    for (const sc_json_node *fact = is_valid ? facts->first : NULL; fact; fact = fact->next)
        is_valid &= read_entry(table, fact, error);
    for (const sc_json_node *name = sc_json_member(root, "lowered")->first; name; name = name->next) {
        sc_progress_entry *entry = find_entry(table, name->text);
        if (entry) entry->was_lowered = true;
    }
    sc_json_free(root);
    return is_valid || sc_fail_in(error, "%s", path);
}

bool sc_write_progress(const sc_progress_table *table, const char *path, sc_error *error) {
    sc_bytes text = sc_begin_user_json();
    sc_json_raw(&text, ", \"progress\": {");
    SC_ITEMS(entry, table->entries) {
        sc_json_key(&text, entry->name);
        sc_json_float(&text, sc_clamp(entry->value, -SC_HUGE, SC_HUGE));
    }
    sc_json_raw(&text, "}, \"lowered\": [");
    SC_ITEMS(entry, table->entries) {
        if (!entry->was_lowered) continue;
        sc_json_item(&text);
        sc_json_text(&text, entry->name);
    }
    sc_json_raw(&text, "]");
    return sc_write_user_json(path, &text, error);
}

// ---- The world

static const sc_fact *facts_in(const sc_world *world, uint32_t *count) {
    const sc_progress *progress = sc_read(world, SC_WORLD_ENTITY, sc_progress);
    *count = progress ? progress->facts.count : 0;
    return progress ? sc_list_read(world, progress->facts, sc_fact) : NULL;
}

void sc_apply_progress(const sc_progress_table *stored, sc_world *world) {
    SC_ITEMS(entry, stored->entries) {
        bool only_grows = !entry->was_lowered && entry->value > 0;
        if (!only_grows || entry->value > sc_progress_of(world, entry->name))
            sc_set_progress(world, entry->name, entry->value);
    }
}

void sc_merge_progress(sc_progress_table *stored, const sc_progress_table *base, const sc_world *world) {
    uint32_t count;
    const sc_fact *facts = facts_in(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = sc_text(world, facts[i].name);
        const sc_progress_entry *known = find_entry(base, name);
        float before = known ? known->value : 0, ours = facts[i].value;
        if (ours == before) continue;
        sc_progress_entry *entry = find_or_add_entry(stored, name);
        entry->was_lowered |= ours < before;
        entry->value = ours > before ? sc_max(ours, entry->value) : sc_min(ours, entry->value);
    }
}

uint64_t sc_progress_hash(const sc_world *world) {
    uint32_t count;
    const sc_fact *facts = facts_in(world, &count);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++) {
        hash = sc_hash_bytes(sc_hash_word(hash, facts[i].name.hash), &facts[i].value, sizeof(float));
    }
    return hash;
}
