// How the program drives the stage's sound. The stage is silent until it is opened.
#pragma once

#include "base/memory.h"
#include "stage/subsystem.h"

extern const sc_stage_subsystem sc_sound_subsystem;

// False if there is no sound card. With `loopback` it plays into memory, as sc_stage_listen asks.
bool sc_stage_open_sound(sc_stage *stage, bool loopback);
void sc_stage_listen(sc_stage *stage, float *left_and_right, uint32_t frame_count);

// The player's setting, from 0 to 1.
void sc_stage_set_volume(sc_stage *stage, float volume);

typedef struct sc_group_volume {
    sc_name group;
    float volume;
} sc_group_volume;
typedef SC_ARRAY(sc_group_volume) sc_group_volumes;

// What the game has set with sc_set_volume, for a stage that takes over from another.
sc_group_volumes *sc_stage_group_volumes(sc_stage *stage);
