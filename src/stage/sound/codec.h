// What the decoder asks of each sound format. A page has only WAV and Vorbis, since `pack --web` converts
// the others.
#pragma once

#include "asset/formats.h"
#include "base/bytes.h"
#include "stage/sound/decoder.h"

// A letter names each channel's speaker: L, R and C are the front left, right and centre, and l and r are at
// the side, behind or above. Any other is for both ears, as the subwoofer and the rear centre are.
//
// This sets the speakers that WAV and FLAC give to so many channels, where the file does not say.
void sc_audio_assume_speakers(sc_audio_decoder *decoder);

typedef struct sc_audio_codec {
    // Sets the decoder's state, rate, frame_count, file_channels and speakers. `close` follows a failure too.
    bool (*open)(sc_audio_decoder *decoder, sc_file file, sc_error *error);
    uint32_t (*read)(sc_audio_decoder *decoder, int16_t *samples, uint32_t most); // frames, of every channel
    void (*rewind)(void *state);
    void (*close)(void *state);
} sc_audio_codec;

extern const sc_audio_codec sc_wav_codec, sc_vorbis_codec, sc_mp3_codec, sc_flac_codec;
