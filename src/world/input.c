#include "world/input.h"

#include "world/state.h"

SC_TYPE(sc_command, "Where a player moves, looks and points", //
        SC_FIELD(move, "Right and forward of the yaw; at most 1 long"),
        SC_FIELD(yaw, "Degrees counter-clockwise from +Y"), SC_FIELD(pitch, "Degrees above the horizon"),
        SC_FIELD(pointer_origin, "Where the ray under the cursor starts"),
        SC_FIELD(pointer_direction, "Where that ray goes"));

SC_TYPE(sc_seat, "One player's command", //
        SC_FIELD(player, "From 1"), SC_FIELD(command, "What they ask for", .record = &sc_command_type));

SC_TYPE(sc_button, "A button or axis that is not at rest", //
        SC_FIELD(action, "Its name"), SC_FIELD(player, "Whose it is"), SC_FIELD(value, "In this tick"),
        SC_FIELD(before, "In the tick before"));

SC_TYPE(sc_commands, "What the players ask for", //
        SC_FIELD_LIST(seats, sc_seat, "Each player's command", .record = &sc_seat_type),
        SC_FIELD_LIST(buttons, sc_button, "Their buttons and axes", .record = &sc_button_type));

static const float HELD_FROM = 0.5f;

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

static float finite_or_zero(float value) { return sc_is_finite(value) ? value : 0; }

static sc_command sane(sc_command command) {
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
    *seat = (sc_seat){player, sane(command)};
}

static sc_button *find_button(const sc_world *world, int32_t player, const char *action) {
    sc_name name = sc_name_for(action);
    sc_list list = sc_commands_in(world).buttons;
    sc_button *buttons = sc_list_items(world, list);
    for (uint32_t i = 0; i < list.count; i++) {
        if (buttons[i].player == player && sc_same_name(buttons[i].action, name)) return &buttons[i];
    }
    return NULL;
}

static bool goes_after(const sc_button *a, const sc_button *b) {
    return a->player != b->player ? a->player > b->player : a->action.hash > b->action.hash;
}

void sc_set_control(sc_world *world, int32_t player, const char *action, float value) {
    sc_list *buttons = &sc_singleton(world, sc_commands)->buttons;
    sc_button *button = find_button(world, player, action);
    if (!button && value == 0) return;
    if (!button) {
        const sc_button added = {.action = sc_intern(world, action), .player = player};
        button = sc_list_push(world, buttons, sc_button);
        for (const sc_button *first = sc_list_items(world, *buttons);
             button > first && goes_after(button - 1, &added); button--) {
            button[0] = button[-1];
        }
        *button = added;
    }
    button->value = finite_or_zero(value);
}

float sc_control(const sc_world *world, int32_t player, const char *action) {
    const sc_button *button = find_button(world, player, action);
    return button ? button->value : 0;
}

bool sc_held(const sc_world *world, int32_t player, const char *action) {
    return sc_control(world, player, action) >= HELD_FROM;
}

bool sc_pressed(const sc_world *world, int32_t player, const char *action) {
    const sc_button *button = find_button(world, player, action);
    return button && button->value >= HELD_FROM && button->before < HELD_FROM;
}

bool sc_released(const sc_world *world, int32_t player, const char *action) {
    const sc_button *button = find_button(world, player, action);
    return button && button->value < HELD_FROM && button->before >= HELD_FROM;
}

void sc_age_controls(sc_world *world) {
    sc_list *list = &sc_singleton(world, sc_commands)->buttons;
    sc_button *buttons = sc_list_items(world, *list);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        buttons[i].before = buttons[i].value;
        if (buttons[i].value != 0) buttons[kept++] = buttons[i];
    }
    list->count = kept;
}

void sc_world_continue(sc_world *next, const sc_world *previous) {
    next->clock.now = previous->clock.now;
    const sc_commands commands = sc_commands_in(previous);
    const sc_seat *seats = sc_list_items(previous, commands.seats);
    for (uint32_t i = 0; i < commands.seats.count; i++)
        sc_set_command(next, seats[i].player, seats[i].command);

    const sc_button *buttons = sc_list_items(previous, commands.buttons);
    sc_list *copies = &sc_singleton(next, sc_commands)->buttons;
    copies->count = 0;
    for (uint32_t i = 0; i < commands.buttons.count; i++) {
        sc_intern(next, sc_text(previous, buttons[i].action));
        *sc_list_push(next, copies, sc_button) = buttons[i];
    }
}
