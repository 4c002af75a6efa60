// The signatures of image and sound formats.
#include "asset/formats.h"

#include "base/memory.h"

// In `start`, a dot stands for any byte. The first row that fits counts.
static const struct {
    const char *start;
    sc_media_format format;
} SIGNATURES[] = {
    {"\x89PNG", {SC_MEDIA_PNG, "PNG"}},
    {"\xFF\xD8\xFF", {SC_MEDIA_JPEG, "JPEG"}},
    {"RIFF....WEBPVP8X..............ANIM", {.name = "animated WebP"}},
    {"RIFF....WEBP", {SC_MEDIA_WEBP, "WebP"}},
    {"....ftypavi", {.name = "AVIF"}},
    {"....ftyphei", {.name = "HEIC"}},
    {"\xABKTX 20", {.name = "KTX2"}},
    {"\xABKTX 11", {.name = "KTX"}},
    {"DDS ", {.name = "DDS"}},
    {"GIF8", {.name = "GIF"}},
    {"BM", {.name = "BMP"}},
    {"II*", {.name = "TIFF"}},
    {"MM.*", {.name = "TIFF"}},
    {"8BPS", {.name = "Photoshop"}},
    {"v/1\x01", {.name = "OpenEXR"}},
    {"#.RADIANCE", {.name = "Radiance HDR"}},
    {"RIFF....WAVE", {SC_MEDIA_WAV, "WAV"}},
    {"OggS........................OpusHead", {.name = "Opus"}},
    {"OggS.........................FLAC", {.name = "Ogg FLAC"}},
    {"OggS........................Speex", {.name = "Speex"}},
    {"OggS", {SC_MEDIA_VORBIS, "Ogg Vorbis"}},
    {"fLaC", {SC_MEDIA_FLAC, "FLAC"}},
    {"....ftyp", {.name = "MP4 (AAC)"}},
    {"FORM....AIF", {.name = "AIFF"}},
    {"RF64", {.name = "RF64"}},
    {"MThd", {.name = "MIDI"}},
    {"\x30\x26\xB2\x75", {.name = "WMA"}},
    {"\x1A\x45\xDF\xA3", {.name = "WebM"}},
    {"version https://git-lfs", {.name = "Git LFS pointer"}},
};

static bool starts_like(sc_file file, const char *start) {
    if (file.size < strlen(start)) return false;
    for (size_t i = 0; start[i]; i++) {
        if (start[i] != '.' && (uint8_t)start[i] != file.bytes[i]) return false;
    }
    return true;
}

// An ID3 tag ends its header with its length, in four bytes of seven bits each.
static sc_file after_id3_tag(sc_file file) {
    enum { HEADER_BYTES = 10 };
    uint32_t length = 0;
    for (int i = HEADER_BYTES - 4; i < HEADER_BYTES; i++) length = length << 7 | (file.bytes[i] & 0x7F);
    length = SC_MIN(length + HEADER_BYTES, file.size);
    return (sc_file){file.bytes + length, file.size - length};
}

sc_media_format sc_media_format_of(sc_file file) {
    bool is_tagged = starts_like(file, "ID3.......");
    if (is_tagged) file = after_id3_tag(file);
    for (size_t i = 0; i < SC_COUNT(SIGNATURES); i++) {
        if (starts_like(file, SIGNATURES[i].start)) return SIGNATURES[i].format;
    }
    // A frame of MPEG audio starts with eleven set bits. Then come its version and its layer, 0 for AAC.
    bool is_frame = starts_like(file, "\xFF.") && (file.bytes[1] & 0xE0) == 0xE0;
    if (is_frame && (file.bytes[1] & 0x06) == 0) return (sc_media_format){.name = "AAC"};
    return is_frame || is_tagged ? (sc_media_format){SC_MEDIA_MP3, "MP3"} : (sc_media_format){0};
}

static bool fail_as(sc_file file, sc_media_kind first, sc_media_kind last, const char *choice,
                    sc_error *error) {
    sc_media_format format = sc_media_format_of(file);
    if (!format.name) return sc_fail(error, "it is damaged, or is not %s", choice);
    if (format.kind >= first && format.kind <= last)
        return sc_fail(error, "it is a damaged %s file", format.name);
    return sc_fail(error, "its format is %s, and it must be %s", format.name, choice);
}

bool sc_fail_as_image(sc_file file, sc_error *error) {
    return fail_as(file, SC_MEDIA_PNG, SC_MEDIA_WEBP, "PNG, JPEG or WebP", error);
}

bool sc_fail_as_sound(sc_file file, sc_error *error) {
    return fail_as(file, SC_MEDIA_WAV, SC_MEDIA_FLAC, "WAV, Ogg Vorbis, MP3 or FLAC", error);
}
