// Spawners throw copies of a prefab into the level, and waves set off a few of them at a time.
//
//     sc_add(world, vent, sc_spawner)->prefab = sc_find(world, "Rock");
//     sc_entity rock = sc_spawner_emit(world, vent);
#pragma once

#include <scoria/world.h>

// Makes a copy when told to: by sc_spawner_emit, the action `spawn`, or waves.
typedef struct sc_spawner {
    sc_entity prefab;
    float force;                 // launch speed along the spawner's Z, in m/s
    float cone;                  // degrees by which the direction may stray
    float spin;                  // the most, in degrees/s
    float vary_speed, vary_mass; // fractions by which these may be more or less
    float lifetime;              // seconds; 0 is for ever
    int32_t limit;               // how many of its copies may live at once; 0 is any number
    bool pass_scale;             // copies are scaled by the spawner's scale
    sc_list alive;               // of sc_entity

    // The engine's own.
    uint32_t made_in; // the tick in which it was itself spawned, when it cannot yet fire
} sc_spawner;
SC_DECLARE_TYPE(sc_spawner);

// The copy, or none if the spawner is disabled, at its limit or without a prefab.
sc_entity sc_spawner_emit(sc_world *world, sc_entity spawner);

// A spawner has made a copy.
typedef struct sc_emit {
    sc_entity entity, other; // the spawner and the copy
} sc_emit;
SC_DECLARE_TYPE(sc_emit);

// Sets off a random few of a group of spawners, again and again.
typedef struct sc_waves {
    sc_name spawners;    // a pattern for their names; if none, all below this entity
    float interval;      // seconds
    int32_t least, most; // how many distinct spawners fire in one wave
    int32_t count;       // of waves; 0 is endless
    bool running;
    int32_t fired;
    uint32_t elapsed; // ticks
} sc_waves;
SC_DECLARE_TYPE(sc_waves);

// A wave has been set off.
typedef struct sc_wave {
    sc_entity entity;
    int32_t number; // from 1
} sc_wave;
SC_DECLARE_TYPE(sc_wave);
