// The sync test, after GGPO's: it rolls back in every tick on one machine, and runs the ticks again. They
// must give the same hashes, which they do not if a system keeps state outside the world, as in a `static`.
//
//     sc_sync_test_before(test, world, &inputs);
//     sc_spend_inputs(world, &inputs);
//     sc_tick(world);
//     if (!sc_sync_test_after(test, world, &error)) ...
#pragma once

#include "world/input.h"

typedef struct sc_sync_test sc_sync_test;

sc_sync_test *sc_sync_test_create(void);
void sc_sync_test_destroy(sc_sync_test *test);

// Call it when the world was replaced, or changed by anything but a tick.
void sc_sync_test_forget(sc_sync_test *test);

void sc_sync_test_before(sc_sync_test *test, const sc_world *world, const sc_tick_input *inputs);

// The error names the tick and the fields. The world is then as the first run left it. It clears the
// world's warnings, so print those first.
bool sc_sync_test_after(sc_sync_test *test, sc_world *world, sc_error *error);
