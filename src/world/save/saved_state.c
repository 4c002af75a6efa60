#include "world/save/saved_state.h"

#include "asset/catalogue.h"
#include "world/save/changes.h"
#include "world/save/merge.h"
#include "world/save/pending.h"
#include "world/save/sanitize.h"
#include "world/serialize.h"

#include <scoria/asset.h>

uint64_t sc_level_fingerprint(const sc_world *world) {
    uint64_t hash = sc_hash_word(world->schema, sc_library_fingerprint(world->library));
    return sc_hash_word(hash, sc_baseline_of(world)->hash);
}

// ---- Writing

static void write_section(sc_bytes *out, void (*write)(sc_bytes *out, const sc_entity_keys *keys),
                          const sc_entity_keys *keys) {
    uint32_t section = sc_begin_section(out);
    write(out, keys);
    sc_end_section(out, section);
}

static void write_state(sc_bytes *out, const sc_world *world, bool is_brief) {
    SC_ASSERT(!world->ticking, "a world can be saved only between ticks");
    sc_entity_keys keys = sc_entity_keys_of(world, sc_baseline_of(world));
    sc_bytes start_values = {0};
    uint32_t section = sc_begin_section(out);
    sc_write_changes(out, is_brief ? NULL : &start_values, &keys);
    sc_end_section(out, section);

    uint64_t fingerprint = sc_level_fingerprint(world);
    SC_WRITE(out, fingerprint);
    section = sc_begin_section(out);
    sc_serialize_world(world, out);
    sc_end_section(out, section);

    SC_WRITE_ARRAY(out, start_values);
    write_section(out, sc_write_slots, &keys);
    write_section(out, sc_write_events, &keys);
    section = sc_begin_section(out);
    sc_write_kept_records(out, &keys, is_brief);
    sc_end_section(out, section);
    SC_RELEASE(start_values);
    sc_entity_keys_release(&keys);
}

void sc_write_saved_state(sc_bytes *out, const sc_world *world) { write_state(out, world, false); }
void sc_write_keyframe(sc_bytes *out, const sc_world *world) { write_state(out, world, true); }

// ---- Reading

typedef struct sections {
    sc_reader changes, exact;
    uint64_t fingerprint;
    bool is_format_1; // which lacks the rest
    sc_reader start_values, slots, events, kept;
} sections;

static bool split(sc_reader in, sections *saved) {
    *saved = (sections){.changes = sc_read_section(&in)};
    SC_READ(&in, saved->fingerprint);
    saved->exact = sc_read_section(&in);
    saved->is_format_1 = in.left == 0;
    if (saved->is_format_1) return !in.failed;
    saved->start_values = sc_read_section(&in);
    saved->slots = sc_read_section(&in);
    saved->events = sc_read_section(&in);
    saved->kept = sc_read_section(&in);
    return !in.failed;
}

// Between releases, a store may come to write something else under the same fingerprint. Its bytes are then
// all but certain not to be used up exactly.
bool sc_restore_exactly(sc_reader exact, sc_world *world) {
    return sc_deserialize_names_and_ecs(world, &exact) && sc_sanitize_world(world) &&
           sc_deserialize_stores(world, &exact) && exact.left == 0;
}

static bool apply_changes(const sections *saved, sc_entity_keys *keys) {
    return sc_apply_changes(saved->changes, saved->is_format_1 ? NULL : &saved->slots, keys);
}

// `old_level` is a copy of the start, or NULL for format 1.
static bool restore_patched(const sections *saved, sc_entity_keys *keys, sc_world *old_level) {
    sc_world *world = keys->world;
    const sc_patch patch = {keys->start->world, old_level, keys, saved->kept};
    if (!apply_changes(saved, keys)) return false;
    if (old_level) {
        if (!sc_apply_start_values(saved->start_values,
                                   &(sc_entity_keys){.world = old_level, .start = keys->start}))
            return false;
        sc_merge_patch(world, &patch);
    }
    sc_clear_events(world);
    if (!sc_sanitize_world(world)) return false;

    sc_place_all_children(world);
    sc_reset_stores(world);
    sc_clear_events(world); // what the stores did to settle in is no part of the game
    if (old_level && !sc_read_events(saved->events, keys)) return false;
    SC_ITEMS(owned, world->stores) {
        if (owned->store->resume) owned->store->resume(owned->data, world, &patch);
    }
    return true;
}

static bool restore_by_name(const sections *saved, sc_world *world) {
    sc_return_to_start(world, &world->start);
    sc_entity_keys keys = {.world = world, .start = sc_baseline_of(world)};
    sc_world *old_level = saved->is_format_1 ? NULL : sc_copy_start(world);
    bool restored = restore_patched(saved, &keys, old_level);
    sc_world_destroy(old_level);
    sc_entity_keys_release(&keys);
    return restored;
}

bool sc_restore_saved_state(sc_reader in, sc_world *world) {
    sections saved;
    if (!split(in, &saved)) return false;

    sc_snapshot *fallback = sc_snapshot_create();
    sc_snapshot_take(fallback, world);
    bool restored =
        (saved.fingerprint == sc_level_fingerprint(world) && sc_restore_exactly(saved.exact, world)) ||
        restore_by_name(&saved, world);
    if (!restored) sc_snapshot_restore(fallback, world);
    sc_snapshot_destroy(fallback);
    return restored;
}

bool sc_compare_saved_state(sc_reader in, const sc_world *world, sc_bytes *text) {
    sections saved;
    const sc_baseline *start = sc_baseline_of(world);
    sc_entity_keys loaded = {.world = sc_copy_start(world), .start = start};
    bool applied = split(in, &saved) && apply_changes(&saved, &loaded);
    if (applied) {
        sc_entity_keys now = sc_entity_keys_of(world, start), then = sc_entity_keys_of(loaded.world, start);
        sc_describe_changes(text, &now, &then);
        sc_entity_keys_release(&now);
        sc_entity_keys_release(&then);
    }
    sc_world_destroy(loaded.world);
    sc_entity_keys_release(&loaded);
    return applied;
}
