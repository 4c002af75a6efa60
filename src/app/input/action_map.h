// The action map: which inputs work which of a game's actions.
#pragma once

#include "base/hash.h"
#include "base/memory.h"
#include "platform/device.h"

#include <scoria/app.h>

// Every map starts with these, which become a command's `move`, `yaw` and `pitch`.
// The actions after them are its buttons and axes.
enum {
    SC_MOVE_FORWARD,
    SC_MOVE_BACK,
    SC_MOVE_LEFT,
    SC_MOVE_RIGHT,
    SC_LOOK_UP,
    SC_LOOK_DOWN,
    SC_LOOK_LEFT,
    SC_LOOK_RIGHT,
    SC_FIRST_CONTROL
};

typedef struct sc_bound_input {
    uint32_t action;
    sc_input input;
    int32_t player; // as in sc_binding
} sc_bound_input;

typedef struct sc_action_map {
    SC_ARRAY(char *) actions;
    SC_ARRAY(sc_bound_input) inputs; // those of one action in the order written
} sc_action_map;

// The built-in actions and a game's. A mistake in its bindings, which may be NULL, asserts.
sc_action_map sc_action_map_create(const sc_binding *bindings);
void sc_action_map_release(sc_action_map *map);

// Replaces the inputs that an action has for a player, or for player 0. After a failure nothing has changed.
bool sc_rebind(sc_action_map *map, const sc_binding *binding, sc_error *error);

uint32_t sc_action_index(const sc_action_map *map, const char *action); // in any case; or SC_ABSENT

bool sc_is_bound(const sc_action_map *map, sc_input input); // to any action

// The first key or mouse button that works the action for the first player, or SC_NO_INPUT.
sc_input sc_first_key(const sc_action_map *map, const char *action);

// An action's inputs for a player, or for player 0, as in a binding. The caller frees the text.
char *sc_inputs_text(const sc_action_map *map, uint32_t action, int32_t player);
