#include "app/progress.h"

#include "app/user_file.h"
#include "app/values.h"
#include "base/hash.h"

#include <jansson.h>

// With no world, it only checks them.
static bool read_facts(sc_world *world, json_t *facts, sc_error *error) {
    if (facts && !json_is_object(facts)) return sc_fail(error, "expected names and numbers in { }");
    const char *name;
    json_t *number;
    json_object_foreach(facts, name, number) {
        float value;
        if (!sc_floats_from_json(number, &value, 1, error)) return sc_fail_in(error, "%s", name);
        if (world) sc_set_progress(world, name, value);
    }
    return true;
}

bool sc_read_progress(sc_world *world, const char *path, sc_error *error) {
    json_t *json = sc_read_user_json(path, error);
    if (!json) return false;
    json_t *facts = json_object_get(json, "progress");
    bool read =
        (read_facts(NULL, facts, error) && read_facts(world, facts, error)) || sc_fail_in(error, "%s", path);
    json_decref(json);
    return read;
}

static const sc_fact *facts_in(const sc_world *world, uint32_t *count) {
    const sc_progress *progress = sc_read(world, SC_WORLD_ENTITY, sc_progress);
    *count = progress ? progress->facts.count : 0;
    return progress ? sc_list_read(world, progress->facts, sc_fact) : NULL;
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
