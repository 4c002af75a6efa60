// Camera shots: views from a Blender camera or along a curve, which take the place of the players' own for a
// while. Wiring starts one by `on.enter = "Boss Shot: blend 1"`, and code by the same actions:
//
//     sc_act(world, "cut", (sc_call){.target = sc_find(world, "Boss Shot")}, 0);
#pragma once

#include <scoria/world.h>

// What a shot does to the players who see it.
typedef enum sc_shot_control {
    SC_SHOT_FREE,   // nothing: they move as before
    SC_SHOT_STILL,  // they cannot walk or jump
    SC_SHOT_SCREEN, // forward is the way that the shot looks, as with a fixed camera
} sc_shot_control;

// Every Blender camera has one. Like a lamp, it looks along its entity's +Y.
typedef struct sc_shot {
    float fov;         // degrees from the bottom of the picture to its top; 0 is 70
    float seconds;     // until it ends; 0 is until the action `return`, or another shot
    sc_entity path;    // a curve that it travels along in that time; by default its own, if it has one
    sc_entity look_at; // what it keeps in the middle; without that, it looks along its path
    sc_shot_control control;
    bool personal; // only the player who set it off sees it

    bool live; // it is being shown

    // The engine's own.
    uint32_t viewers; // of a personal shot: a bit for each player, from the first
    uint32_t ticks;   // since it began
    float blend;      // seconds that a view takes to come to it, and to leave it
} sc_shot;
SC_DECLARE_TYPE(sc_shot);

// A shot has run for its `seconds`.
typedef struct sc_shot_end {
    sc_entity entity;
} sc_shot_end;
SC_DECLARE_TYPE(sc_shot_end);
