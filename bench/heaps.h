// The scenes of rigid bodies: a pile in a pit, and a pyramid.
#pragma once

#include "peers/bodies.h"

#include <scoria/physics.h>

#define PIT_HALF_WIDTH 12.0f // m

// Free their `bodies` afterwards.
peer_heap pile_input(void);
peer_heap pyramid_input(void);

uint32_t pile_ticks(bool quick);

sc_world *heap_world(peer_heap input, uint32_t threads);
void heap_run(sc_world *world, uint32_t ticks);
void heap_read(const sc_world *world, peer_body *bodies); // in the order of the input
