// Turns a WAV or Ogg Vorbis file into 16-bit samples, a piece at a time.
#pragma once

#include <scoria/asset.h>

typedef struct sc_decoder {
    uint32_t rate, channels; // of what it gives: 1 or 2
    uint32_t frame_count;    // a frame is a sample for each channel

    struct stb_vorbis *vorbis;
    struct {
        const uint8_t *frames;
        uint32_t frame_bytes, sample_bytes, next;
        bool is_float;
    } wav;
} sc_decoder;

// The file must outlive the decoder. After a failure there is nothing to close.
bool sc_decoder_open(sc_decoder *decoder, const sc_file *file, sc_error *error);
void sc_decoder_close(sc_decoder *decoder);

// Returns how many frames it gave: fewer than `most` only at the end.
uint32_t sc_decoder_read(sc_decoder *decoder, int16_t *samples, uint32_t most);
void sc_decoder_rewind(sc_decoder *decoder);
