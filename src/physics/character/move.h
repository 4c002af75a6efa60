// One tick of a character's motion: walking while it has ground, and flying while it has none.
#pragma once

#include "physics/character/footing.h"

typedef struct sc_move {
    // Given, and changed by the move.
    sc_vec3 feet;
    sc_footing footing;

    // Found on the way. It starts as zero.
    sc_vec2 lost;            // the part of the offset that walls took away
    const sc_proxy *ceiling; // what stopped its rise
    sc_obstacle
        walls[SC_MOST_WALLS]; // the last of each solid that held it back, also one that it then stepped on
    uint32_t wall_count;
    sc_obstacle wall; // the last that really did; its solid is NULL if none
    sc_vec3 bend;     // where the feet were when the first did
} sc_move;

// On the ground, the height of `offset` is not used: it says how far to fall if the ground ends.
void sc_move_character(sc_surroundings *near, sc_move *move, sc_vec3 offset);
