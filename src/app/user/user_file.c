#include "app/user/user_file.h"

#include "app/cli/json.h"
#include "base/file.h"
#include "base/text.h"
#include "platform/system.h"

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
