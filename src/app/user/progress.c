// Reads and writes progress.json: the player's progress as names and numbers.

#include "app/cli/values.h"
#include "app/user/user_files.h"
#include "base/hash.h"

#include <float.h>

static const sc_fact *facts_in(const sc_world *world, uint32_t *count) {
    const sc_progress *progress = sc_read(world, SC_WORLD_ENTITY, sc_progress);
    *count = progress ? progress->facts.count : 0;
    return progress ? sc_list_read(world, progress->facts, sc_fact) : NULL;
}

static bool validate_facts(const sc_json_node *facts, sc_error *error) {
    if (facts->kind != SC_JSON_OBJECT && facts->kind != SC_JSON_NULL)
        return sc_fail(error, "expected names and numbers in { }");
    for (const sc_json_node *fact = facts->first; fact; fact = fact->next) {
        if (fact->kind != SC_JSON_NUMBER) return sc_fail(error, "%s: expected a number", fact->key);
        if (fabs(fact->number) > FLT_MAX) return sc_fail(error, "%s: the number is too large", fact->key);
    }
    return true;
}

bool sc_read_progress(sc_world *world, const char *path, sc_error *error) {
    sc_json_node *root = sc_read_user_json(path, error);
    if (!root) return false;
    const sc_json_node *facts = sc_json_member(root, "progress");
    bool is_valid = validate_facts(facts, error) || sc_fail_in(error, "%s", path);
    for (const sc_json_node *fact = facts->first; is_valid && fact; fact = fact->next)
        sc_set_progress(world, fact->key, (float)fact->number);
    sc_json_free(root);
    return is_valid;
}

bool sc_write_progress(const sc_world *world, const char *path, sc_error *error) {
    uint32_t count;
    const sc_fact *facts = facts_in(world, &count);
    sc_bytes text = sc_begin_user_json();
    sc_json_key(&text, "progress");
    sc_json_raw(&text, "{");
    for (uint32_t i = 0; i < count; i++) {
        sc_json_key(&text, sc_text(world, facts[i].name));
        sc_json_float(&text, sc_clamp(facts[i].value, -SC_HUGE, SC_HUGE));
    }
    sc_json_raw(&text, "}");
    return sc_write_user_json(path, &text, error);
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
