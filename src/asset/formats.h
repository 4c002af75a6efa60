// Tells the format of an image or a sound by its first bytes, whatever the file is called.
#pragma once

#include <scoria/asset.h>

typedef enum sc_media_kind {
    SC_MEDIA_OTHER,
    SC_MEDIA_PNG,
    SC_MEDIA_JPEG,
    SC_MEDIA_WEBP,
    SC_MEDIA_WAV,
    SC_MEDIA_VORBIS,
    SC_MEDIA_MP3,
    SC_MEDIA_FLAC,
} sc_media_kind;

typedef struct sc_media_format {
    sc_media_kind kind;
    const char *name; // such as "Opus", also of a format that the engine does not read; NULL if unknown
} sc_media_format;

sc_media_format sc_media_format_of(sc_file file);

// These say why a file gave no image or no sound, by its format, and return false.
bool sc_fail_as_image(sc_file file, sc_error *error);
bool sc_fail_as_sound(sc_file file, sc_error *error);
