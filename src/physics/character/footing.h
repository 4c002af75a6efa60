// What a character can stand on.
//
// A surface no steeper than its slope is ground. So is the edge of a step, however steep the normal there:
// a step is judged by its tread, which is found by walking on a little in thought.
#pragma once

#include "physics/character/slide.h"

typedef enum sc_stance {
    SC_ON_EDGE, // with a normal that it can stand on; or wedged in a gully
    SC_ON_FACE, // the ground goes on in the plane of the normal
    SC_ON_STEP, // against something steep that has a tread behind it
} sc_stance;

typedef struct sc_footing {
    const sc_proxy *solid; // NULL in the air
    sc_vec3 normal;        // of the ground; straight up on a step's edge or in a gully
    float tread;           // the height of what it stands on
    sc_stance stance;
} sc_footing;

sc_step_limit sc_step_limit_of(const sc_surroundings *near, sc_vec3 feet, const sc_footing *footing);

// Lifts the capsule over the low thing that holds it back, moves it by `offset`, and leaves it up there.
void sc_hop_over(sc_surroundings *near, sc_vec3 feet, sc_vec2 offset, const sc_obstacle *obstacle,
                 sc_step_limit limit, sc_slide *slide);

typedef struct sc_descent {
    float depth;         // the most to go down
    float give;          // the most to slip sideways on the way
    sc_vec2 way;         // that it has just walked; zero in flight
    sc_step_limit limit; // for the tread of a step that it comes down on
    float former_height; // of the feet on their last ground; SC_HUGE after a flight
    sc_footing former;   // what they stood on there
} sc_descent;

// Lets the capsule down until it stands. If it finds no ground, it is left as low as it got.
sc_footing sc_descend(sc_surroundings *near, sc_vec3 *feet, sc_descent descent);
