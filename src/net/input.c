// A packed input is a `header`, then the controls and the messages as sc_player_input has them.
#include "net/input.h"

#include "gameplay/flow/seats.h"
#include "net/wire.h"
#include "world/save/sanitize.h"

#include <scoria/gameplay.h>
#include <scoria/internal/seats.h>
#include <scoria/physics.h>
#include <scoria/scene.h>

typedef struct header {
    sc_command command;
    sc_vec2 turn;
    uint16_t controls_size;
    uint8_t flags;
    uint8_t fields; // those of sc_player_input, and above them those of sc_script_view
} header;

enum {
    VIEW_FIELDS = SC_INPUT_YAW | SC_INPUT_PITCH,
    VIEW_SHIFT = 4,
    HOST_FLAGS = SC_PACKED_JOINS | SC_PACKED_LEAVES | SC_PACKED_IDLE | SC_PACKED_HOSTS_OWN,
    MOST_CONTROLS = 64,  // that a player may have used: the world keeps each for good
    LONGEST_ACTION = 63, // bytes of its name
    LONGEST_TEXT = 1024, // bytes of a text that goes with a message
};

typedef struct parts {
    header head;
    sc_reader controls, messages;
} parts;

static parts split(const sc_bytes *packed) {
    parts all = {.messages = sc_reader_of(packed)};
    SC_READ(&all.messages, all.head);
    all.controls =
        (sc_reader){sc_reader_take(&all.messages, all.head.controls_size), all.head.controls_size, false};
    return all.messages.failed ? (parts){0} : all;
}

// What does not fit is left out: first the messages.
static void join(sc_bytes *packed, parts all) {
    const size_t room = SC_LARGEST_PACKED_INPUT - sizeof all.head;
    if (all.controls.left > room) all.controls.left = 0;
    if (all.controls.left + all.messages.left > room) all.messages.left = 0;
    all.head.controls_size = (uint16_t)all.controls.left;
    packed->count = 0;
    SC_WRITE(packed, all.head);
    sc_bytes_write(packed, all.controls.next, all.controls.left);
    sc_bytes_write(packed, all.messages.next, all.messages.left);
}

static bool next_control(sc_reader *controls, const char **action, float *value) {
    if (!controls->left) return false;
    *action = sc_read_text(controls);
    return SC_READ(controls, *value);
}

static bool next_message(sc_reader *messages, const char **tag, sc_reader *value) {
    if (!messages->left) return false;
    *tag = sc_read_text(messages);
    *value = sc_read_section(messages);
    return !messages->failed;
}

static void copy_fields(sc_command *to, const sc_command *from, uint32_t fields) {
    SC_BITS(i, fields & SC_INPUT_WHOLE_COMMAND) {
        const sc_field *field = &sc_command_type.fields[i];
        memcpy((char *)to + field->offset, (const char *)from + field->offset, field->size);
    }
}

// Appends each control that is not set again later in the list.
static void add_last_controls(sc_player_input *out, sc_reader controls) {
    const char *action, *other;
    for (float value, ignored; next_control(&controls, &action, &value);) {
        bool is_last = true;
        for (sc_reader rest = controls; is_last && next_control(&rest, &other, &ignored);)
            is_last = strcmp(other, action) != 0;
        if (is_last) sc_input_set_control(out, action, value);
    }
}

static bool may_send(const sc_type *type, sc_trust trust) {
    if (type == &sc_join_request_type) return false;
    if (type == &sc_slot_request_type) return trust >= SC_TRUST_HOST;
    const bool is_built_in = sc_type_name(type) != type->tag;
    return trust == SC_TRUST_SCRIPT || !is_built_in || !sc_find_field(type, "entity");
}

// ---- Making

static void warn_of_lost_messages(sc_world *world, sc_reader messages, sc_trust trust) {
    const char *tag;
    for (sc_reader value; next_message(&messages, &tag, &value);) {
        const sc_type *type = sc_type_tagged(sc_world_events(world), tag);
        if (!type || may_send(type, trust)) continue;
        sc_warn(
            sc_world_warnings(world), "online", "",
            "a player cannot send `%s` online; post an event of the game's own, and act on it in a system",
            sc_type_name(type));
    }
}

void sc_pack_input(sc_bytes *packed, const sc_player_input *input, sc_script_view *view, sc_world *world,
                   sc_trust trust) {
    header head = {
        .turn = input->turn, .flags = view ? 0 : SC_PACKED_HOLDS, .fields = (uint8_t)input->fields};
    if (view) head.command = (sc_command){.yaw = view->yaw, .pitch = view->pitch};
    copy_fields(&head.command, &input->command, input->fields);
    if (view) {
        *view = (sc_script_view){view->fields | (input->fields & VIEW_FIELDS), head.command.yaw,
                                 head.command.pitch};
        head.fields |= (uint8_t)(view->fields << VIEW_SHIFT);
    }
    sc_player_input last = {0};
    add_last_controls(&last, sc_reader_of(&input->controls));
    join(packed, (parts){head, sc_reader_of(&last.controls), sc_reader_of(&input->messages)});
    sc_player_input_release(&last);

    warn_of_lost_messages(world, sc_reader_of(&input->messages), trust);
    if (sc_packed_message_bytes(packed) < input->messages.count) {
        sc_warn(sc_world_warnings(world), "online", "",
                "player %d's messages of one tick are not sent: an input holds at most %d bytes",
                input->player, SC_LARGEST_PACKED_INPUT);
    }
}

void sc_set_host_flags(sc_bytes *packed, uint32_t flags) {
    if (!packed->count && !flags) return;
    SC_EXTEND(*packed, sizeof(header));
    uint8_t *place = &packed->items[offsetof(header, flags)];
    *place = (uint8_t)((*place & ~HOST_FLAGS) | flags);
}

uint32_t sc_packed_message_bytes(const sc_bytes *packed) { return (uint32_t)split(packed).messages.left; }
void sc_drop_packed_messages(sc_bytes *packed) { packed->count -= sc_packed_message_bytes(packed); }

void sc_predict_input(sc_bytes *prediction, const sc_bytes *last) {
    parts all = split(last);
    all.head.turn = sc_v2(0, 0);
    all.head.flags &= SC_PACKED_HOLDS | SC_PACKED_IDLE;
    all.messages.left = 0;
    if (!(all.head.flags & SC_PACKED_HOLDS)) {
        all.head.command = (sc_command){.yaw = all.head.command.yaw, .pitch = all.head.command.pitch};
        all.head.fields &= VIEW_FIELDS << VIEW_SHIFT;
        all.controls.left = 0;
    }
    prediction->count = 0;
    if (all.head.flags || all.head.fields) join(prediction, all);
}

void sc_merge_inputs(sc_bytes *packed, const sc_bytes *earlier) {
    const parts first = split(earlier), second = split(packed);
    header head = second.head;
    copy_fields(&head.command, &first.head.command, first.head.fields & ~second.head.fields);
    head.fields |= first.head.fields;
    head.turn = sc_v2(first.head.turn.x + head.turn.x, first.head.turn.y + head.turn.y);

    sc_bytes controls = {0};
    sc_player_input both = {0};
    sc_bytes_write(&controls, first.controls.next, first.controls.left);
    sc_bytes_write(&controls, second.controls.next, second.controls.left);
    add_last_controls(&both, sc_reader_of(&controls));
    sc_bytes_write(&both.messages, first.messages.next, first.messages.left);
    sc_bytes_write(&both.messages, second.messages.next, second.messages.left);
    join(packed, (parts){head, sc_reader_of(&both.controls), sc_reader_of(&both.messages)});
    sc_player_input_release(&both);
    SC_RELEASE(controls);
}

// ---- Applying

sc_command sc_command_after(sc_command command, const sc_bytes *packed) {
    const header head = split(packed).head;
    copy_fields(&command, &head.command, head.fields);
    return sc_command_turned(command, head.turn);
}

static bool was_put_back(const sc_world *world, int32_t player) {
    const sc_entity entity = sc_find_player(world, player);
    bool was = false;
    SC_EVENTS(world, fall, sc_fall) was |= sc_same(fall->entity, entity);
    SC_EVENTS(world, revive, sc_revive) was |= sc_same(revive->entity, entity);
    return was;
}

static void add_controls(const sc_world *world, sc_player_input *input, sc_reader controls) {
    const sc_list used = sc_commands_in(world).buttons;
    uint32_t theirs = 0, added = 0;
    for (uint32_t i = 0; i < used.count; i++)
        theirs += sc_list_read(world, used, sc_control_state)[i].player == input->player;

    const char *action;
    for (float value; added < MOST_CONTROLS && next_control(&controls, &action, &value); added++) {
        if (*action && strlen(action) <= LONGEST_ACTION && (value == 0 || theirs <= MOST_CONTROLS))
            sc_input_set_control(input, action, value);
    }
}

static void sanitize_message(const sc_world *world, int32_t player, const sc_type *type, char *event) {
    sc_sanitize_value(world, type, event);
    for (const sc_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->kind == SC_KIND_INT32 && strcmp(field->name, "player") == 0)
            memcpy(event + field->offset, &player, sizeof player);
        if (field->kind < SC_KIND_FLOAT || field->kind > SC_KIND_QUAT) continue;
        float *numbers = (float *)(event + field->offset);
        for (size_t i = 0; i < (size_t)field->size * field->count / sizeof *numbers; i++) {
            if (!sc_is_finite(numbers[i])) numbers[i] = 0;
        }
    }
}

// An entry without a tag is a text, which the names in messages may stand for.
static void add_messages(sc_world *world, sc_player_input *input, sc_reader messages, sc_trust trust) {
    const char *tag;
    for (sc_reader value; next_message(&messages, &tag, &value);) {
        if (!*tag && value.left <= LONGEST_TEXT + 1) sc_intern(world, sc_read_text(&value));
        const sc_type *type = sc_type_tagged(sc_world_events(world), tag);
        if (!type || value.left != type->size || !may_send(type, trust)) continue;
        char *event = sc_allocate(1, type->size + 1);
        sc_reader_read(&value, event, type->size);
        sanitize_message(world, input->player, type, event);
        sc_input_add_message(input, type, event);
        free(event);
    }
}

void sc_apply_seat_change(sc_world *world, int32_t player, const sc_bytes *packed) {
    const uint32_t flags = packed->count < sizeof(header) ? 0 : packed->items[offsetof(header, flags)];
    if (flags & SC_PACKED_JOINS) sc_give_first_view(world, player);
    if (flags & (SC_PACKED_JOINS | SC_PACKED_LEAVES))
        sc_send(world, sc_join_request, player, .leaves = flags & SC_PACKED_LEAVES);
}

void sc_apply_packed_input(sc_world *world, int32_t player, const sc_bytes *packed, bool scripted,
                           sc_player_input *scratch) {
    if (!packed->count) return;
    const parts all = split(packed);
    sc_player_input *input = scratch;
    input->player = player;
    input->fields = all.head.fields & SC_INPUT_WHOLE_COMMAND;
    input->command = all.head.command;
    input->turn = all.head.turn;
    input->controls.count = input->messages.count = 0;

    const uint32_t view_fields = all.head.fields >> VIEW_SHIFT & VIEW_FIELDS;
    if (view_fields && was_put_back(world, player)) input->fields |= view_fields;
    add_controls(world, input, all.controls);
    const sc_trust trust = all.head.flags & SC_PACKED_HOSTS_OWN ? SC_TRUST_HOST : SC_TRUST_GUEST;
    add_messages(world, input, all.messages, scripted ? SC_TRUST_SCRIPT : trust);
    sc_apply_input(world, input);
    if (all.head.flags & SC_PACKED_IDLE) sc_let_go_of_controls(world, player);
}
