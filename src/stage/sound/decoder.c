// Decodes WAV and Ogg Vorbis files to 16-bit samples.
#include "stage/sound/mixer.h"

#include "base/bytes.h"

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

enum { LOWEST_RATE = 3000, HIGHEST_RATE = 384000, WAV_INTEGER = 1, WAV_FLOAT = 3, WAV_EXTENSIBLE = 0xFFFE };

static bool has_mark(const sc_file *file, uint32_t at, const char *mark) {
    return file->size >= at + 4 && memcmp(file->bytes + at, mark, 4) == 0;
}

static bool read_wav_format(sc_audio_decoder *decoder, sc_reader chunk, sc_error *error) {
    struct {
        uint16_t encoding, channels;
        uint32_t rate, bytes_per_second;
        uint16_t frame_bytes, bits;
    } format;
    SC_READ(&chunk, format);
    if (format.encoding == WAV_EXTENSIBLE) { // the real encoding opens a GUID, 8 bytes on
        sc_reader_take(&chunk, 8);
        SC_READ(&chunk, format.encoding);
    }
    uint32_t bytes = (format.bits + 7u) / 8;
    bool is_float = format.encoding == WAV_FLOAT && bytes == 4;
    if (!is_float && !(format.encoding == WAV_INTEGER && bytes >= 1 && bytes <= 4)) {
        return sc_fail(error,
                       "its samples are compressed or of an odd kind: save it as 16-bit WAV, or as Ogg");
    }
    if (format.channels == 0 || format.frame_bytes < format.channels * bytes)
        return sc_fail(error, "its header is damaged");
    decoder->rate = format.rate;
    decoder->channels = SC_MIN(format.channels, 2);
    decoder->wav.frame_bytes = format.frame_bytes;
    decoder->wav.sample_bytes = bytes;
    decoder->wav.is_float = is_float;
    return true;
}

static bool open_wav(sc_audio_decoder *decoder, const sc_file *file, sc_error *error) {
    sc_reader in = {.next = file->bytes + 12, .left = file->size - 12};
    struct {
        char name[4];
        uint32_t size;
    } chunk;
    while (SC_READ(&in, chunk)) {
        // A program that writes to a pipe cannot know the size, and claims too much.
        sc_reader contents = {.next = in.next, .left = SC_MIN(chunk.size, in.left)};
        if (memcmp(chunk.name, "fmt ", 4) == 0 && !read_wav_format(decoder, contents, error)) return false;
        if (memcmp(chunk.name, "data", 4) == 0 && decoder->channels) {
            decoder->wav.frames = contents.next;
            decoder->frame_count = (uint32_t)(contents.left / decoder->wav.frame_bytes);
            return true;
        }
        sc_reader_take(&in, contents.left + contents.left % 2);
    }
    return sc_fail(error, "it ends before its samples");
}

static bool open_vorbis(sc_audio_decoder *decoder, const sc_file *file, sc_error *error) {
    decoder->vorbis = stb_vorbis_open_memory(file->bytes, (int)file->size, &(int){0}, NULL);
    if (!decoder->vorbis)
        return sc_fail(error, "it is damaged, or an Ogg file with something else than Vorbis in it");
    stb_vorbis_info info = stb_vorbis_get_info(decoder->vorbis);
    decoder->rate = info.sample_rate;
    decoder->channels = (uint32_t)SC_MIN(info.channels, 2);
    decoder->frame_count = stb_vorbis_stream_length_in_samples(decoder->vorbis);
    return true;
}

static bool open_by_kind(sc_audio_decoder *decoder, const sc_file *file, sc_error *error) {
    if (has_mark(file, 0, "OggS")) return open_vorbis(decoder, file, error);
    if (has_mark(file, 0, "RIFF") && has_mark(file, 8, "WAVE")) return open_wav(decoder, file, error);
    return sc_fail(error, "it is neither WAV nor Ogg");
}

bool sc_audio_decoder_open(sc_audio_decoder *decoder, const sc_file *file, sc_error *error) {
    *decoder = (sc_audio_decoder){0};
    if (!open_by_kind(decoder, file, error)) return false;
    if (decoder->frame_count && decoder->rate >= LOWEST_RATE && decoder->rate <= HIGHEST_RATE) return true;
    sc_fail(error, "it has %u samples, at %u a second", decoder->frame_count, decoder->rate);
    sc_audio_decoder_close(decoder);
    return false;
}

void sc_audio_decoder_close(sc_audio_decoder *decoder) {
    if (decoder->vorbis) stb_vorbis_close(decoder->vorbis);
    *decoder = (sc_audio_decoder){0};
}

static int16_t wav_sample(const sc_audio_decoder *decoder, const uint8_t *bytes) {
    if (decoder->wav.sample_bytes == 1) return (int16_t)((bytes[0] - 128) * 256);
    if (decoder->wav.is_float) {
        float sample;
        memcpy(&sample, bytes, sizeof sample);
        return (int16_t)(sc_is_finite(sample) ? sc_clamp(sample, -1, 1) * INT16_MAX : 0);
    }
    int16_t high;
    memcpy(&high, bytes + decoder->wav.sample_bytes - sizeof high, sizeof high);
    return high;
}

uint32_t sc_audio_decoder_read(sc_audio_decoder *decoder, int16_t *samples, uint32_t most) {
    if (decoder->vorbis) {
        return (uint32_t)stb_vorbis_get_samples_short_interleaved(decoder->vorbis, (int)decoder->channels,
                                                                  samples, (int)(most * decoder->channels));
    }
    uint32_t count = SC_MIN(most, decoder->frame_count - decoder->wav.next);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *frame = decoder->wav.frames + (size_t)decoder->wav.next++ * decoder->wav.frame_bytes;
        for (uint32_t channel = 0; channel < decoder->channels; channel++) {
            *samples++ = wav_sample(decoder, frame + channel * decoder->wav.sample_bytes);
        }
    }
    return count;
}

void sc_audio_decoder_rewind(sc_audio_decoder *decoder) {
    if (decoder->vorbis) stb_vorbis_seek_start(decoder->vorbis);
    decoder->wav.next = 0;
}
