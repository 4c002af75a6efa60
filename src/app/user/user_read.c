// Reads the user's progress and settings on the desktop. user_read_web.c does so in a browser.
#include "app/cli/values.h"
#include "app/cli/words.h"
#include "app/user/progress.h"
#include "app/user/settings.h"
#include "app/user/user_file.h"
#include "base/file.h"

#include <jansson.h>

enum { MOST_PLAYERS = 64 }; // as a level may have

static bool check_format(const json_t *json, sc_error *error) {
    double format = json_number_value(json_object_get(json, "format"));
    if (format > SC_USER_FORMAT) return sc_fail(error, "a newer version of the game wrote it");
    return format >= 1 ||
           sc_fail(error, "it needs \"format\": %d, with the number not in quotes", SC_USER_FORMAT);
}

// An empty object if there is no file or an empty one; NULL if it is damaged or has a newer format.
static json_t *read_user_json(const char *path, sc_error *error) {
    if (!sc_file_stamp(path)) return json_object();
    sc_bytes contents = {0};
    json_t *json = NULL;
    if (sc_file_read(path, SC_LARGEST_USER_FILE, &contents, error)) {
        json_error_t fault;
        const char *text =
            contents.count ? sc_after_byte_order_mark((char *)contents.items) : "{\"format\": 1}";
        json = json_loads(text, JSON_DECODE_INT_AS_REAL, &fault);
        if (!json) sc_fail(error, "%s: line %d: %s", path, fault.line, fault.text);
    }
    SC_RELEASE(contents);
    if (!json || check_format(json, error)) return json;
    json_decref(json);
    sc_fail_in(error, "%s", path);
    return NULL;
}

// ---- Progress

// With no world, it only checks them.
static bool read_facts(sc_world *world, json_t *facts, sc_error *error) {
    if (facts && !json_is_object(facts)) return sc_fail(error, "expected names and numbers in { }");
    const char *name;
    json_t *number;
    json_object_foreach(facts, name, number) {
        float value;
        if (!sc_floats_from_json(number, &value, 1, error)) return sc_fail_in(error, "%s", name);
        if (world) sc_set_progress(world, name, value);
    }
    return true;
}

bool sc_read_progress(sc_world *world, const char *path, sc_error *error) {
    json_t *json = read_user_json(path, error);
    if (!json) return false;
    json_t *facts = json_object_get(json, "progress");
    bool read =
        (read_facts(NULL, facts, error) && read_facts(world, facts, error)) || sc_fail_in(error, "%s", path);
    json_decref(json);
    return read;
}

// ---- Settings

static bool read_setting(const char *key, json_t *json, sc_settings *settings, sc_error *error) {
    sc_settings changed = *settings;
    if (!sc_field_from_json(&sc_settings_type, key, json, &changed, error) ||
        !sc_check_settings(&changed, error))
        return false;
    *settings = changed;
    return true;
}

static bool read_binding(json_t *json, sc_action_map *map, sc_error *error) {
    sc_binding binding = {0};
    json_t *who = NULL;
    if (json_unpack(json, "{s:s, s:s, s?o}", "action", &binding.action, "inputs", &binding.inputs, "player",
                    &who) != 0) {
        return sc_fail(error,
                       "expected a binding such as {\"action\": \"jump\", \"inputs\": \"Space, Pad South\"}");
    }
    int64_t player = 0;
    if (who && !sc_whole_from_json(who, 0, MOST_PLAYERS, &player, error))
        return sc_fail_in(error, "%s: player", binding.action);
    binding.player = (int32_t)player;
    return sc_rebind(map, &binding, error);
}

bool sc_read_settings(const char *path, sc_settings *settings, sc_action_map *map, sc_warnings *warnings,
                      sc_error *error) {
    json_t *json = read_user_json(path, error), *entry;
    if (!json) return false;
    sc_error fault;
    const char *key;
    json_object_foreach(json_object_get(json, "settings"), key, entry) {
        if (!read_setting(key, entry, settings, &fault))
            sc_warn(warnings, "settings", "", "%s: %s", path, fault.message);
    }
    size_t i;
    json_array_foreach(json_object_get(json, "bindings"), i, entry) {
        if (!read_binding(entry, map, &fault))
            sc_warn(warnings, "settings", "", "%s: %s", path, fault.message);
    }
    json_decref(json);
    return true;
}
