// The sounds that are playing. There are only so many voices, and the least audible give way.
#pragma once

#include "stage/sound/output.h"

#include <scoria/world.h>

enum { SC_VOICES = 48 };

// What a voice plays, and where.
typedef struct sc_tone {
    ALuint buffer;
    bool loop, placed;
    sc_entity entity;
    sc_vec3 position;
    float volume, pitch, range;
    sc_name group;
} sc_tone;

typedef struct sc_voice {
    ALuint source;
    sc_tone tone; // its buffer is 0 while the voice is free
    float detune; // a factor on the pitch
    float fade;   // of a loop, from 0 to 1
    float gain;   // as last heard
    bool kept;    // a loop that was asked for in this frame
} sc_voice;

// All that decides how loud a tone is.
typedef struct sc_hearing {
    sc_pose listener;
    const struct sc_group_volume *groups;
    uint32_t group_count;
} sc_hearing;

typedef struct sc_group_volume {
    sc_name group;
    float volume;
} sc_group_volume;

float sc_volume_of_group(const sc_hearing *hearing, sc_name group);

typedef struct sc_voices {
    sc_voice items[SC_VOICES];
    uint32_t count;
} sc_voices;

void sc_voices_create(sc_voices *voices);
void sc_voices_destroy(sc_voices *voices);
void sc_voices_stop(sc_voices *voices);

// Starts the tone, or for a loop that is playing already, keeps it going.
void sc_voices_play(sc_voices *voices, const sc_hearing *hearing, const sc_tone *tone, float detune);

// Once a frame, after the tones have been moved: fades, frees, and tells OpenAL.
void sc_voices_update(sc_voices *voices, const sc_hearing *hearing, float seconds);
