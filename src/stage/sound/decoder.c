// Picks the codec for a sound file, and downmixes surround sound to stereo.
#include "stage/sound/codec.h"

enum { LOWEST_RATE = 3000, HIGHEST_RATE = 384000 };

static const sc_audio_codec *codec_for(sc_file file) {
    switch (sc_media_format_of(file).kind) {
    case SC_MEDIA_WAV: return &sc_wav_codec;
    case SC_MEDIA_VORBIS: return &sc_vorbis_codec;
#ifndef __EMSCRIPTEN__
    case SC_MEDIA_MP3: return &sc_mp3_codec;
    case SC_MEDIA_FLAC: return &sc_flac_codec;
#endif
    default: return NULL;
    }
}

static bool is_playable(const sc_audio_decoder *decoder, sc_error *error) {
    if (decoder->file_channels == 0 || decoder->file_channels > SC_MOST_AUDIO_CHANNELS) {
        return sc_fail(error, "it has %u channels, and the limit is %d", decoder->file_channels,
                       SC_MOST_AUDIO_CHANNELS);
    }
    if (decoder->frame_count && decoder->rate >= LOWEST_RATE && decoder->rate <= HIGHEST_RATE) return true;
    return sc_fail(error, "it has %u samples, at %u a second", decoder->frame_count, decoder->rate);
}

bool sc_audio_decoder_open(sc_audio_decoder *decoder, const sc_file *file, sc_error *error) {
    *decoder = (sc_audio_decoder){.codec = codec_for(*file)};
    if (!decoder->codec) return sc_fail_as_sound(*file, error);
    bool opened = decoder->codec->open(decoder, *file, error) && is_playable(decoder, error);
    decoder->channels = SC_MIN(decoder->file_channels, 2);
    if (!opened) sc_audio_decoder_close(decoder);
    return opened;
}

void sc_audio_decoder_close(sc_audio_decoder *decoder) {
    if (decoder->state) decoder->codec->close(decoder->state);
    *decoder = (sc_audio_decoder){0};
}

void sc_audio_decoder_rewind(sc_audio_decoder *decoder) { decoder->codec->rewind(decoder->state); }

// ---- Downmixing

void sc_audio_assume_speakers(sc_audio_decoder *decoder) {
    static const char *const layouts[] = {"",      "C",      "LR",      "LRC",     "LRlr",
                                          "LRClr", "LRC-lr", "LRC--lr", "LRC-lrlr"};
    const char *layout = layouts[SC_MIN(decoder->file_channels, SC_COUNT(layouts) - 1)];
    memcpy(decoder->speakers, layout, strlen(layout));
}

// The gains of ITU-R BS.775, to the left and the right. That leaves the subwoofer out, but a game's rumble
// may be nowhere else.
static sc_vec2 gains_of(char speaker) {
    const float half_power = 0.70710678f;
    switch (speaker) {
    case 'L': return sc_v2(1, 0);
    case 'R': return sc_v2(0, 1);
    case 'C': return sc_v2(half_power, half_power);
    case 'l': return sc_v2(half_power, 0);
    case 'r': return sc_v2(0, half_power);
    default: return sc_v2(0.5f, 0.5f);
    }
}

// The mix is scaled so that it does not clip even when every channel is at its peak.
static void downmix(const sc_audio_decoder *decoder, const int16_t *in, int16_t *out, uint32_t count) {
    sc_vec2 gains[SC_MOST_AUDIO_CHANNELS], total = {0};
    for (uint32_t channel = 0; channel < decoder->file_channels; channel++) {
        gains[channel] = gains_of(decoder->speakers[channel]);
        total.x += gains[channel].x;
        total.y += gains[channel].y;
    }
    float scale = 1 / SC_MAX(total.x, total.y);
    for (uint32_t i = 0; i < count; i++) {
        float left = 0, right = 0;
        for (uint32_t channel = 0; channel < decoder->file_channels; channel++, in++) {
            left += gains[channel].x * *in;
            right += gains[channel].y * *in;
        }
        *out++ = (int16_t)(left * scale);
        *out++ = (int16_t)(right * scale);
    }
}

uint32_t sc_audio_decoder_read(sc_audio_decoder *decoder, int16_t *samples, uint32_t most) {
    if (decoder->file_channels <= 2) return decoder->codec->read(decoder, samples, most);
    enum { BATCH_FRAMES = 128 };
    int16_t batch[BATCH_FRAMES * SC_MOST_AUDIO_CHANNELS];
    uint32_t done = 0;
    for (uint32_t count = 1; count && done < most; done += count) {
        count = decoder->codec->read(decoder, batch, SC_MIN(most - done, BATCH_FRAMES));
        downmix(decoder, batch, samples + (size_t)done * 2, count);
    }
    return done;
}
