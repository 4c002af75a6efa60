// The pool of voices: distance attenuation, panning, muffling, Doppler shift, and voice stealing.
#include "stage/sound/mixer.h"

#include "base/memory.h"
#include "stage/sound/acoustics.h"

static const float FULL_WITHIN = 0.1f; // of its range, a sound is at full volume
static const float LOOP_FADE = 0.15f;  // s: long enough not to click
static const float OVERHEAD = 3;       // m: see direction_of
static const float INAUDIBLE = 1e-3f;  // -60 dB

static const float MUFFLED_GAIN = 0.4f, MUFFLED_TREBLE = 0.05f; // behind a wall: -8 dB, and -26 dB more
static const float MUFFLE_FADE = 0.25f;                         // s from clear to muffled
static const float MEASURE_EVERY = 0.1f;                        // s between a voice's raycasts
static const float SPEED_OF_SOUND = 343;                        // m/s
static const float FASTEST_SOURCE = 170;                        // m/s: what seems faster has teleported
static const float DOPPLER_RATE = 20; // per second, at which the pitch follows the speed

float sc_volume_of_group(const sc_listener *listener, sc_name group) {
    for (uint32_t i = 0; i < listener->group_count; i++) {
        if (sc_same_name(listener->groups[i].group, group)) return listener->groups[i].volume;
    }
    return 1;
}

// Gain falls as 1 / distance, as in the open air, and is eased to nothing at the sound's range.
static float gain_of(const sc_voice_params *params, const sc_listener *listener) {
    float gain = params->volume * sc_volume_of_group(listener, params->group);
    if (!params->placed) return gain;
    float share = sc_distance(params->position, listener->pose.position) / params->range;
    if (!(share < 1)) return 0;
    return gain * FULL_WITHIN / sc_max(share, FULL_WITHIN) * (1 - share * share);
}

// A near sound is lifted, so that one passing through the listener swings overhead from side to side
// and does not flip.
static sc_vec3 direction_of(const sc_voice_params *params, const sc_listener *listener) {
    sc_vec3 offset = sc_to_local(listener->pose, params->position);
    if (!params->placed || !sc_vec3_is_finite(offset)) return sc_splat(0);
    offset.z = sc_abs(offset.z) + sc_max(OVERHEAD - sc_length(offset), 0);
    return sc_normalized(offset);
}

static float occlusion_of(const sc_voice_params *params, const sc_listener *listener) {
    if (!params->placed || params->through_walls || !(listener->acoustics.muffle > 0)) return 0;
    return sc_min(listener->acoustics.muffle, 1) *
           sc_sound_occlusion(listener->world, listener->pose.position, params->position, params->entity);
}

// Follows what lies between a voice and the listener, and how fast they move apart.
static void follow_path(sc_voice *voice, const sc_listener *listener, float seconds) {
    voice->since_measured += seconds;
    if (voice->since_measured >= MEASURE_EVERY) {
        voice->since_measured = 0;
        voice->occlusion = occlusion_of(&voice->params, listener);
    }
    voice->muffle = sc_approach(voice->muffle, voice->occlusion, seconds / MUFFLE_FADE);

    float distance = sc_distance(voice->params.position, listener->pose.position);
    float change = distance - voice->distance;
    voice->distance = distance;
    if (sc_abs(change) < FASTEST_SOURCE * seconds)
        voice->receding = sc_lerp(change / seconds, voice->receding, sc_exp(-DOPPLER_RATE * seconds));
}

static float pitch_of(const sc_voice *voice, const sc_listener *listener) {
    float pitch = voice->params.pitch * voice->detune;
    if (!voice->params.placed) return pitch;
    float receding = sc_clamp(voice->receding * listener->acoustics.doppler, -FASTEST_SOURCE, FASTEST_SOURCE);
    return pitch * listener->pace * SPEED_OF_SOUND / (SPEED_OF_SOUND + receding);
}

static void update_source(const sc_voices *voices, sc_voice *voice, const sc_listener *listener) {
    sc_vec3 direction = direction_of(&voice->params, listener);
    voice->gain = gain_of(&voice->params, listener) * sc_pow(MUFFLED_GAIN, voice->muffle);
    sc_efx_route(&voices->efx, voice->source, voice->params.placed, voice->muffle);
    alSourcef(voice->source, AL_GAIN, voice->gain * voice->fade);
    alSourcef(voice->source, AL_PITCH, sc_clamp(pitch_of(voice, listener), 1.f / 16, 8));
    alSource3f(voice->source, AL_POSITION, direction.x, direction.z, -direction.y); // OpenAL's Y is up
}

void sc_voices_create(sc_voices *voices) {
    sc_efx_open(&voices->efx, SC_ROOM_DECAY, SC_HALL_DECAY, MUFFLED_TREBLE);
    for (voices->count = 0; voices->count < SC_VOICES; voices->count++) {
        ALuint source = 0;
        alGenSources(1, &source);
        if (!source) break; // the device has fewer
        alSourcei(source, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcef(source, AL_MAX_GAIN, SC_LOUDEST_GAIN);
        voices->items[voices->count] = (sc_voice){.source = source};
    }
}

static void stop(sc_voice *voice) {
    alSourceStop(voice->source);
    alSourcei(voice->source, AL_BUFFER, 0);
    *voice = (sc_voice){.source = voice->source};
}

void sc_voices_stop(sc_voices *voices) {
    SC_ITEMS(voice, *voices) stop(voice);
}

void sc_voices_destroy(sc_voices *voices) {
    sc_voices_stop(voices);
    SC_ITEMS(voice, *voices) alDeleteSources(1, &voice->source);
    voices->count = 0;
    sc_efx_close(&voices->efx);
}

static sc_voice *same_loop(sc_voices *voices, const sc_voice_params *params) {
    SC_ITEMS(voice, *voices) {
        const sc_voice_params *playing = &voice->params;
        if (playing->loop && !voice->kept && playing->buffer == params->buffer &&
            sc_same(playing->entity, params->entity))
            return voice;
    }
    return NULL;
}

// A free voice has a gain of 0, so it comes first.
static sc_voice *quietest_below(sc_voices *voices, float gain) {
    sc_voice *quietest = NULL;
    SC_ITEMS(voice, *voices) {
        if (voice->gain < (quietest ? quietest->gain : gain)) quietest = voice;
    }
    return quietest;
}

void sc_voices_play(sc_voices *voices, const sc_listener *listener, const sc_voice_params *params,
                    float detune) {
    sc_voice *voice = params->loop ? same_loop(voices, params) : NULL;
    if (voice) {
        voice->params = *params;
        voice->kept = true;
        return;
    }
    float gain = gain_of(params, listener);
    voice = gain > INAUDIBLE ? quietest_below(voices, gain) : NULL;
    if (!voice) return;

    stop(voice);
    *voice = (sc_voice){voice->source, *params, detune, .fade = params->loop ? 0 : 1, .kept = params->loop};
    voice->occlusion = voice->muffle = occlusion_of(params, listener);
    voice->distance = sc_distance(params->position, listener->pose.position);
    alSourcei(voice->source, AL_BUFFER, (ALint)params->buffer);
    alSourcei(voice->source, AL_LOOPING, params->loop);
    update_source(voices, voice, listener);
    alSourcePlay(voice->source);
}

void sc_voices_update(sc_voices *voices, const sc_listener *listener, float seconds) {
    SC_ITEMS(voice, *voices) {
        if (!voice->params.buffer) continue;
        bool has_faded = voice->params.loop && !voice->kept && voice->fade == 0;
        if (has_faded || !sc_source_is_playing(voice->source)) {
            stop(voice);
            continue;
        }
        if (voice->params.loop) voice->fade = sc_approach(voice->fade, voice->kept, seconds / LOOP_FADE);
        voice->kept = false;
        if (voice->params.placed) follow_path(voice, listener, seconds);
        update_source(voices, voice, listener);
    }
}
