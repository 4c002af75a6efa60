#include "world/input.h"
#include "world/serialize.h"

struct sc_snapshot {
    sc_bytes bytes;
    uint64_t schema;
};

sc_snapshot *sc_snapshot_create(void) { return SC_NEW(sc_snapshot, 1); }

void sc_snapshot_destroy(sc_snapshot *snapshot) {
    if (snapshot) SC_RELEASE(snapshot->bytes);
    free(snapshot);
}

void sc_snapshot_take(sc_snapshot *snapshot, const sc_world *world) {
    SC_ASSERT(!world->ticking, "a snapshot can be taken only between ticks");
    snapshot->schema = world->schema;
    snapshot->bytes.count = 0;
    sc_serialize_world(world, &snapshot->bytes);
}

void sc_snapshot_restore(const sc_snapshot *snapshot, sc_world *world) {
    SC_ASSERT(snapshot->schema == world->schema,
              "the snapshot is empty, or of a world with other types or systems");
    bool restored = sc_deserialize_world(
        world, &(sc_reader){.next = snapshot->bytes.items, .left = snapshot->bytes.count});
    SC_ASSERT(restored, "a store cannot read what it wrote, or an sc_parent was changed by hand");
}

size_t sc_snapshot_size(const sc_snapshot *snapshot) { return snapshot->bytes.count; }

// The clock and the commands are no part of a start: they may have come from the level before.
void sc_mark_start(sc_world *world) {
    sc_commands *commands = sc_singleton(world, sc_commands), carried_commands = *commands;
    __typeof__(world->clock) carried_clock = world->clock;
    commands->seats.count = commands->buttons.count = 0;
    memset(&world->clock, 0, sizeof world->clock);
    sc_forget_baseline(world);
    world->start.count = 0;
    sc_serialize_ecs(world, &world->start);
    *commands = carried_commands;
    world->clock = carried_clock;
    world->names_at_start = world->names.texts.count;
}
