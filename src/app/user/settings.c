#include "app/user/settings.h"

#include "app/cli/values.h"
#include "app/user/user_file.h"

SC_TYPE(sc_settings, "What the player has chosen",         //
        SC_FIELD(volume, "Of all sound", .range = {0, 1}), //
        SC_FIELD(sensitivity, "How fast the mouse and the stick turn the view", .range = {0.05, 20}),
        SC_FIELD(invert_y, "Pushing forward looks down"), //
        SC_FIELD(fullscreen, "The window fills the screen"));

sc_settings sc_default_settings(void) { return (sc_settings){.volume = 1, .sensitivity = 1}; }

bool sc_check_settings(const sc_settings *settings, sc_error *error) {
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
    sc_json_record(&text, NULL, &sc_settings_type, settings);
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
