// Jolt's side of the rigid-body workloads.
#pragma once

#include "input.h"

typedef struct peer_box {
    float center[3], half_size[3];
} peer_box;

// A cube with sides of 1 m, a sphere that fits in one, or the hull of the heap's barrel.
typedef enum peer_shape { PEER_CUBE, PEER_SPHERE, PEER_BARREL } peer_shape;

typedef struct peer_body {
    float position[3];
    peer_shape shape;
} peer_body;

// Nothing in it bounces, drags or sleeps.
typedef struct peer_heap {
    const peer_box *walls;
    const peer_body *bodies;
    uint32_t wall_count, body_count;
    float friction;
    peer_mesh ground, barrel; // either may be empty
} peer_heap;

typedef struct jolt_heap jolt_heap;

PEER_API jolt_heap *jolt_heap_create(peer_heap input);
PEER_API void jolt_heap_destroy(jolt_heap *heap);
PEER_API bool jolt_heap_run(jolt_heap *heap, uint32_t ticks); // false if Jolt ran out of room
PEER_API void jolt_heap_read(const jolt_heap *heap, peer_body *bodies);
PEER_API void jolt_heap_save(jolt_heap *heap);
PEER_API bool jolt_heap_restore(jolt_heap *heap); // to the last save
