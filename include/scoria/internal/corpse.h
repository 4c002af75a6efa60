// The mark of a dead character. It and other characters pass through each other, and agents do not avoid it.
// No part of the API.
#pragma once

#include <scoria/world.h>

typedef struct sc_corpse {
    uint32_t since; // the tick of its death
} sc_corpse;
SC_DECLARE_TYPE(sc_corpse);
