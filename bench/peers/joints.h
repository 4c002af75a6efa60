// Jolt's side of the workload on joints.
#pragma once

#include "input.h"

// A square of balls of 1 kg, row by row, with a ball joint midway between neighbours. The first and last rows
// are fixed. Nothing in it drags or sleeps.
typedef struct peer_net {
    uint32_t side;
    float spacing, radius;
} peer_net;

typedef struct peer_pose {
    float position[3], rotation[4];
} peer_pose;

typedef struct jolt_net jolt_net;

PEER_API jolt_net *jolt_net_create(peer_net input);
PEER_API void jolt_net_destroy(jolt_net *net);
PEER_API bool jolt_net_run(jolt_net *net, uint32_t ticks); // false if Jolt ran out of room
PEER_API void jolt_net_read(const jolt_net *net, peer_pose *poses);
