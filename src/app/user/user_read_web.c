// Reads the user's progress and settings with the browser's JSON parser, which costs the page no bytes.
#include "app/user/progress.h"
#include "app/user/settings.h"
#include "app/user/user_file.h"
#include "base/file.h"
#include "platform/page.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>

// See sc_page_list_json. A missing file holds nothing.
static char *list_member(const char *path, const char *member, sc_error *error) {
    if (!sc_file_stamp(path)) return SC_NEW(char, 1);
    sc_bytes text = {0};
    bool read = sc_file_read(path, SC_LARGEST_USER_FILE, &text, error);
    char *list = read ? sc_page_list_json((const char *)text.items, SC_USER_FORMAT, member) : NULL;
    if (read && !list) sc_fail(error, "%s: it is damaged, or a newer version of the game wrote it", path);
    SC_RELEASE(text);
    return list;
}

// Each text is listed after a mark, so that an empty one does not end the list.
static const char *take(const char **list) {
    if (!**list) return "";
    const char *text = *list + 1;
    *list = text + strlen(text) + 1;
    return text;
}

static float number_in(const char *text) {
    double number;
    return sc_parse_number(text, &number) ? (float)number : 0;
}

bool sc_read_progress(sc_world *world, const char *path, sc_error *error) {
    char *facts = list_member(path, "progress", error);
    if (!facts) return false;
    for (const char *next = facts; *next;) {
        const char *name = take(&next);
        sc_set_progress(world, name, number_in(take(&next)));
    }
    free(facts);
    return true;
}

static bool set_setting(sc_settings *settings, const char *name, const char *value, sc_error *error) {
    const sc_field *field = sc_find_field(&sc_settings_type, name);
    if (!field) return sc_fail(error, "there is no setting \"%s\"", name);
    sc_settings changed = *settings;
    void *place = (char *)&changed + field->offset;
    if (field->kind == SC_KIND_BOOL) *(bool *)place = strcmp(value, "true") == 0;
    if (field->kind == SC_KIND_FLOAT) *(float *)place = number_in(value);
    if (!sc_check_settings(&changed, error)) return false;
    *settings = changed;
    return true;
}

bool sc_read_settings(const char *path, sc_settings *settings, sc_action_map *map, sc_warnings *warnings,
                      sc_error *error) {
    char *values = list_member(path, "settings", error);
    if (!values) return false;
    sc_error fault;
    for (const char *next = values; *next;) {
        const char *name = take(&next);
        if (!set_setting(settings, name, take(&next), &fault))
            sc_warn(warnings, "settings", "", "%s: %s", path, fault.message);
    }
    char *bindings = list_member(path, "bindings", error);
    for (const char *next = bindings; next && *next;) {
        sc_binding binding;
        binding.action = take(&next);
        binding.inputs = take(&next);
        binding.player = sc_round(number_in(take(&next)));
        if (!sc_rebind(map, &binding, &fault))
            sc_warn(warnings, "settings", "", "%s: %s", path, fault.message);
    }
    free(values);
    free(bindings);
    return true;
}
