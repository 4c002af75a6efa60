// The peer's side of `characters`, and the walk that both sides take.
#pragma once

#include "input.h"

enum { WALK_TICKS = 600, WALK_LEG_TICKS = 120, WALK_LEGS = WALK_TICKS / WALK_LEG_TICKS };

#define WALK_RADIUS 0.4f
#define WALK_HEIGHT 1.8f
#define WALK_STEP 0.4f
#define WALK_SLOPE 50.0f // degrees
#define WALK_EDGE 95.0f  // m from the middle

typedef struct peer_walker {
    float feet[3];
    float legs[WALK_LEGS][2]; // a velocity for each
    float walked;             // metres over the ground plane
} peer_walker;

// The velocity for a tick, counted from 0, of a walker that has got to `x` and `y`.
static inline const float *walk_on(peer_walker *walker, uint32_t tick, float x, float y) {
    float *velocity = walker->legs[tick / WALK_LEG_TICKS];
    if ((x > WALK_EDGE && velocity[0] > 0) || (x < -WALK_EDGE && velocity[0] < 0)) velocity[0] = -velocity[0];
    if ((y > WALK_EDGE && velocity[1] > 0) || (y < -WALK_EDGE && velocity[1] < 0)) velocity[1] = -velocity[1];
    return velocity;
}

typedef struct jolt_walk jolt_walk;

PEER_API jolt_walk *jolt_walk_create(peer_mesh level, peer_walker *walkers, uint32_t count);
PEER_API void jolt_walk_run(jolt_walk *walk); // keeps each walker's `feet` and `walked` up to date
PEER_API void jolt_walk_destroy(jolt_walk *walk);
