// Keeps a world's progress (see scoria/gameplay/flow.h) in a file, from one run of `play` to the next.
#pragma once

#include <scoria/world.h>

// A missing file is no progress. After a failure the world has not changed.
bool sc_read_progress(sc_world *world, const char *path, sc_error *error);
bool sc_write_progress(const sc_world *world, const char *path, sc_error *error);

// It changes whenever the progress does, and is 0 while there is none.
uint64_t sc_progress_hash(const sc_world *world);
