// What an agent keeps for the navigation. No part of the API.
#pragma once

#include <scoria/base.h>

// The next corners of an agent's route.
typedef struct sc_agent_route {
    sc_vec3 corners[8]; // those from `next` up to `count` are still to come
    uint8_t crossings[8];
    uint8_t next, count;
    bool reaches; // it leads to its goal, not only to the nearest place
    bool whole;   // its last corner is its end
    bool direct;  // it is a straight line, and bends toward a goal that moves
    bool wanted;  // a new one is waited for
    sc_vec3 goal; // that it was made for
    float beyond; // metres, from the last corner on
    uint32_t made_at;
} sc_agent_route;

// What an agent keeps from one tick to the next.
typedef struct sc_agent_memory {
    bool started, sent, fleeing, target_in_sight, at_ring;
    bool resting;
    bool crowded;       // one that rests is in its way
    sc_vec2 bumped;     // the way to another that it has run into; otherwise zero
    sc_vec2 urge;       // the velocity that it would have had, if others made room
    float sidestep;     // to the left, in m/s
    float speed;        // that it has worked up to
    float nearest;      // the least that `remaining` has lately been,
    uint32_t gained_at; // and when it got there
    float slant;        // by which it turns aside while it is stuck, in radians
    uint32_t seen_at;   // when it last noticed its target
    uint32_t until;     // the tick at which its pause or its stroll ends
    uint32_t lands_at;  // while it crosses a shortcut, the tick at which it should be over; otherwise 0
    float along;        // metres along its patrol; negative on the way back
    sc_vec3 home, stroll;
    sc_random random;
} sc_agent_memory;
