// The paths of the user's files, and the JSON object with a format number that each holds.
#include "app/user/user_files.h"

#include "app/cli/json.h"
#include "app/cli/words.h"
#include "base/file.h"
#include "base/text.h"
#include "platform/system.h"

char *sc_user_file(const sc_game *game, const char *level, const char *name, sc_error *error) {
    char *folder = sc_user_folder(game->title, error);
    if (!folder) return NULL;
    char *path;
    if (level) { // every project has a level.glb, so its name alone will not do
        char *full = sc_full_path(level);
        path = sc_format("%slevels/%.100s-%08x/%s", folder, sc_path_name(level),
                         (uint32_t)sc_name_for(full).hash, name);
        free(full);
    } else {
        path = sc_format("%s%s", folder, name);
    }
    free(folder);
    return path;
}

static bool check_format(const sc_json_node *root, sc_error *error) {
    const sc_json_node *format = sc_json_member(root, "format");
    if (format->kind != SC_JSON_NUMBER || format->number < 1)
        return sc_fail(error, "it needs \"format\": %d, with the number not in quotes", SC_USER_FORMAT);
    return format->number <= SC_USER_FORMAT || sc_fail(error, "a newer version of the game wrote it");
}

sc_json_node *sc_read_user_json(const char *path, sc_error *error) {
    sc_bytes contents = {0};
    if (sc_file_stamp(path) && !sc_file_read(path, SC_LARGEST_USER_FILE, &contents, error)) {
        SC_RELEASE(contents);
        return NULL;
    }
    const char *text = contents.count ? sc_after_byte_order_mark((char *)contents.items) : "{\"format\": 1}";
    sc_json_node *root = sc_json_parse(text, error);
    SC_RELEASE(contents);
    if (root && check_format(root, error)) return root;
    sc_json_free(root);
    sc_fail_in(error, "%s", path);
    return NULL;
}

sc_bytes sc_begin_user_json(void) {
    sc_bytes text = {0};
    sc_bytes_print(&text, "{\"format\": %d", SC_USER_FORMAT);
    return text;
}

bool sc_write_user_json(const char *path, sc_bytes *text, sc_error *error) {
    sc_json_raw(text, "}\n");
    bool written = sc_folder_create_for(path, error) && sc_file_write(path, text->items, text->count, error);
    SC_RELEASE(*text);
    return written;
}
