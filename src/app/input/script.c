#include "app/input/script.h"

#include "app/cli/values.h"
#include "app/cli/words.h"
#include "base/file.h"
#include "base/sort.h"

#include <scoria/physics.h>

#include <jansson.h>

enum {
    LARGEST_SCRIPT = 256 << 20, // bytes: a line for every tick of twelve hours
    MOST_PLAYERS = 1000,
};

// One key of one line: a field of the command, a button or axis, or a message.
typedef struct change {
    uint32_t tick, line;
    int32_t player;
    const sc_field *field;
    const char *action;
    json_t *message;
    float values[3];
} change;

struct sc_script {
    char *path;
    SC_ARRAY(change) changes; // in order of tick, then as written
    uint32_t next;
    sc_names actions;
    uint32_t first_online; // the first tick for which an online game has taken input, or 0
    bool names_players;    // some line has a "player"
};

typedef struct reader {
    sc_script *script;
    sc_world *world;
    const sc_action_map *map;
    uint32_t line;
    sc_error *error;
} reader;

// ---- Reading

static const sc_field *command_field(const char *key) {
    for (uint32_t i = 0; i < sc_command_type.field_count; i++) {
        if (sc_equal_ignoring_case(sc_command_type.fields[i].name, key)) return &sc_command_type.fields[i];
    }
    return NULL;
}

static void explain_unknown_key(const reader *context, const char *key, sc_error *error) {
    sc_guess guess = {.typed = key};
    for (uint32_t i = 0; i < sc_command_type.field_count; i++) {
        sc_guess_consider(&guess, sc_command_type.fields[i].name);
    }
    for (uint32_t i = SC_FIRST_CONTROL; i < context->map->actions.count; i++) {
        sc_guess_consider(&guess, context->map->actions.items[i]);
    }
    sc_guess_consider(&guess, "player");
    sc_guess_consider(&guess, "events");
    sc_fail_unknown(error, "action", &guess);
}

// A game may read an action that it binds to nothing, so an unknown one is set all the same.
static bool read_control(const reader *context, const char *key, const json_t *json, change *control) {
    uint32_t action = sc_action_index(context->map, key);
    bool known = action != SC_ABSENT;
    if (known && action < SC_FIRST_CONTROL) {
        return sc_fail(context->error, "a script walks by \"move\", and looks by \"yaw\" and \"pitch\"");
    }
    control->values[0] = json_is_true(json);
    if (!json_is_boolean(json) && !sc_floats_from_json(json, control->values, 1, context->error)) {
        if (known) return sc_fail(context->error, "expected true, false or a number");
        explain_unknown_key(context, key, context->error);
        return false;
    }

    sc_names *actions = &context->script->actions;
    if (known) key = context->map->actions.items[action];
    if (!known && !sc_names_text(actions, sc_name_for(key))) {
        sc_error doubt;
        explain_unknown_key(context, key, &doubt);
        sc_warn(sc_world_warnings(context->world), "script", "", "%s: line %u: %s", context->script->path,
                context->line, doubt.message);
    }
    control->action = sc_names_text(actions, sc_names_add(actions, key));
    return true;
}

static bool read_messages(const reader *context, json_t *json, change message) {
    if (!json_is_array(json)) return sc_fail(context->error, "expected a list in [ ]");
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (!sc_check_json_event(context->world, json_array_get(json, i), context->error)) return false;
        message.message = json_incref(json_array_get(json, i));
        SC_PUSH(context->script->changes, message);
    }
    return true;
}

static bool read_change(const reader *context, const char *key, json_t *json, change next) {
    if (strcmp(key, "events") == 0) return read_messages(context, json, next);
    next.field = command_field(key);
    bool read = next.field
                    ? sc_floats_from_json(json, next.values, next.field->size / sizeof(float), context->error)
                    : read_control(context, key, json, &next);
    if (read) SC_PUSH(context->script->changes, next);
    return read;
}

static bool read_object(const reader *context, json_t *object) {
    sc_error *error = context->error;
    json_t *when = json_object_get(object, "tick"), *who = json_object_get(object, "player");
    if (!when)
        return sc_fail(error, "expected an object with a \"tick\", such as {\"tick\": 1, \"jump\": true}");
    int64_t tick, player = 1;
    if (!sc_whole_from_json(when, 1, INT32_MAX, &tick, error)) return sc_fail_in(error, "tick");
    if (who && !sc_whole_from_json(who, 1, MOST_PLAYERS, &player, error)) return sc_fail_in(error, "player");

    context->script->names_players |= who != NULL;
    const change blank = {.tick = (uint32_t)tick, .line = context->line, .player = (int32_t)player};
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (strcmp(key, "tick") == 0 || strcmp(key, "player") == 0) continue;
        if (!read_change(context, key, value, blank)) return sc_fail_in(error, "%s", key);
    }
    return true;
}

static bool read_line(const reader *context, const char *text, size_t length) {
    if (strspn(text, " \t") >= length) return true;
    json_error_t fault;
    json_t *json = json_loadb(text, length, JSON_REJECT_DUPLICATES, &fault);
    if (!json) return sc_fail(context->error, "%s; each line must be one whole JSON object", fault.text);
    bool read = read_object(context, json);
    json_decref(json);
    return read;
}

static bool read_lines(reader *context, const sc_bytes *contents) {
    const char *text = (const char *)contents->items;
    if (memchr(text, '\0', contents->count))
        return sc_fail(context->error, "not UTF-8 text; save it as UTF-8");
    for (context->line = 1; *text; context->line++) {
        text = sc_after_byte_order_mark(text);
        size_t length = strcspn(text, "\r\n");
        if (!read_line(context, text, length)) return sc_fail_in(context->error, "line %u", context->line);
        text += length;
        if (*text == '\r') text++;
        if (*text == '\n') text++;
    }
    return true;
}

static bool is_earlier(const void *a, const void *b) {
    return ((const change *)a)->tick < ((const change *)b)->tick;
}

sc_script *sc_script_read(const char *path, sc_world *world, const sc_action_map *map, sc_error *error) {
    sc_script *script = SC_NEW(sc_script, 1);
    script->path = sc_format("%s", path);
    sc_bytes contents = {0};
    bool read =
        sc_file_read(path, LARGEST_SCRIPT, &contents, error) &&
        (read_lines(&(reader){script, world, map, 0, error}, &contents) || sc_fail_in(error, "%s", path));
    SC_RELEASE(contents);
    if (!read) {
        sc_script_destroy(script);
        return NULL;
    }
    change *scratch = SC_NEW(change, script->changes.count);
    sc_sort(script->changes.items, script->changes.count, sizeof(change), scratch, is_earlier);
    free(scratch);
    return script;
}

void sc_script_destroy(sc_script *script) {
    if (!script) return;
    SC_ITEMS(item, script->changes) json_decref(item->message);
    SC_RELEASE(script->changes);
    sc_names_release(&script->actions);
    free(script->path);
    free(script);
}

// ---- Playing

static uint32_t field_bit(const sc_field *field) { return 1u << (field - sc_command_type.fields); }

static void add_to_input(const sc_script *script, const change *due, sc_world *world,
                         sc_player_input *input) {
    sc_error error;
    if (due->field) {
        input->fields |= field_bit(due->field);
        memcpy((char *)&input->command + due->field->offset, due->values, due->field->size);
    } else if (due->action) {
        sc_input_set_control(input, due->action, due->values[0]);
    } else if (!sc_add_json_message(input, world, due->message, &error)) {
        sc_warn(sc_world_warnings(world), "script", "", "%s: line %u: %s in tick %u, so it is not sent",
                script->path, due->line, error.message, due->tick);
    }
}

// A respawn turns the view, but a script's angles hold until a line changes them.
static void restore_view(const sc_script *script, sc_world *world, sc_entity entity, sc_tick_input *inputs) {
    const sc_player *player = sc_read(world, entity, sc_player);
    for (const change *past = script->changes.items; player && past < script->changes.items + script->next;
         past++) {
        bool is_angle = past->field && field_bit(past->field) & (SC_INPUT_YAW | SC_INPUT_PITCH);
        if (is_angle && past->player == player->index)
            add_to_input(script, past, world, sc_input_of(inputs, past->player));
    }
}

void sc_script_take_input(sc_script *script, sc_world *world, sc_tick_input *inputs) {
    const change *changes = script->changes.items;
    uint32_t tick = sc_now(world) + 1;
    while (script->next > 0 && changes[script->next - 1].tick >= tick) script->next--; // after a rewind
    while (script->next < script->changes.count && changes[script->next].tick < tick) script->next++;
    SC_EVENTS(world, fall, sc_fall) restore_view(script, world, fall->entity, inputs);
    SC_EVENTS(world, revive, sc_revive) restore_view(script, world, revive->entity, inputs);
    for (; script->next < script->changes.count && changes[script->next].tick == tick; script->next++) {
        const change *due = &changes[script->next];
        add_to_input(script, due, world, sc_input_of(inputs, due->player));
    }
}

void sc_script_take_own_input(sc_script *script, sc_world *world, uint32_t tick, const int32_t *players,
                              uint32_t count, sc_tick_input *inputs) {
    const change *changes = script->changes.items;
    if (!script->first_online) script->first_online = tick;
    while (script->next > 0 && changes[script->next - 1].tick >= tick) script->next--; // with a new host
    for (; script->next < script->changes.count && changes[script->next].tick <= tick; script->next++) {
        const change *due = &changes[script->next];
        if (due->message && due->tick < script->first_online) continue;
        for (uint32_t i = 0; i < count; i++) {
            if (script->names_players ? due->player == players[i] : i == 0)
                add_to_input(script, due, world, sc_input_of(inputs, players[i]));
        }
    }
}
