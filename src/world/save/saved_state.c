#include "world/save/saved_state.h"

#include "asset/catalogue.h"
#include "world/save/changes.h"
#include "world/save/sanitize.h"
#include "world/serialize.h"

#include <scoria/asset.h>

static void clear_events(sc_world *world) {
    SC_ITEMS(queue, world->queues) queue->serials.count = queue->values.count = 0;
    SC_ITEMS(batch, world->batches) batch->events_seen = 0;
    world->clock.serial = world->clock.tick_begin = world->clock.tick_end = world->clock.forgotten = 0;
    world->inbox_begin = world->inbox_end = 0;
}

static void return_to_start(sc_world *world, const sc_bytes *start) {
    bool read = sc_deserialize_ecs(world, &(sc_reader){.next = start->items, .left = start->count});
    SC_ASSERT(read, "an sc_parent was changed by hand before sc_mark_start");
    clear_events(world);
}

// A second world that holds the first one's start, and has no systems or stores.
static sc_world *start_of(const sc_world *world) {
    sc_world *start = sc_world_create(&(sc_world_desc){
        .types = world->types.items, .events = world->event_types.items, .library = world->library});
    SC_ITEMS(text, world->names.texts) sc_intern(start, *text);
    return_to_start(start, &world->start);
    return start;
}

static uint64_t fingerprint_of(const sc_world *world) {
    uint64_t hash = sc_hash_word(world->schema, sc_library_fingerprint(world->library));
    return sc_hash_bytes(hash, world->start.items, world->start.count);
}

void sc_write_saved_state(sc_bytes *out, const sc_world *world) {
    SC_ASSERT(!world->ticking, "a world can be saved only between ticks");
    sc_world *start = start_of(world);
    sc_entity_keys now = sc_entity_keys_of(world, start), before = sc_entity_keys_of(start, start);
    uint32_t section = sc_begin_section(out);
    sc_write_changes(out, &now, &before);
    sc_end_section(out, section);

    uint64_t fingerprint = fingerprint_of(world);
    SC_WRITE(out, fingerprint);
    section = sc_begin_section(out);
    sc_serialize_world(world, out);
    sc_end_section(out, section);

    sc_entity_keys_release(&now);
    sc_entity_keys_release(&before);
    sc_world_destroy(start);
}

// `world` is at its start.
static bool apply(sc_reader changes, sc_world *world) {
    sc_entity_keys table = sc_entity_keys_of(world, world);
    bool applied = sc_apply_changes(&changes, &table);
    sc_entity_keys_release(&table);
    clear_events(world);
    return applied;
}

// Between releases, a store may come to write something else under the same fingerprint. Its bytes are then
// all but certain not to be used up exactly.
static bool restore_exactly(sc_reader exact, sc_world *world) {
    return sc_deserialize_names_and_ecs(world, &exact) && sc_sanitize_world(world) &&
           sc_deserialize_stores(world, &exact) && exact.left == 0;
}

static bool restore_by_name(sc_reader changes, sc_world *world) {
    return_to_start(world, &world->start);
    if (!apply(changes, world) || !sc_sanitize_world(world)) return false;
    sc_reset_stores(world);
    clear_events(world); // what the stores did to settle in is no part of the game
    return true;
}

bool sc_restore_saved_state(sc_reader in, sc_world *world) {
    uint64_t fingerprint;
    sc_reader changes = sc_read_section(&in);
    SC_READ(&in, fingerprint);
    sc_reader exact = sc_read_section(&in);
    if (in.failed) return false;

    sc_snapshot *fallback = sc_snapshot_create();
    sc_snapshot_take(fallback, world);
    bool restored = (fingerprint == fingerprint_of(world) && restore_exactly(exact, world)) ||
                    restore_by_name(changes, world);
    if (!restored) sc_snapshot_restore(fallback, world);
    sc_snapshot_destroy(fallback);
    return restored;
}

bool sc_compare_saved_state(sc_reader in, const sc_world *world, sc_bytes *text) {
    sc_world *start = start_of(world), *saved = start_of(world);
    bool applied = apply(sc_read_section(&in), saved);
    if (applied) {
        sc_entity_keys now = sc_entity_keys_of(world, start), then = sc_entity_keys_of(saved, start);
        sc_describe_changes(text, &now, &then);
        sc_entity_keys_release(&now);
        sc_entity_keys_release(&then);
    }
    sc_world_destroy(saved);
    sc_world_destroy(start);
    return applied;
}
