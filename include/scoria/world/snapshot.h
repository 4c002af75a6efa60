// A snapshot is a quick copy of a whole world, good within this run of the program.
//
//     sc_snapshot *before = sc_snapshot_create();
//     sc_snapshot_take(before, world);
//     sc_tick(world);
//     sc_snapshot_restore(before, world); // the same commands now give the same bits again
//
// Take and restore between ticks. To keep a game on disk, see save.h.
#pragma once

#include <scoria/world/entity.h>

// It is empty until it is first taken.
typedef struct sc_snapshot sc_snapshot;
sc_snapshot *sc_snapshot_create(void);
void sc_snapshot_destroy(sc_snapshot *snapshot);

// Replaces what the snapshot held. Snapshots share what they have in common, so taking or restoring one costs
// what has changed, and not the size of the level.
void sc_snapshot_take(sc_snapshot *snapshot, const sc_world *world);

// Into the world it came from, or another made from the same description and level.
void sc_snapshot_restore(const sc_snapshot *snapshot, sc_world *world);

size_t sc_snapshot_size(const sc_snapshot *snapshot); // in bytes, counting what it shares
