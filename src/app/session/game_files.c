// The search paths for a game's levels and assets.
#include "app/session/game_files.h"

#include "base/file.h"
#include "base/text.h"
#include "platform/system.h"

enum { LONGEST_PATH = 4096 }; // bytes

// Returns the path if the file exists, and otherwise frees the path and returns NULL.
static char *if_present(char *path) {
    if (sc_file_stamp(path)) return path;
    free(path);
    return NULL;
}

char *sc_assets_folder(void) {
    char *program = sc_program_path(), *folder = sc_format("%s.assets/", program);
    free(program);
    return folder;
}

static char *among_assets(const char *file) {
    char *folder = sc_assets_folder(), *path = sc_path_beside(folder, file);
    free(folder);
    return if_present(path);
}

char *sc_locate_file(const char *file) {
    char *path = among_assets(file);
    if (!path && !sc_file_stamp(file)) {
        char *folder = sc_program_folder();
        path = if_present(sc_path_beside(folder, file));
        free(folder);
    }
    return path ? path : sc_format("%s", file);
}

char *sc_locate_first_level(const sc_game *game, const char *given, sc_error *error) {
    if (given) return sc_format("%s", given);
    char *note = among_assets(SC_FIRST_LEVEL_FILE);
    sc_bytes name = {0};
    const char *own =
        note && sc_file_read(note, LONGEST_PATH, &name, error) ? (char *)name.items : game->level;
    char *level = own ? sc_locate_file(own) : NULL;
    if (!level) sc_fail(error, "LEVEL is missing, and the game has none of its own");
    SC_RELEASE(name);
    free(note);
    return level;
}

char *sc_locate_stored_level(const sc_game *game, const char *level, const char *file) {
    if (sc_file_stamp(level)) return sc_format("%s", level);
    if (!sc_path_is_absolute(level)) return sc_locate_file(level);
    char *path = if_present(sc_path_beside(file, sc_path_name(level)));
    for (const char *slash = level; !path && slash; slash = strchr(slash + 1, '/')) {
        path = among_assets(slash + 1); // the longest suffix of the path that exists
    }
    char *own = path ? NULL : sc_locate_first_level(game, NULL, &(sc_error){0});
    if (own) path = if_present(sc_path_beside(own, sc_path_name(level)));
    free(own);
    return path ? path : sc_format("%s", level);
}
