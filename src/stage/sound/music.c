// Streams music through a queue of OpenAL buffers, and cross-fades between two pieces.
#include "stage/sound/mixer.h"

#include "base/memory.h"

enum { BUFFER_FRAMES = 8192 }; // with six of them, a second's worth: enough to outlast a slow frame

static const float CROSS_FADE = 1.5f; // s

static void close_stream(sc_music_stream *stream) {
    if (!stream->name.hash) return;
    alSourceStop(stream->source);
    alDeleteSources(1, &stream->source);
    alDeleteBuffers(SC_STREAM_BUFFERS, stream->buffers);
    sc_audio_decoder_close(&stream->decoder);
    free((void *)stream->file.bytes);
    *stream = (sc_music_stream){0};
}

static void queue_more(sc_music_stream *stream, ALuint buffer) {
    int16_t samples[BUFFER_FRAMES * 2] = {0};
    uint32_t channels = stream->decoder.channels,
             count = sc_audio_decoder_read(&stream->decoder, samples, BUFFER_FRAMES);
    for (uint32_t more = 1; count < BUFFER_FRAMES && more; count += more) {
        sc_audio_decoder_rewind(&stream->decoder);
        more = sc_audio_decoder_read(&stream->decoder, samples + count * channels, BUFFER_FRAMES - count);
    }
    alBufferData(buffer, sc_sample_format(channels), samples,
                 (ALsizei)(BUFFER_FRAMES * channels * sizeof *samples), (ALsizei)stream->decoder.rate);
    alSourceQueueBuffers(stream->source, 1, &buffer);
}

bool sc_music_has(const sc_music *music, sc_name name) {
    return sc_same_name(music->streams[0].name, name) || sc_same_name(music->streams[1].name, name);
}

bool sc_music_load(sc_music *music, sc_name name, const sc_file *file, sc_error *error) {
    sc_music_stream next = {
        name, {memcpy(sc_allocate(file->size, 1), file->bytes, file->size), file->size}, .fade = 0};
    if (!sc_audio_decoder_open(&next.decoder, &next.file, error)) {
        free((void *)next.file.bytes);
        return false;
    }
    sc_music_stream *stream = &music->streams[music->streams[1].fade < music->streams[0].fade];
    close_stream(stream);
    *stream = next;
    alGenSources(1, &stream->source);
    alSourcef(stream->source, AL_MAX_GAIN, SC_LOUDEST_GAIN);
    alGenBuffers(SC_STREAM_BUFFERS, stream->buffers);
    for (int i = 0; i < SC_STREAM_BUFFERS; i++) queue_more(stream, stream->buffers[i]);
    return true;
}

static void feed(sc_music_stream *stream) {
    ALint played = 0;
    alGetSourcei(stream->source, AL_BUFFERS_PROCESSED, &played);
    for (ALuint buffer; played > 0; played--) {
        alSourceUnqueueBuffers(stream->source, 1, &buffer);
        queue_more(stream, buffer);
    }
    if (!sc_source_is_playing(stream->source)) alSourcePlay(stream->source); // at first, or after it ran dry
}

void sc_music_update(sc_music *music, sc_name wanted, float volume, float seconds) {
    for (sc_music_stream *stream = music->streams; stream < music->streams + SC_COUNT(music->streams);
         stream++) {
        bool is_wanted = sc_same_name(stream->name, wanted);
        if (!is_wanted && stream->fade == 0) close_stream(stream);
        if (!stream->name.hash) continue;
        stream->fade = sc_approach(stream->fade, is_wanted, seconds / CROSS_FADE);
        alSourcef(stream->source, AL_GAIN,
                  volume * sc_sin(stream->fade * SC_PI / 2)); // the two powers add up to 1
        feed(stream);
    }
}

void sc_music_stop(sc_music *music) {
    for (size_t i = 0; i < SC_COUNT(music->streams); i++) close_stream(&music->streams[i]);
}
