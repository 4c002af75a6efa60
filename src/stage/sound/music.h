// Music is decoded as it plays, and repeats. One piece fades out while the next fades in.
#pragma once

#include "stage/sound/decoder.h"
#include "stage/sound/output.h"

enum { SC_STREAM_BUFFERS = 6 };

typedef struct sc_music_stream {
    sc_name name; // none while it is idle
    sc_file file; // a copy, so that it plays on through a change of level
    sc_decoder decoder;
    ALuint source, buffers[SC_STREAM_BUFFERS];
    float fade;
} sc_music_stream;

typedef struct sc_music {
    sc_music_stream streams[2];
} sc_music;

bool sc_music_has(const sc_music *music, sc_name name);

// Readies a piece, in place of the quieter of the two.
bool sc_music_load(sc_music *music, sc_name name, const sc_file *file, sc_error *error);

// Once a frame: fades toward the wanted piece, or to silence, and decodes ahead.
void sc_music_update(sc_music *music, sc_name wanted, float volume, float seconds);
void sc_music_stop(sc_music *music);
