// Keeps levels' bounced light between runs. A packed game has a light file beside each level. What a desktop
// has to work out for itself is cached among the user's files.
#include "app/play/play.h"
#include "app/session/game_files.h"
#include "app/user/user_files.h"
#include "base/file.h"
#include "base/text.h"

enum { LARGEST_LIGHT_FILE = 64 << 20 }; // bytes

// Returns NULL where nothing is cached: a browser has little room, and a script must always give one picture.
static char *cache_path(const sc_playing *play) {
#ifdef __EMSCRIPTEN__
    return (void)play, NULL;
#else
    if (!sc_is_interactive(play)) return NULL;
    const char *level = play->run.session.level;
    char *name = sc_format("cache/%.100s-%08x" SC_LIGHT_SUFFIX, sc_path_name(level),
                           (uint32_t)sc_name_for(level).hash);
    char *path = sc_user_file(play->game, play->options.file, name, &(sc_error){0});
    free(name);
    return path;
#endif
}

// A file that is missing or damaged costs only the time to work the light out again. Frees the path.
static bool load(sc_playing *play, char *path) {
    sc_bytes file = {0};
    sc_error error;
    bool loaded = path && sc_file_read(path, LARGEST_LIGHT_FILE, &file, &error) &&
                  sc_stage_load_light(play->screen.stage, &file, &error);
    SC_RELEASE(file);
    free(path);
    return loaded;
}

void sc_load_light(sc_playing *play) {
    if (load(play, cache_path(play))) return;
    const char *level = play->run.session.level;
    bool is_file = sc_file_stamp(level) != 0;
    char *name = sc_format("%s" SC_LIGHT_SUFFIX, is_file ? level : sc_path_name(level));
    load(play, is_file ? sc_format("%s", name) : sc_locate_file(name));
    free(name);
}

void sc_cache_light(sc_playing *play) {
    if (!sc_stage_has_new_light(play->screen.stage)) return;
    char *path = cache_path(play);
    sc_bytes file = {0};
    sc_error error;
    if (path && sc_folder_create_for(path, &error) && sc_stage_save_light(play->screen.stage, &file, &error))
        sc_file_write(path, file.items, file.count, &error);
    SC_RELEASE(file);
    free(path);
}
