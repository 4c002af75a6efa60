#include "app/user/progress.h"

#include "app/cli/values.h"
#include "app/user/user_file.h"
#include "base/hash.h"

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
