// The mixer's low-pass filter and reverbs. On the desktop, efx.c makes them of OpenAL's EFX extension; in a
// browser, web/openal.js makes them of Web Audio nodes.
#pragma once

#include <AL/al.h>

enum { SC_EFX_SENDS = 3 }; // that a context must offer each source

// Starts as {0}, which does nothing.
typedef struct sc_efx {
    ALuint clear, dull; // filters
    ALuint slots[SC_EFX_SENDS];
} sc_efx;

// Each reverb has the seconds in which it dies away by 60 dB, and starts silent. `muffled_treble` is the gain
// of a wholly muffled source above 5 kHz.
void sc_efx_open(sc_efx *efx, float room_decay, float hall_decay, float muffled_treble);
void sc_efx_close(sc_efx *efx); // after the sources have been deleted

// At a gain of 1, a reverb adds about a tenth of a sound's energy.
void sc_efx_set_reverb(const sc_efx *efx, float room_gain, float hall_gain);

// Only a placed source has reverb. As `muffle` goes from 0 to 1, it loses that and its treble.
void sc_efx_route(const sc_efx *efx, ALuint source, ALboolean placed, float muffle);
