#include "app/user_file.h"

#include "app/json.h"
#include "app/words.h"
#include "base/file.h"

#include "platform/system.h"

#include <jansson.h>

enum {
    FORMAT = 1,
    LARGEST_FILE = 16 << 20, // bytes
};

char *sc_user_file(const sc_game *game, const char *level, const char *name, sc_error *error) {
    char *folder = sc_user_folder(game->title, error);
    if (!folder) return NULL;
    char *path;
    if (level) { // every project has a level.glb, so its name alone will not do
        char *full = sc_full_path(level);
        path = sc_format("%s/levels/%.100s-%08x/%s", folder, sc_path_name(level),
                         (uint32_t)sc_name_for(full).hash, name);
        free(full);
    } else {
        path = sc_format("%s/%s", folder, name);
    }
    free(folder);
    return path;
}

static bool check_format(const json_t *json, sc_error *error) {
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (format > FORMAT) return sc_fail(error, "a newer version of the game wrote it");
    return format >= 1 || sc_fail(error, "it lacks \"format\": %d", FORMAT);
}

json_t *sc_read_user_json(const char *path, sc_error *error) {
    if (!sc_file_stamp(path)) return json_object();
    sc_bytes contents = {0};
    json_t *json = NULL;
    if (sc_file_read(path, LARGEST_FILE, &contents, error)) {
        json_error_t fault;
        json = json_loads(sc_after_byte_order_mark((char *)contents.items), 0, &fault);
        if (!json) sc_fail(error, "%s: line %d: %s", path, fault.line, fault.text);
    }
    SC_RELEASE(contents);
    if (!json || check_format(json, error)) return json;
    json_decref(json);
    sc_fail_in(error, "%s", path);
    return NULL;
}

sc_bytes sc_begin_user_json(void) {
    sc_bytes text = {0};
    sc_bytes_print(&text, "{\"format\": %d", FORMAT);
    return text;
}

bool sc_create_folder_for(const char *path, sc_error *error) {
    char *folder = sc_path_beside(path, ".");
    bool created = sc_folder_create(folder, error);
    free(folder);
    return created;
}

bool sc_write_user_json(const char *path, sc_bytes *text, sc_error *error) {
    sc_json_raw(text, "}\n");
    bool written = sc_create_folder_for(path, error) && sc_file_write(path, text->items, text->count, error);
    SC_RELEASE(*text);
    return written;
}
