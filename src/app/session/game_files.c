// The search paths for a game's levels and assets.
#include "app/session/game_files.h"

#include "base/file.h"
#include "base/text.h"
#include "import/find.h"
#include "platform/system.h"

enum { LONGEST_PATH = 4096 }; // bytes

// Returns the path if the file exists, and otherwise frees the path and returns NULL.
static char *if_present(char *path) {
    if (sc_file_stamp(path)) return path;
    free(path);
    return NULL;
}

int sc_length_without_exe(const char *program) {
#ifdef _WIN32
    if (sc_path_has_extension(program, ".exe") || sc_path_has_extension(program, ".com"))
        return (int)(strrchr(program, '.') - program);
#endif
    return (int)strlen(program);
}

char *sc_assets_folder(void) {
    char *program = sc_program_path(),
         *folder = sc_format("%.*s.assets/", sc_length_without_exe(program), program);
    free(program);
    return folder;
}

// An ambiguous path is returned too, so that reading it tells why it fails.
static char *find_in(const char *folder, const char *file) {
    char *path = sc_find_beside(folder, file);
    if (sc_file_stamp(path) || !sc_check_unambiguous(path, &(sc_error){0})) return path;
    free(path);
    return NULL;
}

static char *among_assets(const char *file) {
    char *folder = sc_assets_folder(), *path = find_in(folder, file);
    free(folder);
    return path;
}

char *sc_locate_file(const char *file) {
    char *path = among_assets(file);
    if (!path) path = find_in("", file);
    if (!path) {
        char *folder = sc_program_folder();
        path = find_in(folder, file);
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

// ---- Levels that saves and recordings name

static char *full_folder_of(const char *file) {
    char *folder = sc_path_beside(file, "."), *full = sc_full_path(folder);
    free(folder);
    return full;
}

char *sc_full_path_in_folder(const char *path) {
    char *folder = full_folder_of(path),
         *full = sc_format("%s%s%s", folder, *sc_path_name(folder) ? "/" : "", sc_path_name(path));
    free(folder);
    return full;
}

char *sc_level_path_to_store(const sc_game *game, const char *level, const char *file) {
    char *assets_link = sc_assets_folder(), *program_link = sc_program_folder();
    char *assets = full_folder_of(assets_link), *program = full_folder_of(program_link);
    char *full = sc_full_path_in_folder(level), *stored;
    if (sc_path_is_inside(full, assets)) {
        stored = sc_path_relative(full, assets);
    } else if (!file || (game->level && sc_path_is_inside(full, program))) {
        stored = sc_path_relative(full, program);
    } else {
        char *target = sc_follow_links(file), *folder = full_folder_of(target),
             *way = sc_path_relative(full, folder);
        stored = sc_format("%s%s", sc_path_is_absolute(way) ? "" : "./", way);
        free(way), free(folder), free(target);
    }
    free(full), free(program), free(assets), free(program_link), free(assets_link);
    return stored;
}

// The program's folder comes before the working folder, which may hold a namesake.
static char *where_stored(const char *level, const char *file) {
    bool is_beside_file = strncmp(level, "./", 2) == 0;
    char *path = is_beside_file ? NULL : among_assets(level);
    if (path) return path;
    char *anchor = is_beside_file ? sc_follow_links(file) : sc_program_folder();
    path = if_present(sc_path_beside(anchor, level + (is_beside_file ? 2 : 0)));
    free(anchor);
    return path;
}

char *sc_locate_stored_level(const sc_game *game, const char *level, const char *file, const char *hint) {
    char *path = where_stored(level, file);
    if (!path) path = if_present(sc_path_beside(hint, sc_path_name(level)));
    for (const char *rest = level; !path && *rest; rest += strcspn(rest, "/")) {
        rest += *rest == '/';
        if (*rest) path = if_present(sc_locate_file(rest));
    }
    char *own = path ? NULL : sc_locate_first_level(game, NULL, &(sc_error){0});
    if (own) path = if_present(sc_path_beside(own, sc_path_name(level)));
    free(own);
    return path ? path : sc_format("%s", level);
}
