// The WAV codec: integer and floating-point samples.
#include "stage/sound/codec.h"

enum { WAV_INTEGER = 1, WAV_FLOAT = 3, WAV_EXTENSIBLE = 0xFFFE };

typedef struct wav_file {
    const uint8_t *frames;
    uint32_t frame_bytes, sample_bytes, next;
    bool is_float;
} wav_file;

static const char *name_of_encoding(uint16_t encoding) {
    switch (encoding) {
    case 0x02:
    case 0x11: return "ADPCM";
    case 0x06: return "A-law";
    case 0x07: return "mu-law";
    case 0x31: return "GSM";
    case 0x55: return "MP3";
    default: return "of an unknown kind";
    }
}

// The channels come in the order of the mask's bits.
static void assign_speakers(sc_audio_decoder *decoder, uint32_t mask) {
    static const char speakers[] = "LRC-lrLR-lr-l-rl-r";
    if (!mask) sc_audio_assume_speakers(decoder);
    for (uint32_t bit = 0, channel = 0; speakers[bit]; bit++) {
        if (mask >> bit & 1) decoder->speakers[channel++] = speakers[bit];
    }
}

static bool read_format(sc_audio_decoder *decoder, sc_reader chunk, sc_error *error) {
    struct {
        uint16_t encoding, channels;
        uint32_t rate, bytes_per_second;
        uint16_t frame_bytes, bits;
    } format;
    uint32_t speaker_mask = 0;
    SC_READ(&chunk, format);
    if (format.encoding == WAV_EXTENSIBLE) { // the real encoding opens a GUID, after the mask
        sc_reader_take(&chunk, 4);
        SC_READ(&chunk, speaker_mask);
        SC_READ(&chunk, format.encoding);
    }
    uint32_t bytes = (format.bits + 7u) / 8;
    if (chunk.failed || format.channels == 0) return sc_fail(error, "its header is damaged");
    bool is_float = format.encoding == WAV_FLOAT && (bytes == sizeof(float) || bytes == sizeof(double));
    if (!is_float && !(format.encoding == WAV_INTEGER && bytes >= 1 && bytes <= 4)) {
        return sc_fail(error, "its samples are %s: save it as 16-bit WAV, or as Ogg Vorbis",
                       name_of_encoding(format.encoding));
    }
    if (format.frame_bytes < format.channels * bytes) return sc_fail(error, "its header is damaged");
    decoder->rate = format.rate;
    decoder->file_channels = format.channels;
    assign_speakers(decoder, speaker_mask);
    *(wav_file *)decoder->state =
        (wav_file){.frame_bytes = format.frame_bytes, .sample_bytes = bytes, .is_float = is_float};
    return true;
}

static bool open_wav(sc_audio_decoder *decoder, sc_file file, sc_error *error) {
    enum { RIFF_HEADER_BYTES = 12 };
    wav_file *wav = decoder->state = SC_NEW(wav_file, 1);
    sc_reader in = {.next = file.bytes + RIFF_HEADER_BYTES, .left = file.size - RIFF_HEADER_BYTES};
    struct {
        char name[4];
        uint32_t size;
    } chunk;
    while (SC_READ(&in, chunk)) {
        // A program that writes to a pipe cannot know the size, and claims too much.
        sc_reader contents = {.next = in.next, .left = SC_MIN(chunk.size, in.left)};
        if (memcmp(chunk.name, "fmt ", 4) == 0 && !read_format(decoder, contents, error)) return false;
        if (memcmp(chunk.name, "data", 4) == 0 && wav->frame_bytes) {
            wav->frames = contents.next;
            decoder->frame_count = (uint32_t)(contents.left / wav->frame_bytes);
            return true;
        }
        sc_reader_take(&in, contents.left + contents.left % 2);
    }
    return sc_fail(error, "it ends before its samples");
}

static int16_t sample_at(const wav_file *wav, const uint8_t *bytes) {
    if (wav->sample_bytes == 1) return (int16_t)((bytes[0] - 128) * 256);
    if (wav->is_float) {
        union {
            float narrow;
            double wide;
        } stored;
        memcpy(&stored, bytes, wav->sample_bytes);
        float sample = wav->sample_bytes == sizeof(float) ? stored.narrow : (float)stored.wide;
        return (int16_t)(sc_is_finite(sample) ? sc_clamp(sample, -1, 1) * INT16_MAX : 0);
    }
    int16_t high;
    memcpy(&high, bytes + wav->sample_bytes - sizeof high, sizeof high);
    return high;
}

static uint32_t read_wav(sc_audio_decoder *decoder, int16_t *samples, uint32_t most) {
    wav_file *wav = decoder->state;
    uint32_t count = SC_MIN(most, decoder->frame_count - wav->next);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *frame = wav->frames + (size_t)wav->next++ * wav->frame_bytes;
        for (size_t channel = 0; channel < decoder->file_channels; channel++)
            *samples++ = sample_at(wav, frame + channel * wav->sample_bytes);
    }
    return count;
}

static void rewind_wav(void *wav) { ((wav_file *)wav)->next = 0; }

const sc_audio_codec sc_wav_codec = {open_wav, read_wav, rewind_wav, free};
