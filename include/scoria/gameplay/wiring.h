// Wiring joins events to actions: `on.enter = "Door: open; other: damage 10 after 0.5"`.
// Any event whose sender is called `entity` can be wired, and a game adds actions of its own:
//
//     static void paint(sc_world *world, const sc_call *call) {
//         sc_get(world, call->target, wall)->shade = call->number;
//     }
//
// It lists them in its description:
//
//     .actions = SC_ACTIONS({"paint", .run = paint, .takes = SC_TAKES_NUMBER, .needs = &wall_type}),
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

    sc_entity instigator; // who threw, fired or set off the sender, and is credited with its kills; or none
} sc_call;
SC_DECLARE_TYPE(sc_call);

// What follows an action's name.
typedef enum sc_takes { SC_TAKES_NOTHING, SC_TAKES_NUMBER, SC_TAKES_OBJECT, SC_TAKES_TEXT } sc_takes;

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

// The action that levels call by this name, in any case, or NULL.
const sc_action *sc_find_action(const sc_world *world, const char *name);

// Does from code what the property `on.EVENT = text` does. Fails if the text cannot be read;
// names that mean nothing go to the world's warnings.
bool sc_wire(sc_world *world, sc_entity sender, const char *event, const char *text, sc_error *error);

// Runs an action after so many seconds of play, or at once for 0. An unknown action draws one warning.
void sc_act(sc_world *world, const char *action, sc_call call, float delay);

// Sent for an action with no `run`, such as one that only makes a sound.
typedef struct sc_acted {
    sc_entity entity, other; // the target and the sender
    sc_name action;
    float number;
    sc_name text;
} sc_acted;
SC_DECLARE_TYPE(sc_acted);
