// The sound cache: decodes each file once into an OpenAL buffer.

#include "stage/sound/mixer.h"

enum { MOST_FRAMES = 48000 * 60 * 5 };

static ALuint decode(sc_audio_decoder *decoder, bool mono) {
    uint32_t channels = decoder->channels;
    int16_t *samples = SC_NEW(int16_t, (size_t)decoder->frame_count * channels);
    size_t count = sc_audio_decoder_read(decoder, samples, decoder->frame_count);
    if (mono && channels == 2) {
        for (size_t i = 0; i < count; i++) samples[i] = (int16_t)((samples[2 * i] + samples[2 * i + 1]) / 2);
        channels = 1;
    }
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, sc_sample_format(channels), samples, (ALsizei)(count * channels * sizeof *samples),
                 (ALsizei)decoder->rate);
    free(samples);
    return buffer;
}

ALuint sc_sound_cache_buffer(sc_sound_cache *cache, sc_name name, const sc_file *file, bool mono,
                             sc_error *error) {
    uint64_t key = name.hash ^ mono;
    uint32_t buffer = sc_map_get(&cache->buffers, key);
    if (buffer != SC_ABSENT) return buffer;

    sc_audio_decoder decoder;
    if (!sc_audio_decoder_open(&decoder, file, error)) return 0;
    buffer = decoder.frame_count <= MOST_FRAMES ? decode(&decoder, mono) : 0;
    sc_audio_decoder_close(&decoder);
    if (!buffer)
        return sc_fail(error, "it has over %d samples, five minutes' worth: play it as music", MOST_FRAMES);
    sc_map_set(&cache->buffers, key, buffer);
    SC_PUSH(cache->owned, buffer);
    return buffer;
}

void sc_sound_cache_clear(sc_sound_cache *cache) {
    SC_ITEMS(buffer, cache->owned) alDeleteBuffers(1, buffer);
    SC_RELEASE(cache->owned);
    sc_map_release(&cache->buffers);
}
