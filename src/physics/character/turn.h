// One character's turn in a tick. Turns read only the scene, and write only their own character, so any
// number can be taken at once.
#pragma once

#include "physics/character/move.h"

// A character pressing on a body.
typedef struct sc_lean {
    sc_entity body;
    sc_vec3 point, direction;
} sc_lean;

typedef struct sc_turn {
    sc_entity entity;
    sc_character *character;
    sc_transform *transform;
    sc_vec3 offset; // how far it means to move

    // What came of it.
    bool bent;
    sc_vec3 bend;
    uint32_t lean_count;
    sc_lean leans[SC_MOST_WALLS];
} sc_turn;

// What all the turns of a tick share.
typedef struct sc_round_of_turns {
    const sc_world *world;
    const sc_physics_scene *scene;
    uint32_t now;
} sc_round_of_turns;

void sc_take_turn(const sc_round_of_turns *round, sc_surroundings *near, sc_turn *turn);
