// A pilot plays one try: it gives the player's commands, ticks the world, and keeps what happened.
#pragma once

#include "check/check.h"
#include "check/things.h"

#include <scoria/physics.h>

typedef enum sc_ending { SC_UNDER_WAY, SC_AT_REST, SC_FELL, SC_DIED, SC_FINISHED, SC_ADRIFT } sc_ending;

typedef struct sc_outcome {
    sc_ending ending;
    uint32_t tick;
    sc_vec3 feet;
    float health;
    sc_facts facts;
    sc_entity ground;  // the last that it stood on
    sc_entity vehicle; // that ground, if it moves
    sc_vec3 brink;     // where it last sank below that ground
    sc_entity bane;    // what killed it outright, if anything
    bool reversible;   // it was a plain walk, which could be walked back
    bool intended;     // it met something that is marked so
} sc_outcome;

typedef struct sc_pilot {
    sc_world *world;
    const sc_things *things;
    sc_entity player;
    sc_bot_input input;   // for the next tick
    sc_bot_inputs inputs; // each change so far
    sc_outcome outcome;
    float ground_height;
    sc_trail *trail; // if set, it gets the feet after each tick
} sc_pilot;

// For a try from the world as it is. Release `inputs` afterwards.
sc_pilot sc_pilot_for(sc_world *world, const sc_things *things, const sc_facts *facts);

const sc_character *sc_pilot_body(const sc_pilot *pilot);

// These do nothing once the try has ended. The first returns whether it goes on.
bool sc_pilot_tick(sc_pilot *pilot);
void sc_pilot_wait(sc_pilot *pilot, uint32_t ticks);
void sc_pilot_press(sc_pilot *pilot, sc_button button); // for one tick
void sc_pilot_settle(sc_pilot *pilot);                  // ends the try, by letting go until it stands still

void sc_pilot_face(sc_pilot *pilot, sc_vec3 direction);
void sc_pilot_look_at(sc_pilot *pilot, sc_vec3 point);

// Heads for the point, slowing as it nears. Returns how far that is over the ground plane.
float sc_pilot_steer(sc_pilot *pilot, sc_vec3 point);

// Plays a script up to the tick of its last line.
void sc_pilot_follow(sc_pilot *pilot, const sc_bot_inputs *script);
