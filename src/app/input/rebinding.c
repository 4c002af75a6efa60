#include "app/input/rebinding.h"

static sc_bound_input *first_in_slot(const sc_action_map *map, sc_slot slot, bool on_pad) {
    SC_ITEMS(bound, map->inputs) {
        if (sc_is_in_slot(bound, slot) && sc_is_pad_input(bound->input) == on_pad) return bound;
    }
    return NULL;
}

sc_input sc_slot_input(const sc_action_map *map, sc_slot slot, bool on_pad) {
    const sc_bound_input *bound = first_in_slot(map, slot, on_pad);
    return bound ? bound->input : SC_NO_INPUT;
}

void sc_assign_input(sc_action_map *map, sc_slot slot, sc_input input) {
    sc_bound_input *replaced = first_in_slot(map, slot, sc_is_pad_input(input));
    sc_input old = replaced ? replaced->input : SC_NO_INPUT;
    uint32_t kept = 0;
    SC_ITEMS(bound, map->inputs) {
        if (bound == replaced) {
            bound->input = input;
        } else if (bound->input == input && bound->player == slot.player) {
            bound->input = old;
        }
        if (bound->input != SC_NO_INPUT) map->inputs.items[kept++] = *bound;
    }
    map->inputs.count = kept;
    if (!replaced) SC_PUSH(map->inputs, (sc_bound_input){slot.action, input, slot.player});
}

sc_input sc_prompted_input(const sc_action_map *map, const char *action, int32_t player, bool on_pad) {
    sc_slot own = {sc_action_index(map, action), player}, shared = {own.action, 0};
    const sc_input choices[] = {
        sc_slot_input(map, own, on_pad),
        sc_slot_input(map, shared, on_pad || player > 1), // the shared keys are the first player's alone
        sc_slot_input(map, own, !on_pad),
        player == 1 ? sc_slot_input(map, shared, false) : SC_NO_INPUT,
    };
    for (size_t i = 0; i < SC_COUNT(choices); i++) {
        if (choices[i] != SC_NO_INPUT) return choices[i];
    }
    return SC_NO_INPUT;
}
