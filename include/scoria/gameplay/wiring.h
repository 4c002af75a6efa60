// Wiring joins events to actions: `on.enter = "Door: open; other: damage 10 after 0.5"`.
// Any event whose sender is called `entity` can be wired, and a game adds actions of its own:
//
//     static void paint(sc_world *world, const sc_call *call) {
//         sc_get(world, call->target, wall)->shade = call->number;
//     }
//     ... .actions = SC_ACTIONS({.name = "paint", .run = paint, .takes = SC_NUMBER, .needs = &wall_type})
#pragma once

#include <scoria/world.h>

// What an action is asked to do. The target exists; the others may be gone by now.
typedef struct sc_call {
    sc_entity target;
    sc_entity sender, other; // the parties of the event that led here

    // The value that followed the action's name, in the form that the action takes.
    float number;
    sc_entity object;
    sc_name text;
} sc_call;
SC_DECLARE_TYPE(sc_call);

typedef enum sc_takes { SC_NOTHING, SC_NUMBER, SC_OBJECT, SC_TEXT } sc_takes;

// A part lists its actions. One of a later part hides an earlier one of the same name.
typedef struct sc_action {
    const char *name; // one word; levels may write it in any case
    const char *help;
    void (*run)(sc_world *world, const sc_call *call); // NULL if the action only shows in sc_acted events
    sc_takes takes;
    bool optional;        // the value may be left out
    float usual;          // the number then
    float range[2];       // what the number may be, ends included; {0, 0} is anything
    const sc_type *needs; // targets without this component are passed over
    bool is_file;         // its text names a file, which is loaded with the level
} sc_action;
#define SC_ACTIONS(...) ((const sc_action[]){__VA_ARGS__, {0}})

const sc_action *sc_find_action(const sc_world *world, const char *name); // or NULL

// Does from code what the property `on.EVENT = text` does. Fails if the text cannot be read;
// names that mean nothing go to the world's warnings.
bool sc_wire(sc_world *world, sc_entity sender, const char *event, const char *text, sc_error *error);

// Runs an action after so many seconds of play, or at once for 0.
void sc_act(sc_world *world, const char *action, sc_call call, float delay);

// Sent for an action with no `run`, such as one that only makes a sound.
typedef struct sc_acted {
    sc_entity entity, other; // the target and the sender
    sc_name action;
    float number;
    sc_name text;
} sc_acted;
SC_DECLARE_TYPE(sc_acted);

// ---- Wires as they are kept, for tools that show or follow them

typedef enum sc_aim {
    SC_AIM_OBJECT,
    SC_AIM_PATTERN,
    SC_AIM_SELF,
    SC_AIM_PARENT,
    SC_AIM_CHILDREN,
    SC_AIM_OTHER,
} sc_aim;

typedef struct sc_target {
    sc_aim aim;
    sc_name name;     // as it was written
    sc_entity entity; // the object; for a pattern, the family to search, or none for the world
} sc_target;
SC_DECLARE_TYPE(sc_target);

typedef struct sc_link {
    sc_name event, action;
    sc_target target;
    float number;
    sc_target object;
    sc_name text;
    uint32_t delay;           // ticks
    uint32_t last_tick, load; // when it last fired, and how many actions it set off then
} sc_link;
SC_DECLARE_TYPE(sc_link);

typedef struct sc_wiring {
    sc_list links; // of sc_link
} sc_wiring;
SC_DECLARE_TYPE(sc_wiring);

// Visits what the target means just now, for an event between these parties.
void sc_visit_targets(const sc_world *world, sc_target target, sc_entity sender, sc_entity other,
                      void (*visit)(void *context, sc_entity entity), void *context);
