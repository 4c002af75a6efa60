// What a character's controller keeps from one tick to the next. No part of the API.
#pragma once

#include <scoria/base.h>

typedef struct sc_character_memory {
    sc_vec3 feet;
    uint32_t teleports;
    sc_pose ground_pose;
    sc_vec3 carried;
    float tread;
    float lifted;
    float load, sinking;
    float jump_buffer_left, coyote_left;
    float stoop, immersion, regrip_left;
    sc_vec3 clearing;
    float clearing_radius;
    uint32_t clearing_key;
    uint8_t stance;
    bool has_moved, has_clearing, was_commanded, shuns_ladders;
} sc_character_memory;
