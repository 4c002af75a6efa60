// Which game and level a save or a recording belongs to, as their files hold it:
//
//     a section of texts: the game, the level, the options, and the release of the engine that wrote them
#pragma once

#include "base/bytes.h"

#include <scoria/world.h>

void sc_write_origin(sc_bytes *out, const sc_origin *origin);
sc_origin sc_read_origin(sc_reader *in, const char **release);

// The path that a save was read from, or words for one that came from memory.
const char *sc_save_name(const sc_save *save);
