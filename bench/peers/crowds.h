// Recast, Detour and DetourCrowd on the arena.
#pragma once

#include "input.h"

typedef struct peer_navmesh peer_navmesh;
typedef struct peer_crowd peer_crowd;

// One tile of 0.2 m cells, for a character of radius 0.4 and height 1.8. NULL if it fails.
PEER_API peer_navmesh *recast_bake(peer_mesh level);
PEER_API void recast_release(peer_navmesh *navmesh);
PEER_API double recast_area(const peer_navmesh *navmesh); // m²

// The length of the smoothed route, or -1 if it does not get there.
PEER_API float detour_route(peer_navmesh *navmesh, const float from[3], const float to[3]);

PEER_API peer_crowd *detour_crowd_create(peer_navmesh *navmesh, const float *positions, uint32_t count,
                                         float speed);
PEER_API void detour_crowd_destroy(peer_crowd *crowd);

// Agent i chases target i modulo their count, and takes its place anew in every thirtieth tick.
PEER_API void detour_crowd_tick(peer_crowd *crowd, uint32_t tick, const float *targets,
                                uint32_t target_count);
PEER_API void detour_crowd_positions(const peer_crowd *crowd, float *positions);
