// A game's identity, the folder that it names, and the move from the folder that was named by the title.
#include "app/session/game_files.h"
#include "app/user/user_files.h"
#include "base/file.h"
#include "base/text.h"
#include "platform/system.h"

static char *packed_id_path(void) {
    char *folder = sc_assets_folder(), *path = sc_format("%s" SC_PACKED_ID_FILE, folder);
    free(folder);
    return path;
}

bool sc_is_packed(void) {
    char *path = packed_id_path();
    bool is_packed = sc_file_stamp(path) != 0;
    free(path);
    return is_packed;
}

char *sc_game_identity(const sc_game *game) {
    if (game->id) return sc_format("%s", game->id);
    char *path = packed_id_path();
    sc_bytes packed = {0};
    sc_file_read(path, SC_LARGEST_USER_FILE, &packed, &(sc_error){0});
    char *identity = sc_format("%s", packed.count ? (char *)packed.items : game->title);
    SC_RELEASE(packed);
    free(path);
    return identity;
}

// ---- Folder names

// Percent-encodes a name, so that each gets a folder of its own, and not a hidden one. The underscore is
// encoded too: a folder that has one then holds only what release 0.1 wrote, perhaps for several titles.
static char *folder_name(const char *name) {
    sc_bytes text = {0};
    for (const char *at = name; *at; at++) {
        bool is_special = strchr("%/_", *at) || (at == name && *at == '.');
        sc_bytes_print(&text, is_special ? "%%%02X" : "%c", *at);
    }
    SC_PUSH(text, '\0');
    return (char *)text.items;
}

static char *first_release_folder_name(const char *title) {
    char *name = sc_format("%s", title);
    if (*name == '.') *name = '_';
    for (char *slash; (slash = strchr(name, '/'));) *slash = '_';
    return name;
}

// "" for the game's own level. Every project has a level.glb, so the name of another will not do alone.
static char *level_subfolder(const char *level) {
    if (!level) return sc_format("%s", "");
    char *full = sc_full_path(level);
    char *subfolder = sc_format("levels/%.100s-%08x/", sc_path_name(level), (uint32_t)sc_name_for(full).hash);
    free(full);
    return subfolder;
}

// ---- Carrying over. The old file stays, since another game of the same title may still need it

// A marker beside the new file records the copy, so that deleting the file does not bring the old one back.
static bool carry_over(const char *from, const char *to, sc_error *error) {
    char *marker = sc_format("%s.carried-over", to);
    sc_bytes contents = {0};
    bool is_due = !sc_file_stamp(to) && !sc_file_stamp(marker) &&
                  sc_file_read(from, SC_LARGEST_USER_FILE, &contents, &(sc_error){0});
    bool carried = !is_due || (sc_folder_create_for(to, error) &&
                               sc_file_write(to, contents.items, contents.count, error) &&
                               sc_file_write(marker, "", 0, error));
    SC_RELEASE(contents);
    free(marker);
    return carried;
}

char *sc_user_file(const sc_game *game, const char *level, const char *name, sc_error *error) {
    char *identity = sc_game_identity(game), *own = folder_name(identity);
    char *folder = sc_user_folder(own, error), *subfolder = level_subfolder(level);
    char *path = folder ? sc_format("%s%s%s", folder, subfolder, name) : NULL;

    char *earlier[] = {folder_name(game->title), first_release_folder_name(game->title)};
    for (size_t i = 0; i < SC_COUNT(earlier); i++) {
        char *old = path ? sc_format("%s../%s/%s%s", folder, earlier[i], subfolder, name) : NULL;
        if (old && !carry_over(old, path, error)) {
            free(path);
            path = NULL;
        }
        free(old);
        free(earlier[i]);
    }
    free(subfolder);
    free(folder);
    free(own);
    free(identity);
    return path;
}
