// What the pause menu does to an action map. A slot is one action's inputs for one player, or for player 0.
#pragma once

#include "app/input/action_map.h"

typedef struct sc_slot {
    uint32_t action;
    int32_t player;
} sc_slot;

static inline bool sc_is_in_slot(const sc_bound_input *bound, sc_slot slot) {
    return bound->action == slot.action && bound->player == slot.player;
}

// The slot's first input on a pad, or else on the keyboard and mouse; or SC_NO_INPUT.
sc_input sc_slot_input(const sc_action_map *map, sc_slot slot, bool on_pad);

// Puts the input in place of that. Whatever it worked for the same player gets the old one in exchange,
// so no key comes to do two things by accident.
void sc_assign_input(sc_action_map *map, sc_slot slot, sc_input input);

// The input that a prompt shows a player: by choice one of their own, and of the device that they hold.
sc_input sc_prompted_input(const sc_action_map *map, const char *action, int32_t player, bool on_pad);
