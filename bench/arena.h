// The arena: a flat square of 200 m with 400 pillars, and agents that chase a target round it.
#pragma once

#include "peers/input.h"

#include <scoria/nav.h>

#define ARENA_SPEED 3.5f // m/s

// An arena has an even number of rows of pillars, 10 m apart.
enum { ARENA_ROWS = 20, ARENA_AGENTS = 10000 };

sc_bounds arena_bounds(uint32_t rows);

peer_mesh arena_mesh(void); // of the usual size
void arena_mesh_release(peer_mesh mesh);

sc_world *arena_world(uint32_t rows, uint32_t threads);

// How far a point is from the nearest pillar.
float arena_clearance(sc_vec3 point);

// Seeded places clear of the pillars, which may overlap one another. The caller frees them.
sc_vec3 *arena_points(uint32_t rows, uint32_t count);

sc_vec3 arena_target(uint32_t tick);

// Where `count` targets are after each tick from 0 to `ticks`, as they stroll between the pillars: a row for
// each tick. The caller frees them.
sc_vec3 *arena_strolls(uint32_t count, uint32_t ticks);

// Does for the agents what loading a level does, and builds the whole navmesh, as the peer has it before its
// turn.
void arena_finish_loading(sc_world *world, uint32_t rows);

// The arena with its ground worked out, and an agent at each place.
sc_world *arena_crowd(uint32_t rows, const sc_vec3 *places, uint32_t count, uint32_t threads);
void arena_chase(sc_world *world, uint32_t ticks);

static inline uint32_t arena_ticks(bool quick) { return quick ? 60 : 600; }
