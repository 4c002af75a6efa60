// An agent is a character that finds its own way, and keeps out of the way of others.
//
//     sc_go_to(world, guard, gate);
//     SC_EVENTS(world, arrive, sc_arrive) salute(world, arrive->entity);
//
// It does the first of these that applies: go where it was sent, flee, chase, patrol, wander, stand.
// It sets its character's `wish`; to drive the character yourself, remove the agent.
#pragma once

#include <scoria/internal/agent.h>
#include <scoria/nav/route.h>

// How an agent is getting on.
typedef enum sc_agent_status {
    SC_AGENT_IDLE,
    SC_AGENT_ON_THE_WAY,
    SC_AGENT_ARRIVED,
    SC_AGENT_OUT_OF_REACH, // it goes to the nearest place, and waits there
    SC_AGENT_CROWDED_OUT,  // others fill the way, and it waits behind them
} sc_agent_status;

// Its habits, and then where they are taking it.
typedef struct sc_agent {
    sc_name chase, flee; // patterns for names. The nearest living one that it notices is its target
    float range;         // within which it notices; 0 is any, but 10 m for fleeing
    bool sight;          // it notices only what no collider hides
    float patience;      // seconds for which it keeps a target that it no longer notices
    float stop;          // how near its target it comes
    float keep;          // if set, it stands this far from a target that it sees, and backs away if need be
    sc_entity patrol;    // a curve that it walks when it has no target,
    float wander;        // or else how far it strolls from where it started
    float pace;          // the share of its speed for those two
    int32_t priority;    // it pushes agents of a lower one aside
    float turn;          // degrees/s at which it turns to face its way or its target; 0 leaves its rotation

    sc_entity target; // with neither `chase` nor `flee`, set it to have that entity chased
    sc_agent_status status;
    sc_vec3 goal;    // where it is going
    float remaining; // metres to the end of its route

    // The engine's own.
    sc_agent_route route;
    sc_agent_memory memory;
} sc_agent;
SC_DECLARE_TYPE(sc_agent);

// Sends the entity somewhere, and makes it an agent if it is none. Once there, it goes back to its habits.
void sc_go_to(sc_world *world, sc_entity entity, sc_vec3 goal);
void sc_stop_going(sc_world *world, sc_entity entity);

// An agent with no target notices `other`, however far or hidden, if it chases or flees such as that.
// Being hurt does this.
void sc_alert(sc_world *world, sc_entity entity, sc_entity other);

// ---- Attack slots

// An agent with this takes a slot in a ring round its target. Without one, it keeps busy nearby.
typedef struct sc_surround {
    float room;   // how far beyond the ring it roams, in metres; more in a throng
    int32_t slot; // counter-clockwise from +X; -1 for none

    // The engine's own.
    sc_entity around; // whose slot it is,
    sc_vec3 center;   // and where that was when slots were last given out
    uint32_t waiting; // how many had none then
} sc_surround;
SC_DECLARE_TYPE(sc_surround);

// The ring of a target. Without this component it has 8 slots, 1.5 m away.
typedef struct sc_slots {
    int32_t count;
    float radius; // widened if the agents would not fit
} sc_slots;
SC_DECLARE_TYPE(sc_slots);

// Where the agent's slot is. False if it has none.
bool sc_slot_position(const sc_world *world, sc_entity agent, sc_vec3 *position);

// ---- Players

// While the player holds this button, it heads for the place under the pointer. Moving by keys cancels that.
typedef struct sc_click_to_move {
    sc_name button;
} sc_click_to_move;
SC_DECLARE_TYPE(sc_click_to_move);

// ---- Events, in which `entity` is the agent and `other` its target, if any

// It has taken a target.
typedef struct sc_notice {
    sc_entity entity, other;
} sc_notice;
SC_DECLARE_TYPE(sc_notice);

// It no longer has a target.
typedef struct sc_forget {
    sc_entity entity, other;
} sc_forget;
SC_DECLARE_TYPE(sc_forget);

// It has got to its target, its slot or where it was sent.
typedef struct sc_arrive {
    sc_entity entity, other;
} sc_arrive;
SC_DECLARE_TYPE(sc_arrive);
