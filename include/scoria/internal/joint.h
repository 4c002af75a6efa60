// What a joint keeps from one tick to the next. No part of the API.
#pragma once

#include <scoria/base.h>

typedef struct sc_joint_memory {
    float impulses[12];
    float span, paid_out;
    uint32_t start_frames;
    sc_pose anchor_pose;
    uint32_t anchor_teleports;
    uint8_t anchor, bodies;
    bool is_spawned;
} sc_joint_memory;
