// What only the engine uses of agents. No part of the API, but saves keep an agent's fields by name.
#pragma once

#include <scoria/world.h>

// The next corners of an agent's route.
typedef struct sc_agent_route {
    sc_vec3 corners[8]; // those from `next` up to `count` are still to come
    uint8_t crossings[8];
    uint8_t next, count;
    bool reaches; // the route leads to its goal, not only to the nearest place
    bool whole;   // the last corner is the route's end
    bool direct;  // the route is a straight line, whose end follows a moving goal
    bool wanted;  // the agent waits for a new route
    sc_vec3 goal; // the goal that the route was made for
    float beyond; // metres, from the last corner on
    uint32_t made_at;
} sc_agent_route;

// What an agent keeps from one tick to the next.
typedef struct sc_agent_memory {
    bool started, sent, fleeing, target_in_sight, at_ring;
    bool resting;
    bool ducks;         // it has made its character crouch
    bool crowded;       // a resting agent blocks its way
    sc_vec2 bumped;     // the direction of a neighbour that it has run into; otherwise zero
    sc_vec2 urge;       // its preferred velocity, before collision avoidance
    float sidestep;     // to the left, in m/s
    float speed;        // m/s that it has accelerated to
    float nearest;      // the lowest recent value of `remaining`
    uint32_t gained_at; // the tick at which `nearest` was set
    float slant;        // radians by which it turns aside while it is stuck
    uint32_t seen_at;   // when it last noticed its target
    uint32_t until;     // the tick at which its pause or its stroll ends
    uint32_t lands_at;  // the tick at which it should finish crossing a shortcut; otherwise 0
    float along;        // metres along its patrol; negative on the way back
    sc_vec3 home, stroll;
    sc_random random;
} sc_agent_memory;

// Where a component keeps the flag that says its entity is dead.
typedef struct sc_mortality {
    const sc_storage *healths; // NULL if nothing can die
    uint32_t offset;           // of the bool within the component
} sc_mortality;

// Dead agents are not steered, and dead entities are not chased or fled. Health belongs to a later module,
// which calls this before SC_PHASE_STEER. Agents read the flag in place, so there is no copy to go stale.
void sc_nav_set_mortality(sc_world *world, sc_mortality mortality);
