#include "app/input/action_map.h"

#include "app/cli/words.h"
#include "base/bytes.h"

static const sc_binding built_in[] = {
    [SC_MOVE_FORWARD] = {"move_forward", "W, Up, Left Stick Up, Pad Up", 0},
    [SC_MOVE_BACK] = {"move_back", "S, Down, Left Stick Down, Pad Down", 0},
    [SC_MOVE_LEFT] = {"move_left", "A, Left, Left Stick Left, Pad Left", 0},
    [SC_MOVE_RIGHT] = {"move_right", "D, Right, Left Stick Right, Pad Right", 0},
    [SC_LOOK_UP] = {"look_up", "Right Stick Up", 0},
    [SC_LOOK_DOWN] = {"look_down", "Right Stick Down", 0},
    [SC_LOOK_LEFT] = {"look_left", "Right Stick Left", 0},
    [SC_LOOK_RIGHT] = {"look_right", "Right Stick Right", 0},
    {"jump", "Space, Pad South", 0},
    {"use", "E, Pad West", 0},
    {"drop", "Q, Pad East", 0},
    {"fire", "Mouse Left, Right Trigger", 0},
    {"lock_on", "Mouse Middle, Right Stick Click", 0},
    {"next_target", "T, Right Stick Right", 0},
    {"crouch", "C, Left Stick Click", 0},
};

typedef SC_ARRAY(sc_input) input_list;

uint32_t sc_action_index(const sc_action_map *map, const char *action) {
    for (uint32_t i = 0; i < map->actions.count; i++) {
        if (sc_equal_ignoring_case(map->actions.items[i], action)) return i;
    }
    return SC_ABSENT;
}

static bool refuse_input(const char *name, sc_error *error) {
    sc_guess guess = {.typed = name};
    for (sc_input input = 0; input < SC_INPUT_COUNT; input++) {
        if (sc_input_name(input)) sc_guess_consider(&guess, sc_input_name(input));
    }
    return sc_fail_unknown(error, "input", &guess);
}

static bool read_inputs(const char *names, input_list *inputs, sc_error *error) {
    char *copy = sc_format("%s", names ? names : ""), *rest = copy;
    bool read = true;
    for (const char *name; read && (name = sc_next_item(&rest));) {
        SC_PUSH(*inputs, sc_input_named(name));
        read = SC_LAST(*inputs) != SC_NO_INPUT || refuse_input(name, error);
    }
    free(copy);
    return read;
}

static void replace_inputs(sc_action_map *map, uint32_t action, int32_t player, const input_list *inputs) {
    uint32_t kept = 0;
    SC_ITEMS(bound, map->inputs) {
        if (bound->action != action || bound->player != player) map->inputs.items[kept++] = *bound;
    }
    map->inputs.count = kept;
    SC_ITEMS(input, *inputs) SC_PUSH(map->inputs, (sc_bound_input){action, *input, player});
}

bool sc_rebind(sc_action_map *map, const sc_binding *binding, sc_error *error) {
    uint32_t action = sc_action_index(map, binding->action);
    if (action == SC_ABSENT) {
        sc_guess guess = {.typed = binding->action};
        SC_ITEMS(name, map->actions) sc_guess_consider(&guess, *name);
        return sc_fail_unknown(error, "action", &guess);
    }
    input_list inputs = {0};
    bool read = read_inputs(binding->inputs, &inputs, error) || sc_fail_in(error, "%s", binding->action);
    if (read) replace_inputs(map, action, binding->player, &inputs);
    SC_RELEASE(inputs);
    return read;
}

static void add_binding(sc_action_map *map, const sc_binding *binding) {
    if (sc_action_index(map, binding->action) == SC_ABSENT)
        SC_PUSH(map->actions, sc_format("%s", binding->action));
    sc_error error;
    SC_ASSERT(sc_rebind(map, binding, &error), "in the game's bindings: %s", error.message);
}

sc_action_map sc_action_map_create(const sc_binding *bindings) {
    sc_action_map map = {0};
    for (size_t i = 0; i < SC_COUNT(built_in); i++) add_binding(&map, &built_in[i]);
    for (; bindings && bindings->action; bindings++) add_binding(&map, bindings);
    return map;
}

void sc_action_map_release(sc_action_map *map) {
    SC_ITEMS(name, map->actions) free(*name);
    SC_RELEASE(map->actions);
    SC_RELEASE(map->inputs);
}

bool sc_is_bound(const sc_action_map *map, sc_input input) {
    SC_ITEMS(bound, map->inputs) {
        if (bound->input == input) return true;
    }
    return false;
}

sc_input sc_first_key(const sc_action_map *map, const char *action) {
    uint32_t index = sc_action_index(map, action);
    SC_ITEMS(bound, map->inputs) {
        if (bound->action == index && bound->player <= 1 && !sc_is_pad_input(bound->input))
            return bound->input;
    }
    return SC_NO_INPUT;
}

char *sc_inputs_text(const sc_action_map *map, uint32_t action, int32_t player) {
    sc_bytes text = {0};
    SC_ITEMS(bound, map->inputs) {
        if (bound->action != action || bound->player != player) continue;
        sc_bytes_print(&text, "%s%s", text.count ? ", " : "", sc_input_name(bound->input));
    }
    SC_PUSH(text, '\0');
    return (char *)text.items;
}
