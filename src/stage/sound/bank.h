// Sounds decoded whole and handed to OpenAL, each when it is first played.
#pragma once

#include "base/hash.h"
#include "base/memory.h"
#include "stage/sound/output.h"

#include <scoria/asset.h>

// Starts as {0}.
typedef struct sc_bank {
    sc_map buffers; // by name and by whether it is mono
    SC_ARRAY(ALuint) owned;
} sc_bank;

// OpenAL places only mono sounds, so ask for `mono` for one with a position. It returns 0 for a file that
// cannot be used.
ALuint sc_bank_buffer(sc_bank *bank, sc_name name, const sc_file *file, bool mono, sc_error *error);

// None of its sounds may be playing.
void sc_bank_clear(sc_bank *bank);
