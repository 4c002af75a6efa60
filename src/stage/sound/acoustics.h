// What the level's geometry does to sound: occlusion by walls, and the reverb of the room round the listener.
// Both are estimated by raycasts against static colliders and movers.
#pragma once

#include <scoria/world.h>

// The share of the sound from `source` that walls block, from 0 to 1. The emitter's own colliders block none.
float sc_sound_occlusion(const sc_world *world, sc_vec3 listener, sc_vec3 source, sc_entity emitter);

// There are two reverbs, a room's and a hall's. They never change, since that would click; a place mixes
// them.
#define SC_ROOM_DECAY 0.6f // seconds in which each dies away by 60 dB
#define SC_HALL_DECAY 2.6f

typedef struct sc_reverb_mix {
    float room, hall; // gains, from 0 to 1
} sc_reverb_mix;

sc_reverb_mix sc_reverb_at(const sc_world *world, sc_vec3 listener);
