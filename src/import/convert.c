// Encodes images with stb, and sounds with libvorbis.
#include "import/convert.h"

#include "asset/formats.h"
#include "asset/library.h"
#include "import/readers.h"
#include "stage/draw/webp.h"
#include "stage/sound/decoder.h"

#include <stb_image_write.h>

// ---- Images

static void append(void *bytes, void *data, int size) { sc_bytes_write(bytes, data, (size_t)size); }

// Writes nothing unless the image is a WebP that is whole.
static void convert_image(sc_image image, sc_bytes *out) {
    enum { JPEG_QUALITY = 90 }; // the highest at which stb halves the colours' resolution, as WebP has done
    if (!sc_webp_measure(&image) || !sc_check_image_size(&image, &(sc_error){0})) return;
    uint8_t *pixels = sc_webp_decode(&image);
    if (!pixels) return;
    int width = (int)image.width, height = (int)image.height;
    if (sc_webp_is_photo(&image))
        stbi_write_jpg_to_func(append, out, width, height, 4, pixels, JPEG_QUALITY);
    else
        stbi_write_png_to_func(append, out, width, height, 4, pixels, 0);
    free(pixels);
}

void sc_convert_images_for_web(sc_library *library) {
    SC_ITEMS(entry, library->tables[SC_ASSET_IMAGE].assets) {
        sc_image image = *(const sc_image *)entry->value;
        sc_bytes converted = {0};
        convert_image(image, &converted);
        if (!converted.count) continue;
        image.encoded = SC_KEEP(library, converted.items, converted.count);
        image.encoded_size = converted.count;
        entry->value = sc_arena_copy(&library->arena, &image, 1, sizeof image);
        SC_RELEASE(converted);
    }
}

// ---- Sounds

#ifdef _WIN32
static bool encode_vorbis(sc_audio_decoder *decoder, sc_bytes *out, sc_error *error) {
    (void)decoder, (void)out;
    return sc_fail(error, "a page's sounds are converted only on Linux, where pages are built");
}
#else
#include <vorbis/vorbisenc.h>

typedef struct encoder {
    vorbis_dsp_state dsp;
    vorbis_block block;
    ogg_stream_state stream;
    sc_bytes *out;
} encoder;

static void write_pages(encoder *self, int (*next_page)(ogg_stream_state *, ogg_page *)) {
    for (ogg_page page; next_page(&self->stream, &page);) {
        sc_bytes_write(self->out, page.header, (size_t)page.header_len);
        sc_bytes_write(self->out, page.body, (size_t)page.body_len);
    }
}

static void write_headers(encoder *self) {
    vorbis_comment comment;
    vorbis_comment_init(&comment);
    ogg_packet headers[3];
    vorbis_analysis_headerout(&self->dsp, &comment, &headers[0], &headers[1], &headers[2]);
    for (size_t i = 0; i < SC_COUNT(headers); i++) ogg_stream_packetin(&self->stream, &headers[i]);
    write_pages(self, ogg_stream_flush); // the sound must start on a page of its own
    vorbis_comment_clear(&comment);
}

// Returns the number of frames. With none, the stream has been ended.
static uint32_t encode_batch(encoder *self, sc_audio_decoder *decoder, uint32_t left) {
    enum { BATCH_FRAMES = 1024 };
    int16_t samples[BATCH_FRAMES * 2];
    uint32_t count = left ? sc_audio_decoder_read(decoder, samples, SC_MIN(left, BATCH_FRAMES)) : 0;
    float **planes = vorbis_analysis_buffer(&self->dsp, BATCH_FRAMES);
    for (uint32_t i = 0; i < count * decoder->channels; i++)
        planes[i % decoder->channels][i / decoder->channels] = samples[i] / 32768.0f;
    vorbis_analysis_wrote(&self->dsp, (int)count);
    while (vorbis_analysis_blockout(&self->dsp, &self->block) == 1) {
        ogg_packet packet;
        if (vorbis_analysis(&self->block, &packet) == 0) ogg_stream_packetin(&self->stream, &packet);
    }
    write_pages(self, count ? ogg_stream_pageout : ogg_stream_flush);
    return count;
}

static bool encode_vorbis(sc_audio_decoder *decoder, sc_bytes *out, sc_error *error) {
    const float quality = 0.4f;     // about 128 kbit/s for stereo music
    enum { MOST_FRAMES = 1 << 28 }; // an hour and a half
    if (decoder->frame_count > MOST_FRAMES)
        return sc_fail(error, "it has over %d samples, which is too long for a page", MOST_FRAMES);
    vorbis_info info;
    vorbis_info_init(&info);
    if (vorbis_encode_init_vbr(&info, decoder->channels, decoder->rate, quality) != 0) // which clears `info`
        return sc_fail(error, "Ogg Vorbis cannot hold %u samples a second; resample it", decoder->rate);
    encoder self = {.out = out};
    vorbis_analysis_init(&self.dsp, &info);
    vorbis_block_init(&self.dsp, &self.block);
    ogg_stream_init(&self.stream, 1);
    write_headers(&self);
    for (uint32_t left = decoder->frame_count, count = 1; count; left -= count)
        count = encode_batch(&self, decoder, left);
    ogg_stream_clear(&self.stream);
    vorbis_block_clear(&self.block);
    vorbis_dsp_clear(&self.dsp);
    vorbis_info_clear(&info);
    return true;
}
#endif

bool sc_convert_file_for_web(sc_bytes *contents, sc_error *error) {
    const sc_file file = {contents->items, contents->count};
    sc_media_kind kind = sc_media_format_of(file).kind;
    sc_bytes converted = {0};
    sc_audio_decoder decoder;
    bool done = true;
    if (kind == SC_MEDIA_WEBP) {
        convert_image((sc_image){.encoded = file.bytes, .encoded_size = file.size}, &converted);
    } else if ((kind == SC_MEDIA_MP3 || kind == SC_MEDIA_FLAC) &&
               sc_audio_decoder_open(&decoder, &file, &(sc_error){0})) {
        done = encode_vorbis(&decoder, &converted, error);
        sc_audio_decoder_close(&decoder);
    }
    if (converted.count) SC_SWAP(*contents, converted);
    SC_RELEASE(converted);
    return done;
}
