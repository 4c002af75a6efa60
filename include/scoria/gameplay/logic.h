// Counters and timers: what a level's wiring remembers and waits for.
//
//     sc_add(world, lock, sc_counter)->target = 2;
//     sc_wire(world, lock, "reach", "Gate: open", &error);
#pragma once

#include <scoria/world.h>

// Takes the actions `add` and `reset`.
typedef struct sc_counter {
    float target;
    float start; // what it counts from, up or down, and is reset to
    float count;
} sc_counter;
SC_DECLARE_TYPE(sc_counter);

// `by` is the second party of the events that follow.
void sc_counter_add(sc_world *world, sc_entity counter, float amount, sc_entity by);

// A count has got to its target.
typedef struct sc_reach {
    sc_entity entity, other;
} sc_reach;
SC_DECLARE_TYPE(sc_reach);

// It has fallen short of it again.
typedef struct sc_short {
    sc_entity entity, other;
} sc_short;
SC_DECLARE_TYPE(sc_short);

// Sends sc_timeout after so long. Takes the actions `start`, `stop` and `reset`.
typedef struct sc_timer {
    float seconds;
    bool loop, running;
    uint32_t elapsed; // ticks
} sc_timer;
SC_DECLARE_TYPE(sc_timer);

// A timer has run out.
typedef struct sc_timeout {
    sc_entity entity;
} sc_timeout;
SC_DECLARE_TYPE(sc_timeout);

// Destroys its entity after so long.
typedef struct sc_lifetime {
    float seconds;
    uint32_t elapsed; // ticks
} sc_lifetime;
SC_DECLARE_TYPE(sc_lifetime);
