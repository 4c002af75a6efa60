// The audio mixer, on OpenAL: the output device, decoder, sound cache, voices and music. OpenAL has one
// current context, so only one output plays at a time.
#pragma once

#include "base/hash.h"
#include "base/memory.h"
#include "stage/sound/decoder.h"
#include "stage/sound/efx.h"
#include "stage/sound/sound.h"

#include <scoria/asset.h>
#include <scoria/scene.h>

#include <AL/al.h>
#include <AL/alc.h>

enum { SC_LOOPBACK_RATE = 48000 };

// OpenAL Soft holds a source's gain to 1 unless it is told otherwise. Browsers have no such limit.
#define SC_LOUDEST_GAIN 10.0f

typedef struct sc_audio_output {
    ALCdevice *device;
    ALCcontext *context;
    bool is_card;
    _Atomic bool default_changed; // set on one of OpenAL's threads
} sc_audio_output;

// With `loopback`, nothing plays until sc_audio_output_render asks for it.
bool sc_audio_output_open(sc_audio_output *output, bool loopback);
void sc_audio_output_close(sc_audio_output *output);

// Whether the sound card has been unplugged, or the system has another default. Open the output anew then.
bool sc_audio_output_is_stale(const sc_audio_output *output);

void sc_audio_output_render(sc_audio_output *output, float *left_and_right, uint32_t frame_count);

static inline ALenum sc_sample_format(uint32_t channels) {
    return channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16;
}

static inline bool sc_source_is_playing(ALuint source) {
    ALint state = AL_STOPPED;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

// ---- The sound cache: files decoded whole, each when it is first played

// Starts as {0}.
typedef struct sc_sound_cache {
    sc_map buffers; // by name and by whether it is mono
    SC_ARRAY(ALuint) owned;
} sc_sound_cache;

// Returns the file's buffer, or 0 if it cannot be used. OpenAL pans only mono sounds, so ask for `mono` for a
// sound with a position.
ALuint sc_sound_cache_buffer(sc_sound_cache *cache, sc_name name, const sc_file *file, bool mono,
                             sc_error *error);

// Deletes the cache's buffers, none of which may be playing.
void sc_sound_cache_clear(sc_sound_cache *cache);

// ---- Voices: the sounds that are playing

enum { SC_VOICES = 48 };

// What a voice plays, and where.
typedef struct sc_voice_params {
    ALuint buffer;
    bool loop, placed;
    sc_entity entity;
    sc_vec3 position;
    float volume, pitch, range;
    sc_name group;
    bool through_walls;
} sc_voice_params;

typedef struct sc_voice {
    ALuint source;
    sc_voice_params params; // its buffer is 0 while the voice is free
    float detune;           // a factor on the pitch
    float fade;             // of a loop, from 0 to 1
    float gain;             // as last heard
    bool kept;              // a loop that was asked for in this frame

    // Of a placed voice.
    float occlusion, muffle; // from 0 to 1: as last measured, and as heard on the way there
    float since_measured;    // seconds
    float distance;          // from the listener, in the last frame
    float receding;          // m/s at which that grows, smoothed
} sc_voice;

// The listener's pose and surroundings, and the volume of each group, which together decide how a voice
// sounds.
typedef struct sc_listener {
    sc_pose pose;
    const sc_group_volume *groups;
    uint32_t group_count;
    const sc_world *world;
    sc_acoustics acoustics;
    float pace; // the factor by which slow motion lowers the pitch of placed voices
} sc_listener;

float sc_volume_of_group(const sc_listener *listener, sc_name group);

typedef struct sc_voices {
    sc_voice items[SC_VOICES];
    uint32_t count;
    sc_efx efx;
} sc_voices;

void sc_voices_create(sc_voices *voices);
void sc_voices_destroy(sc_voices *voices);
void sc_voices_stop(sc_voices *voices);

// Starts a voice, or keeps a loop going that is playing already.
void sc_voices_play(sc_voices *voices, const sc_listener *listener, const sc_voice_params *params,
                    float detune);

// Call once a frame, after moving the voices. Fades loops, frees finished voices, and updates OpenAL.
void sc_voices_update(sc_voices *voices, const sc_listener *listener, float seconds);

// ---- Music: streamed, looped and cross-faded

enum { SC_STREAM_BUFFERS = 6 };

typedef struct sc_music_stream {
    sc_name name; // none while it is idle
    sc_file file; // a copy, so that it plays on through a change of level
    sc_audio_decoder decoder;
    ALuint source, buffers[SC_STREAM_BUFFERS];
    float fade;
} sc_music_stream;

typedef struct sc_music {
    sc_music_stream streams[2];
} sc_music;

bool sc_music_has(const sc_music *music, sc_name name);

// Opens a piece of music in place of the quieter of the two streams.
bool sc_music_load(sc_music *music, sc_name name, const sc_file *file, sc_error *error);

// Once a frame: fades toward the wanted piece, or to silence, and decodes ahead.
void sc_music_update(sc_music *music, sc_name wanted, float volume, float seconds);
void sc_music_stop(sc_music *music);
