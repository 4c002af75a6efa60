// An agent is a character that finds its own path over the navmesh, and avoids other characters.
//
//     sc_go_to(world, guard, gate);
//     SC_EVENTS(world, arrive, sc_arrive) salute(world, arrive->entity);
//
// An agent does the first of these that applies: go where it was sent, flee, chase, patrol, wander, stand. It
// sets its character's `wish`; to drive the character yourself, remove the agent.
#pragma once

#include <scoria/internal/agent.h>
#include <scoria/nav/route.h>

// An agent's progress toward its goal.
typedef enum sc_agent_status {
    SC_AGENT_IDLE,
    SC_AGENT_ON_THE_WAY,
    SC_AGENT_ARRIVED,
    SC_AGENT_OUT_OF_REACH, // the agent goes to the nearest reachable place, and waits there
    SC_AGENT_CROWDED_OUT,  // other agents block the way, and this one waits behind them
} sc_agent_status;

// An agent's settings, followed by its current target and goal.
typedef struct sc_agent {
    sc_name chase, flee; // name patterns; the nearest living match that it notices becomes its target
    float range;         // m within which it notices targets; 0 is no limit, but 10 m for fleeing
    bool sight;          // it notices only what no collider hides
    float patience;      // seconds for which it keeps a target that it no longer notices
    float stop;          // m from its target at which it stops
    float keep;          // if set, it stands this far from a target that it sees, and backs away if need be
    sc_entity patrol;    // a curve that it walks when it has no target
    float wander;        // without a target or patrol: m that it strolls from where it started
    float pace;          // the fraction of its speed at which it patrols or wanders
    int32_t priority;    // it pushes aside agents of lower priority
    float turn;          // degrees/s at which it turns to face its way or its target; 0 leaves its rotation

    sc_entity target; // with neither `chase` nor `flee`, set it to have that entity chased
    sc_agent_status status;
    sc_vec3 goal;    // where it is going
    float remaining; // metres to the end of its route

    bool jumps; // a setting: it finds the jumps and drops that its character can make

    // The engine's own.
    sc_agent_route route;
    sc_agent_memory memory;
} sc_agent;
SC_DECLARE_TYPE(sc_agent);

// Sends the entity to a goal, and makes it an agent if it is not one. On arrival it goes back to chasing,
// patrolling or wandering.
void sc_go_to(sc_world *world, sc_entity entity, sc_vec3 goal);
void sc_stop_going(sc_world *world, sc_entity entity);

// Makes `other` the target of an agent that has none, however far or hidden, if its name matches the agent's
// `chase` or `flee`. Being hurt calls this.
void sc_alert(sc_world *world, sc_entity entity, sc_entity other);

// ---- Attack slots

// An agent with this component takes a slot in a ring round its target. While no slot is free, it roams
// nearby.
typedef struct sc_surround {
    float room;   // m beyond the ring that it roams; widened in a large crowd
    int32_t slot; // counter-clockwise from +X; -1 for none

    // The engine's own.
    sc_entity around; // the target whose slot it is
    sc_vec3 center;   // the target's position when slots were last assigned
    uint32_t waiting; // how many agents got no slot then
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

// While this button is held, the player's character walks to the place under the pointer. Moving by keys or
// stick cancels the walk.
typedef struct sc_click_to_move {
    sc_name button;
} sc_click_to_move;
SC_DECLARE_TYPE(sc_click_to_move);

// ---- Events, in which `entity` is the agent and `other` its target, if any

// An agent has taken a target.
typedef struct sc_notice {
    sc_entity entity, other;
} sc_notice;
SC_DECLARE_TYPE(sc_notice);

// An agent has lost its target.
typedef struct sc_forget {
    sc_entity entity, other;
} sc_forget;
SC_DECLARE_TYPE(sc_forget);

// An agent has reached its target, its slot or the goal that it was sent to.
typedef struct sc_arrive {
    sc_entity entity, other;
} sc_arrive;
SC_DECLARE_TYPE(sc_arrive);
