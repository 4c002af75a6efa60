#include "app/input/controls.h"

static const float DEGREES_PER_COUNT = 0.1f;  // of the mouse: a full turn in 11 cm at 800 dpi
static const sc_vec2 STICK_TURN = {200, 130}; // degrees/s at full tilt, sideways and upward
static const float DEAD_ZONE = 0.18f;         // of a stick's travel: how far a worn one rests off centre
static const float HELD_FROM = 0.5f;          // as in command.h
static const float HELD_UNTIL = 0.4f;         // lower, so that a trembling trigger is one press

enum { MOST_WAITING = 120 }; // changes of one button: two seconds' worth. Later presses would only surprise

enum { KEYBOARD = SC_MOST_PADS, DEVICE_COUNT }; // devices are numbered as the pads, and then the keyboard

typedef struct action_state {
    float value;      // by the devices, now
    bool held;        // likewise
    uint32_t waiting; // changes of `held` that no tick has had
} action_state;

typedef struct player_state {
    action_state *actions;
    double yaw, pitch; // degrees turned since the last tick
    uint32_t device;   // the one last used
} player_state;

struct sc_controls {
    const sc_action_map *map;
    sc_vec2 sensitivity;
    float inputs[SC_MOST_PADS][SC_INPUT_COUNT]; // the keyboard and mouse count as part of pad 0
    SC_ARRAY(player_state) players;
    int32_t most_players;         // up to which devices may join
    int32_t owners[DEVICE_COUNT]; // 0 until the device is used
};

sc_controls *sc_controls_create(const sc_action_map *map) {
    sc_controls *controls = SC_NEW(sc_controls, 1);
    controls->map = map;
    controls->sensitivity = sc_v2(1, 1);
    sc_controls_set_players(controls, 1);
    return controls;
}

void sc_controls_destroy(sc_controls *controls) {
    if (!controls) return;
    SC_ITEMS(player, controls->players) free(player->actions);
    SC_RELEASE(controls->players);
    free(controls);
}

void sc_controls_set_sensitivity(sc_controls *controls, sc_vec2 sensitivity) {
    controls->sensitivity = sensitivity;
}

// ---- Devices and players

static uint32_t device_of(const sc_device_event *event) {
    bool is_pad = event->kind == SC_DEVICE_PAD_GONE ||
                  (event->kind == SC_DEVICE_INPUT && sc_is_pad_input(event->input));
    return is_pad ? event->pad : KEYBOARD;
}

// The keyboard is the first player's, and pads are dealt out in turn.
static int32_t usual_owner(const sc_controls *controls, uint32_t device) {
    return device == KEYBOARD ? 1 : (int32_t)(device % controls->players.count) + 1;
}

// The player who has taken the device and is here or on the way, or else 0.
static int32_t claimant(const sc_controls *controls, uint32_t device) {
    int32_t owner = controls->owners[device];
    return owner <= SC_MAX((int32_t)controls->players.count, controls->most_players) ? owner : 0;
}

static int32_t owner_of(const sc_controls *controls, uint32_t device) {
    return claimant(controls, device) ? controls->owners[device] : usual_owner(controls, device);
}

// Looks among the devices below `end`.
static bool has_device(const sc_controls *controls, int32_t player, uint32_t end) {
    for (uint32_t device = 0; device < end; device++) {
        if (controls->owners[device] == player) return true;
    }
    return false;
}

static int32_t first_without_device(const sc_controls *controls, int32_t last, uint32_t end) {
    for (int32_t player = 1; player <= last; player++) {
        if (!has_device(controls, player, end)) return player;
    }
    return 0;
}

static bool is_keyboard_shared(const sc_controls *controls) {
    SC_ITEMS(bound, controls->map->inputs) {
        if (bound->player > 1 && !sc_is_pad_input(bound->input)) return true;
    }
    return false;
}

static int32_t choose_owner(const sc_controls *controls, uint32_t device) {
    int32_t usual = usual_owner(controls, device), count = (int32_t)controls->players.count;
    if (!has_device(controls, usual, DEVICE_COUNT) || (device == KEYBOARD && is_keyboard_shared(controls)))
        return usual;
    int32_t owner = first_without_device(controls, SC_MAX(count, controls->most_players), DEVICE_COUNT);
    if (!owner && device != KEYBOARD) owner = first_without_device(controls, count, KEYBOARD);
    return owner ? owner : usual;
}

// Gives the event's device an owner if it has none. Returns whether the event is that owner's input, as the
// press that joins is not. A click claims nothing, since a player with a pad also clicks to focus the window,
// and only a button joins, since a pad that is put down tilts its sticks and triggers.
static bool claim_device(sc_controls *controls, const sc_device_event *event) {
    uint32_t device = device_of(event);
    bool is_key = event->input < SC_MOUSE_LEFT && sc_is_bound(controls->map, event->input);
    if (!claimant(controls, device) && event->value > 0 && (is_key || device != KEYBOARD)) {
        int32_t owner = choose_owner(controls, device);
        bool joins = (uint32_t)owner > controls->players.count,
             is_button = event->input < SC_PAD_LEFT_TRIGGER;
        if (is_button || (!joins && event->value > DEAD_ZONE)) controls->owners[device] = owner;
        if (joins) return false;
    }
    uint32_t owner = (uint32_t)owner_of(controls, device);
    if (owner <= controls->players.count && event->value >= HELD_FROM)
        controls->players.items[owner - 1].device = device;
    return true;
}

void sc_controls_allow_joining(sc_controls *controls, int32_t most) { controls->most_players = most; }

int32_t sc_controls_wanted_players(const sc_controls *controls) {
    int32_t count = (int32_t)controls->players.count;
    for (uint32_t device = 0; device < DEVICE_COUNT; device++)
        count = SC_MAX(count, claimant(controls, device));
    return count;
}

int32_t sc_controls_player_of(const sc_controls *controls, const sc_device_event *event) {
    int32_t owner = owner_of(controls, device_of(event));
    return (uint32_t)owner <= controls->players.count ? owner : 1;
}

int32_t sc_controls_presser_of(const sc_controls *controls, const sc_device_event *event) {
    uint32_t device = device_of(event);
    return claimant(controls, device) ? controls->owners[device] : choose_owner(controls, device);
}

uint32_t sc_controls_pad_of(const sc_controls *controls, int32_t player) {
    uint32_t device =
        (uint32_t)player <= controls->players.count ? controls->players.items[player - 1].device : KEYBOARD;
    return device != KEYBOARD && owner_of(controls, device) == player ? device : SC_ABSENT;
}

// ---- From inputs to actions

// The dead zone is round, and shortens the tilt without turning it.
static float input_value(const float *inputs, sc_input input) {
    if (input < SC_LEFT_STICK_LEFT) return inputs[input];
    const float *stick = &inputs[input < SC_RIGHT_STICK_LEFT ? SC_LEFT_STICK_LEFT : SC_RIGHT_STICK_LEFT];
    float tilt = sc_vec2_length(sc_v2(stick[1] - stick[0], stick[3] - stick[2]));
    if (tilt <= DEAD_ZONE) return 0;
    return inputs[input] / tilt * sc_min((tilt - DEAD_ZONE) / (1 - DEAD_ZONE), 1);
}

// A key that is bound for a later player no longer works the first one's actions.
static bool is_lent(const sc_controls *controls, sc_input key) {
    SC_ITEMS(bound, controls->map->inputs) {
        bool present = bound->player > 1 && (uint32_t)bound->player <= controls->players.count;
        if (bound->input == key && present) return true;
    }
    return false;
}

static float bound_value(const sc_controls *controls, const sc_bound_input *bound, int32_t player) {
    if (bound->player != 0 && bound->player != player) return 0;
    if (!sc_is_pad_input(bound->input)) {
        float value = controls->inputs[0][bound->input];
        bool theirs = bound->player == player || (player == owner_of(controls, KEYBOARD) && value > 0 &&
                                                  !is_lent(controls, bound->input));
        return theirs ? value : 0;
    }
    float value = 0;
    for (uint32_t pad = 0; pad < SC_MOST_PADS; pad++) {
        if (owner_of(controls, pad) != player) continue;
        value = sc_max(value, input_value(controls->inputs[pad], bound->input));
    }
    return value;
}

static void update_player(sc_controls *controls, int32_t player) {
    action_state *actions = controls->players.items[player - 1].actions;
    for (uint32_t i = 0; i < controls->map->actions.count; i++) actions[i].value = 0;
    SC_ITEMS(bound, controls->map->inputs) {
        actions[bound->action].value =
            sc_max(actions[bound->action].value, bound_value(controls, bound, player));
    }
    for (action_state *action = actions; action < actions + controls->map->actions.count; action++) {
        if (action->held == (action->value >= (action->held ? HELD_UNTIL : HELD_FROM))) continue;
        action->held = !action->held;
        action->waiting = action->waiting < MOST_WAITING ? action->waiting + 1 : action->waiting - 1;
    }
}

static void update_actions(sc_controls *controls) {
    for (uint32_t i = 0; i < controls->players.count; i++) update_player(controls, (int32_t)i + 1);
}

void sc_controls_set_players(sc_controls *controls, int32_t count) {
    if (controls->players.count == (uint32_t)count) return;
    for (uint32_t device = 0; (uint32_t)count < controls->players.count && device < DEVICE_COUNT; device++) {
        if (controls->owners[device] > count) controls->owners[device] = 0; // it may join again
    }
    while (controls->players.count > (uint32_t)count)
        free(controls->players.items[--controls->players.count].actions);
    while (controls->players.count < (uint32_t)count) {
        SC_PUSH(controls->players,
                (player_state){.actions = SC_NEW(action_state, controls->map->actions.count),
                               .device = KEYBOARD});
    }
    update_actions(controls);
}

void sc_controls_release(sc_controls *controls) {
    memset(controls->inputs, 0, sizeof controls->inputs);
    SC_ITEMS(player, controls->players) {
        memset(player->actions, 0, controls->map->actions.count * sizeof(action_state));
        player->yaw = player->pitch = 0;
    }
}

static void turn(const sc_controls *controls, player_state *player, sc_vec2 right_and_up) {
    player->yaw -= right_and_up.x * controls->sensitivity.x;
    player->pitch += right_and_up.y * controls->sensitivity.y;
}

void sc_controls_handle(sc_controls *controls, const sc_device_event *event) {
    float *inputs = controls->inputs[event->pad];
    switch (event->kind) {
    case SC_DEVICE_INPUT:
        inputs[event->input] = claim_device(controls, event) ? event->value : 0;
        update_actions(controls);
        break;
    case SC_DEVICE_PAD_GONE:
        controls->owners[event->pad] = 0; // the next device that is used takes its player
        memset(inputs + SC_PAD_SOUTH, 0, (SC_INPUT_COUNT - SC_PAD_SOUTH) * sizeof *inputs);
        update_actions(controls);
        break;
    case SC_DEVICE_LOOK:
        turn(controls, &controls->players.items[sc_controls_player_of(controls, event) - 1],
             sc_vec2_scaled(sc_v2(event->point.x, -event->point.y), DEGREES_PER_COUNT));
        break;
    case SC_DEVICE_FOCUS_LOST: sc_controls_release(controls); break;
    default: break;
    }
}

// ---- From actions to a tick's input

void sc_controls_advance(sc_controls *controls, float seconds) {
    SC_ITEMS(player, controls->players) {
        const action_state *actions = player->actions;
        sc_vec2 tilt = sc_v2(actions[SC_LOOK_RIGHT].value - actions[SC_LOOK_LEFT].value,
                             actions[SC_LOOK_UP].value - actions[SC_LOOK_DOWN].value);
        tilt = sc_vec2_scaled(tilt, sc_vec2_length(tilt) * seconds); // squared, for fine aim near the centre
        turn(controls, player, sc_v2(tilt.x * STICK_TURN.x, tilt.y * STICK_TURN.y));
    }
}

void sc_controls_add_yaw(sc_controls *controls, int32_t player, float degrees) {
    controls->players.items[player - 1].yaw += degrees;
}

sc_vec2 sc_controls_pending_turn(const sc_controls *controls, int32_t player) {
    const player_state *state = &controls->players.items[player - 1];
    return sc_v2((float)state->yaw, (float)state->pitch);
}

// Gives this tick the oldest change that is waiting.
static float take_control(action_state *action) {
    if (action->waiting > 0) action->waiting--;
    bool held = action->held != (action->waiting % 2 == 1);
    if (held != action->held) return held;
    return held ? sc_max(action->value, HELD_FROM) : action->value;
}

// Walking follows the devices with no queue, but a tap that began and ended since the last tick counts.
static float take_movement(action_state *action) {
    bool tapped = action->waiting >= 2 && action->value == 0;
    action->waiting = 0;
    return tapped ? 1 : action->value;
}

static sc_vec2 take_move(action_state *actions) {
    sc_vec3 move = sc_v3(take_movement(&actions[SC_MOVE_RIGHT]) - take_movement(&actions[SC_MOVE_LEFT]),
                         take_movement(&actions[SC_MOVE_FORWARD]) - take_movement(&actions[SC_MOVE_BACK]), 0);
    return sc_xy(sc_limited(move, 1));
}

void sc_controls_take_input(sc_controls *controls, const sc_pointing *pointing, sc_player_input *input) {
    player_state *state = &controls->players.items[input->player - 1];
    input->command = (sc_command){.move = take_move(state->actions),
                                  .yaw = pointing->yaw,
                                  .pointer_origin = pointing->pointer.origin,
                                  .pointer_direction = pointing->pointer.direction};
    input->fields = pointing->fixed ? SC_INPUT_WHOLE_COMMAND : SC_INPUT_MOVE | SC_INPUT_POINTER;
    if (!pointing->fixed) input->turn = sc_controls_pending_turn(controls, input->player);
    state->yaw = state->pitch = 0;
    for (uint32_t i = SC_FIRST_CONTROL; i < controls->map->actions.count; i++)
        sc_input_set_control(input, controls->map->actions.items[i], take_control(&state->actions[i]));
}
