// The components and events of navigation.
#include <scoria/nav.h>

#define DISTANCE .range = {0, 10000}

// clang-format off
SC_TYPE(sc_avoid, "Agents go round the ground in this trigger, or on this collider",
    SC_PROP(cost, "How many metres of detour they accept for each metre of it", .initial = {10}, .range = {1, 1000}));

SC_TYPE(sc_shortcut, "A way for agents from here to another object, where the ground gives none",
    SC_PROP(to, "Where it leads"),
    SC_PROP(by, "How they cross", .initial = {SC_CROSSING_JUMP}, .choices = SC_CHOICES("walk", "jump", "drop", "teleport")),
    SC_PROP(both_ways, "It also leads back; a drop then by a jump"),
    SC_PROP(cost, "Metres added to its length", DISTANCE));

SC_TYPE(sc_agent_route, "The next corners of an agent's route",
    SC_FIELD_ARRAY(corners, "Places to pass"),
    SC_FIELD_ARRAY(crossings, "How to get to each"),
    SC_FIELD(next, "The first that is still to come", .range = {0, 8}),
    SC_FIELD(count, "Of corners", .range = {0, 8}),
    SC_FIELD(reaches, "It leads to its goal"),
    SC_FIELD(whole, "Its last corner is its end"),
    SC_FIELD(direct, "It is a straight line"),
    SC_FIELD(wanted, "A new one is waited for"),
    SC_FIELD(goal, "That it was made for"),
    SC_FIELD(beyond, "Metres from the last corner on"),
    SC_FIELD(made_at, "The tick"));

SC_TYPE(sc_agent_memory, "What an agent keeps from one tick to the next",
    SC_FIELD(started, "It has had a tick"),
    SC_FIELD(sent, "It was sent to its goal"),
    SC_FIELD(fleeing, "Its target is one to flee"),
    SC_FIELD(target_in_sight, "No collider hides its target"),
    SC_FIELD(at_ring, "It is near the ring of slots round its target"),
    SC_FIELD(resting, "It has stopped"),
    SC_FIELD(crowded, "One that rests is in its way"),
    SC_FIELD(bumped, "The way to another that it has run into"),
    SC_FIELD(urge, "Its velocity, if others made room"),
    SC_FIELD(sidestep, "To the left, in m/s"),
    SC_FIELD(speed, "That it has worked up to"),
    SC_FIELD(nearest, "The least that has lately remained"),
    SC_FIELD(gained_at, "When it got there"),
    SC_FIELD(slant, "By which it turns aside while it is stuck"),
    SC_FIELD(seen_at, "When it last noticed its target"),
    SC_FIELD(until, "When its pause or stroll ends"),
    SC_FIELD(lands_at, "When it should be over a shortcut"),
    SC_FIELD(along, "Metres along its patrol"),
    SC_FIELD(home, "Where it started"),
    SC_FIELD(stroll, "Where it is strolling or running to"),
    SC_FIELD(random, "Its own"));

SC_TYPE(sc_agent, "A character that finds its own way",
    SC_PROP(chase, "It walks to the nearest living object of this name or pattern"),
    SC_PROP(flee, "It runs from the nearest living object of this name or pattern"),
    SC_PROP(range, "Metres within which it notices; 0 is any, but 10 for fleeing", DISTANCE),
    SC_PROP(sight, "It notices only what no collider hides"),
    SC_PROP(patience, "Seconds for which it keeps a target that it no longer notices", .initial = {3}, DISTANCE),
    SC_PROP(stop, "How near its target it comes, in metres", .initial = {1.2}, DISTANCE),
    SC_PROP(keep, "A firing distance, at which it stays from a target that it sees", DISTANCE),
    SC_PROP(patrol, "A curve that it walks when it has no target"),
    SC_PROP(wander, "Metres that it strolls from where it started, when it has no target", DISTANCE),
    SC_PROP(pace, "The share of its speed at which it patrols or wanders", .initial = {0.5}, .range = {0, 1}),
    SC_PROP(priority, "It pushes agents of a lower one aside", .range = {-1000000, 1000000}),
    SC_PROP(turn, "Degrees/s at which it turns to face its way; 0 for never", .initial = {720}, .range = {0, 1e5}),
    SC_FIELD(target, "What it chases or flees"),
    SC_FIELD(status, "How it is getting on",
             .choices = SC_CHOICES("idle", "on_the_way", "arrived", "out_of_reach", "crowded_out")),
    SC_FIELD(goal, "Where it is going"),
    SC_FIELD(remaining, "Metres to the end of its route"),
    SC_FIELD(route, "The engine's own", .record = &sc_agent_route_type),
    SC_FIELD(memory, "The engine's own", .record = &sc_agent_memory_type));

SC_TYPE(sc_surround, "The agent takes a slot round its target, or keeps busy nearby",
    SC_PROP(room, "Metres beyond the ring that it roams without a slot", .initial = {5}, .range = {2, 1000}),
    SC_FIELD(slot, "Counter-clockwise from +X; -1 for none", .initial = {-1}),
    SC_FIELD(around, "Whose slot it is"),
    SC_FIELD(center, "Where that was when slots were last given out"),
    SC_FIELD(waiting, "How many had none then"));

SC_TYPE(sc_slots, "The ring in which agents with `surround` stand round this object",
    SC_PROP(count, "How many may attack at once", .initial = {8}, .range = {0, 64}),
    SC_PROP(radius, "In metres; widened if they would not fit", .initial = {1.5}, .range = {0, 1000}));

SC_TYPE(sc_click_to_move, "The player walks to the place that is clicked or tapped",
    SC_PROP(button, "The action that does it", .initial_text = "fire"));

SC_TYPE(sc_notice, "An agent has taken a target", SC_FIELD(entity, "The agent"), SC_FIELD(other, "Its target"));
SC_TYPE(sc_forget, "An agent has lost its target", SC_FIELD(entity, "The agent"), SC_FIELD(other, "What it had"));
SC_TYPE(sc_arrive, "An agent has got to its target, its slot or where it was sent",
    SC_FIELD(entity, "The agent"), SC_FIELD(other, "Its target, if any"));
// clang-format on
