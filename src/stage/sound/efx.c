// A filter of OpenAL Soft clicks when it changes, but a gain does not. So a source is muffled by a
// cross-fade, from its direct path to a send whose low-pass filter stays as it is.
#include "stage/sound/efx.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alc.h>
#include <AL/efx.h>

enum { ROOM, HALL, MUFFLED }; // the sends, and their slots

// Measured: these bring the energy of each reverb to that which efx.h states.
static const float ROOM_LEVEL = 1, HALL_LEVEL = 0.28f;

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

void sc_efx_open(sc_efx *efx, float room_decay, float hall_decay, float muffled_treble) {
    alGenFilters(1, &efx->clear);
    alGenFilters(1, &efx->dull);
    alFilteri(efx->clear, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alFilteri(efx->dull, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alFilterf(efx->dull, AL_LOWPASS_GAINHF, muffled_treble);
    alGenAuxiliaryEffectSlots(SC_EFX_SENDS, efx->slots);
    load_effect(efx->slots[ROOM], AL_EFFECT_REVERB, room_decay, ROOM_LEVEL);
    load_effect(efx->slots[HALL], AL_EFFECT_REVERB, hall_decay, HALL_LEVEL);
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
