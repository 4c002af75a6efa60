// The scenes of rigid bodies: a pile in a pit, a pyramid, rubble on mesh ground, and a few among scenery.
#pragma once

#include "peers/bodies.h"

#include <scoria/physics.h>

#define PIT_HALF_WIDTH 12.0f    // m
#define RUBBLE_HALF_WIDTH 50.0f // m

// The pile is as deep at any scale: its pit has that many times the area.
peer_heap pile_input(uint32_t scale);
peer_heap pyramid_input(void);
peer_heap rubble_input(void);

// A hundred bodies on a floor, with this many fixed boxes standing round them.
peer_heap scenery_input(uint32_t fixed_count);

void heap_input_release(peer_heap input);

uint32_t pile_ticks(bool quick);

sc_world *heap_world(peer_heap input, uint32_t threads);
void heap_world_destroy(sc_world *world);
void heap_run(sc_world *world, uint32_t ticks);
void heap_read(const sc_world *world, peer_body *bodies); // in the order of the input
