// The `schema` command: all that a level of this game can say, as JSON. The add-on's panel and the property
// reference are made from it, and docs/importing.md describes it.
#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "app/session/session.h"
#include "level/keys.h"
#include "level/value.h"

#include <scoria/gameplay.h>

// Starts the next object of a list, on a line of its own, and leaves it open.
static void begin_entry(sc_bytes *out, int indent, const char *name, const char *help) {
    sc_bytes_print(out, "%s\n%*s{\"name\": ", SC_LAST(*out) == '[' ? "" : ",", indent, "");
    sc_json_text(out, name);
    sc_json_raw(out, ", \"help\": ");
    sc_json_text(out, help ? help : "");
}

static const char *kind_of(const sc_field *field) {
    if (field->choices) return "choice";
    switch (field->kind) {
    case SC_KIND_BOOL: return "bool";
    case SC_KIND_UINT8:
    case SC_KIND_INT32:
    case SC_KIND_UINT32:
    case SC_KIND_UINT64: return "integer";
    case SC_KIND_VEC2:
    case SC_KIND_VEC3:
    case SC_KIND_VEC4: return "vector";
    case SC_KIND_COLOR: return "color";
    case SC_KIND_QUAT: return "rotation";
    case SC_KIND_NAME: return "text";
    case SC_KIND_ASSET: return "asset";
    case SC_KIND_ENTITY: return "object";
    default: return "number";
    }
}

static bool has_range(const sc_field *field) { return field->range[0] != 0 || field->range[1] != 0; }

// Some defaults mean "not set", and typing them would mean something else, or be refused.
static bool can_type_default(const sc_field *field) {
    if (field->form != SC_FORM_SINGLE || (field->kind == SC_KIND_COLOR && field->initial[3] == 0))
        return false;
    return !has_range(field) ||
           (field->initial[0] >= field->range[0] && field->initial[0] <= field->range[1]);
}

static void write_number(sc_bytes *out, const sc_field *field, double number) {
    if (strcmp(kind_of(field), "integer") == 0)
        sc_json_integer(out, (int64_t)number);
    else
        sc_json_float(out, (float)number);
}

static void write_default(sc_bytes *out, const sc_field *field) {
    float numbers[4];
    for (int i = 0; i < 4; i++) numbers[i] = (float)field->initial[i];
    sc_quat rotation = sc_quat_normalized((sc_quat){numbers[0], numbers[1], numbers[2], numbers[3]});
    if (!can_type_default(field))
        sc_json_raw(out, "null");
    else if (field->choices)
        sc_json_text(out, field->choices[(size_t)field->initial[0]]);
    else if (field->kind == SC_KIND_BOOL)
        sc_json_raw(out, field->initial[0] != 0 ? "true" : "false");
    else if (field->kind == SC_KIND_NAME || field->kind == SC_KIND_ASSET || field->kind == SC_KIND_ENTITY)
        sc_json_text(out, field->initial_text ? field->initial_text : "");
    else if (field->kind == SC_KIND_QUAT)
        sc_json_vec3(out, sc_scaled(sc_quat_to_euler(rotation), sc_degrees(1)));
    else if (sc_numbers_in(field->kind) > 1)
        sc_json_floats(out, numbers, sc_numbers_in(field->kind));
    else
        write_number(out, field, field->initial[0]);
}

static void write_property(sc_bytes *out, const sc_field *field) {
    begin_entry(out, 4, field->name, field->help);
    bool single = field->form == SC_FORM_SINGLE;
    sc_bytes_print(out, ", \"kind\": \"%s\", \"default\": ", single ? kind_of(field) : "list");
    write_default(out, field);
    for (int end = 0; end < 2 && has_range(field); end++) {
        sc_json_raw(out, end == 0 ? ", \"min\": " : ", \"max\": ");
        write_number(out, field, field->range[end]);
    }
    for (size_t i = 0; field->choices && field->choices[i]; i++) {
        sc_json_raw(out, i == 0 ? ", \"choices\": [" : ", ");
        sc_json_text(out, field->choices[i]);
    }
    sc_json_raw(out, field->choices ? "]}" : "}");
}

static void write_components(sc_bytes *out, const sc_world *world) {
    for (const sc_type *const *type = sc_world_types(world); *type; type++) {
        if (!sc_is_offered(world, *type)) continue;
        begin_entry(out, 2, sc_type_name(*type), (*type)->help);
        sc_bytes_print(out, ", \"scene\": %s, \"fields\": [", sc_is_for_the_scene(*type) ? "true" : "false");
        for (uint32_t i = 0; i < (*type)->field_count; i++) {
            if ((*type)->fields[i].property) write_property(out, &(*type)->fields[i]);
        }
        sc_json_raw(out, "]}");
    }
}

static bool has_sender(const sc_type *event) {
    for (uint32_t i = 0; i < event->field_count; i++) {
        if (event->fields[i].kind == SC_KIND_ENTITY && strcmp(event->fields[i].name, "entity") == 0)
            return true;
    }
    return false;
}

static void write_events(sc_bytes *out, const sc_world *world) {
    for (const sc_type *const *event = sc_world_events(world); *event; event++) {
        if (!has_sender(*event) || sc_find_event(world, sc_type_name(*event)) != *event) continue;
        begin_entry(out, 2, sc_type_name(*event), (*event)->help);
        sc_json_raw(out, "}");
    }
}

static void write_actions(sc_bytes *out, const sc_world *world) {
    static const char *const values[] = {[SC_TAKES_NOTHING] = "nothing",
                                         [SC_TAKES_NUMBER] = "number",
                                         [SC_TAKES_OBJECT] = "object",
                                         [SC_TAKES_TEXT] = "text"};
    for (const sc_part *const *part = sc_world_parts(world); *part; part++) {
        for (const sc_action *action = (*part)->actions; action && action->name; action++) {
            if (sc_find_action(world, action->name) != action) continue;
            begin_entry(out, 2, action->name, action->help);
            sc_bytes_print(out, ", \"takes\": \"%s\", \"optional\": %s}", values[action->takes],
                           action->optional ? "true" : "false");
        }
    }
}

static int run(const sc_game *game, const sc_options *options) {
    (void)options;
    sc_world *world = sc_create_game_world(game, NULL, 1);
    sc_bytes out = {0};
    sc_json_raw(&out, "{\"switches\": [");
    for (const sc_switch *each = sc_switches; each < sc_switches + SC_SWITCH_COUNT; each++) {
        begin_entry(&out, 2, each->name, each->help);
        sc_bytes_print(&out, ", \"kind\": \"bool\", \"default\": %s}", each->initial ? "true" : "false");
    }
    sc_json_raw(&out, "],\n \"components\": [");
    write_components(&out, world);
    sc_json_raw(&out, "],\n \"events\": [");
    write_events(&out, world);
    sc_json_raw(&out, "],\n \"actions\": [");
    write_actions(&out, world);
    sc_json_raw(&out, "]}\n");

    fwrite(out.items, 1, out.count, stdout);
    SC_RELEASE(out);
    sc_world_destroy(world);
    return SC_EXIT_YES;
}

const sc_subcommand sc_schema_subcommand = {
    "schema", "Print the game's components, events and actions as JSON", {0}, run};
