// The MP3 codec, on libmpg123. It trims the encoder's padding where the file states it, so loops have no gap.
#undef _FILE_OFFSET_BITS // it renames functions of mpg123 to ones that its DLL for Windows lacks
#include "stage/sound/codec.h"

#include <mpg123.h>
#include <stdio.h>

typedef struct mp3_file {
    mpg123_handle *handle;
    sc_file file;
    uint32_t at;
} mp3_file;

static ssize_t read_bytes(void *state, void *bytes, size_t most) {
    mp3_file *mp3 = state;
    size_t count = SC_MIN(most, mp3->file.size - mp3->at);
    memcpy(bytes, mp3->file.bytes + mp3->at, count);
    mp3->at += (uint32_t)count;
    return (ssize_t)count;
}

static off_t seek_bytes(void *state, off_t offset, int whence) {
    mp3_file *mp3 = state;
    int64_t at = (int64_t)offset + (whence == SEEK_CUR ? mp3->at : whence == SEEK_END ? mp3->file.size : 0);
    if (at < 0 || at > mp3->file.size) return -1;
    mp3->at = (uint32_t)at;
    return (off_t)at;
}

static bool open_mp3(sc_audio_decoder *decoder, sc_file file, sc_error *error) {
    mp3_file *mp3 = decoder->state = SC_NEW(mp3_file, 1);
    mpg123_handle *handle = mpg123_new(NULL, NULL);
    *mp3 = (mp3_file){handle, file, 0};
    // The stream ends where its rate or its channels would change.
    mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_SKIP_ID3V2 | MPG123_NO_FRANKENSTEIN, 0);
    mpg123_format_none(handle);
    mpg123_format2(handle, 0, MPG123_MONO | MPG123_STEREO, MPG123_ENC_SIGNED_16);
    mpg123_replace_reader_handle(handle, read_bytes, seek_bytes, NULL);
    long rate;
    int channels;
    if (mpg123_open_handle(handle, mp3) != MPG123_OK || mpg123_scan(handle) != MPG123_OK ||
        mpg123_getformat(handle, &rate, &channels, NULL) != MPG123_OK)
        return sc_fail_as_sound(file, error);
    int64_t length = mpg123_length(handle);
    decoder->rate = (uint32_t)rate;
    decoder->file_channels = (uint32_t)channels;
    decoder->frame_count = (uint32_t)SC_MIN(SC_MAX(length, 0), UINT32_MAX);
    return true;
}

static uint32_t read_mp3(sc_audio_decoder *decoder, int16_t *samples, uint32_t most) {
    const mp3_file *mp3 = decoder->state;
    size_t frame_bytes = decoder->file_channels * sizeof *samples, done = 0;
    mpg123_read(mp3->handle, samples, most * frame_bytes, &done);
    return (uint32_t)(done / frame_bytes);
}

static void rewind_mp3(void *mp3) { mpg123_seek(((mp3_file *)mp3)->handle, 0, SEEK_SET); }

static void close_mp3(void *mp3) {
    mpg123_delete(((mp3_file *)mp3)->handle);
    free(mp3);
}

const sc_audio_codec sc_mp3_codec = {open_mp3, read_mp3, rewind_mp3, close_mp3};
