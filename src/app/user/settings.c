// Reads, merges and writes settings.json: the player's options and rebound inputs.

#include "app/cli/values.h"
#include "app/cli/words.h"
#include "app/user/user_files.h"
#include "net/wire.h"

enum { MOST_PLAYERS = 64 }; // as a level may have

SC_TYPE(sc_settings, "What the player has chosen",         //
        SC_FIELD(volume, "Of all sound", .range = {0, 1}), //
        SC_FIELD(sensitivity, "How fast the mouse and the stick turn the view", .range = {0.05, 20}),
        SC_FIELD(invert_y, "Pushing forward looks down"), //
        SC_FIELD(fullscreen, "The window fills the screen"),
        SC_FIELD(quality, "How finely the world is drawn",
                 .choices = SC_CHOICES("automatic", "high", "medium", "low")),
        SC_FIELD_ARRAY(name, "What the others see in an online game"));

// A table has no kind for text, so the name is read and written beside the other settings.
enum { PLAIN_SETTINGS = SC_COUNT(sc_settings_fields) - 1 };

sc_settings sc_default_settings(void) { return (sc_settings){.volume = 1, .sensitivity = 1}; }

void sc_settings_set_name(sc_settings *settings, const char *name) {
    memset(settings->name, 0, sizeof settings->name);
    sc_copy_peer_text((char *)settings->name, sizeof settings->name, name);
}

static bool validate_ranges(const sc_settings *settings, sc_error *error) {
    for (const sc_field *field = sc_settings_fields;
         field < sc_settings_fields + SC_COUNT(sc_settings_fields); field++) {
        if (field->kind != SC_KIND_FLOAT) continue;
        float value = *(const float *)((const char *)settings + field->offset);
        if (!(value >= (float)field->range[0] && value <= (float)field->range[1])) {
            return sc_fail(error, "%s: expected %g to %g", field->name, field->range[0], field->range[1]);
        }
    }
    return true;
}

// ---- Reading

static const sc_field *find_setting(const char *name, sc_error *error) {
    sc_guess guess = {.typed = name};
    for (size_t i = 0; i < PLAIN_SETTINGS; i++) {
        if (sc_equal_ignoring_case(sc_settings_fields[i].name, name)) return &sc_settings_fields[i];
        sc_guess_consider(&guess, sc_settings_fields[i].name);
    }
    sc_fail_unknown(error, "setting", &guess);
    return NULL;
}

static bool read_choice(const sc_json_node *entry, const sc_field *field, uint32_t *value, sc_error *error) {
    if (entry->kind != SC_JSON_STRING)
        return sc_fail(error, "%s: expected a word such as \"%s\"", field->name, field->choices[0]);
    sc_guess guess = {.typed = entry->text};
    for (*value = 0; field->choices[*value]; ++*value) {
        if (sc_equal_ignoring_case(field->choices[*value], entry->text)) return true;
        sc_guess_consider(&guess, field->choices[*value]);
    }
    return sc_fail_unknown(error, field->name, &guess);
}

static bool read_setting(const sc_json_node *entry, sc_settings *settings, sc_error *error) {
    const sc_field *field = find_setting(entry->key, error);
    if (!field) return false;
    sc_settings changed = *settings;
    void *value = (char *)&changed + field->offset;
    if (field->kind == SC_KIND_BOOL) {
        if (entry->kind != SC_JSON_BOOL) return sc_fail(error, "%s: expected true or false", field->name);
        *(bool *)value = entry->number != 0;
    } else if (field->choices) {
        if (!read_choice(entry, field, value, error)) return false;
    } else {
        SC_ASSERT(field->kind == SC_KIND_FLOAT, "the setting %s is of a kind that has no reader",
                  field->name);
        if (entry->kind != SC_JSON_NUMBER) return sc_fail(error, "%s: expected a number", field->name);
        *(float *)value = (float)fmax(-SC_HUGE, fmin(entry->number, SC_HUGE));
    }
    if (!validate_ranges(&changed, error)) return false;
    *settings = changed;
    return true;
}

static bool read_binding(const sc_json_node *entry, sc_action_map *map, sc_error *error) {
    const sc_json_node *action = sc_json_member(entry, "action"), *inputs = sc_json_member(entry, "inputs");
    if (action->kind != SC_JSON_STRING || inputs->kind != SC_JSON_STRING) {
        return sc_fail(error,
                       "expected a binding such as {\"action\": \"jump\", \"inputs\": \"Space, Pad South\"}");
    }
    const sc_json_node *player = sc_json_member(entry, "player"); // 0 if it is left out
    bool is_number = player->kind == SC_JSON_NUMBER || player->kind == SC_JSON_NULL;
    if (!is_number || player->number != floor(player->number) || player->number < 0 ||
        player->number > MOST_PLAYERS) {
        return sc_fail(error, "%s: player: expected a whole number from 0 to %d", action->text, MOST_PLAYERS);
    }
    return sc_rebind(map, &(sc_binding){action->text, inputs->text, (int32_t)player->number}, error);
}

bool sc_read_settings(const char *path, sc_settings *settings, sc_action_map *map, sc_warnings *warnings,
                      sc_error *error) {
    sc_json_node *root = sc_read_user_json(path, error);
    if (!root) return false;
    sc_error fault;
    for (const sc_json_node *entry = sc_json_member(root, "settings")->first; entry; entry = entry->next) {
        if (!read_setting(entry, settings, &fault))
            sc_warn(warnings, "settings", "", "%s: %s", path, fault.message);
    }
    for (const sc_json_node *entry = sc_json_member(root, "bindings")->first; entry; entry = entry->next) {
        if (!read_binding(entry, map, &fault))
            sc_warn(warnings, "settings", "", "%s: %s", path, fault.message);
    }
    const sc_json_node *name = sc_json_member(root, "name");
    if (name->kind == SC_JSON_STRING) sc_settings_set_name(settings, name->text);
    sc_json_free(root);
    return true;
}

// ---- Writing

static void write_binding(sc_bytes *out, const sc_action_map *map, const sc_action_map *usual,
                          uint32_t action, int32_t player) {
    char *inputs = sc_inputs_text(map, action, player), *usual_inputs = sc_inputs_text(usual, action, player);
    if (strcmp(inputs, usual_inputs) != 0) {
        sc_json_item(out);
        sc_json_raw(out, "\n  {\"action\": ");
        sc_json_text(out, map->actions.items[action]);
        sc_bytes_print(out, ", \"inputs\": \"%s\", \"player\": %d}", inputs, player);
    }
    free(inputs);
    free(usual_inputs);
}

// The lowest player after this one that either map binds anything for, or 0.
static int32_t next_player(const sc_action_map *const maps[2], int32_t player) {
    int32_t next = 0;
    for (int i = 0; i < 2; i++) {
        SC_ITEMS(bound, maps[i]->inputs) {
            if (bound->player > player && (next == 0 || bound->player < next)) next = bound->player;
        }
    }
    return next;
}

bool sc_write_settings(const char *path, const sc_settings *settings, const sc_action_map *map,
                       const sc_game *game, sc_error *error) {
    sc_bytes text = sc_begin_user_json();
    sc_json_raw(&text, ",\n \"settings\": ");
    sc_type plain = sc_settings_type;
    plain.field_count = PLAIN_SETTINGS;
    sc_json_record(&text, NULL, &plain, settings);
    if (*settings->name) {
        sc_json_raw(&text, ",\n \"name\": ");
        sc_json_text(&text, (const char *)settings->name);
    }
    sc_json_raw(&text, ",\n \"bindings\": [");
    sc_action_map usual = sc_action_map_create(game->bindings);
    int32_t player = 0;
    do {
        for (uint32_t action = 0; action < map->actions.count; action++)
            write_binding(&text, map, &usual, action, player);
        player = next_player((const sc_action_map *const[]){map, &usual}, player);
    } while (player != 0);
    sc_action_map_release(&usual);
    sc_json_raw(&text, "]");
    return sc_write_user_json(path, &text, error);
}

// ---- Merging

void sc_merge_settings(sc_settings *stored, const sc_settings *base, const sc_settings *ours) {
    for (size_t i = 0; i < SC_COUNT(sc_settings_fields); i++) {
        const sc_field *field = &sc_settings_fields[i];
        const char *value = (const char *)ours + field->offset;
        const size_t size = (size_t)field->size * field->count;
        if (memcmp(value, (const char *)base + field->offset, size) != 0)
            memcpy((char *)stored + field->offset, value, size);
    }
}

void sc_merge_bindings(sc_action_map *stored, const sc_action_map *base, const sc_action_map *ours) {
    int32_t player = 0;
    do {
        for (uint32_t action = 0; action < ours->actions.count; action++) {
            char *inputs = sc_inputs_text(ours, action, player),
                 *before = sc_inputs_text(base, action, player);
            if (strcmp(inputs, before) != 0)
                sc_rebind(stored, &(sc_binding){ours->actions.items[action], inputs, player}, &(sc_error){0});
            free(inputs);
            free(before);
        }
        player = next_player((const sc_action_map *const[]){base, ours}, player);
    } while (player != 0);
}
