// A ladder: a volume that is drawn and not solid, and that characters climb. It is also a trigger.
//
// A character that moves toward the ladder climbs it, moves away to go down, hangs still with no wish, and
// steps off at the top. One that walks off an edge over a ladder takes hold of it. A jump or a push lets go.
#pragma once

#include <scoria/world.h>

// Its shape is the box around its mesh, which may lean, and may be part of a mover.
typedef struct sc_ladder {
    float speed; // m/s of climbing
} sc_ladder;
SC_DECLARE_TYPE(sc_ladder);
