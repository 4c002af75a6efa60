// Decodes a sound file to 16-bit samples, in mono or stereo.
#pragma once

#include <scoria/asset.h>

enum { SC_MOST_AUDIO_CHANNELS = 32 }; // in a file

typedef struct sc_audio_decoder {
    uint32_t rate, channels; // of the decoded samples; 1 or 2 channels
    uint32_t frame_count;    // a frame is a sample for each channel

    const struct sc_audio_codec *codec;
    void *state; // the codec's
    uint32_t file_channels;
    char speakers[SC_MOST_AUDIO_CHANNELS]; // of the file's channels: see codec.h
} sc_audio_decoder;

// The file's bytes must outlive the decoder. After a failure there is nothing to close.
bool sc_audio_decoder_open(sc_audio_decoder *decoder, const sc_file *file, sc_error *error);
void sc_audio_decoder_close(sc_audio_decoder *decoder);

// Returns the number of frames decoded: fewer than `most` only at the end of the file.
uint32_t sc_audio_decoder_read(sc_audio_decoder *decoder, int16_t *samples, uint32_t most);
void sc_audio_decoder_rewind(sc_audio_decoder *decoder);
