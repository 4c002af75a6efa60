// Where sound goes: the sound card, or memory. OpenAL has one current context, so open one at a time.
#pragma once

#include <scoria/base.h>

#include <AL/al.h>
#include <AL/alc.h>

enum { SC_LOOPBACK_RATE = 48000 };

// OpenAL Soft holds a source's gain to 1 unless it is told otherwise. Browsers have no such limit.
#define SC_LOUDEST_GAIN 10.0f

typedef struct sc_output {
    ALCdevice *device;
    ALCcontext *context;
} sc_output;

// With `loopback`, nothing plays until sc_output_render asks for it.
bool sc_output_open(sc_output *output, bool loopback);
void sc_output_close(sc_output *output);
void sc_output_render(sc_output *output, float *left_and_right, uint32_t frame_count);

static inline ALenum sc_sample_format(uint32_t channels) {
    return channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16;
}

static inline bool sc_source_is_playing(ALuint source) {
    ALint state = AL_STOPPED;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}
