// The FLAC codec, on libFLAC, which hands over one block of frames at a time.
#include "stage/sound/codec.h"

#define FLAC__NO_DLL // Windows links it statically
#include <FLAC/stream_decoder.h>

enum {
    MOST_FRAMES_COUNTED = 1 << 28
}; // an hour and a half, where a few bytes can claim any length of silence

typedef struct flac_file {
    FLAC__StreamDecoder *stream;
    sc_file file;
    uint32_t at;
    FLAC__StreamMetadata_StreamInfo info;
    SC_ARRAY(int16_t) block; // interleaved
    uint32_t samples_taken;  // from the block
} flac_file;

static FLAC__StreamDecoderReadStatus read_bytes(const FLAC__StreamDecoder *stream, FLAC__byte *bytes,
                                                size_t *count, void *state) {
    (void)stream;
    flac_file *flac = state;
    *count = SC_MIN(*count, flac->file.size - flac->at);
    memcpy(bytes, flac->file.bytes + flac->at, *count);
    flac->at += (uint32_t)*count;
    return *count ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                  : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
}

static FLAC__StreamDecoderWriteStatus keep_block(const FLAC__StreamDecoder *stream, const FLAC__Frame *frame,
                                                 const FLAC__int32 *const *channels, void *state) {
    (void)stream;
    flac_file *flac = state;
    const FLAC__FrameHeader *header = &frame->header;
    if (header->channels != flac->info.channels) return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
    for (uint32_t i = 0; i < header->blocksize; i++) {
        for (uint32_t channel = 0; channel < header->channels; channel++)
            SC_PUSH(flac->block,
                    (int16_t)((int64_t)channels[channel][i] * (1 << 16) >> header->bits_per_sample));
    }
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
}

static void keep_info(const FLAC__StreamDecoder *stream, const FLAC__StreamMetadata *metadata, void *flac) {
    (void)stream;
    if (!((flac_file *)flac)->info.channels) ((flac_file *)flac)->info = metadata->data.stream_info;
}

static void skip_damage(const FLAC__StreamDecoder *stream, FLAC__StreamDecoderErrorStatus status,
                        void *flac) {
    (void)stream, (void)status, (void)flac; // libFLAC goes on with the next block that is whole
}

static bool next_block(flac_file *flac) {
    flac->block.count = flac->samples_taken = 0;
    while (!flac->block.count &&
           FLAC__stream_decoder_get_state(flac->stream) < FLAC__STREAM_DECODER_END_OF_STREAM) {
        if (!FLAC__stream_decoder_process_single(flac->stream)) break;
    }
    return flac->block.count > 0;
}

static void rewind_flac(void *state) {
    flac_file *flac = state;
    flac->at = flac->block.count = flac->samples_taken = 0;
    FLAC__stream_decoder_reset(flac->stream);
}

// An encoder that writes to a pipe cannot state the length.
static uint32_t count_frames(flac_file *flac) {
    if (flac->info.total_samples) return (uint32_t)SC_MIN(flac->info.total_samples, UINT32_MAX);
    uint32_t count = flac->block.count / flac->info.channels;
    while (count < MOST_FRAMES_COUNTED && next_block(flac)) count += flac->block.count / flac->info.channels;
    rewind_flac(flac);
    return count;
}

static bool open_flac(sc_audio_decoder *decoder, sc_file file, sc_error *error) {
    flac_file *flac = decoder->state = SC_NEW(flac_file, 1);
    *flac = (flac_file){.stream = FLAC__stream_decoder_new(), .file = file};
    if (!flac->stream ||
        FLAC__stream_decoder_init_stream(flac->stream, read_bytes, NULL, NULL, NULL, NULL, keep_block,
                                         keep_info, skip_damage,
                                         flac) != FLAC__STREAM_DECODER_INIT_STATUS_OK ||
        !next_block(flac))
        return sc_fail_as_sound(file, error);
    decoder->rate = flac->info.sample_rate;
    decoder->file_channels = flac->info.channels;
    decoder->frame_count = count_frames(flac);
    sc_audio_assume_speakers(decoder);
    return true;
}

static uint32_t read_flac(sc_audio_decoder *decoder, int16_t *samples, uint32_t most) {
    flac_file *flac = decoder->state;
    size_t wanted = (size_t)most * decoder->file_channels, done = 0;
    while (done < wanted && (flac->samples_taken < flac->block.count || next_block(flac)))
        samples[done++] = flac->block.items[flac->samples_taken++];
    return (uint32_t)(done / decoder->file_channels);
}

static void close_flac(void *state) {
    flac_file *flac = state;
    if (flac->stream) FLAC__stream_decoder_delete(flac->stream);
    SC_RELEASE(flac->block);
    free(flac);
}

const sc_audio_codec sc_flac_codec = {open_flac, read_flac, rewind_flac, close_flac};
