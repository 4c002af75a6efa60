#include "world/input.h"

#include "world/state.h"
#include "world/time_scale.h"

#include <scoria/internal/seats.h>

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

SC_TYPE(sc_command, "Where a player moves, looks and points", //
        SC_FIELD(move, "Right and forward of the yaw; at most 1 long"),
        SC_FIELD(yaw, "Degrees counter-clockwise from +Y"), SC_FIELD(pitch, "Degrees above the horizon"),
        SC_FIELD(pointer_origin, "Where the ray under the cursor starts"),
        SC_FIELD(pointer_direction, "Where that ray goes"));

SC_TYPE(sc_seat, "One player's command", //
        SC_FIELD(player, "From 1"), SC_FIELD(command, "What they ask for", .record = &sc_command_type));

SC_TYPE(sc_control_edges, "How systems are told of presses or releases", //
        SC_FIELD(waiting, "How many came in skipped or paused ticks"),
        SC_FIELD(given_at, "The last tick that was given one, not counting skipped ticks"));

SC_TYPE(sc_control_state, "A button or axis that has been used", //
        SC_FIELD(action, "Its name"), SC_FIELD(player, "Whose it is"), SC_FIELD(value, "In this tick"),
        SC_FIELD(before, "In the tick before"), SC_FIELD(pressed_at, "The last tick in which it was pressed"),
        SC_FIELD(released_at, "The last tick in which it was released"),
        SC_FIELD(presses, "For systems", .record = &sc_control_edges_type),
        SC_FIELD(releases, "For systems", .record = &sc_control_edges_type),
        SC_FIELD(answered, "A system has read its press in this paused tick"));

SC_TYPE(sc_commands, "What the players ask for", //
        SC_FIELD_LIST(seats, sc_seat, "Each player's command", .record = &sc_seat_type),
        SC_FIELD_LIST(buttons, sc_control_state, "Their buttons and axes", .record = &sc_control_state_type));

static const float HELD_FROM = 0.5f;
static const float STEEPEST_PITCH = 89; // degrees: short of straight up, where yaw means nothing

enum { FRESH_TICKS = 30 }; // for which a tap in a pause waits. An older one would only surprise

// ---- Commands

sc_commands sc_commands_in(const sc_world *world) {
    const sc_commands *commands = sc_read(world, SC_WORLD_ENTITY, sc_commands);
    return commands ? *commands : (sc_commands){0};
}

static sc_seat *find_seat(const sc_world *world, int32_t player) {
    sc_list list = sc_commands_in(world).seats;
    sc_seat *seats = sc_list_items(world, list);
    for (uint32_t i = 0; i < list.count; i++) {
        if (seats[i].player == player) return &seats[i];
    }
    return NULL;
}

sc_command sc_command_of(const sc_world *world, int32_t player) {
    const sc_seat *seat = find_seat(world, player);
    return seat ? seat->command : (sc_command){0};
}

bool sc_has_command(const sc_world *world, int32_t player) { return find_seat(world, player) != NULL; }

static float finite_or_zero(float value) { return sc_is_finite(value) ? value : 0; }

static sc_command sanitized(sc_command command) {
    const float slack = 1.0001f; // so that setting a command that was just read leaves its bits alone
    command.move = sc_v2(finite_or_zero(command.move.x), finite_or_zero(command.move.y));
    float length = sc_vec2_length(command.move);
    if (length > slack) command.move = sc_vec2_scaled(command.move, 1 / length);
    command.yaw = finite_or_zero(command.yaw);
    command.pitch = sc_clamp(finite_or_zero(command.pitch), -90, 90);
    if (!sc_vec3_is_finite(command.pointer_origin) || !sc_vec3_is_finite(command.pointer_direction)) {
        command.pointer_origin = command.pointer_direction = sc_splat(0);
    }
    return command;
}

void sc_set_command(sc_world *world, int32_t player, sc_command command) {
    sc_list *seats = &sc_singleton(world, sc_commands)->seats;
    sc_seat *seat = find_seat(world, player);
    if (!seat) {
        seat = sc_list_push(world, seats, sc_seat);
        for (const sc_seat *first = sc_list_items(world, *seats); seat > first && seat[-1].player > player;
             seat--) {
            seat[0] = seat[-1];
        }
    }
    *seat = (sc_seat){player, sanitized(command)};
}

// ---- Buttons and axes

static sc_control_state *find_button(const sc_world *world, int32_t player, const char *action) {
    sc_name name = sc_name_for(action);
    sc_list list = sc_commands_in(world).buttons;
    sc_control_state *buttons = sc_list_items(world, list);
    for (uint32_t i = 0; i < list.count; i++) {
        if (buttons[i].player == player && sc_same_name(buttons[i].action, name)) return &buttons[i];
    }
    return NULL;
}

static bool goes_after(const sc_control_state *a, const sc_control_state *b) {
    return a->player != b->player ? a->player > b->player : a->action.hash > b->action.hash;
}

void sc_set_control(sc_world *world, int32_t player, const char *action, float value) {
    sc_list *buttons = &sc_singleton(world, sc_commands)->buttons;
    sc_control_state *button = find_button(world, player, action);
    if (!button && value == 0) return;
    if (!button) {
        const sc_control_state added = {.action = sc_intern(world, action), .player = player};
        button = sc_list_push(world, buttons, sc_control_state);
        for (const sc_control_state *first = sc_list_items(world, *buttons);
             button > first && goes_after(button - 1, &added); button--) {
            button[0] = button[-1];
        }
        *button = added;
    }
    button->value = finite_or_zero(value);
}

void sc_let_go_of_controls(sc_world *world, int32_t player) {
    const sc_command command = sc_command_of(world, player);
    sc_set_command(world, player, (sc_command){.yaw = command.yaw, .pitch = command.pitch});
    const sc_list list = sc_singleton(world, sc_commands)->buttons;
    sc_control_state *buttons = sc_list_items(world, list);
    for (uint32_t i = 0; i < list.count; i++) {
        if (buttons[i].player == player) buttons[i].value = 0;
    }
}

void sc_declare_action(sc_world *world, const char *action) {
    sc_names_add(&world->scratch->bound_actions, action);
    sc_names_add(&world->scratch->checked_actions, action);
}

// Finds a button for reading, and notes the name if it is new.
static sc_control_state *read_button(const sc_world *world, int32_t player, const char *action) {
    sc_control_state *button = find_button(world, player, action);
    sc_world_scratch *scratch = world->scratch;
    if (button || sc_names_text(&scratch->checked_actions, sc_name_for(action))) return button;
    if (strlen(action) < sizeof scratch->unknown_action &&
        !atomic_exchange(&scratch->has_unknown_action, true))
        snprintf(scratch->unknown_action, sizeof scratch->unknown_action, "%s", action);
    return NULL;
}

// A HUD panel or a script may work an action that no key does, so only a name close to a bound one is a
// mistake.
static void warn_of_unknown_action(sc_world *world) {
    sc_world_scratch *scratch = world->scratch;
    if (!scratch->has_unknown_action) return;
    sc_guess guess = {.typed = scratch->unknown_action};
    SC_ITEMS(action, scratch->bound_actions.texts) sc_guess_consider(&guess, *action);
    if (guess.best) {
        sc_warn(&world->warnings, "input", "",
                "the game reads the action \"%s\", which nothing is bound to; did you mean \"%s\"?",
                guess.typed, guess.best);
    }
    sc_names_add(&scratch->checked_actions, guess.typed);
    scratch->has_unknown_action = false;
}

static bool is_given_now(const sc_world *world, sc_control_edges edges) {
    return edges.waiting && world->ticking && !world->in_paused_tick;
}

// A tap that began and ended in skipped ticks is held for the tick that is given it.
float sc_control(const sc_world *world, int32_t player, const char *action) {
    const sc_control_state *button = read_button(world, player, action);
    if (!button) return 0;
    return button->value < HELD_FROM && is_given_now(world, button->presses) ? 1 : button->value;
}

bool sc_held(const sc_world *world, int32_t player, const char *action) {
    return sc_control(world, player, action) >= HELD_FROM;
}

static bool goes_down(const sc_control_state *button) {
    return button->value >= HELD_FROM && button->before < HELD_FROM;
}

static bool goes_up(const sc_control_state *button) {
    return button->value < HELD_FROM && button->before >= HELD_FROM;
}

void sc_count_presses_after(const sc_world *world, uint32_t tick) { world->scratch->presses_after = tick; }

// Whether the caller has yet to hear of a press or release from an earlier tick, the last of which was at
// `at`.
static bool has_missed(const sc_world *world, sc_control_edges edges, uint32_t at) {
    return is_given_now(world, edges) ||
           (world->ticking ? edges.given_at : at) > world->scratch->presses_after;
}

// The press that ends a pause must not begin it again. Threads may note that at once, and all write the same.
bool sc_pressed(const sc_world *world, int32_t player, const char *action) {
    sc_control_state *button = read_button(world, player, action);
    if (!button) return false;
    if (!goes_down(button)) return has_missed(world, button->presses, button->pressed_at);
    if (world->ticking && world->in_paused_tick) __atomic_store_n(&button->answered, true, __ATOMIC_RELAXED);
    return true;
}

bool sc_released(const sc_world *world, int32_t player, const char *action) {
    const sc_control_state *button = read_button(world, player, action);
    return button && (goes_up(button) || has_missed(world, button->releases, button->released_at));
}

static void age_edges(const sc_world *world, sc_control_edges *edges, bool is_new) {
    edges->waiting += is_new;
    if (edges->waiting == 0 || sc_tick_was_skipped(world)) return;
    edges->waiting--;
    edges->given_at = sc_scaled_now(world);
}

// Of all that happens to a button in a pause, at most one press and one release wait.
static void age_in_pause(const sc_world *world, sc_control_state *button) {
    if (goes_down(button)) button->presses = (sc_control_edges){!button->answered, sc_scaled_now(world)};
    if (goes_up(button)) button->releases = (sc_control_edges){1, sc_scaled_now(world)};
    if (button->value >= HELD_FROM) button->releases.waiting = 0;
    if (button->value < HELD_FROM && sc_now(world) - button->pressed_at >= FRESH_TICKS)
        button->presses.waiting = 0;
    button->answered = false;
}

void sc_age_controls(sc_world *world) {
    sc_list *list = &sc_singleton(world, sc_commands)->buttons;
    sc_control_state *buttons = sc_list_items(world, *list);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        sc_control_state *button = &buttons[i];
        if (goes_down(button)) button->pressed_at = sc_now(world);
        if (goes_up(button)) button->released_at = sc_now(world);
        if (world->in_paused_tick) {
            age_in_pause(world, button);
        } else {
            age_edges(world, &button->presses, goes_down(button));
            age_edges(world, &button->releases, goes_up(button));
        }
        button->before = button->value;
        if (button->value != 0 || button->released_at) buttons[kept++] = *button;
    }
    list->count = kept;
    warn_of_unknown_action(world);
}

void sc_world_continue(sc_world *next, const sc_world *previous) {
    next->clock.now = SC_MAX(next->clock.now, previous->clock.now);
    const sc_commands commands = sc_commands_in(previous);
    const sc_seat *seats = sc_list_items(previous, commands.seats);
    for (uint32_t i = 0; i < commands.seats.count; i++)
        sc_set_command(next, seats[i].player, seats[i].command);

    const sc_control_state *buttons = sc_list_items(previous, commands.buttons);
    sc_list *copies = &sc_singleton(next, sc_commands)->buttons;
    copies->count = 0;
    for (uint32_t i = 0; i < commands.buttons.count; i++) {
        sc_intern(next, sc_text(previous, buttons[i].action));
        *sc_list_push(next, copies, sc_control_state) = buttons[i];
    }
}

// ---- Input as a value

void sc_input_set_control(sc_player_input *input, const char *action, float value) {
    sc_write_text(&input->controls, action);
    SC_WRITE(&input->controls, value);
}

void sc_input_add_message(sc_player_input *input, const sc_type *type, const void *event) {
    sc_write_text(&input->messages, type->tag);
    uint32_t section = sc_begin_section(&input->messages);
    sc_bytes_write(&input->messages, event, type->size);
    sc_end_section(&input->messages, section);
}

void sc_input_add_text(sc_player_input *input, const char *text) {
    sc_input_add_message(input, &(sc_type){.tag = "", .size = (uint32_t)strlen(text) + 1}, text);
}

void sc_player_input_release(sc_player_input *input) {
    SC_RELEASE(input->controls);
    SC_RELEASE(input->messages);
}

// The remainder is exact in IEEE 754, and so the same on every platform.
sc_command sc_command_turned(sc_command command, sc_vec2 turn) {
    if (turn.x != 0) command.yaw = remainderf(command.yaw + turn.x, 360);
    if (turn.y != 0) command.pitch = sc_clamp(command.pitch + turn.y, -STEEPEST_PITCH, STEEPEST_PITCH);
    return command;
}

static void apply_command(sc_world *world, const sc_player_input *input) {
    if (!input->fields && input->turn.x == 0 && input->turn.y == 0) return;
    sc_command command = sc_command_of(world, input->player);
    for (uint32_t i = 0; i < sc_command_type.field_count; i++) {
        const sc_field *field = &sc_command_type.fields[i];
        if (input->fields >> i & 1)
            memcpy((char *)&command + field->offset, (const char *)&input->command + field->offset,
                   field->size);
    }
    sc_set_command(world, input->player, sc_command_turned(command, input->turn));
}

void sc_apply_input(sc_world *world, const sc_player_input *input) {
    SC_ASSERT(!world->ticking, "input can be applied only between ticks");
    apply_command(world, input);
    for (sc_reader in = {.next = input->controls.items, .left = input->controls.count}; in.left;) {
        const char *action = sc_read_text(&in);
        float value;
        SC_READ(&in, value);
        sc_set_control(world, input->player, action, value);
    }
    for (sc_reader in = {.next = input->messages.items, .left = input->messages.count}; in.left;) {
        const char *tag = sc_read_text(&in);
        if (!*tag) {
            sc_reader section = sc_read_section(&in);
            sc_intern(world, sc_read_text(&section));
            continue;
        }
        const sc_type *type = sc_type_tagged(sc_world_events(world), tag);
        SC_ASSERT(type, "the event `%s` is not among the game's .events or .parts", tag);
        sc_send_type(world, type, sc_read_section(&in).next);
    }
}

sc_player_input *sc_input_of(sc_tick_input *inputs, int32_t player) {
    uint32_t at = 0;
    while (at < inputs->count && inputs->items[at].player < player) at++;
    if (at < inputs->count && inputs->items[at].player == player) return &inputs->items[at];
    SC_PUSH(*inputs, (sc_player_input){.player = player});
    for (uint32_t i = inputs->count - 1; i > at; i--) SC_SWAP(inputs->items[i], inputs->items[i - 1]);
    return &inputs->items[at];
}

void sc_spend_inputs(sc_world *world, sc_tick_input *inputs) {
    SC_ITEMS(input, *inputs) {
        sc_apply_input(world, input);
        sc_player_input_release(input);
    }
    SC_RELEASE(*inputs);
}
