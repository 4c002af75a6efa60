// A filter of OpenAL Soft clicks when it changes, but a gain does not. So a source is muffled by a
// cross-fade, from its direct path to a send whose low-pass filter stays as it is.
#include "stage/sound/efx.h"

#include "stage/sound/mixer.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alc.h>
#include <AL/efx.h>

enum { ROOM, HALL, MUFFLED }; // the sends, and their slots

static const float REVERB_ENERGY = 0.1f; // of the sound's own

// The slot takes a copy of the effect.
static void load_effect(ALuint slot, ALint type, float decay, float level) {
    ALuint effect = 0;
    alGenEffects(1, &effect);
    alEffecti(effect, AL_EFFECT_TYPE, type);
    if (type == AL_EFFECT_REVERB) {
        alEffectf(effect, AL_REVERB_DECAY_TIME, decay);
        alEffectf(effect, AL_REVERB_GAIN, level);
    }
    alAuxiliaryEffectSloti(slot, AL_EFFECTSLOT_EFFECT, (ALint)effect);
    alDeleteEffects(1, &effect);
}

// ---- Calibration. The same reverb has thirty times the energy in OpenAL Soft 1.24 that it has in 1.19

static float render_energy(sc_audio_output *output, float seconds) {
    enum { BLOCK = SC_LOOPBACK_RATE / 200 };
    float energy = 0, samples[2 * BLOCK];
    for (int i = 0; i < (int)(seconds * SC_LOOPBACK_RATE); i += BLOCK) {
        sc_audio_output_render(output, samples, BLOCK);
        for (size_t j = 0; j < SC_COUNT(samples); j++) energy += sc_square(samples[j]);
    }
    return energy;
}

// The click is one cycle of 1 kHz. It ends on 0, since OpenAL may hold a sound's last sample for a while.
static ALuint load_click(void) {
    enum { CYCLE = SC_LOOPBACK_RATE / 1000 };
    int16_t samples[CYCLE + 1] = {0};
    for (int i = 0; i < CYCLE; i++) samples[i] = (int16_t)(4000 * sc_sin(2 * SC_PI * (float)i / CYCLE));
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_MONO16, samples, sizeof samples, SC_LOOPBACK_RATE);
    return buffer;
}

// Plays a click through a reverb of this decay at full gain. Returns the reverb's energy over the click's.
static float measure_reverb(sc_audio_output *output, float decay) {
    const float fade_in = 0.05f, dry = 0.005f; // seconds: of a new effect, and before the first reflection
    ALuint slot = 0, source = 0, click = load_click();
    alGenAuxiliaryEffectSlots(1, &slot);
    load_effect(slot, AL_EFFECT_REVERB, decay, 1);
    render_energy(output, fade_in);

    alGenSources(1, &source);
    alSourcei(source, AL_BUFFER, (ALint)click);
    alSource3f(source, AL_POSITION, 0, 0, -1);
    alSource3i(source, AL_AUXILIARY_SEND_FILTER, (ALint)slot, 0, AL_FILTER_NULL);
    alSourcePlay(source);
    float click_energy = render_energy(output, dry);
    float reverb_energy = render_energy(output, decay / 4); // by then it is 15 dB down

    alDeleteSources(1, &source);
    alDeleteAuxiliaryEffectSlots(1, &slot);
    alDeleteBuffers(1, &click);
    return reverb_energy / click_energy;
}

// The gain that gives a reverb REVERB_ENERGY, as measured on a loopback device. OpenAL takes at most 1.
static float calibrate_reverb(float decay) {
    ALCcontext *playing = alcGetCurrentContext();
    sc_audio_output scratch;
    float energy = sc_audio_output_open(&scratch, true) ? measure_reverb(&scratch, decay) : 0;
    sc_audio_output_close(&scratch);
    alcMakeContextCurrent(playing);
    return energy > 0 ? sc_min(sc_sqrt(REVERB_ENERGY / energy), 1) : 0;
}

// ---- Playing

void sc_efx_open(sc_efx *efx, float room_decay, float hall_decay, float muffled_treble) {
    alGenFilters(1, &efx->clear);
    alGenFilters(1, &efx->dull);
    alFilteri(efx->clear, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alFilteri(efx->dull, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alFilterf(efx->dull, AL_LOWPASS_GAINHF, muffled_treble);
    alGenAuxiliaryEffectSlots(SC_EFX_SENDS, efx->slots);
    load_effect(efx->slots[ROOM], AL_EFFECT_REVERB, room_decay, calibrate_reverb(room_decay));
    load_effect(efx->slots[HALL], AL_EFFECT_REVERB, hall_decay, calibrate_reverb(hall_decay));
    load_effect(efx->slots[MUFFLED], AL_EFFECT_EQUALIZER, 0, 0); // flat, so it only passes the sound on
    sc_efx_set_reverb(efx, 0, 0);
}

void sc_efx_close(sc_efx *efx) {
    if (!efx->clear) return;
    alDeleteAuxiliaryEffectSlots(SC_EFX_SENDS, efx->slots);
    alDeleteFilters(1, &efx->clear);
    alDeleteFilters(1, &efx->dull);
    *efx = (sc_efx){0};
}

void sc_efx_set_reverb(const sc_efx *efx, float room_gain, float hall_gain) {
    if (!efx->clear) return;
    alAuxiliaryEffectSlotf(efx->slots[ROOM], AL_EFFECTSLOT_GAIN, room_gain);
    alAuxiliaryEffectSlotf(efx->slots[HALL], AL_EFFECTSLOT_GAIN, hall_gain);
}

// A source takes a copy of a filter, so two serve them all.
void sc_efx_route(const sc_efx *efx, ALuint source, ALboolean placed, float muffle) {
    if (!efx->clear) return;
    alFilterf(efx->clear, AL_LOWPASS_GAIN, 1 - muffle);
    alFilterf(efx->dull, AL_LOWPASS_GAIN, muffle);
    alSourcei(source, AL_DIRECT_FILTER, (ALint)efx->clear);
    for (ALint send = 0; send < SC_EFX_SENDS; send++) {
        alSource3i(source, AL_AUXILIARY_SEND_FILTER, placed ? (ALint)efx->slots[send] : AL_EFFECTSLOT_NULL,
                   send, (ALint)(send == MUFFLED ? efx->dull : efx->clear));
    }
}
