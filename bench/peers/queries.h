// The peers' side of `rays`, `sweeps` and `build`.
#pragma once

#include "input.h"

#define PEER_MISS (-1.0f) // in place of a distance

typedef struct peer_path {
    float origin[3], direction[3];
} peer_path;

typedef struct peer_casts {
    const peer_path *paths;
    uint32_t count;
    float length;
    float radius, half_axis; // of the upright capsule, for sweeps
} peer_casts;

typedef struct embree_level embree_level;
PEER_API embree_level *embree_level_create(peer_mesh mesh);
PEER_API void embree_level_destroy(embree_level *level);
PEER_API void embree_cast_rays(embree_level *level, peer_casts casts, float *distances);

typedef struct jolt_level jolt_level;
PEER_API void jolt_prepare(void); // starts the library, once
PEER_API jolt_level *jolt_level_create(peer_mesh mesh);
PEER_API void jolt_level_destroy(jolt_level *level);
PEER_API uint32_t jolt_level_triangles(const jolt_level *level);
PEER_API void jolt_sweep_capsules(const jolt_level *level, peer_casts casts, float *distances);
