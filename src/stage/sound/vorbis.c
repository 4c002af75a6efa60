// The Ogg Vorbis codec, on stb_vorbis.
#include "stage/sound/codec.h"

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

static bool open_vorbis(sc_audio_decoder *decoder, sc_file file, sc_error *error) {
    // By the number of channels, from section 4.3.9 of the Vorbis specification.
    static const char *const layouts[] = {"",      "C",      "LR",      "LCR",     "LRlr",
                                          "LCRlr", "LCRlr-", "LCRlr--", "LCRlrlr-"};
    decoder->state = stb_vorbis_open_memory(file.bytes, (int)file.size, &(int){0}, NULL);
    if (!decoder->state) return sc_fail_as_sound(file, error);
    stb_vorbis_info info = stb_vorbis_get_info(decoder->state);
    decoder->rate = info.sample_rate;
    decoder->file_channels = (uint32_t)info.channels;
    decoder->frame_count = stb_vorbis_stream_length_in_samples(decoder->state);
    const char *layout = decoder->file_channels < SC_COUNT(layouts) ? layouts[info.channels] : "";
    memcpy(decoder->speakers, layout, strlen(layout));
    return true;
}

static uint32_t read_vorbis(sc_audio_decoder *decoder, int16_t *samples, uint32_t most) {
    return (uint32_t)stb_vorbis_get_samples_short_interleaved(decoder->state, (int)decoder->file_channels,
                                                              samples, (int)(most * decoder->file_channels));
}

static void rewind_vorbis(void *vorbis) { stb_vorbis_seek_start(vorbis); }
static void close_vorbis(void *vorbis) { stb_vorbis_close(vorbis); }

const sc_audio_codec sc_vorbis_codec = {open_vorbis, read_vorbis, rewind_vorbis, close_vorbis};
